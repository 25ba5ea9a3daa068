"""Limits that a child process sets on itself."""

import sys
from contextlib import suppress


def limit_memory(most_bytes: int) -> None:
    """Linux enforces it. Windows has no such limit, and macOS may ignore it."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # A stricter limit is in force already.
            resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))


def limit_processor_time(seconds: int) -> None:
    """It ends a child that hangs, even if its parent has died. Windows has no such limit."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
