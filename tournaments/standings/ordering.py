"""Orders players by points, and then each group that is still tied by the next tie-break (C.07 4.2)."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from tournaments.standings.records import Records
from tournaments.standings.tiebreaks import Tiebreak
from tournaments.standings.working import Working

# Works out one tie-break for a group of tied players, by start number.
WorkOut = Callable[[Records, Tiebreak, Sequence[int]], Mapping[int, Working]]
_LOWER_IS_BETTER = ("DE", "TPN")


class Order(NamedTuple):
    groups: list[list[int]]  # From the top. Nothing separates the start numbers within one.
    values: dict[int, list[Decimal | None]]  # By start number, one for each tie-break.


def order_of(
    records: Records, numbers: Iterable[int], tiebreaks: Sequence[Tiebreak], work_out: WorkOut
) -> Order:
    values: dict[int, list[Decimal | None]] = {number: [] for number in numbers}
    groups = split({number: records.scores[number] for number in values}, sign=-1)
    for tiebreak in tiebreaks:
        is_lower_better = (tiebreak.base in _LOWER_IS_BETTER) != tiebreak.variant.is_reversed
        smaller = []
        for tied in groups:
            found = {number: working.value for number, working in work_out(records, tiebreak, tied).items()}
            for number, value in found.items():
                values[number].append(value)
            smaller += split(found, sign=1 if is_lower_better else -1) if len(tied) > 1 else [tied]
        groups = smaller
    return Order(groups, values)


def by_lot(numbers: Iterable[int], seed: str) -> list[int]:
    return sorted(numbers, key=lambda number: hashlib.sha256(f"{seed}:{number}".encode()).hexdigest())


def split(values: Mapping[int, Decimal | None], sign: int) -> list[list[int]]:
    """Whoever has no value comes last."""
    keys = {number: (value is None, sign * (value or 0)) for number, value in values.items()}
    return [list(group) for _key, group in groupby(sorted(keys, key=keys.__getitem__), key=keys.__getitem__)]
