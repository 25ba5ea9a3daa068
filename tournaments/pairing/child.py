"""Runs the Dutch engine in a child process: only ending the process can stop it."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from config.core.lifeline import end_with_parent, tied_child
from config.core.limits import limit_memory
from config.core.text import _
from tournaments.crosstable import Crosstable
from tournaments.pairing.pairing import CannotPair, Pairing

MAX_MINUTES = 10
MAX_MEGABYTES = 4000  # The hardest round that we know, of 1,000 players, takes a tenth of it.
_CHECK_EVERY = 0.5  # seconds
_OUT_OF_MEMORY, _KILLED = 3, -9  # Exit codes.


def pair_dutch_in_child(
    table: Crosstable,
    round_number: int,
    *,
    check: Callable[[], None] = lambda: None,
    minutes: float = MAX_MINUTES,
    megabytes: int = MAX_MEGABYTES,
) -> Pairing:
    """`check` is called while the engine works, and may raise to end it."""
    # Not multiprocessing: Celery's workers may not fork through it. -P keeps a `config` or `trf` folder
    # in the working directory from standing in for ours.
    command = [sys.executable, "-P", "-m", __name__]
    deadline = time.monotonic() + 60 * minutes
    with tied_child(command, pickle.dumps((table, round_number, megabytes)), subprocess.PIPE) as child:
        while (left := deadline - time.monotonic()) > 0:
            with suppress(subprocess.TimeoutExpired):
                output, errors = child.communicate(timeout=min(left, _CHECK_EVERY))
                break
            check()
        else:
            raise CannotPair(
                _(
                    "The engine had not paired round %(round)s within its limit of %(minutes)s minutes, and "
                    "was stopped. Pair by hand, or download the exchange file from the Report page and pair "
                    "the round in another program.",
                    round=round_number,
                    minutes=minutes,
                )
            )
    if child.returncode == _OUT_OF_MEMORY:
        raise CannotPair(
            _(
                "The engine ran out of memory in round %(round)s, and was stopped. Its limit is "
                "%(megabytes)s MB. Pair by hand, or download the exchange file from the Report page and pair "
                "the round in another program.",
                round=round_number,
                megabytes=f"{megabytes:,}",
            )
        )
    if child.returncode == _KILLED:
        raise CannotPair(
            _(
                "The system ended the engine during round %(round)s, and nothing was changed. Try again. If "
                "it happens again, ask the administrator whether the server is short of memory.",
                round=round_number,
            )
        )
    if child.returncode:
        raise RuntimeError(f"The engine ended with {child.returncode}: {errors.decode(errors='replace')}")
    answer: Pairing | CannotPair = pickle.loads(output)
    if isinstance(answer, CannotPair):
        raise answer
    return answer


def _answer_parent() -> None:
    table, round_number, megabytes = pickle.load(sys.stdin.buffer)
    from tournaments.pairing.dutch import pair_dutch  # The parent is spared loading networkx.

    end_with_parent()
    limit_memory(megabytes * 1024**2)
    answer: Pairing | CannotPair
    try:
        answer = pair_dutch(table, round_number)
    except CannotPair as refusal:
        answer = refusal
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)  # An orderly exit would need memory.
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    _answer_parent()
