"""The descendants of a process that we started. It reads /proc, so it needs Linux."""

import os
import signal
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Member(NamedTuple):
    pid: int
    started: str  # So that a number which was given out again is not taken for ours.

    @property
    def is_alive(self):
        status = _status(self.pid)
        return bool(status) and status[0] != "Z" and status[19] == self.started

    def kill(self):
        if self.is_alive:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)


def _status(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return None


def descendants(pid):
    every = {int(path.name): _status(path.name) for path in Path("/proc").glob("[0-9]*")}

    def below(parent):
        for child, status in every.items():
            if status and int(status[1]) == parent:
                yield Member(child, status[19])
                yield from below(child)

    return list(below(pid))
