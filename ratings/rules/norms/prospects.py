"""What a norm still needs. Each condition is tested against the kindest pairings, so it errs towards hope."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from config.core.text import _
from ratings.rules.federation_codes import member_federations
from ratings.rules.norms.choices import Choices, Effort, ToCome
from ratings.rules.norms.judgement import Failure, Judgement, Shortfall
from ratings.rules.norms.quotas import sum_for, sums_needed
from ratings.rules.norms.terms import UNRATED_AS, Attempt, NormRound, Opponent, Status

_RUNS_SHOWN = 5  # All that a 13-round Swiss has: a norm may end after 9 to 13 games.


class Route(NamedTuple):
    """This many points from the next games will do, if the opponents not yet known average this much."""

    games: int
    points: Decimal
    average: int | None


def prospect(
    attempt: Attempt,
    played: list[NormRound],
    to_come: list[NormRound],
    field: Sequence[Opponent],
    effort: Effort | None = None,
) -> tuple[Judgement, tuple[Route, ...], tuple[Failure, ...]]:
    """The games that it rests on, and either the routes to a norm or why there is none."""
    run = _Run(attempt, played, field, effort or Effort())
    # In a Swiss the norm may be complete before the last round (1.4.1e).
    fewest = len(to_come) if attempt.is_predetermined else max(attempt.fewest_games - len(played), 1)
    ways: list[Judgement] = []
    routes: list[Route] = []
    for each in to_come:
        run.add(each)
        if run.length >= fewest and (way := run.easiest_way()):
            ways.append(way)
            routes += run.routes(way)
            if len(ways) == _RUNS_SHOWN:
                break
    if ways:
        return ways[0], tuple(routes), ()
    whole = run.whole()
    return whole, (), tuple(run.failures(whole))


class _Run:
    """The games played, and the next few of those to come. Points are counted in halves."""

    def __init__(
        self, attempt: Attempt, played: list[NormRound], field: Sequence[Opponent], effort: Effort
    ) -> None:
        self.attempt, self.demands, self.rounds = attempt, attempt.demands, list(played)
        self.choices = Choices(attempt, played, effort)
        self.scored = self.choices.halves
        self.known = self.unknown = 0
        self._field_ratings = sorted((each.rating or UNRATED_AS for each in field), reverse=True)
        self._field_holders = sum(each.holds_title for each in field)
        self._field_qualifying = sum(each.qualifies_for(self.demands) for each in field)
        self._new_federations = member_federations(each.federation for each in field)
        self._new_federations -= {*self.choices.federations, attempt.federation}

    @property
    def length(self) -> int:
        return self.known + self.unknown

    def add(self, each: NormRound) -> None:
        """A game against a known opponent counts as a win here, so that it too may be left out."""
        if each.opponent:
            self.known += 1
            self.rounds.append(replace(each, score=Decimal(1)))
            self.choices.add(self.rounds[-1])
            self._new_federations.discard(each.opponent.federation)
        else:
            self.unknown += 1

    def whole(self) -> Judgement:
        return Judgement(self.attempt, self.rounds, self.unknown)

    def _to_come(self) -> ToCome:
        unknown = self.unknown
        return ToCome(
            sorted(self._field_ratings[:unknown] + [UNRATED_AS] * unknown, reverse=True)[:unknown],
            Shortfall(
                min(unknown, self._field_holders),
                min(unknown, self._field_qualifying),
                min(unknown, len(self._new_federations)),
            ),
        )

    def easiest_way(self) -> Judgement | None:
        """The choice of games that asks the fewest points, and then leaves out the fewest wins."""
        to_come, easiest = self._to_come(), None
        allowed = 2 * self.length  # A better way asks this many half points at most.

        def is_easier(selection: Judgement) -> bool:
            if not selection.has_field(to_come.kinds):
                return False
            return next(self._scores(selection, to_come), (allowed + 1, 0))[0] <= allowed

        options = self.choices.promising(to_come)
        if self.attempt.is_predetermined and not self.whole().allows_leaving_out:
            options = (each for each in options if not each[0])
        for left_out, most in options:
            sums = sums_needed(self.demands, len(self.choices) + self.unknown - left_out)
            while (
                allowed >= 0
                and (halves := self.scored + allowed - 2 * left_out) >= 0
                and sums[halves] <= most
                and (
                    found := self.choices.find(
                        left_out, sums[halves], is_easier, to_come, self.known - allowed // 2
                    )
                )
            ):
                easiest, allowed = found, next(self._scores(found, to_come))[0] - 1
                if not left_out:
                    break
        return easiest

    def _best_sum(self, selection: Judgement, to_come: ToCome) -> int:
        """One opponent is raised to the floor, whether already met or still to come."""
        if not self.unknown:
            return sum(selection.adjusted_ratings)
        ratings = [*selection.ratings, *to_come.ratings]
        return sum(ratings) + max(self.demands.floor - min(ratings), 0)

    def _scores(self, selection: Judgement, to_come: ToCome) -> Iterator[tuple[int, int]]:
        """Each score from the games to come that will do, with the sum of ratings that it needs."""
        still_open = sum(each.status is Status.TO_COME for each in selection.counted)
        must_be_won, best_sum = self.known - still_open, self._best_sum(selection, to_come)
        sums = sums_needed(self.demands, selection.games)
        scored = int(2 * selection.score) - 2 * still_open
        for halves in range(2 * (still_open + self.unknown) + 1):
            if sums[scored + halves] <= best_sum:
                yield halves + 2 * must_be_won, sums[scored + halves]

    def routes(self, selection: Judgement) -> Iterator[Route]:
        """Each score that will do, and asks less of the opponents than the one before."""
        unknown, before = self.unknown, 0
        against_anyone = sum(selection.ratings) + self.demands.floor + UNRATED_AS * (unknown - 1)
        so_far = sum(selection.adjusted_ratings)
        for halves, total in self._scores(selection, self._to_come()):
            if not unknown:
                yield Route(self.length, Decimal(halves) / 2, None)
                return
            average = (
                UNRATED_AS if against_anyone >= total else max(-((so_far - total) // unknown), UNRATED_AS)
            )
            if average != before:
                yield Route(self.length, Decimal(halves) / 2, average)
            before = average

    def failures(self, whole: Judgement) -> list[Failure]:
        demands, to_come = self.demands, self._to_come()
        failures = list(whole.failures_of_field(to_come.kinds))
        if self._best_sum(whole, to_come) < sum_for(demands.average, whole.games):
            text = _("The opponents' average rating cannot reach %(needed)s.", needed=demands.average)
            failures.append(Failure("1.4.8a", text))
        text = _("Even winning all remaining games would not give %(needed)s.", needed=demands.performance)
        return failures or [Failure("1.4.8", text)]
