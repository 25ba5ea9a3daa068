"""Who has which role in an event."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from config.core.models import User
from config.core.roles import Access, Role
from tournaments.models import NEVER_APPLIED, Event


def access_to(event: Event, user: User | AnonymousUser) -> Access:
    roles = {Role.PUBLIC} if event.is_shown else set()
    if isinstance(user, User):
        roles.update(map(Role, event.memberships.filter(user=user).values_list("role", flat=True)))
        if user.is_superuser:
            roles.add(Role.ADMINISTRATOR)
        # A draft is the organiser's own affair.
        is_officer = user.offices.filter(federation=event.federation_id).exists()
        if is_officer and event.tournaments.exclude(NEVER_APPLIED).exists():
            roles.add(Role.OFFICER)
    return Access(frozenset(roles))


def people_of(event: Event, *roles: Role) -> QuerySet[User]:
    return User.objects.filter(memberships__event=event, memberships__role__in=roles)
