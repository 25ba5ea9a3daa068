"""The tie-breaks from ratings (C.07 10). They count only games at the board, in a round robin too (15.2)."""

from bisect import bisect_left
from collections.abc import Sequence
from decimal import Decimal

from config.core.text import _
from ratings.rules.tables import difference_for, expected_score, nearest, percent_of
from tournaments.standings.opponents import average_of_opponents
from tournaments.standings.records import Records
from tournaments.standings.tiebreaks import Variant
from tournaments.standings.working import NO_GAMES, ZERO, Part, Working, averaged, extremes, figure

_WIDEST_GAP = 800  # From here on, FIDE's table expects all or nothing.
# The expected score in hundredths, by rating difference. Looking it up makes the search for a rating quick.
_EXPECTED = {gap: int(100 * expected_score(gap)) for gap in range(-_WIDEST_GAP, _WIDEST_GAP + 1)}
_STAND_IN = _("This opponent is unrated, so the rating that the tie-break names is used.")


def average_rating(records: Records, variant: Variant, number: int) -> Working:
    """10.1"""
    parts = _ratings_met(records, variant, number)
    return _rounded(averaged(parts, extremes(parts, variant.cut_lowest, variant.cut_highest)))


def performance(records: Records, variant: Variant, number: int) -> Working:
    """10.2"""
    average = average_rating(records, variant, number)
    if average.value is None:
        return average
    score, games = _score(records, number), len(average.parts)
    percent = percent_of(score, games)
    difference = difference_for(percent)
    step = _(
        "The average is %(average)s. A score of %(score)s out of %(games)s is %(percent)s percent, "
        "for which FIDE's table gives %(difference)s.",
        average=average.value,
        score=figure(score),
        games=games,
        percent=percent,
        difference=f"{difference:+}",
    )
    return Working(average.value + difference, average.parts, steps=(*average.steps, step))


def performance_against(games: Sequence[tuple[int, Decimal]]) -> int | None:
    """As 10.2, without the working. Each game is the opponent's rating, and the result as 1, ½ or 0."""
    if not games:
        return None
    ratings, results = zip(*games, strict=True)
    average = nearest(Decimal(sum(ratings)) / len(games))
    return average + difference_for(percent_of(sum(results, ZERO), len(games)))


def perfect_performance(records: Records, variant: Variant, number: int) -> Working:
    """10.3, for the score in the games at the board."""
    parts, score = _ratings_met(records, variant, number), _score(records, number)
    if not parts:
        return Working(None, steps=(NO_GAMES,))
    ratings = [int(part.value) for part in parts]
    if not score:
        step = _("With no points over the board, it is 800 below the lowest-rated opponent.")
        return Working(Decimal(min(ratings) - _WIDEST_GAP), parts, steps=(step,))

    def expected(own: int) -> int:
        return sum([_EXPECTED.get(own - theirs, 100 if own > theirs else 0) for theirs in ratings])

    candidates = range(min(ratings) - _WIDEST_GAP, max(ratings) + _WIDEST_GAP + 1)
    found = candidates[bisect_left(candidates, int(100 * score), key=expected)]
    step = _(
        "The score is %(score)s. A player rated %(rating)s would expect %(expected)s, "
        "and one rated a point lower would expect %(lower)s.",
        score=figure(score),
        rating=found,
        expected=figure(Decimal(expected(found)) / 100),
        lower=figure(Decimal(expected(found - 1)) / 100),
    )
    return Working(Decimal(found), parts, steps=(step,))


def average_performance(records: Records, variant: Variant, number: int) -> Working:
    """10.4"""
    return _rounded(average_of_opponents(records, performance, variant, number))


def average_perfect_performance(records: Records, variant: Variant, number: int) -> Working:
    """10.5"""
    return _rounded(average_of_opponents(records, perfect_performance, variant, number))


def rating(records: Records, variant: Variant, number: int) -> Working:
    """10.6"""
    return Working(Decimal(records.table.by_number[number].rating or variant.unrated_rating or 0))


def _ratings_met(records: Records, variant: Variant, number: int) -> list[Part]:
    """In a long event, the first rating counts (note to 10)."""
    parts = []
    for round_number, opponent, _result in records.games(number):
        listed = records.table.by_number[opponent].rating
        value = Decimal(listed or variant.unrated_rating or 0)
        parts.append(Part(round_number, value, opponent, None if listed else _STAND_IN))
    return parts


def _score(records: Records, number: int) -> Decimal:
    return sum([result for _round, _opponent, result in records.games(number)], ZERO)


def _rounded(average: Working) -> Working:
    """To the nearest whole number, with 0.5 going up."""
    return average if average.value is None else average._replace(value=Decimal(nearest(average.value)))
