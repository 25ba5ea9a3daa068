"""Filters that every template has."""

from collections.abc import Iterable
from decimal import Decimal

from django import template

register = template.Library()


@register.filter
def score(points: Decimal | None) -> str:
    """As arbiters write it: 3½."""
    if points is None:
        return ""
    whole, rest = divmod(points, 1)
    return f"{int(whole) or ''}½" if rest == Decimal("0.5") else figure(points)


@register.filter
def figure(number: Decimal | None) -> str:
    return "" if number is None else f"{number.normalize():f}"


@register.filter
def joined(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))
