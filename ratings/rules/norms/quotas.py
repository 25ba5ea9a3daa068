"""What a norm of so many games asks, in whole numbers."""

from functools import cache
from math import ceil
from typing import NamedTuple

from ratings.rules.norms.terms import LOWEST_SCORE, Demands
from ratings.rules.tables import difference_for

OUT_OF_REACH = 10**9  # Above any sum of ratings.


class Quotas(NamedTuple):
    title_holders: int  # 1.4.5a
    qualifying: int  # 1.4.5b-f
    federations: int  # 1.4.3: besides the player's own.
    most_from_own: int  # 1.4.4
    most_from_one: int

    def most_from(self, federation: str, own: str) -> int:
        return self.most_from_own if federation == own else self.most_from_one


@cache
def quotas_for(opponents: int, *, is_double_round_robin: bool, is_exempt: bool) -> Quotas:
    half = (opponents + 1) // 2
    qualifying = half if is_double_round_robin else max(3, (opponents + 2) // 3)
    if is_exempt:
        return Quotas(half, qualifying, 0, opponents, opponents)
    return Quotas(half, qualifying, 2, 3 * opponents // 5, 2 * opponents // 3)


def sum_for(average: int, games: int) -> int:
    """An average that ends in a half rounds up (1.4.7)."""
    return average * games - games // 2


@cache
def sums_needed(demands: Demands, games: int) -> tuple[int, ...]:
    """By the score in half points: the least sum of the opponents' ratings that makes the norm (1.4.8)."""
    lowest = ceil(2 * LOWEST_SCORE * games)
    sums = []
    for halves in range(2 * games + 1):
        percent = (100 * halves + games) // (2 * games)  # Halves round up (1.4.9).
        average = max(demands.average, demands.performance - difference_for(percent))
        sums.append(OUT_OF_REACH if halves < lowest else sum_for(average, games))
    return tuple(sums)
