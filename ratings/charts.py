"""The geometry of charts, which a template draws as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from math import ceil, floor

WIDTH, HEIGHT = 400, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 18, 12, 26
_SMALLEST_RANGE = 10
_LABEL_WIDTH = 55
_WIDEST_BAR = 70


@dataclass(frozen=True)
class Chart:
    points: list[tuple[int, int, str]]  # x, y, and the label where there is room for one.
    levels: list[tuple[int, int]]  # y and rating


def line_chart(ratings: Sequence[Decimal | int], labels: Sequence[str], most_labels: int = 16) -> Chart:
    """Of two ratings or more. The first is whole."""
    low, start = floor(min(ratings)), int(ratings[0])
    high = max(ceil(max(ratings)), low + _SMALLEST_RANGE)

    def y_of(rating: Decimal | int) -> int:
        return int(_TOP + (high - rating) * (HEIGHT - _TOP - _BOTTOM) / (high - low))

    step, every = (WIDTH - _LEFT - _RIGHT) / (len(ratings) - 1), len(ratings) // most_labels + 1
    points = [
        (int(_LEFT + number * step), y_of(rating), "" if number % every else label)
        for number, (rating, label) in enumerate(zip(ratings, labels, strict=True))
    ]
    # A level too near the starting one would overprint its label.
    levels = [start, *(level for level in (low, high) if abs(y_of(level) - y_of(start)) > 12)]
    return Chart(points, [(y_of(level), level) for level in levels])


def dated_chart(ratings: Sequence[tuple[date, int]]) -> Chart:
    """Of two ratings or more, the oldest first. They are spaced as their days are."""
    chart = line_chart([rating for _day, rating in ratings], [""] * len(ratings))
    first, span = ratings[0][0], max((ratings[-1][0] - ratings[0][0]).days, 1)
    points, free_from = [], 0
    for (day, _rating), (_x, y, _label) in zip(ratings, chart.points, strict=True):
        x = _LEFT + (day - first).days * (WIDTH - _LEFT - _RIGHT) // span
        points.append((x, y, f"{day:%m/%y}" if x >= free_from else ""))
        free_from = x + _LABEL_WIDTH if x >= free_from else free_from
    return Chart(points, chart.levels)


@dataclass(frozen=True)
class Bar:
    label: str
    value: int
    middle: int
    width: int
    height: int

    @property
    def x(self) -> int:
        return self.middle - self.width // 2

    @property
    def y(self) -> int:
        return HEIGHT - _BOTTOM - self.height


def bar_chart(values: Sequence[int], labels: Sequence[str]) -> list[Bar]:
    """The bars start at zero, and leave room above for their values."""
    step, room, most = WIDTH // len(values), HEIGHT - _BOTTOM - 2 * _TOP, max(*values, 1)
    return [
        Bar(
            label, value, step * place + step // 2, min(step * 3 // 4, _WIDEST_BAR), ceil(room * value / most)
        )
        for place, (value, label) in enumerate(zip(values, labels, strict=True))
    ]
