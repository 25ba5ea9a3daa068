"""FIDE's two conversion tables, which standard, rapid, blitz and norms all share."""

from bisect import bisect_left
from decimal import ROUND_HALF_UP, Decimal

# fmt: off
# B.02 8.1.1: the rating difference for a score of 50, 51 ... 100 percent.
_DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
# B.02 8.1.2: the largest difference at which the stronger player expects 50, 51 ... 99 percent.
_LIMITS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
    76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on


def difference_for(percent: int) -> int:
    return _DIFFERENCES[percent - 50] if percent >= 50 else -_DIFFERENCES[50 - percent]


def expected_score(difference: int) -> Decimal:
    """For the player who is rated that much above the opponent."""
    percent = 50 + bisect_left(_LIMITS, abs(difference))
    return Decimal(percent if difference >= 0 else 100 - percent).scaleb(-2)


def nearest(value: Decimal) -> int:
    """Halves go away from zero. Python's `round` takes them to the even number, which gives wrong ratings."""
    return int(value.to_integral_value(ROUND_HALF_UP))


def percent_of(score: Decimal, games: int) -> int:
    return nearest(100 * score / games)
