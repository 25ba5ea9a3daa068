"""Someone who loses their account must not come back through a link that they have copied."""

from collections.abc import Collection

from django.urls import reverse

from config.core.models import SiteInvitation, User
from config.core.notices import notify
from config.core.roles import Role
from config.core.text import _
from ratings.federations.models import OfficerInvitation
from tournaments.access import people_of
from tournaments.arbiters.removal import RenewedLinks, close_links
from tournaments.models import Event


def close_administrators_links(user: User) -> None:
    """An administrator sees every open link that gives an office or their own role."""
    if user.is_superuser:
        SiteInvitation.objects.filter(makes_administrator=True).delete()
        OfficerInvitation.objects.all().delete()


def close_event_links(user: User, roles: Collection[Role]) -> None:
    """In each event where they have one of these roles."""
    events = Event.objects.filter(memberships__user=user, memberships__role__in=roles).distinct()
    for event in events.order_by("pk"):
        held = {Role(role) for role in event.memberships.filter(user=user).values_list("role", flat=True)}
        if close_links(event=event, user=user, roles=held) != RenewedLinks():
            news = _(
                "An account on the staff of %(name)s was suspended or deleted. The links that it could see "
                "have new addresses, so give those out again.",
                name=event,
            )
            notify(people_of(event, Role.ORGANISER), news, reverse("people", args=[event.pk]), but=user)
