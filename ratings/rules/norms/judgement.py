"""Judges exactly the games that it is given."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from math import ceil
from typing import NamedTuple

from config.core.text import Text, _
from ratings.rules.federation_codes import NO_FEDERATION
from ratings.rules.norms.terms import (
    LOWEST_SCORE,
    MOST_GAMES_CREDITED,
    TITLE_HOLDERS,
    UNRATED_AS,
    USUAL_GAMES,
    Attempt,
    Demands,
    EventKind,
    NormRound,
    Opponent,
)
from ratings.rules.tables import difference_for, nearest, percent_of

SCORE_ARTICLES = ("1.4.8", "1.4.8b")


class Failure(NamedTuple):
    article: str
    text: Text


class Shortfall(NamedTuple):
    """How many more opponents of each kind are needed."""

    title_holders: int
    qualifying: int
    federations: int


@cache
def average_needed(demands: Demands, score: Decimal, games: int) -> int | None:
    """The lowest average of opponents at which this score makes the norm."""
    if score < LOWEST_SCORE * games:
        return None
    return max(demands.average, demands.performance - difference_for(percent_of(score, games)))


def half_points(up_to: int) -> Iterator[Decimal]:
    return (Decimal(halves) / 2 for halves in range(2 * up_to + 1))


@dataclass(frozen=True)
class Judgement:
    attempt: Attempt
    counted: Sequence[NormRound]
    unknown_opponents: int = 0  # Games still to come, which count towards every quota's size.

    @property
    def games(self) -> int:
        return len(self.counted) + self.unknown_opponents

    @cached_property
    def score(self) -> Decimal:
        return sum((each.score for each in self.counted), Decimal(0))

    @cached_property
    def opponents(self) -> list[Opponent]:
        """A double round robin's quotas go by distinct opponents (1.4.5f)."""
        met = [each.opponent for each in self.counted if each.opponent]
        return (
            list({each.number: each for each in met}.values()) if self.attempt.is_double_round_robin else met
        )

    @cached_property
    def adjusted_ratings(self) -> list[int]:
        """1.4.6c: only the lowest opponent is raised to the floor, in each game against them."""
        met = [each.opponent for each in self.counted if each.opponent]
        lowest = min(met, key=lambda each: each.rating or UNRATED_AS, default=None)
        floor = self.attempt.demands.floor
        return [
            max(each.rating or UNRATED_AS, floor if lowest and each.number == lowest.number else 0)
            for each in met
        ]

    @cached_property
    def average(self) -> int:
        return nearest(Decimal(sum(self.adjusted_ratings)) / len(self.counted)) if self.counted else 0

    @property
    def performance(self) -> int:
        return self.average + difference_for(percent_of(self.score, len(self.counted))) if self.counted else 0

    @cached_property
    def score_required(self) -> Decimal | None:
        demands, games = self.attempt.demands, len(self.counted)
        for score in half_points(games) if games else ():
            if (needed := average_needed(demands, score, games)) and self.average >= needed:
                return score
        return None

    @property
    def title_holders(self) -> int:
        return sum(each.title in TITLE_HOLDERS for each in self.opponents)

    @property
    def qualifying(self) -> int:
        return sum(each.title in self.attempt.demands.qualifying for each in self.opponents)

    @cached_property
    def federations(self) -> Counter[str]:
        """By the Qualification Commission's guidance, FID is left out of every count and cap."""
        return Counter(
            each.federation for each in self.opponents if each.federation not in ("", NO_FEDERATION)
        )

    @property
    def _field(self) -> int:
        return len(self.opponents) + self.unknown_opponents

    @cached_property
    def shortfall(self) -> Shortfall:
        half = ceil(Decimal(self._field) / 2)
        qualifying = half if self.attempt.is_double_round_robin else max(3, ceil(Decimal(self._field) / 3))
        foreign = 2 if self.attempt.exemption else len(self.federations.keys() - {self.attempt.federation})
        return Shortfall(
            max(half - self.title_holders, 0), max(qualifying - self.qualifying, 0), max(2 - foreign, 0)
        )

    def failures_of_field(self, may_come: Shortfall | None = None) -> Iterator[Failure]:
        """`may_come` is how many opponents of each kind the unknown ones can still be."""
        attempt, short, may_come = self.attempt, self.shortfall, may_come or Shortfall(0, 0, 0)
        if self.games < attempt.fewest_games:
            yield Failure(
                "1.4.1",
                _(
                    "Only %(count)s games count; %(needed)s are needed.",
                    count=self.games,
                    needed=attempt.fewest_games,
                ),
            )
        if attempt.is_cut_short:
            yield Failure("1.4.1e", _("A round robin must be played to its end."))
        if short.federations > may_come.federations:
            yield Failure("1.4.3", _("The opponents come from fewer than two other federations."))
        for federation, count in () if attempt.exemption else self.federations.items():
            limit = 3 * self._field // 5 if federation == attempt.federation else 2 * self._field // 3
            if count > limit:
                text = _(
                    "%(count)s opponents are from %(federation)s; the limit is %(limit)s.",
                    count=count,
                    federation=federation,
                    limit=limit,
                )
                yield Failure("1.4.4", text)
        if short.title_holders > may_come.title_holders:
            needed = self.title_holders + short.title_holders
            yield Failure(
                "1.4.5a",
                _(
                    "Title holders among the opponents: %(count)s of the %(needed)s needed.",
                    count=self.title_holders,
                    needed=needed,
                ),
            )
        if short.qualifying > may_come.qualifying:
            titles, needed = ", ".join(attempt.demands.qualifying), self.qualifying + short.qualifying
            article = "1.4.5f" if attempt.is_double_round_robin else "1.4.5b-e"
            yield Failure(
                article,
                _(
                    "Opponents who are %(titles)s: %(count)s of the %(needed)s needed.",
                    titles=titles,
                    count=self.qualifying,
                    needed=needed,
                ),
            )
        if (
            attempt.is_double_round_robin
            and len({each.opponent.number for each in attempt.rounds if each.opponent}) < 5
        ):
            yield Failure("1.4.5f", _("A double round robin needs six players."))

    @cached_property
    def failures(self) -> list[Failure]:
        demands, failures = self.attempt.demands, list(self.failures_of_field())
        if self.performance < demands.performance:
            failures.append(
                Failure(
                    "1.4.8",
                    _(
                        "The performance is %(value)s; %(needed)s is needed.",
                        value=self.performance,
                        needed=demands.performance,
                    ),
                )
            )
        if self.average < demands.average:
            failures.append(
                Failure(
                    "1.4.8a",
                    _(
                        "The opponents average %(value)s; %(needed)s is needed.",
                        value=self.average,
                        needed=demands.average,
                    ),
                )
            )
        if self.score < LOWEST_SCORE * self.games:
            failures.append(Failure("1.4.8b", _("The score is under 35 percent.")))
        return failures

    @property
    def is_norm(self) -> bool:
        return not self.failures

    @property
    def surplus(self) -> Decimal:
        return self.score - (self.score_required or 0)

    @property
    def games_credited(self) -> int | None:
        """One more for each full point to spare (1.4.1d). Our reading: 13 caps the total."""
        if not self.is_norm:
            return None
        is_short_event = self.attempt.kind is EventKind.CONTINENTAL_TEAMS and self.attempt.fewest_games == 7
        return min(
            (self.games if is_short_event else max(self.games, USUAL_GAMES)) + int(self.surplus),
            MOST_GAMES_CREDITED,
        )
