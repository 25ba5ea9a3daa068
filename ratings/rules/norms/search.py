"""Looks for a norm among the games that may be left out, and for what one still needs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations, islice
from math import ceil
from typing import NamedTuple

from config.core.text import _
from ratings.rules.federation_codes import NO_FEDERATION
from ratings.rules.norms.judgement import (
    SCORE_ARTICLES,
    Failure,
    Judgement,
    Shortfall,
    average_needed,
    half_points,
)
from ratings.rules.norms.terms import TITLE_HOLDERS, UNRATED_AS, Attempt, NormRound, Opponent, Status
from ratings.rules.tables import difference_for, percent_of

MAX_SELECTIONS = 20_000  # Every selection of a 16-round event, and the smallest omissions of a longer one.
_MAX_PROSPECTS = 1_100  # Every selection of a 13-round event.


class Route(NamedTuple):
    """This many points from the rounds to come will do, if the opponents not yet known average this much."""

    points: Decimal
    average: int | None


@dataclass(frozen=True)
class Assessment:
    judgement: Judgement  # The norm; or else the games that are the basis of `routes` or `failures`.
    routes: tuple[Route, ...] = ()
    failures: tuple[Failure, ...] = ()

    @property
    def has_norm(self) -> bool:
        return not self.routes and not self.failures

    @property
    def ignored_rounds(self) -> list[int]:
        counted = {each.number for each in self.judgement.counted}
        rounds = self.judgement.attempt.rounds
        return [each.number for each in rounds if each.status is Status.PLAYED and each.number not in counted]

    @property
    def wins_left_out(self) -> list[int]:
        """On the way to a norm: rounds that were won, or must be, and that `routes` does not count."""
        counted = {each.number for each in self.judgement.counted}
        rounds = (
            each for each in self.judgement.attempt.rounds if each.status in (Status.PLAYED, Status.TO_COME)
        )
        return [each.number for each in rounds if each.opponent and each.number not in counted]

    @property
    def rounds_to_come(self) -> int:
        return sum(each.status is Status.TO_COME for each in self.judgement.attempt.rounds)


def assess(attempt: Attempt, field: Sequence[Opponent] = ()) -> Assessment:
    """`field` holds those whom the player may still meet, where the opponents to come are not known."""
    played = [each for each in attempt.rounds if each.status is Status.PLAYED]
    to_come = [each for each in attempt.rounds if each.status is Status.TO_COME]
    if norm := _best_norm(attempt, played, to_come):
        return Assessment(norm)
    if to_come:
        return _prospect(attempt, played, to_come, field)
    whole = Judgement(attempt, played)
    return Assessment(whole, failures=tuple(whole.failures))


def _best_norm(attempt: Attempt, played: list[NormRound], to_come: list[NormRound]) -> Judgement | None:
    if attempt.is_predetermined:  # It cannot be cut short (1.4.1e).
        stretches = [] if to_come else [played]
    else:
        last = min((each.number for each in to_come), default=len(attempt.rounds) + 1)
        before = [each for each in played if each.number < last]
        stretches = [before[:length] for length in range(len(before), attempt.fewest_games - 1, -1)]
    found = [
        norm
        for stretch in stretches
        if _might_suffice(attempt, stretch)
        if (norm := next((each for each in _selections(attempt, stretch) if each.is_norm), None))
    ]
    # 1.4.1c is allowed only once in an application, so the other way to nine games is better.
    if (
        not to_come
        and (as_loss := _with_last_forfeit_as_loss(attempt, played)).is_norm
        and as_loss.games > len(played)
    ):
        found.append(as_loss)
    return max(found, key=lambda norm: (norm.games_credited, norm.games), default=None)


def _with_last_forfeit_as_loss(attempt: Attempt, played: list[NormRound]) -> Judgement:
    """1.4.2c: the last opponent stayed away, the game was needed only for the count, and a loss would do."""
    last = attempt.rounds[-1]
    applies = last.status is Status.GIVEN and last.opponent and len(played) == 8
    return Judgement(attempt, [*played, replace(last, score=Decimal(0))] if applies else played)


def _might_suffice(attempt: Attempt, games: Sequence[NormRound]) -> bool:
    """Leaving out wins raises neither the percentage nor the titles, nor the average past the best games'."""
    whole, demands, fewest = Judgement(attempt, games), attempt.demands, attempt.fewest_games
    if len(games) < fewest or whole.qualifying < 3:
        return False
    best = sorted((max(rating, demands.floor) for rating in whole.adjusted_ratings), reverse=True)[:fewest]
    return (
        ceil(Decimal(sum(best)) / fewest) + difference_for(percent_of(whole.score, len(games)))
        >= demands.performance
    )


