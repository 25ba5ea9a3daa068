"""Files that hold personal data."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from config.core.errors import Refused
from config.core.text import _


@contextmanager
def new_private_file(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it, and it gets its name once it is whole and on the disk."""
    try:
        if path.exists():
            raise Refused(_("%(file)s exists already. Choose another name.", file=path))
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".unfinished-")
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise Refused(_("%(file)s cannot be written: %(why)s.", file=path, why=error.strerror)) from None
