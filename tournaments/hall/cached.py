"""The published state of a tournament, cached by revision, so that no change can leave it stale."""

import hashlib
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple, TypeVar, cast

from django.db.models import prefetch_related_objects

from config.core.languages import active_language, in_english
from tournaments.crosstable import Crosstable, Player
from tournaments.data.team_queries import TeamFacts
from tournaments.data.teams import Team
from tournaments.match_scores import match_table
from tournaments.matches.standings import TeamStandings, rank_teams
from tournaments.models import Tournament
from tournaments.snapshot import Snapshot, snapshot_of, snapshots_of
from tournaments.standings.ranking import Ranking, Standings, Term, all_workings, rank_players
from tournaments.standings.scores import points_so_far, standings_round

_Value = TypeVar("_Value")
# These are costly and hold no rendered text, so all readers share them. The rest is kept for each language.
_IN_NO_LANGUAGE = {
    "table",
    "settled",
    "ranking",
    "standings",
    "teams",
    "matches",
    "seats",
    "boards",
    "unpaired",
}


@dataclass(frozen=True)
class Published:
    table: Crosstable
    entry_ids: dict[int, int]  # By start number.
    teams: dict[int, Team] = field(default_factory=dict)  # By number.
    facts: TeamFacts = field(default_factory=TeamFacts)

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Published":
        entry_ids = {number: entry.pk for number, entry in snapshot.entries.items()}
        return cls(snapshot.table, entry_ids, snapshot.teams, snapshot.facts)

    @cached_property
    def numbers(self) -> dict[int, int]:
        return {entry_id: number for number, entry_id in self.entry_ids.items()}

    @cached_property
    def points(self) -> dict[int, Decimal]:
        return points_so_far(self.table)

    @cached_property
    def corrected(self) -> Crosstable:
        """Only the games that have a correction for rating, so that each card need not search them all."""
        pairs = zip(self.table.games, self.table.for_rating().games, strict=True)
        return replace(self.table, games=tuple(kept for kept, rated in pairs if kept != rated))


class _Kept(NamedTuple):
    basis: Any  # What the value was worked out from.
    value: Any


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    kept: _Kept | None = None


@lru_cache(maxsize=64)  # The hall of a festival shows up to 30 sections at once.
def kept_for(tournament_id: int) -> dict[str, _Slot]:
    """In this process, since pickling a large table for Django's cache costs as much as reading it."""
    return {}


def _key(what: str) -> str:
    return what if what.partition(":")[0] in _IN_NO_LANGUAGE else f"{what}:{active_language()}"


def _once(
    tournament: Tournament,
    what: str,
    basis: Any,
    work_out: Callable[[], _Value],
    will_do: Callable[[Any], bool],
) -> _Value:
    """One thread works it out, while those that need it wait. It is shared, so nobody may change it."""
    # The row holds on to what it was given, so a crowd that shares it is not held up by a newer one.
    held = vars(tournament).setdefault("_held", {})
    key = _key(what)
    kept = held.get(key)
    if kept is None or not will_do(kept.basis):
        slot = kept_for(tournament.pk).setdefault(key, _Slot())
        with slot.lock:
            if slot.kept is None or not will_do(slot.kept.basis):
                with in_english() if key == what else nullcontext():
                    slot.kept = _Kept(basis, work_out())
            kept = held[key] = slot.kept
    return cast("_Value", kept.value)


def by_revision(tournament: Tournament, what: str, work_out: Callable[[], _Value]) -> _Value:
    """As of the tournament's revision, or of a later one that another request has seen."""
    basis = tournament.restore_mark, tournament.revision
    return _once(tournament, what, basis, work_out, partial(_is_current, tournament))


def _is_current(tournament: Tournament, basis: tuple[str, int]) -> bool:
    mark, revision = basis
    return mark == tournament.restore_mark and revision >= tournament.revision


def by_table(tournament: Tournament, what: str, table: Crosstable, work_out: Callable[[], _Value]) -> _Value:
    """For what must agree with the very table that the caller holds."""
    return _once(tournament, what, table, work_out, lambda kept: kept is table)


def by_settled(
    tournament: Tournament, what: str, table: Crosstable, work_out: Callable[[], _Value]
) -> _Value:
    """For what only the results that the standings count can change."""
    settled = _settled_digest(tournament, table)
    return _once(tournament, what, settled, work_out, lambda kept: kept == settled)


def published(tournament: Tournament) -> Published:
    return by_revision(tournament, "table", lambda: Published.of(snapshot_of(tournament)))


