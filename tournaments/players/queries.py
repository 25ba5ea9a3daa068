from typing import Any

from ratings.lists.queries import ListInForce, list_for
from ratings.rules.time_control import FideList
from tournaments.models import Tournament
from tournaments.players.models import Entry, EntryRating


def entries_of(tournament: Tournament) -> list[Entry]:
    """By start number, each with the rating on the tournament's main list."""
    return _with_ratings(tournament, list(Entry.objects.filter(tournament=tournament)))


def entry_of(tournament: Tournament, entry_id: int) -> Entry:
    return _with_ratings(tournament, [Entry.objects.get(tournament=tournament, pk=entry_id)], entry=entry_id)[
        0
    ]


def _with_ratings(tournament: Tournament, entries: list[Entry], **only: Any) -> list[Entry]:
    ratings = EntryRating.objects.filter(
        entry__tournament=tournament, rating_list=tournament.main_list, **only
    )
    found = {row[0]: row[1:] for row in ratings.values_list("entry_id", "value", "k_factor", "source")}
    for entry in entries:
        entry.rating, entry.k_factor, entry.rating_source = found.get(entry.pk, (None, None, ""))
    return entries


def list_of(tournament: Tournament) -> ListInForce | None:
    """An unrated tournament is seeded by standard ratings."""
    return list_for(tournament.fide_list or FideList.STANDARD, tournament.start_date)
