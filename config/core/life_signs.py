"""When each queue's worker was last known to be alive. The cache is a table, so every process sees it."""

import time

from django.core.cache import cache

from config.core.models import Job

SILENT_AFTER = 60  # seconds: four of beat's calls
_NOTED_EVERY = 10  # seconds

_last_noted: dict[str, float] = {}


def _key(queue: str) -> str:
    return f"sign-of-life:{queue}"


def note_life(queue: str) -> None:
    if queue not in _last_noted or time.monotonic() - _last_noted[queue] >= _NOTED_EVERY:
        cache.set(_key(queue), time.time(), timeout=None)
        _last_noted[queue] = time.monotonic()


def living_queues() -> set[str]:
    seen = cache.get_many(map(_key, Job.Queue.values))
    # A sign from the future was given before the clock went back.
    return {each for each in Job.Queue.values if abs(time.time() - seen.get(_key(each), 0)) < SILENT_AFTER}