def fresh_snapshot(tournament: Tournament) -> Snapshot:
    """For a page that needs the entries' own rows. Its other parts then find the table in the cache."""
    snapshot = snapshot_of(tournament)
    by_revision(tournament, "table", partial(Published.of, snapshot))
    return snapshot


def each_by_revision(
    tournaments: Sequence[Tournament],
    what: str,
    work_out: Callable[[Sequence[Tournament]], Mapping[int, _Value]],
) -> dict[int, _Value]:
    """By key. Those that have changed are worked out together."""

    def is_kept(tournament: Tournament) -> bool:
        slot = kept_for(tournament.pk).get(_key(what))
        return bool(slot and slot.kept and _is_current(tournament, slot.kept.basis))

    changed = [each for each in tournaments if not is_kept(each)]
    found = work_out(changed) if changed else {}

    def one(tournament: Tournament) -> _Value:
        """It may have been pushed out of the cache meanwhile."""
        return (found if tournament.pk in found else work_out([tournament]))[tournament.pk]

    return {each.pk: by_revision(each, what, partial(one, each)) for each in tournaments}


def published_of_each(tournaments: Sequence[Tournament]) -> dict[int, Published]:
    def read(changed: Sequence[Tournament]) -> dict[int, Published]:
        prefetch_related_objects(changed, "rounds", "event__officials")
        return {key: Published.of(snapshot) for key, snapshot in snapshots_of(changed).items()}

    return each_by_revision(tournaments, "table", read)


def standings_of(tournament: Tournament, table: Crosstable, after_round: int | None = None) -> Standings:
    latest = standings_round(table)
    number = min(after_round or latest, latest)
    if number == latest:
        return ranking_of(tournament, table).standings
    return by_settled(tournament, f"standings:{number}", table, lambda: rank_players(table, number))


def ranking_of(tournament: Tournament, table: Crosstable) -> Ranking:
    """It holds far more than the standings, so only the latest round has one."""
    return by_settled(tournament, "ranking", table, lambda: Ranking(table, standings_round(table)))


def matches_as_games(tournament: Tournament, table: Crosstable) -> Crosstable:
    """What the section's system is asked about: the teams if it has any, and otherwise the players."""
    return by_table(tournament, "matches", table, lambda: match_table(table)) if table.teams else table


def team_standings_of(
    tournament: Tournament, table: Crosstable, after_round: int | None = None
) -> TeamStandings:
    if after_round and after_round >= standings_round(matches_as_games(tournament, table)):
        after_round = None
    return by_settled(tournament, f"teams:{after_round}", table, lambda: rank_teams(table, after_round))


def workings_of(tournament: Tournament, table: Crosstable) -> dict[int, list[list[Term]]]:
    return all_workings(table, standings_round(table))


def work_ahead(tournament: Tournament) -> None:
    """All that the hall's pages take long to work out."""
    table = published(tournament).table
    if table.teams:
        team_standings_of(tournament, table)
    else:
        list(standings_of(tournament, table).places)


def settled_stamp(tournament: Tournament, more: object = None) -> str:
    """It changes with `more`, and with anything in the table but the results that the standings leave out."""
    settled = _settled_digest(tournament, published(tournament).table)
    return digest((settled, tournament.restore_mark, published(tournament).facts.league, more))


def _settled_digest(tournament: Tournament, table: Crosstable) -> str:
    def work_out() -> str:
        last = standings_round(table)
        games = "".join(
            f"{g.round} {g.board} {g.white} {g.black} {g.played_on} {g.result if g.round <= last else ''};"
            for g in table.games
        )
        rest = replace(table, games=(), players=(), teams=table.teams and replace(table.teams, matches=()))
        return digest((rest, list(map(_spelled, table.players)), games, _settled_matches(tournament, table)))

    return by_table(tournament, "settled", table, work_out)


def _settled_matches(tournament: Tournament, table: Crosstable) -> list[object]:
    if not table.teams:
        return []
    last = standings_round(matches_as_games(tournament, table))
    spelled: list[object] = [last]
    for match in table.matches:
        boards = "".join(
            f"{b.home} {b.away} {b.home_is_white} {b.awarded} {b.result if match.round <= last else ''};"
            for b in match.boards
        )
        spelled.append((replace(match, boards=()), boards))
    return spelled


@lru_cache(maxsize=10_000)
def _spelled(player: Player) -> str:
    """Looking it up takes a fraction of the time."""
    return repr(player)


def digest(value: object) -> str:
    return hashlib.blake2b(repr(value).encode(), digest_size=8).hexdigest()
