"""What an event may know of the federation's members.

Anyone can make an event. Until an officer has approved it, it sees only what the published lists show: names,
national IDs, clubs and ratings.
"""

from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet

from ratings.ledger import queries
from ratings.ledger.models import RatingList, Row
from ratings.rules.identity import Evidence, Identity, Index
from ratings.rules.names import is_same_name
from ratings.rules.national.method import Listing
from tournaments.models import Registration, Tournament
from tournaments.players.person import Person


def may_see_register(tournament: Tournament) -> bool:
    """“Registered elsewhere” is only the organiser's word. An amendment leaves the approval standing."""
    sections = Tournament.objects.filter(event=tournament.event_id)
    approved = sections.filter(Q(registration=Registration.APPROVED) | Q(first_approved_at__isnull=False))
    return approved.exclude(registration__in=(Registration.REFUSED, Registration.CANCELLED)).exists()


def published_rows(tournament: Tournament, lists: Iterable[RatingList]) -> QuerySet[Row]:
    """Of the lists in force on the first day. Those who have a row but are not listed are left out."""
    editions = filter(None, (queries.edition_in_force(each, tournament.start_date) for each in lists))
    rows = Row.objects.filter(edition__in=list(editions)).exclude(listing=Listing.NONE)
    return rows.defer("state", "facts", "lines", "working")


def as_published(tournament: Tournament, row: Row) -> Person:
    family_name, _comma, given_name = map(str.strip, row.name.partition(","))
    return Person(
        family_name[:100],
        given_name[:100],
        federation=tournament.event.federation.code,
        national_id=row.national_id,
        club=row.club,
    )


def rows_for(rows: QuerySet[Row], people: Collection[Person]) -> list[Row | None]:
    """By national ID. A list shows no FIDE IDs, so one of those finds only a row with the same name."""
    numbers = {each.national_id.upper() for each in people} - {""}
    fide_ids = {each.fide_id for each in people if each.fide_id}
    found = list(
        rows.filter(Q(national_id__in=numbers) | Q(person__fide_id__in=fide_ids)).select_related("person")
    )
    listed = Index(
        ((Identity(row.name, row.person.fide_id, row.national_id), row) for row in found), similar=False
    )

    def row_for(person: Person) -> Row | None:
        row, verdict = listed.best(Identity.of(person)) or (None, None)
        if not row or not verdict or not verdict.is_by_id:
            return None
        return (
            row if verdict.evidence == Evidence.NATIONAL_ID or is_same_name(person.name, row.name) else None
        )

    return list(map(row_for, people))
