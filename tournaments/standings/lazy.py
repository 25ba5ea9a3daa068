"""A list whose parts are worked out only when they are read."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import TypeVar, overload

_Item = TypeVar("_Item")


class LazyParts(Sequence[_Item]):
    def __init__(self, sizes: Sequence[int], work_out: Callable[[int, int], Sequence[_Item]]) -> None:
        """`work_out` takes a part's index, and that of its first item. It should keep its answers."""
        self._starts = starts = [0, *accumulate(sizes)]
        self._part: Callable[[int], Sequence[_Item]] = lambda part: work_out(part, starts[part])

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[_Item]:
        for part in range(len(self._starts) - 1):
            yield from self._part(part)

    @overload
    def __getitem__(self, index: int) -> _Item: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[_Item]: ...
    def __getitem__(self, index: int | slice) -> _Item | Sequence[_Item]:
        wanted = range(len(self))[index]
        if isinstance(wanted, range):
            return tuple(self[each] for each in wanted)
        part = bisect_right(self._starts, wanted) - 1
        return self._part(part)[wanted - self._starts[part]]
