"""K by earlier games, age and rating. The first band that fits counts."""

import operator
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from config.core.sheets.values import BadValue
from config.core.terms import read_amount
from config.core.text import _

_SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CONDITION = re.compile(r"(games|age|rating) *(<=|>=|<|>) *([0-9]{1,4})")


class Band(NamedTuple):
    conditions: tuple[tuple[str, str, int], ...]
    k: Decimal


def read_bands(text: str) -> tuple[Band, ...]:
    bands = []
    for number, line in enumerate(filter(str.strip, text.lower().splitlines()), 1):
        before, _colon, k = line.rpartition(":")
        found = [_CONDITION.fullmatch(each.strip()) for each in before.split(",")] if before else []
        if not all(found) or not 0 < read_amount(k) <= 100:
            raise BadValue(
                _("Line %(line)s is not a rule such as “age < 18, rating < 2300: 40”.", line=number)
            )
        bands.append(Band(tuple((each[1], each[2], int(each[3])) for each in found if each), read_amount(k)))
    if not bands or bands[-1].conditions:
        raise BadValue(_("End with a line that has only a K, for everyone else."))
    return tuple(bands)


def k_for(bands: Sequence[Band], *, games: int, age: int | None, rating: int) -> Decimal:
    """Someone of unknown age fits no band that goes by age."""
    known = {"games": games, "age": age, "rating": rating}
    return next(
        band.k
        for band in bands
        if all(
            (value := known[name]) is not None and _SIGNS[sign](value, limit)
            for name, sign, limit in band.conditions
        )
    )
