"""Who may confirm a claim.

Anyone can create an event and type any ID into it. So an organiser counts only if the player finished a game
in a section that an officer approved, or if nobody but that organiser knows the player at all.
"""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from config.core.models import User
from config.core.roles import Role
from ratings.federations.access import is_officer, officers_of
from ratings.ledger.models import Person
from tournaments.claims.models import HELD, WAITING, Claim
from tournaments.data.players import Entry
from tournaments.data.rounds import Game, Round
from tournaments.models import Event, Membership, Registration
from tournaments.people.groups import groups_of
from tournaments.results import Result

# An event file can say "approved", but carries neither of these two columns.
IN_APPROVED_SECTION = (
    Q(tournament__first_approved_at__isnull=False) | ~Q(tournament__approved_terms={})
) & ~Q(tournament__registration__in=(Registration.REFUSED, Registration.CANCELLED))
_PLAYED = [result for result in Result if result.has_begun and not result.is_open]


def organisers_for(people: Collection[Person]) -> dict[int, dict[int, bool]]:
    """By kept person and then by organiser's key: whether that organiser's word is only provisional."""
    groups = groups_of([person.pk for person in people])
    record_of = {member: group.key for group in groups.values() for member in group.ids}
    entries = Entry.objects.filter(person__in=record_of)
    games = Game.objects.filter(round__state=Round.State.PUBLISHED, result__in=_PLAYED)
    played = entries.filter(
        Exists(games.filter(white=OuterRef("pk"))) | Exists(games.filter(black=OuterRef("pk"))),
        tournament__event__hidden="",
    )
    staff = Membership.objects.filter(role=Role.ORGANISER, event__in=entries.values("tournament__event"))
    organisers = defaultdict[int, set[int]](set)
    for event, user in staff.values_list("event", "user"):
        organisers[event].add(user)

    def teams_in(rows: QuerySet[Entry]) -> dict[int, list[set[int]]]:
        teams = defaultdict[int, list[set[int]]](list)
        for person, event in rows.values_list("person", "tournament__event"):
            teams[record_of[person]].append(organisers[event])
        return teams

    entered_by, played_for, approved = map(teams_in, (entries, played, played.filter(IN_APPROVED_SECTION)))
    found = {}
    for person in people:
        is_unknown = not (person.is_registered or person.fide_id or person.national_id)
        key = groups[person.pk].key
        alone = set.intersection(*entered_by[key]) if is_unknown and played_for[key] else set()
        found[person.pk] = dict.fromkeys(alone, True) | {
            user: False for team in approved[key] for user in team
        }
    return found


def deciders_of(claim: Claim) -> list[User]:
    """Those who are told of it. If there is nobody else, the administrators."""
    person = claim.person.survivor
    organisers = User.objects.filter(pk__in=organisers_for([person])[person.pk])
    others = {*organisers, *officers_of(person.federation)} - {claim.user}
    return list(others or User.objects.filter(is_superuser=True))


def waiting_for(user: User, event: Event | None = None) -> list[Claim]:
    """With an event, only the claims on its players."""
    waiting = Claim.objects.filter(WAITING).exclude(user=user).select_related("user", "person__federation")
    people = {claim: claim.person.survivor for claim in waiting}
    if people and event:
        groups = groups_of([person.pk for person in people.values()])
        here = set(Entry.objects.filter(tournament__event=event).values_list("person", flat=True))
        people = {claim: person for claim, person in people.items() if here & {*groups[person.pk].ids}}
    if not people or user.is_superuser:
        return list(people)
    federations = set(user.offices.values_list("federation", flat=True))
    is_organiser = user.memberships.filter(role=Role.ORGANISER).exists()
    organisers = organisers_for(set(people.values())) if is_organiser else {}
    return [
        claim
        for claim, person in people.items()
        if person.federation_id in federations or user.pk in organisers.get(person.pk, ())
    ]


def revocable_by(user: User) -> QuerySet[Claim]:
    """An officer revokes any in their federation, and an organiser those that they confirmed."""
    own = Q(decided_by=user) | Q(person__federation__in=user.offices.values("federation"))
    return Claim.objects.filter(HELD) if user.is_superuser else Claim.objects.filter(HELD, own)


def is_provisional_for(user: User, claim: Claim) -> bool | None:
    """None: they may not decide on it at all."""
    person = claim.person.survivor
    if user == claim.user:
        return None
    return False if is_officer(user, person.federation) else organisers_for([person])[person.pk].get(user.pk)
