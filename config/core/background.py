"""A child process for work that nobody in the hall is waiting for."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from config.core.crowd import crowd
from config.core.lifeline import tied_child


@contextmanager
def background_child(command: Sequence[str], output: int | None = None) -> Iterator[subprocess.Popen[bytes]]:
    with tied_child(command, output=output) as child:
        if sys.platform == "linux" and crowd.is_present:
            with suppress(OSError):  # The hall's pages come first, and this takes what is left.
                os.sched_setscheduler(child.pid, os.SCHED_IDLE, os.sched_param(0))
        yield child
