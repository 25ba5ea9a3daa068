"""The published state of a tournament, cached by revision, so that no change can leave it stale."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar, cast

from config.core.consistency import restore_mark
from tournaments.crosstable import Crosstable
from tournaments.models import Tournament
from tournaments.snapshot import snapshot_of
from tournaments.standings.ranking import Standings, rank_players

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Published:
    table: Crosstable
    entry_ids: dict[int, int]  # By start number.


@lru_cache(maxsize=32)
def kept_for(tournament_id: int) -> dict[str, tuple[object, object]]:
    """In this process, since pickling a large table for Django's cache costs as much as reading it."""
    return {}


def by_revision(tournament: Tournament, what: str, work_out: Callable[[], _Value]) -> _Value:
    """The value is shared between requests, so nobody may change it."""
    kept, current = kept_for(tournament.pk), (tournament.revision, restore_mark())
    revision, value = kept.get(what, (None, None))
    if revision != current:
        value = work_out()
        kept[what] = current, value
    return cast("_Value", value)


def published(tournament: Tournament) -> Published:
    def work_out() -> Published:
        snapshot = snapshot_of(tournament)
        return Published(snapshot.table, {number: entry.pk for number, entry in snapshot.entries.items()})

    return by_revision(tournament, "table", work_out)


def standings_of(tournament: Tournament, table: Crosstable, after_round: int | None = None) -> Standings:
    after_round = min(after_round or table.completed_rounds, table.completed_rounds)
    return by_revision(tournament, f"standings:{after_round}", lambda: rank_players(table, after_round))
