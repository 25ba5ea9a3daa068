"""A child process that ends with its parent, even if that is killed: its standard input then closes."""

import os
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress


@contextmanager
def tied_child(
    command: Sequence[str], request: bytes = b"", output: int | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    """The child reads its request, and then calls `end_with_parent`. Leaving the block ends it."""
    theirs, ours = os.pipe()  # Not `PIPE`, which `communicate` would close.
    try:
        try:
            child = subprocess.Popen(command, stdin=theirs, stdout=output, stderr=output)
        finally:
            os.close(theirs)
        with child:
            try:
                with suppress(BrokenPipeError):  # It has ended already, and its exit code says why.
                    while request:
                        request = request[os.write(ours, request) :]
                yield child
            finally:
                child.kill()
    finally:
        os.close(ours)


def end_with_parent() -> None:
    def watch() -> None:
        while os.read(0, 1024):  # Not `sys.stdin`: holding its lock would spoil an ordinary exit.
            pass
        os._exit(1)

    threading.Thread(target=watch, name="lifeline", daemon=True).start()
