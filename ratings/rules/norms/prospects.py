"""What a norm still needs. Each condition is tested against the kindest pairings, so it errs towards hope."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import islice
from math import ceil
from typing import NamedTuple

from config.core.text import _
from ratings.rules.federation_codes import NO_FEDERATION
from ratings.rules.norms.judgement import Failure, Judgement, Shortfall, average_needed, half_points
from ratings.rules.norms.selections import selections
from ratings.rules.norms.terms import TITLE_HOLDERS, UNRATED_AS, Attempt, NormRound, Opponent, Status

_MAX_SELECTIONS = 1_100  # Every selection of a 13-round event.


class Route(NamedTuple):
    """This many points from the next games will do, if the opponents not yet known average this much."""

    games: int
    points: Decimal
    average: int | None


def prospect(
    attempt: Attempt, played: list[NormRound], to_come: list[NormRound], field: Sequence[Opponent]
) -> tuple[Judgement, tuple[Route, ...], tuple[Failure, ...]]:
    """The games that it rests on, and either the routes to a norm or why there is none."""
    # In a Swiss the norm may be complete before the last round (1.4.1e).
    fewest = len(to_come) if attempt.is_predetermined else max(attempt.fewest_games - len(played), 1)
    runs = [_Run(attempt, played, to_come[:length], field) for length in range(fewest, len(to_come) + 1)]
    if ways := [way for run in runs if (way := run.easiest_way())]:
        return ways[0][0], tuple(route for _selection, routes in ways for route in routes), ()
    whole_event = _Run(attempt, played, to_come, field)
    return whole_event.whole, (), tuple(whole_event.failures())


@dataclass(frozen=True)
class _Run:
    """The games played, and some or all of those to come."""

    attempt: Attempt
    played: list[NormRound]
    to_come: list[NormRound]
    field: Sequence[Opponent]

    @cached_property
    def whole(self) -> Judgement:
        """Games against known opponents count as wins here, so that they too may be left out."""
        known = [replace(each, score=Decimal(1)) for each in self.to_come if each.opponent]
        return Judgement(self.attempt, [*self.played, *known], len(self.to_come) - len(known))

    @cached_property
    def _best_to_come(self) -> list[int]:
        unknown = self.whole.unknown_opponents
        return sorted(
            [each.rating or UNRATED_AS for each in self.field] + [UNRATED_AS] * unknown, reverse=True
        )[:unknown]

    @cached_property
    def _may_come(self) -> Shortfall:
        attempt, unknown = self.attempt, self.whole.unknown_opponents
        new = {each.federation for each in self.field} - {
            *self.whole.federations,
            attempt.federation,
            NO_FEDERATION,
            "",
        }
        return Shortfall(
            min(unknown, sum(each.title in TITLE_HOLDERS for each in self.field)),
            min(unknown, sum(each.title in attempt.demands.qualifying for each in self.field)),
            min(unknown, len(new)),
        )

    def easiest_way(self) -> tuple[Judgement, tuple[Route, ...]] | None:
        if self._is_hopeless():
            return None
        ways = (
            (selection, routes)
            for selection in islice(
                selections(self.attempt, self.whole.counted, self.whole.unknown_opponents), _MAX_SELECTIONS
            )
            if not any(selection.failures_of_field(self._may_come)) and (routes := self._routes(selection))
        )
        return min(ways, key=lambda way: way[1][0].points, default=None)

    def _is_hopeless(self) -> bool:
        """A quick bound, which spares most of a big field the search."""
        whole, demands, fewest = self.whole, self.attempt.demands, self.attempt.fewest_games
        if whole.games < fewest or whole.qualifying + self._may_come.qualifying < 3:
            return True
        best = sorted(
            (max(rating, demands.floor) for rating in (*whole.adjusted_ratings, *self._best_to_come)),
            reverse=True,
        )
        needed = average_needed(demands, whole.score + whole.unknown_opponents, whole.games)
        return needed is None or sum(best[:fewest]) < _sum_for(needed, fewest)

    def _best_sum(self, selection: Judgement) -> int:
        """One opponent is raised to the floor, whether already met or still to come."""
        if not selection.unknown_opponents:
            return sum(selection.adjusted_ratings)
        ratings = [*_ratings(selection), *self._best_to_come]
        return sum(ratings) + max(self.attempt.demands.floor - min(ratings), 0)

    def _routes(self, selection: Judgement) -> tuple[Route, ...]:
        """Each score that will do, and asks less of the opponents than the one before."""
        demands, unknown, games = self.attempt.demands, selection.unknown_opponents, selection.games
        still_open = sum(each.status is Status.TO_COME for each in selection.counted)
        must_be_won, best_sum = len(self.to_come) - unknown - still_open, self._best_sum(selection)
        routes: list[Route] = []
        for points in half_points(still_open + unknown):
            needed = average_needed(demands, selection.score - still_open + points, games)
            if needed is not None and _sum_for(needed, games) <= best_sum:
                average = self._average_to_come(selection, _sum_for(needed, games)) if unknown else None
                if not routes or average != routes[-1].average:
                    routes.append(Route(len(self.to_come), points + must_be_won, average))
        return tuple(routes)

    def _average_to_come(self, selection: Judgement, total: int) -> int:
        unknown = selection.unknown_opponents
        if sum(_ratings(selection)) + self.attempt.demands.floor + UNRATED_AS * (unknown - 1) >= total:
            return UNRATED_AS  # Anyone will do.
        return max(ceil(Decimal(total - sum(selection.adjusted_ratings)) / unknown), UNRATED_AS)

    def failures(self) -> Iterator[Failure]:
        whole, demands = self.whole, self.attempt.demands
        failures = list(whole.failures_of_field(self._may_come))
        if self._best_sum(whole) < _sum_for(demands.average, whole.games):
            failures.append(
                Failure(
                    "1.4.8a", _("The opponents cannot come to average %(needed)s.", needed=demands.average)
                )
            )
        out_of_reach = _(
            "Even winning every game to come would not give %(needed)s.", needed=demands.performance
        )
        return iter(failures or [Failure("1.4.8", out_of_reach)])


def _ratings(selection: Judgement) -> list[int]:
    return [each.opponent.rating or UNRATED_AS for each in selection.counted if each.opponent]


def _sum_for(average: int, games: int) -> int:
    """An average that ends in a half rounds up (1.4.7)."""
    return ceil((average - Decimal("0.5")) * games)