def _selections(attempt: Attempt, games: Sequence[NormRound], unknown: int = 0) -> Iterator[Judgement]:
    """All the games, then each choice of wins left out (1.4.1f), the fewest first."""
    whole = Judgement(attempt, games, unknown)
    yield whole
    # A round robin's whole field must allow the norm.
    if attempt.is_predetermined and any(failure.article not in SCORE_ARTICLES for failure in whole.failures):
        return
    wins = [each.number for each in games if each.score == 1]
    sizes = range(1, whole.games - attempt.fewest_games + 1)
    for omitted in islice((choice for size in sizes for choice in combinations(wins, size)), MAX_SELECTIONS):
        yield Judgement(attempt, [each for each in games if each.number not in omitted], unknown)


def _prospect(
    attempt: Attempt, played: list[NormRound], to_come: list[NormRound], field: Sequence[Opponent]
) -> Assessment:
    """Each condition is tested against the kindest pairings, so the answer errs towards hope."""
    # Counted as wins here, so that they too may be left out.
    known = [replace(each, score=Decimal(1)) for each in to_come if each.opponent]
    unknown = len(to_come) - len(known)
    best_sum = sum(sorted((each.rating or UNRATED_AS for each in field), reverse=True)[:unknown])
    met = {each.opponent.federation for each in (*played, *known) if each.opponent}
    may_come = Shortfall(
        min(unknown, sum(each.title in TITLE_HOLDERS for each in field)),
        min(unknown, sum(each.title in attempt.demands.qualifying for each in field)),
        min(
            unknown, len({each.federation for each in field} - met - {attempt.federation, NO_FEDERATION, ""})
        ),
    )
    whole = Judgement(attempt, [*played, *known], unknown)
    is_hopeless = whole.qualifying + may_come.qualifying < 3 or not _could_perform(whole, field)
    selections = () if is_hopeless else islice(_selections(attempt, whole.counted, unknown), _MAX_PROSPECTS)
    ways = [
        Assessment(selection, routes)
        for selection in selections
        if not any(selection.failures_of_field(may_come))
        and (routes := _routes(selection, len(known), best_sum))
    ]
    if ways:
        return min(ways, key=lambda way: way.routes[0].points)
    out_of_reach = _(
        "Even winning every game to come would not give %(needed)s.", needed=attempt.demands.performance
    )
    too_weak = _("The opponents cannot come to average %(needed)s.", needed=attempt.demands.average)
    failures = list(whole.failures_of_field(may_come))
    if (
        whole.games
        and 2 * (sum(whole.adjusted_ratings) + best_sum) < (2 * attempt.demands.average - 1) * whole.games
    ):
        failures.append(Failure("1.4.8a", too_weak))
    return Assessment(whole, failures=tuple(failures or [Failure("1.4.8", out_of_reach)]))


def _could_perform(whole: Judgement, field: Sequence[Opponent]) -> bool:
    """A quick bound, which spares most of a big field the search."""
    attempt, unknown = whole.attempt, whole.unknown_opponents
    if whole.games < attempt.fewest_games:
        return False
    coming = sorted((each.rating or UNRATED_AS for each in field), reverse=True)[:unknown]
    best = sorted(
        (max(rating, attempt.demands.floor) for rating in (*whole.adjusted_ratings, *coming)), reverse=True
    )
    needed = average_needed(attempt.demands, whole.score + unknown, whole.games)
    return (
        needed is not None
        and ceil(Decimal(sum(best[: attempt.fewest_games])) / attempt.fewest_games) >= needed
    )


def _routes(selection: Judgement, known_to_come: int, best_sum: int) -> tuple[Route, ...]:
    """Each score that will do, and asks less of the opponents than the one before."""
    unknown, games = selection.unknown_opponents, selection.games
    still_open = sum(each.status is Status.TO_COME for each in selection.counted)
    must_be_won = known_to_come - still_open
    routes: list[Route] = []
    for points in half_points(still_open + unknown):
        needed = average_needed(selection.attempt.demands, selection.score - still_open + points, games)
        if needed is None:
            continue
        # An average that ends in a half rounds up (1.4.7).
        lacking = ceil((needed - Decimal("0.5")) * games) - sum(selection.adjusted_ratings)
        average = max(ceil(Decimal(lacking) / unknown), UNRATED_AS) if unknown else None
        if lacking <= best_sum and (not routes or average != routes[-1].average):
            routes.append(Route(points + must_be_won, average))
    return tuple(routes)
