"""Lists the sets of games that a player may have judged. To find the best one, use `search.assess`."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from ratings.rules.norms.judgement import Judgement
from ratings.rules.norms.terms import Attempt, NormRound

MAX_SELECTIONS = 20_000  # Every selection of a 16-round event, and the smallest omissions of a longer one.


def selections(attempt: Attempt, games: Sequence[NormRound], unknown: int = 0) -> Iterator[Judgement]:
    """All the games, then each choice of wins left out (1.4.1f), the fewest first."""
    whole = Judgement(attempt, games, unknown)
    yield whole
    if attempt.is_predetermined and not whole.allows_leaving_out:
        return
    wins = [each.number for each in games if each.score == 1]
    sizes = range(1, whole.games - attempt.fewest_games + 1)
    for omitted in islice((choice for size in sizes for choice in combinations(wins, size)), MAX_SELECTIONS):
        yield Judgement(attempt, [each for each in games if each.number not in omitted], unknown)
