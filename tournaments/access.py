"""Who has which role in an event."""

from collections import defaultdict
from collections.abc import Iterable

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, QuerySet

from config.core.models import User
from config.core.roles import Access, Role
from tournaments.models import NEVER_APPLIED, Event, Tournament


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


def staff_roles(events: Iterable[int], user: User) -> dict[int, set[Role]]:
    """Who the user is in each event that they are a member of, by the event's key. It takes one query."""
    holds_office = Exists(user.offices.filter(federation=OuterRef("event__federation")))
    has_applied = Exists(Tournament.objects.filter(event=OuterRef("event")).exclude(NEVER_APPLIED))
    memberships = user.memberships.filter(event__in=events).annotate(is_officer=holds_office & has_applied)
    roles: dict[int, set[Role]] = defaultdict(set)
    for event, role, is_officer in memberships.values_list("event", "role", "is_officer"):
        roles[event] |= {Role(role), Role.OFFICER} if is_officer else {Role(role)}
    return roles


def people_of(event: Event, *roles: Role) -> QuerySet[User]:
    return User.objects.filter(memberships__event=event, memberships__role__in=roles)
