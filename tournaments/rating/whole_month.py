"""A forecast together with the player's other events. FIDE rates a month at once (B.02 8.3.3-4)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Protocol

from ratings.rules import elo
from ratings.rules.deadlines import list_dates
from ratings.rules.elo import RatingChange
from ratings.rules.first_rating import FirstRating, PooledEvent, first_rating
from tournaments.rating.forecast import Forecast


class OtherGame(Protocol):
    @property
    def source(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def last_day(self) -> date: ...
    @property
    def day(self) -> date: ...
    @property
    def own(self) -> int | None: ...
    @property
    def opponent(self) -> int | None: ...
    @property
    def score(self) -> Decimal: ...


@dataclass(frozen=True)
class Together:
    events: list[str]  # The others.
    change: RatingChange | None = None
    first: FirstRating | None = None

    @property
    def new_rating(self) -> int | None:
        return self.change.new_rating if self.change else self.first.published if self.first else None


def together(forecast: Forecast, last_day: date, others: Sequence[OtherGame]) -> Together | None:
    """None where no other event bears on it. An event counts for the list that it is due for."""
    target = list_dates(last_day).target
    if forecast.change:
        same = [
            each
            for each in others
            if each.own and each.opponent and list_dates(each.last_day).target == target
        ]
        rated = [
            elo.rate_game(each.own or 0, each.opponent, each.score, forecast.fide_list, each.day)
            for each in same
        ]
        change = elo.rating_change(
            forecast.change.previous, forecast.change.listed_k, [*forecast.change.games, *rated]
        )
        return Together(_titles(same), change=change) if same else None
    # Games from before a rating that they once had, and lost, are not pooled again.
    since = max(
        (each.last_day for each in others if each.own and each.last_day <= last_day), default=date.min
    )
    pooled = [
        each
        for each in others
        if not each.own
        and each.opponent
        and since < each.last_day
        and list_dates(each.last_day).target <= target
    ]
    events: dict[tuple[date, str], list[tuple[int, Decimal]]] = defaultdict(list)
    for each in pooled:
        events[each.last_day, each.source].append((each.opponent or 0, each.score))
    events[last_day, ""] = [
        (line.opponent_rating or 0, line.score or Decimal(0)) for line in forecast.counted
    ]
    first = first_rating([PooledEvent(events[key], list_dates(key[0]).target) for key in sorted(events)])
    return Together(_titles(pooled), first=first) if pooled else None


def _titles(games: Sequence[OtherGame]) -> list[str]:
    return list(dict.fromkeys(each.title for each in sorted(games, key=lambda game: game.last_day)))
