"""`touchmove rate`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from config.commands.files import consistent_file
from config.commands.rate_national import Answer, for_national
from ratings.rules.eligibility import OLDEST_EDITION
from ratings.rules.elo import FLOOR
from ratings.rules.time_control import FideList
from tournaments.crosstable import Crosstable
from tournaments.rating.forecast import Forecast, dropped_games, forecast
from trf.format.snapshot import crosstable_of


def rate(options: Namespace) -> int:
    table = crosstable_of(consistent_file(options.file, options.encoding)[1])
    forecast_for = _for_fide if options.list in list(FideList) else for_national
    rows, dropped, assumptions = forecast_for(table, options.list)
    if options.json:
        answer = {"list": options.list, "players": rows, "dropped_games": dropped, "assumptions": assumptions}
        print(json.dumps(answer))
        return 0
    print(
        f"{'No.':>4} {'Name':<33} {'Rating':>6} {'Games':>5} {'Score':>5} {'Exp.':>6} {'K':>3} "
        f"{'Change':>8} {'New':>5}"
    )
    for row in rows:
        shown = {key: "-" if value is None else value for key, value in row.items()}
        print(
            "{start_number:>4} {name:<33} {rating:>6} {rated_games:>5} {score:>5} {expected:>6} {k:>3} "
            "{change:>8} {new_rating:>5}".format_map(shown)
        )
    for game in dropped:
        print("Not rated: round {round}, players {players[0]} and {players[1]}. {reason}".format_map(game))
    print("", *assumptions, sep="\n")
    return 0


def _for_fide(table: Crosstable, name: str) -> Answer:
    fide_list = FideList(name)
    assumptions = list(_assumptions(table, fide_list))
    if table.details.fide_list is not fide_list:
        table = replace(table, details=replace(table.details, time_control=None))
    forecasts = forecast(table, fide_list)
    dropped = [
        {
            "round": line.round,
            "players": [player.number, line.encounter.opponent],
            "reason": str(line.why_not),
        }
        for player, line in dropped_games(forecasts)
    ]
    return [_row(each) for each in forecasts], dropped, assumptions


def _row(each: Forecast) -> dict[str, Any]:
    change = each.change
    return {
        "start_number": each.player.number,
        "name": each.player.name,
        "rating": each.player.rating,
        "rated_games": len(each.counted),
        "score": f"{each.score.normalize():f}",
        "expected": str(change.expected) if change else None,
        "k": change.k if change else None,
        "change": str(change.change) if change else None,
        "new_rating": each.new_rating,
    }


def _assumptions(table: Crosstable, fide_list: FideList) -> Iterator[str]:
    details = table.details
    yield f"A forecast, not an official rating. The file's ratings are taken as {fide_list.label} ratings."
    yield "K is 10 from 2400, 40 for a junior under 2300, and otherwise 20."
    yield "Every rated player is assumed to have 30 earlier games, and never to have been rated higher."
    yield "This assumes no other games in the month, and no earlier games for unrated players."
    if details.start is None:
        yield "The file has no certain start date, so the newest rules apply and nobody counts as a junior."
    elif details.start < OLDEST_EDITION:
        yield f"The event is older than the rules of {OLDEST_EDITION}, which are applied anyway."
    if details.time_control is None:
        yield "No time control could be read, so every game is assumed to be slow enough."
    elif details.fide_list is not fide_list:
        yield f"The time control, {details.time_control.notation}, does not fit this list, and was ignored."
    if any(player.rating and player.rating < FLOOR for player in table.players):
        yield f"Ratings under {FLOOR} are used unchanged. Anyone who ends below it is unrated."
    if details.is_match:
        yield "The event is treated as a match of fixed length, whose games after it was won are not rated."
