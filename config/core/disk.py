"""Tells a full disk from a database that cannot be reached."""

import errno
import shutil
import time
from contextlib import suppress

from django.db import DatabaseError, connection

from config import installation

LEAST_FREE = 20 * 1024**2  # With less, any write may fail.
REMEMBERED_FOR = 60  # seconds
_POSTGRESQL_DISK_FULL = "53100"
# SQLite gives the second for a quota, and when its index of the write-ahead log cannot grow.
_SQLITE_WORDS = ("database or disk is full", "disk I/O error")
_MARK = ".write-failed"

_failed_at = float("-inf")


def free_bytes() -> int:
    """On the data folder's disk."""
    return shutil.disk_usage(installation.data_folder()).free


def is_disk_full_error(error: BaseException | None) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    if not isinstance(error, DatabaseError):
        return False
    if getattr(error.__cause__, "sqlstate", None) == _POSTGRESQL_DISK_FULL or str(error) in _SQLITE_WORDS:
        return True
    return connection.vendor == "sqlite" and "unable to open" in str(error) and _is_short_of_room()


def note_failed_write() -> None:
    """PostgreSQL's disk and a quota cannot be measured from here: only a failure shows that they are full."""
    global _failed_at
    if not _is_short_of_room():
        _failed_at = time.monotonic()
        with suppress(OSError):  # For the other processes.
            installation.own_file(_MARK).touch(mode=0o600)


def is_full() -> bool:
    if _is_short_of_room() or time.monotonic() - _failed_at < REMEMBERED_FOR:
        return True
    with suppress(OSError):
        return abs(time.time() - installation.own_file(_MARK).stat().st_mtime) < REMEMBERED_FOR
    return False


def _is_short_of_room() -> bool:
    with suppress(OSError):
        return free_bytes() < LEAST_FREE
    return False
