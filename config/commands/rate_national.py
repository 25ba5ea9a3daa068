"""`touchmove rate` for the national lists."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ratings.rules.national.method import Result, Why, plain
from ratings.rules.national.methods import METHODS
from ratings.rules.policy.terms import Outline
from tournaments.crosstable import Crosstable, Player
from tournaments.rating.forecast import SCORES
from tournaments.rating.national import national_forecast
from tournaments.rating.outline import outline_of

Answer = tuple[list[dict[str, Any]], list[dict[str, Any]], list[str]]  # Players, dropped games, assumptions.
EARLIER_GAMES = 30


def for_national(table: Crosstable, code: str) -> Answer:
    """A national line's rating goes before that of the player's own line."""
    players = tuple(replace(each, rating=each.national_rating or each.rating) for each in table.players)
    table = replace(table, players=players)
    results = national_forecast(table, METHODS[code], EARLIER_GAMES)
    dropped = [
        {
            "round": met,
            "players": [number, line.opponent],
            "reason": f"For player {number}: {line.why_not.label}",
        }
        for number, result in sorted(results.items())
        for line, met in zip(result.lines, _rounds_played(table, number), strict=True)
        if line.why_not is Why.INCOMPATIBLE
    ]
    rows = [_row(each, results[each.number]) for each in players]
    return rows, dropped, list(_assumptions(table, code, outline_of(table)))


def _rounds_played(table: Crosstable, number: int) -> list[int]:
    return [n for n in range(1, table.paired_rounds + 1) if table.encounter(number, n).outcome in SCORES]


def _row(player: Player, result: Result) -> dict[str, Any]:
    counted, k, state = result.counted, result.k, result.state
    expected = sum((line.expected or 0 for line in counted), Decimal("0.00"))
    return {
        "start_number": player.number,
        "name": player.name,
        "rating": player.rating,
        "rated_games": len(counted),
        "score": plain(sum((line.score for line in counted), Decimal(0))),
        "expected": str(expected) if k else None,
        "k": k and (int(k) if k == int(k) else plain(k)),
        "change": None if result.change is None else _change(result.change) if k else str(result.change),
        "new_rating": None if state.letter == "E" else state.rating,
    }


def _change(change: Decimal) -> str:
    return f"{change:.2f}" if change == change.quantize(Decimal("0.01")) else plain(change)


def _assumptions(table: Crosstable, code: str, outline: Outline) -> Iterator[str]:
    method = METHODS[code]
    yield f"An unofficial estimate by Touchmove's defaults. The file's ratings are taken as {code} ratings."
    yield "This assumes that everyone is a member, the event counts, and nobody has other games."
    if code == "kndb":
        yield "This assumes rated players with enough games, but under 125: K is 7.5, on points of 2-1-0."
    else:
        yield "Unrated opponents count at their estimate by age, or as adults where age or dates are missing."
    for finding in method.check_event(outline, [each.rating for each in table.players], method.terms()):
        if outline.control or finding.field != "time_control":
            yield f"Ignored: {finding.message}"
