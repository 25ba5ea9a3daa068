"""The exhaustive search of release 1: slow, plain, and the oracle for the quick one."""

from dataclasses import replace
from decimal import Decimal
from math import ceil

from ratings.rules.federation_codes import NO_FEDERATION
from ratings.rules.norms.judgement import Judgement, Shortfall, average_needed, half_points
from ratings.rules.norms.selections import selections
from ratings.rules.norms.terms import TITLE_HOLDERS, UNRATED_AS, Status


def _with(attempt, status):
    return [each for each in attempt.rounds if each.status is status]


def games_credited(attempt):
    """Of the best norm among the games played, or None."""
    played, to_come = _with(attempt, Status.PLAYED), _with(attempt, Status.TO_COME)
    if attempt.is_predetermined:
        stretches = [] if to_come else [played]
    else:
        before = [each for each in played if not to_come or each.number < to_come[0].number]
        stretches = [before[:length] for length in range(attempt.fewest_games, len(before) + 1)]
    judged = [each for stretch in stretches for each in selections(attempt, stretch)]
    last = attempt.rounds[-1]
    if not to_come and last.status is Status.GIVEN and last.opponent and len(played) == 8:
        judged.append(Judgement(attempt, [*played, replace(last, score=Decimal(0))]))
    return max((each.games_credited for each in judged if each.is_norm), default=None)


def points_needed(attempt, field):
    """The fewest points from the next games, by the number of those games."""
    played, to_come = _with(attempt, Status.PLAYED), _with(attempt, Status.TO_COME)
    fewest = len(to_come) if attempt.is_predetermined else max(attempt.fewest_games - len(played), 1)
    found = {
        length: min(_points(attempt, played, to_come[:length], field), default=None)
        for length in range(fewest, len(to_come) + 1)
    }
    return {length: points for length, points in found.items() if points is not None}


def _points(attempt, played, to_come, field):
    known = [replace(each, score=Decimal(1)) for each in to_come if each.opponent]
    unknown, demands = len(to_come) - len(known), attempt.demands
    best = sorted([each.rating or UNRATED_AS for each in field] + [UNRATED_AS] * unknown, reverse=True)[
        :unknown
    ]
    met = Judgement(attempt, [*played, *known]).federations
    new = {each.federation for each in field} - {*met, attempt.federation, NO_FEDERATION, ""}
    may_come = Shortfall(
        min(unknown, sum(each.title in TITLE_HOLDERS for each in field)),
        min(unknown, sum(each.title in demands.qualifying for each in field)),
        min(unknown, len(new)),
    )
    for selection in selections(attempt, [*played, *known], unknown):
        if any(selection.failures_of_field(may_come)):
            continue
        ratings = [each.opponent.rating or UNRATED_AS for each in selection.counted] + best
        total = (
            sum(ratings) + max(demands.floor - min(ratings), 0)
            if unknown
            else sum(selection.adjusted_ratings)
        )
        still_open = sum(each.status is Status.TO_COME for each in selection.counted)
        for points in half_points(still_open + unknown):
            needed = average_needed(demands, selection.score - still_open + points, selection.games)
            if needed is not None and ceil((needed - Decimal("0.5")) * selection.games) <= total:
                yield points + len(known) - still_open
