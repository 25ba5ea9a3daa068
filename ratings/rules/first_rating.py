"""A newcomer's first FIDE rating (B.02 7.1.4, 8.2), under the rules from 2024-03-01."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from ratings.rules.elo import FLOOR
from ratings.rules.tables import difference_for, nearest, percent_of

GAMES_NEEDED = 5  # 7.1.4
POOLED_MONTHS = 26  # 7.1.4
IMAGINARY_RATING = 1800  # 8.2.2: two draws against it are added.
CEILING = 2200  # 8.2.3


class PooledEvent(NamedTuple):
    """Only games played against rated opponents: each one's rating, and the score."""

    games: Sequence[tuple[int, Decimal]]
    period: date = date.max


@dataclass(frozen=True)
class FirstRating:
    games: int
    score: Decimal
    rating_sum: int
    zero_dropped: bool = False
    expired_events: int = 0
    later_events: int = 0

    @property
    def average(self) -> int:
        return nearest(Decimal(self.rating_sum + 2 * IMAGINARY_RATING) / (self.games + 2))

    @property
    def percent(self) -> int:
        """Our reading: a whole percent with halves up, as for norms."""
        return percent_of(self.score + 1, self.games + 2)

    @property
    def difference(self) -> int:
        return difference_for(self.percent)

    @property
    def uncapped(self) -> int:
        return self.average + self.difference

    @property
    def rating(self) -> int:
        return min(self.uncapped, CEILING)

    @property
    def games_to_go(self) -> int:
        return max(GAMES_NEEDED - self.games, 0)

    @property
    def published(self) -> int | None:
        return self.rating if not self.games_to_go and self.rating >= FLOOR else None


def first_rating(events: Sequence[PooledEvent]) -> FirstRating:
    """Period by period, until one gives a rating. After that the player's games are rated like anyone's."""
    for period in sorted({event.period for event in events}):
        so_far = [event for event in events if event.period <= period]
        if (first := _pooled(so_far)).published:
            return replace(first, later_events=len(events) - len(so_far))
    return _pooled(events)


def _pooled(events: Sequence[PooledEvent]) -> FirstRating:
    """Our reading: the 26 months end with the last one's."""
    months = [12 * event.period.year + event.period.month for event in events]
    played = sorted(
        (pair for pair in zip(months, events, strict=True) if pair[1].games), key=lambda pair: pair[0]
    )
    zero_dropped = bool(played) and not any(score for _rating, score in played[0][1].games)  # 8.2.1
    kept = played[zero_dropped:]
    pooled = [event for month, event in kept if max(months) - month < POOLED_MONTHS]
    games = [game for event in pooled for game in event.games]
    return FirstRating(
        games=len(games),
        score=sum((score for _rating, score in games), Decimal(0)),
        rating_sum=sum(rating for rating, _score in games),
        zero_dropped=zero_dropped,
        expired_events=len(kept) - len(pooled),
    )
