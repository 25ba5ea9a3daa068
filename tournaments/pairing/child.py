"""Runs the Dutch engine in a child process: only ending the process can stop it."""

import os
import pickle
import subprocess
import sys
import threading

from config.core.text import _
from tournaments.crosstable import Crosstable
from tournaments.pairing.pairing import CannotPair, Pairing

TIME_LIMIT = 600  # seconds
_GRACE = 5


def pair_dutch_in_child(table: Crosstable, round_number: int, time_limit: float = TIME_LIMIT) -> Pairing:
    # Not multiprocessing: Celery's workers may not fork through it. -P keeps a `config` or `trf` folder
    # in the working directory from standing in for ours.
    command = [sys.executable, "-P", "-m", __name__]
    request = pickle.dumps((table, round_number, time_limit))
    try:
        child = subprocess.run(command, input=request, capture_output=True, timeout=time_limit, check=False)
    except subprocess.TimeoutExpired:
        raise CannotPair(
            _(
                "The engine had not paired round %(round)s after %(seconds)s seconds, and was stopped. "
                "Download the exchange file from the Report page, and pair the round in another program.",
                round=round_number,
                seconds=time_limit,
            )
        ) from None
    if child.returncode:
        raise RuntimeError(
            f"The engine ended with {child.returncode}: {child.stderr.decode(errors='replace')}"
        )
    answer: Pairing | CannotPair = pickle.loads(child.stdout)
    if isinstance(answer, CannotPair):
        raise answer
    return answer


def _answer_parent() -> None:
    from tournaments.pairing.dutch import pair_dutch  # The parent is spared loading networkx.

    table, round_number, time_limit = pickle.load(sys.stdin.buffer)
    # A parent that was killed cannot stop us.
    watchdog = threading.Timer(time_limit + _GRACE, os._exit, [1])
    watchdog.daemon = True
    watchdog.start()
    answer: Pairing | CannotPair
    try:
        answer = pair_dutch(table, round_number)
    except CannotPair as refusal:
        answer = refusal
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _answer_parent()
