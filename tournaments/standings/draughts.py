"""Draughts' tie-breaks, which know none of C.07's adjustments. Our reading: a bye is no opponent."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from config.core.text import _
from tournaments.crosstable import Crosstable
from tournaments.results import Outcome
from tournaments.standings.direct_encounter import NOT_TIED
from tournaments.standings.ordering import order_of
from tournaments.standings.records import WINS, Records, records_of
from tournaments.standings.tiebreaks import DRAUGHTS, Tiebreak
from tournaments.standings.working import ONE, ZERO, Part, Working, added_up, averaged, extremes

_NOT_ALL_MET = _("The tied players have not all met, so their games decide nothing.")


def work_out(records: Records, tiebreak: Tiebreak, tied: Sequence[int]) -> dict[int, Working]:
    if tiebreak.code == "MUT":
        return _mutual_result(records, tied)
    return {number: _working(records, tiebreak, number) for number in tied}


def _working(records: Records, tiebreak: Tiebreak, number: int) -> Working:
    met = [(each, each.opponent) for each in records.rounds[number] if each.opponent]
    scores = records.scores
    match tiebreak.base:
        case "VIC":
            return added_up(
                [Part(each.number, ONE if each.outcome in WINS else ZERO, who) for each, who in met]
            )
        case "DSB":
            return added_up(
                [
                    Part(each.number, scores[who] * each.points, who, factors=(scores[who], each.points))
                    for each, who in met
                ]
            )
        case "MOR":
            ratings = [(each.number, records.table.by_number[who].rating, who) for each, who in met]
            mean = averaged([Part(at, Decimal(rating), who) for at, rating, who in ratings if rating])
            return Working(ZERO) if mean.value is None else mean._replace(value=round(mean.value, 2))
    solkoff = [Part(each.number, scores[who], who) for each, who in met]
    return added_up(solkoff, extremes(solkoff, tiebreak.variant.cut_lowest, tiebreak.variant.cut_highest))


def _mutual_result(records: Records, tied: Sequence[int]) -> dict[int, Working]:
    """It decides only if all of them have met."""
    if len(tied) == 1:
        return {tied[0]: NOT_TIED}
    among = set(tied)
    games = {
        number: [
            Part(each.number, each.points, each.opponent)
            for each in records.rounds[number]
            if each.opponent in among and each.outcome is not Outcome.PENDING
        ]
        for number in tied
    }
    if all(len({part.opponent for part in parts}) == len(tied) - 1 for parts in games.values()):
        return {number: added_up(parts) for number, parts in games.items()}
    return {
        number: added_up(parts, {part.round for part in parts}, (_NOT_ALL_MET,))
        for number, parts in games.items()
    }


def terms_of(table: Crosstable, number: int, after_round: int, code: str) -> list[tuple[int, Decimal, bool]]:
    """Each round's part, and whether it is cut."""
    working = work_out(records_of(table, after_round), DRAUGHTS[code], [number])[number]
    return [(part.round, part.value, part.round in working.cut) for part in working.parts]


def ranked_rows(table: Crosstable, after_round: int, codes: Sequence[str]) -> list[dict[str, Any]]:
    """In the order of `table.players`: each one's rank, and the points followed by the tie-breaks."""
    records = records_of(table, after_round)
    order = order_of(records, table.by_number, [DRAUGHTS[code] for code in codes], work_out)
    ranks: dict[int, int] = {}
    for group in order.groups:
        ranks |= dict.fromkeys(group, len(ranks) + 1)
    return [
        {"rank": ranks[number], "tiebreakScore": (records.scores[number], *order.values[number])}
        for number in table.by_number
    ]
