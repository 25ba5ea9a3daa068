"""Looks for a norm among the games that may be left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial

from ratings.rules.norms.choices import Choices, Effort, ToCome
from ratings.rules.norms.judgement import Failure, Judgement
from ratings.rules.norms.prospects import Route, prospect
from ratings.rules.norms.quotas import OUT_OF_REACH, sums_needed
from ratings.rules.norms.reasons import SEARCH_STOPPED, games_not_counted
from ratings.rules.norms.terms import MOST_GAMES_CREDITED, Attempt, NormRound, Opponent, Status


@dataclass(frozen=True)
class Assessment:
    judgement: Judgement  # The norm; or else the games that are the basis of `routes` or `failures`.
    routes: tuple[Route, ...] = ()
    failures: tuple[Failure, ...] = ()

    @property
    def has_norm(self) -> bool:
        return not self.routes and not self.failures

    @property
    def is_undecided(self) -> bool:
        return SEARCH_STOPPED in self.failures

    @property
    def ignored_rounds(self) -> list[int]:
        return [each.number for each in self._not_counted(Status.PLAYED)]

    @property
    def wins_left_out(self) -> list[int]:
        """On the way to a norm: rounds that were won, or must be, and that `routes` does not count."""
        last = max((each.number for each in self.judgement.counted), default=0)
        left_out = self._not_counted(Status.PLAYED, Status.TO_COME)
        return [each.number for each in left_out if each.opponent and each.number < last]

    def _not_counted(self, *statuses: Status) -> list[NormRound]:
        counted, rounds = {each.number for each in self.judgement.counted}, self.judgement.attempt.rounds
        return [each for each in rounds if each.status in statuses and each.number not in counted]


def assess(attempt: Attempt, field: Sequence[Opponent] = (), effort: Effort | None = None) -> Assessment:
    """`field` holds those whom the player may still meet, where the opponents to come are not known."""
    effort = effort or Effort()
    played = [each for each in attempt.rounds if each.status is Status.PLAYED]
    to_come = [each for each in attempt.rounds if each.status is Status.TO_COME]
    if norm := _best_norm(attempt, played, to_come, effort):
        return Assessment(norm)
    if to_come:
        whole, routes, failures = prospect(attempt, played, to_come, field, effort)
        if routes:
            return Assessment(whole, routes)
    else:
        whole = Judgement(attempt, played)
        failures = tuple(whole.failures)
    stopped = [SEARCH_STOPPED] if effort.ran_out else []
    return Assessment(whole, failures=(*failures, *games_not_counted(attempt), *stopped))


def _best_norm(
    attempt: Attempt, played: list[NormRound], to_come: list[NormRound], effort: Effort
) -> Judgement | None:
    """The one credited with the most games, and then the one that counts the most."""
    best = None
    for choices in _stretches(attempt, played, to_come, effort):
        for left_out, most in choices.promising(ToCome()):
            if left_out and attempt.is_predetermined and not Judgement(attempt, played).allows_leaving_out:
                break
            best = _improved(best, choices, left_out, most)
            if best and best.games_credited == MOST_GAMES_CREDITED:
                return best
    # 1.4.1c is allowed only once in an application, so the other way to nine games is better.
    as_loss = None if to_come else _with_last_forfeit_as_loss(attempt, played)
    return as_loss if as_loss and _is_better(as_loss, best) else best


def _stretches(
    attempt: Attempt, played: list[NormRound], to_come: list[NormRound], effort: Effort
) -> Iterator[Choices]:
    """The games up to each round after which the norm may be complete (1.4.1e), the longest first."""
    if to_come and attempt.is_predetermined:
        return
    games = [each for each in played if not to_come or each.number < to_come[0].number]
    if len(games) < attempt.fewest_games:
        return
    choices = Choices(attempt, games, effort)
    yield choices
    for last in () if attempt.is_predetermined else reversed(games[attempt.fewest_games :]):
        choices.remove_last()
        if last.score < 1:  # To stop before a win is one way of leaving it out.
            yield choices


def _improved(best: Judgement | None, choices: Choices, left_out: int, most: int) -> Judgement | None:
    while (least := _sum_to_beat(best, choices, left_out)) <= most and (
        found := choices.find(left_out, least, partial(_is_better, best=best), ToCome())
    ):
        best = found
    return best


def _is_better(selection: Judgement, best: Judgement | None) -> bool:
    return selection.is_norm and (
        not best or (selection.games_credited, selection.games) > (best.games_credited, best.games)
    )


def _sum_to_beat(best: Judgement | None, choices: Choices, left_out: int) -> int:
    """The least sum of ratings at which these games would be the better norm."""
    attempt, games, halves = choices.attempt, len(choices) - left_out, choices.halves - 2 * left_out
    if best:
        wanted = (best.games_credited or 0) + (games <= best.games)
        halves -= 2 * max(wanted - attempt.games_credited_for(games), 0)
        if wanted > MOST_GAMES_CREDITED or halves < 0:
            return OUT_OF_REACH
    return sums_needed(attempt.demands, games)[halves]


def _with_last_forfeit_as_loss(attempt: Attempt, played: list[NormRound]) -> Judgement | None:
    """1.4.2c: the last opponent stayed away, the game was needed only for the count, and a loss would do."""
    if len(played) != 8:
        return None
    last = attempt.rounds[-1]
    applies = last.status is Status.GIVEN and last.opponent and not last.not_counted
    return Judgement(attempt, [*played, replace(last, score=Decimal(0))]) if applies else None
