"""A column of tie-breaks is written like the points beside it, if all its values allow that."""

from collections.abc import Callable, Iterable
from decimal import Decimal

from config.core.templatetags.touchmove import figure

_QUARTERS = {Decimal(0): "", Decimal("0.25"): "¼", Decimal("0.5"): "½", Decimal("0.75"): "¾"}


def writer_for(column: Iterable[object]) -> Callable[[Decimal | None], str]:
    """One average such as 3.33 keeps its whole column in decimals."""
    values = {each for each in column if isinstance(each, Decimal)}
    return _in_quarters if all(each >= 0 and each % 1 in _QUARTERS for each in values) else figure


def _in_quarters(value: Decimal | None) -> str:
    return "" if value is None else f"{int(value) or ''}{_QUARTERS[value % 1]}" or "0"
