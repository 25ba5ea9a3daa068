"""In a crowd, visitors who are not signed in share what was read and rendered a few seconds ago."""

import random
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeVar, cast

from django.conf import settings

from config.core.languages import active_language

# A copy serves 200 times as long as it took to make, so that no page takes more than its share.
# A page's copies in all the crowd's languages have that share between them.
SHARE, LONGEST = 200, 20.0
GRACE = 5.0  # It serves so many seconds more while it waits for its turn to be renewed,
UNCHANGED = 60.0  # and until this age while its stamp is the same.
REST = 3  # Between two renewals, the process only serves, for this many times as long as the first took.
IN_CROWD = "touchmove.in_crowd"  # Marks a request in its `META`.
CROWD_PATHS = re.compile(r"/tournaments/|/events/\d+/hall/")  # What the phones in a hall ask for.

_Value = TypeVar("_Value")


class _Copy(NamedTuple):
    value: object = None
    stamp: str = ""
    made: float = float("-inf")
    due: float = float("-inf")
    expires: float = float("-inf")


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    copy: _Copy = field(default_factory=_Copy)


class Crowd:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._visits: deque[float] = deque(maxlen=100)
        self._languages: deque[str] = deque(maxlen=100)
        self._renewing = threading.Lock()
        self._rests_until = float("-inf")
        self._slot_of = lru_cache(maxsize=1500)(lambda _key: _Slot())

    def visit(self) -> bool:
        """Counts a request, and says whether this process has a crowd."""
        self._visits.append(self._clock())
        self._languages.append(active_language())
        return self.is_present

    @property
    def is_present(self) -> bool:
        count = len(self._visits)
        return count == self._visits.maxlen and self._clock() - self._visits[0] < count / settings.CROWD_RATE

    def shared(
        self, key: Hashable, work_out: Callable[[], _Value], stamp: str = "", seconds: float | None = None
    ) -> _Value:
        """Nobody may change the value. `seconds` sets how long it serves, whatever it cost."""
        slot, now = self._slot_of(key), self._clock()
        copy = slot.copy
        if now < copy.due or (stamp and stamp == copy.stamp and now < copy.made + UNCHANGED):
            return cast("_Value", copy.value)
        if now >= copy.expires:
            self._renew(slot, copy, work_out, stamp, seconds)
        elif now >= self._rests_until and self._renewing.acquire(blocking=False):
            try:  # The other threads go on serving.
                self._renew(slot, copy, work_out, stamp, seconds)
            finally:
                self._renewing.release()
        return cast("_Value", slot.copy.value)

    def _renew(
        self, slot: _Slot, old: _Copy, work_out: Callable[[], object], stamp: str, seconds: float | None
    ) -> None:
        with slot.lock:
            if slot.copy is old:
                began, value = self._clock(), work_out()
                cost, share = self._clock() - began, SHARE * (len(set(self._languages)) or 1)
                life = seconds or min(share * cost, LONGEST)
                # By chance a little sooner, or the costly pages would all fall due together.
                due = began + (seconds or life * random.uniform(0.5, 1))
                slot.copy = _Copy(value, stamp, began, due, began + life + GRACE)
                self._rests_until = max(self._rests_until, self._clock() + REST * cost)


crowd = Crowd()
