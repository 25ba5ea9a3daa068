"""In a crowd, visitors who are not signed in share what was read and rendered a few seconds ago."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar, cast

AT_ONCE = 3  # So many requests of visitors in this process are a crowd,
LINGERS = 10.0  # and it counts as one for so many seconds more.
FRESH = 5.0  # A copy is renewed after so many seconds,
OLDEST = 8.0  # but serves until this age while a renewal is under way,
UNCHANGED = 60.0  # and until this one while its stamp is the same.

IN_CROWD = "touchmove.in_crowd"  # Marks a request in its `META`.

_Value = TypeVar("_Value")


@dataclass
class _Copy:
    lock: threading.Lock
    kept: tuple[float, str, object] = (float("-inf"), "", None)


class Crowd:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._visits: set[object] = set()
        self._until = float("-inf")
        self._renewing = threading.Lock()
        self._copy_of = lru_cache(maxsize=500)(lambda _key: _Copy(threading.Lock()))

    @contextmanager
    def visit(self) -> Iterator[bool]:
        """Yields whether there is a crowd."""
        self._visits.add(visit := object())
        try:
            if len(self._visits) >= AT_ONCE:
                self._until = self._clock() + LINGERS
            yield self._clock() < self._until
        finally:
            self._visits.remove(visit)

    def shared(self, key: Hashable, work_out: Callable[[], _Value], stamp: str = "") -> _Value:
        """Nobody may change the value. Copies are renewed one at a time, which leaves room for arbiters."""
        copy = self._copy_of(key)
        made, made_for, value = copy.kept
        age = self._clock() - made
        if stamp and stamp == made_for and age < UNCHANGED:
            return cast("_Value", value)
        if age >= OLDEST:
            self._renew(copy, work_out, stamp)
        elif age >= FRESH and self._renewing.acquire(blocking=False):
            try:
                self._renew(copy, work_out, stamp)
            finally:
                self._renewing.release()
        return cast("_Value", copy.kept[2])

    def _renew(self, copy: _Copy, work_out: Callable[[], object], stamp: str) -> None:
        with copy.lock:
            if (now := self._clock()) - copy.kept[0] >= FRESH:
                copy.kept = now, stamp, work_out()


crowd = Crowd()
