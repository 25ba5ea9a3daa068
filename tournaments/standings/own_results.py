"""The tie-breaks from a player's own record (C.07 7)."""

from collections.abc import Callable
from decimal import Decimal
from itertools import accumulate

from config.core.text import _
from tournaments.crosstable import Colour
from tournaments.results import Outcome
from tournaments.standings.records import AT_THE_BOARD, VOLUNTARILY_UNPLAYED, WINS, Records, Round
from tournaments.standings.tiebreaks import Variant
from tournaments.standings.working import HALF, ONE, ZERO, Part, Working, added_up

_FORFEIT_AS_GAME = _("In a round robin, a forfeit win counts as a game (15.2).")
_DOUBLE_ZERO = _("Both sides scored the same, although it was not a draw.")


def wins(records: Records, _variant: Variant, number: int) -> Working:
    """7.1"""
    return _counted(records, number, lambda each: each.points == records.scoring.win)


def games_won(records: Records, _variant: Variant, number: int) -> Working:
    """7.2"""
    return _games_counted(records, number, lambda each: each.outcome in WINS)


def games_with_black(records: Records, _variant: Variant, number: int) -> Working:
    """7.3"""
    return _games_counted(records, number, lambda each: each.colour is Colour.BLACK)


def wins_with_black(records: Records, _variant: Variant, number: int) -> Working:
    """7.4"""
    return _games_counted(records, number, lambda each: each.colour is Colour.BLACK and each.outcome in WINS)


def progressive_score(records: Records, variant: Variant, number: int) -> Working:
    """7.5. A cut takes the first rounds (14.1.1 c)."""
    scores = accumulate(each.points for each in records.rounds[number])
    return added_up([Part(*each) for each in enumerate(scores, 1)], range(1, variant.cut_lowest + 1))


def rounds_elected(records: Records, _variant: Variant, number: int) -> Working:
    """7.6"""
    return _counted(records, number, lambda each: each.outcome not in VOLUNTARILY_UNPLAYED)


def standard_points(records: Records, _variant: Variant, number: int) -> Working:
    """7.7: the points of a round are compared with the opponent's, and with a draw's if it was not played."""
    parts = []
    for each in records.rounds[number]:
        if each.outcome is Outcome.PENDING:
            continue
        value, note = ZERO, None
        if each.outcome not in AT_THE_BOARD:
            value = _compared(each.points, records.scoring.draw)
        if each.opponent:
            theirs = records.rounds[each.opponent][each.number - 1].points
            value = max(value, _compared(each.points, theirs))
            note = _DOUBLE_ZERO if each.points == theirs != records.scoring.draw else None
        parts.append(Part(each.number, value, each.opponent, note))
    return added_up(parts)


def start_number(_records: Records, _variant: Variant, number: int) -> Working:
    """7.8"""
    return Working(Decimal(number))


def _compared(own: Decimal, other: Decimal) -> Decimal:
    return ONE if own > other else HALF if own == other else ZERO


def _counted(records: Records, number: int, counts: Callable[[Round], bool]) -> Working:
    return added_up(
        [Part(each.number, ONE, each.opponent) for each in records.rounds[number] if counts(each)]
    )


def _games_counted(records: Records, number: int, counts: Callable[[Round], bool]) -> Working:
    """In a round robin, a forfeit win is a game, but a forfeit loss is not (15.2)."""
    parts = []
    for each in filter(counts, records.rounds[number]):
        if each.outcome in AT_THE_BOARD:
            parts.append(Part(each.number, ONE, each.opponent))
        elif each.outcome is Outcome.FORFEIT_WIN and records.is_predetermined:
            parts.append(Part(each.number, ONE, each.opponent, _FORFEIT_AS_GAME))
    return added_up(parts)
