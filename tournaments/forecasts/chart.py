"""The geometry of a player's chart, which a template draws as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

WIDTH, HEIGHT = 400, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 14, 12, 26
_SMALLEST_RANGE = 10


@dataclass(frozen=True)
class Chart:
    points: list[tuple[int, int, str]]  # x, y, and the round's label where there is room for one.
    levels: list[tuple[int, int]]  # y and rating


def rating_chart(start: int, running_change: Sequence[Decimal]) -> Chart:
    values = [Decimal(0), *running_change]
    low = int(min(values).to_integral_value("ROUND_FLOOR"))
    high = max(int(max(values).to_integral_value("ROUND_CEILING")), low + _SMALLEST_RANGE)

    def y_of(change: Decimal | int) -> int:
        return int(_TOP + (high - change) * (HEIGHT - _TOP - _BOTTOM) / (high - low))

    step, every = (WIDTH - _LEFT - _RIGHT) / len(running_change), len(values) // 16 + 1
    points = [
        (int(_LEFT + number * step), y_of(value), str(number) if number and not number % every else "")
        for number, value in enumerate(values)
    ]
    # A level too near the starting one would overprint its label.
    levels = [0, *(level for level in (low, high) if abs(y_of(level) - y_of(0)) > 12)]
    return Chart(points, [(y_of(level), start + level) for level in levels])
