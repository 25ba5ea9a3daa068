"""The published state of a tournament, cached by revision, so that no change can leave it stale."""

import hashlib
import operator
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, TypeVar, cast

from tournaments.crosstable import Crosstable
from tournaments.models import Tournament
from tournaments.snapshot import snapshot_of
from tournaments.standings.ranking import Ranking, Standings, Term, all_workings, rank_players
from tournaments.systems import SYSTEMS

_Value = TypeVar("_Value")
_Basis = TypeVar("_Basis")


@dataclass(frozen=True)
class Published:
    table: Crosstable
    entry_ids: dict[int, int]  # By start number.

    @cached_property
    def numbers(self) -> dict[int, int]:
        return {entry_id: number for number, entry_id in self.entry_ids.items()}


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    kept: tuple[Any, Any] | None = None  # What it was worked out from, and the value.


@lru_cache(maxsize=32)
def kept_for(tournament_id: int) -> dict[str, _Slot]:
    """In this process, since pickling a large table for Django's cache costs as much as reading it."""
    return {}


def _once(
    tournament: Tournament,
    what: str,
    basis: _Basis,
    work_out: Callable[[], _Value],
    will_do: Callable[[_Basis, _Basis], bool] = operator.eq,
) -> _Value:
    """One thread works it out, while those that need it wait. It is shared, so nobody may change it."""
    # The row holds on to what it was given, so a crowd that shares it is not held up by a newer one.
    held = vars(tournament).setdefault("_held", {})
    if not ((kept := held.get(what)) and will_do(kept[0], basis)):
        slot = kept_for(tournament.pk).setdefault(what, _Slot())
        with slot.lock:
            if not ((kept := slot.kept) and will_do(kept[0], basis)):
                kept = slot.kept = basis, work_out()
        held[what] = kept
    return cast("_Value", kept[1])


def by_revision(tournament: Tournament, what: str, work_out: Callable[[], _Value]) -> _Value:
    """As of the tournament's revision, or of a later one that another request has seen."""
    basis = tournament.restore_mark, tournament.revision
    return _once(tournament, what, basis, work_out, lambda kept, asked: kept[0] == asked[0] and kept >= asked)


def by_table(tournament: Tournament, what: str, table: Crosstable, work_out: Callable[[], _Value]) -> _Value:
    """For what must agree with the very table that the caller holds."""
    return _once(tournament, what, table, work_out, operator.is_)


def published(tournament: Tournament) -> Published:
    def work_out() -> Published:
        snapshot = snapshot_of(tournament)
        return Published(snapshot.table, {number: entry.pk for number, entry in snapshot.entries.items()})

    return by_revision(tournament, "table", work_out)


def standings_of(tournament: Tournament, table: Crosstable, after_round: int | None = None) -> Standings:
    after_round = min(after_round or table.completed_rounds, table.completed_rounds)
    return _after_round(tournament, "standings", table, after_round, rank_players)


def ranking_of(tournament: Tournament, table: Crosstable) -> Ranking:
    """For the players' cards. It holds far more than the standings, so only the latest round has one."""
    return _after_round(tournament, "ranking", table, table.completed_rounds, Ranking)


def workings_of(tournament: Tournament, table: Crosstable) -> dict[int, list[list[Term]]]:
    return _after_round(tournament, "workings", table, table.completed_rounds, all_workings)


def work_ahead(tournament: Tournament) -> None:
    """All that the hall's pages take long to work out."""
    table = published(tournament).table
    settled_stamp(tournament)
    if standings_of(tournament, table).places and table.completed_rounds:
        ranking_of(tournament, table)


def settled_stamp(tournament: Tournament, more: object = None) -> str:
    """It changes with `more`, and with anything in the table but the results of the round in play."""
    table = published(tournament).table
    settled = _after_round(tournament, "stamp", table, table.completed_rounds, _settled_digest)
    return _digest((settled, tournament.restore_mark, more))


def _after_round(
    tournament: Tournament,
    what: str,
    table: Crosstable,
    after_round: int,
    work_out: Callable[[Crosstable, int], _Value],
) -> _Value:
    def unless_the_same() -> _Value:
        basis = by_table(tournament, f"settled:{after_round}", table, lambda: _settled(table, after_round))
        return _once(tournament, f"{what} after {after_round}", basis, lambda: work_out(table, after_round))

    return by_table(tournament, f"{what}:{after_round}", table, unless_the_same)


def _settled(table: Crosstable, after_round: int) -> object:
    """Without later results, except in a round robin, where a later forfeit can unrank a player."""
    last = table.paired_rounds if SYSTEMS[table.system].is_predetermined else after_round
    games = [(g.round, g.board, g.white, g.black, g.round <= last and str(g.result)) for g in table.games]
    return replace(table, games=()), games


def _settled_digest(table: Crosstable, after_round: int) -> str:
    return _digest(_settled(table, after_round))


def _digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=8).hexdigest()
