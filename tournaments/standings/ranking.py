"""Ranks players by points and then by the tournament's tie-breaks, through gacrux."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, NamedTuple

from gacrux.tiebreak import tiebreak as gacrux_tiebreak

from config.core.text import Text, _
from tournaments.crosstable import Crosstable, Player
from tournaments.pairing.gacrux_input import gacrux_tournament
from tournaments.results import Outcome
from tournaments.standings import draughts
from tournaments.standings.tiebreaks import DRAUGHTS, Tiebreak, tiebreak_of

EXPELLED = _("Expelled")
UNDER_HALF = _("Played under half of the games, which count for rating only (FIDE C.05 6.6)")


@dataclass(frozen=True, slots=True)
class Place:
    rank: int  # Shared by those whom nothing separates.
    player: Player
    points: Decimal
    tiebreaks: tuple[Decimal | None, ...]


@dataclass(frozen=True, slots=True)
class Standings:
    after_round: int
    places: tuple[Place, ...]
    tiebreaks: tuple[Tiebreak, ...]
    dropped: tuple[Tiebreak, ...]  # They need ratings, and someone is unrated (C.07 10).
    unranked: tuple[tuple[Player, Text], ...] = ()

    @property
    def has_ties(self) -> bool:
        return bool(self.after_round) and len({place.rank for place in self.places}) < len(self.places)


class Term(NamedTuple):
    """One round's part in a tie-break."""

    round: int
    value: Decimal
    is_cut: bool


def rank_players(table: Crosstable, after_round: int | None = None) -> Standings:
    """By default after the last completed round. The start date selects the edition of C.07."""
    after_round = table.completed_rounds if after_round is None else after_round
    counted, unranked = _without_leavers(table)
    used, dropped = _tiebreaks(counted)
    if after_round and counted.players:
        places = [
            Place(row["rank"], player, row["tiebreakScore"][0], tuple(map(_exact, row["tiebreakScore"][1:])))
            for player, row in zip(counted.players, _rows(counted, after_round, used), strict=True)
        ]
    else:
        places = [
            Place(rank, each, Decimal(0), (None,) * len(used)) for rank, each in enumerate(counted.players, 1)
        ]
    unranked += [(place.player, EXPELLED) for place in places if place.player.is_expelled]
    lots = table.lots if after_round == table.planned_rounds else ""
    return Standings(
        after_round,
        _in_order([p for p in places if not p.player.is_expelled], lots),
        used,
        dropped,
        tuple(unranked),
    )


def all_workings(table: Crosstable, after_round: int) -> dict[int, list[list[Term]]]:
    """By start number, for each tie-break that the standings use. One that is no sum has no terms."""
    counted = _without_leavers(table)[0]
    used = _tiebreaks(counted)[0]
    if _are_for_draughts(used):
        return {
            number: [
                [Term(*term) for term in draughts.terms_of(counted, number, after_round, each.code)]
                for each in used
            ]
            for number in counted.by_number
        }
    rows = _rows(counted, after_round, used, with_details=True)
    # Gacrux numbers the details of a direct encounter by its passes, not by rounds.
    return {
        player.number: [
            [] if tiebreak.code.startswith("DE") else list(_terms(each, after_round))
            for tiebreak, each in zip(used, row["tiebreakDetails"][1:], strict=True)
        ]
        for player, row in zip(counted.players, rows, strict=True)
    }


def working_of(table: Crosstable, number: int, after_round: int) -> list[list[Term]]:
    return all_workings(table, after_round)[number]


def _terms(details: dict[Any, Any], after_round: int) -> Iterator[Term]:
    for number in range(1, after_round + 1):
        if (value := details.get(number, details.get(str(number)))) is not None:
            yield Term(number, Decimal(value), number in details.get("cut", ()))


def _exact(value: Decimal | int | None) -> Decimal | None:
    return None if value is None else Decimal(value)


def _tiebreaks(table: Crosstable) -> tuple[tuple[Tiebreak, ...], tuple[Tiebreak, ...]]:
    if unknown := [code for code in table.tiebreaks if not tiebreak_of(code)]:
        raise ValueError(f"Unknown tie-breaks: {', '.join(unknown)}")
    all_rated = all(player.rating for player in table.players)
    chosen = list(filter(None, map(tiebreak_of, table.tiebreaks)))
    if len({each.code in DRAUGHTS for each in chosen}) > 1:
        raise ValueError("Tie-breaks of chess and of draughts cannot be mixed")
    used = tuple(tiebreak for tiebreak in chosen if all_rated or not tiebreak.needs_ratings)
    return used, tuple(tiebreak for tiebreak in chosen if tiebreak not in used)


def _are_for_draughts(used: tuple[Tiebreak, ...]) -> bool:
    return any(each.code in DRAUGHTS for each in used)


def _rows(
    table: Crosstable, after_round: int, used: tuple[Tiebreak, ...], with_details: bool = False
) -> list[Any]:
    """In the order of `table.players`."""
    if _are_for_draughts(used):
        return draughts.ranked_rows(table, after_round, [each.code for each in used])
    tournament = gacrux_tournament(table, after_round)
    options = {
        "tiebreak": ["PTS", *(tiebreak.code for tiebreak in used)],
        "check": with_details,
        # Otherwise gacrux guesses a round robin from the numbers of players and rounds.
        "swiss" if table.system.is_swiss else "pre_determined": True,
    }
    return list(
        gacrux_tiebreak(tournament, after_round, options).compute_tiebreaks(tournament, options)[
            "competitors"
        ]
    )


def _without_leavers(table: Crosstable) -> tuple[Crosstable, list[tuple[Player, Text]]]:
    """A round robin leaves out whoever stays away from over half of it, and the games against them."""
    if table.system.is_swiss or table.details.is_draughts:
        return table, []
    rounds = range(1, table.planned_rounds + 1)
    games_due = table.planned_rounds - table.planned_rounds // max(len(table.players), 1) * (
        len(table.players) % 2
    )

    def is_leaver(player: Player) -> bool:
        outcomes = [table.encounter(player.number, number).outcome for number in rounds]
        if player.withdrawn_from is None:
            return 2 * outcomes.count(Outcome.FORFEIT_LOSS) > games_due
        came = sum(outcome not in (Outcome.FORFEIT_LOSS, Outcome.ZERO_BYE) for outcome in outcomes)
        return 2 * (came + max(player.withdrawn_from - table.paired_rounds - 1, 0)) < games_due

    gone = {player.number for player in table.players if is_leaver(player)}
    counted = replace(
        table,
        players=tuple(player for player in table.players if player.number not in gone),
        games=tuple(game for game in table.games if not {game.white, game.black} & gone),
        byes=tuple(bye for bye in table.byes if bye.player not in gone),
        barred=(),
    )
    return counted, [(table.by_number[number], UNDER_HALF) for number in sorted(gone)]


def _in_order(places: list[Place], lots: str) -> tuple[Place, ...]:
    """Numbered afresh, since some may have been taken out. With `lots`, no rank is shared (C.07 4.2)."""

    def lot(place: Place) -> str:
        return hashlib.sha256(f"{lots}:{place.player.number}".encode()).hexdigest() if lots else ""

    ranks: dict[tuple[int, str], int] = {}
    ordered = sorted(places, key=lambda place: (place.rank, lot(place), place.player.number))
    return tuple(
        replace(place, rank=ranks.setdefault((place.rank, lot(place)), position))
        for position, place in enumerate(ordered, 1)
    )
