"""Files that hold personal data."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from config.core.errors import Refused
from config.core.text import _

_DRAFT = ".unfinished-"


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Raises OSError if another process has the lock. It ends with the process, even a killed one."""
    if sys.platform == "win32":  # There, a file that is open cannot be deleted anyway.
        yield
    else:
        import fcntl

        with path.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield


def remove_abandoned_drafts(folder: Path) -> None:
    """Those that a killed process left behind. One that is still being written stays."""
    for draft in folder.glob(f"{_DRAFT}*"):
        with suppress(OSError), _locked(draft):
            draft.unlink()


@contextmanager
def new_private_file(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it, and it gets its name once it is whole and on the disk."""
    try:
        if path.exists():
            raise Refused(_("%(file)s exists already. Choose another name.", file=path))
        remove_abandoned_drafts(path.parent)
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=_DRAFT)
        try:
            with ExitStack() as lock:
                with suppress(OSError):  # Some network drives have no locks. Nothing is removed there.
                    lock.enter_context(_locked(Path(draft)))
                with os.fdopen(handle, "wb") as file:
                    yield file
                    file.flush()
                    os.fsync(file.fileno())
                Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise Refused(_("%(file)s cannot be written: %(why)s.", file=path, why=error.strerror)) from None
