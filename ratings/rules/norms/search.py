"""Looks for a norm among the games that may be left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from math import ceil

from ratings.rules.norms.judgement import (
    Failure,
    Judgement,
)
from ratings.rules.norms.prospects import Route, prospect
from ratings.rules.norms.selections import selections
from ratings.rules.norms.terms import MOST_GAMES_CREDITED, Attempt, NormRound, Opponent, Status
from ratings.rules.tables import difference_for, percent_of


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
        last = max(counted, default=0)
        return [
            each.number
            for each in rounds
            if each.opponent and each.number < last and each.number not in counted
        ]


def assess(attempt: Attempt, field: Sequence[Opponent] = ()) -> Assessment:
    """`field` holds those whom the player may still meet, where the opponents to come are not known."""
    played = [each for each in attempt.rounds if each.status is Status.PLAYED]
    to_come = [each for each in attempt.rounds if each.status is Status.TO_COME]
    if norm := _best_norm(attempt, played, to_come):
        return Assessment(norm)
    if to_come:
        return Assessment(*prospect(attempt, played, to_come, field))
    whole = Judgement(attempt, played)
    return Assessment(whole, failures=tuple(whole.failures))


def _best_norm(attempt: Attempt, played: list[NormRound], to_come: list[NormRound]) -> Judgement | None:
    if attempt.is_predetermined:  # It cannot be cut short (1.4.1e).
        stretches = [] if to_come else [played]
    else:
        last = min((each.number for each in to_come), default=len(attempt.rounds) + 1)
        before = [each for each in played if each.number < last]
        stretches = [before[:length] for length in range(len(before), attempt.fewest_games - 1, -1)]
    found: list[Judgement] = []
    promising = (stretch for stretch in stretches if _might_suffice(attempt, stretch))
    for selection in (each for stretch in promising for each in selections(attempt, stretch)):
        if selection.is_norm:
            found.append(selection)
            if selection.games_credited == MOST_GAMES_CREDITED:
                break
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
