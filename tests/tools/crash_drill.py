"""Kills each part of a running Touchmove, and races its users. Exits with 1 if anything is lost or doubled.

    .venv/bin/python -m tests.tools.crash_drill [--set-up embedded|server] [--hurried] [MISHAP ...]

It needs Linux, and for the server set-up PostgreSQL and Redis, which it starts on loopback. It signals only
what it started.
"""

import argparse
import shutil
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

import pytest

from tests.crashes import services
from tests.crashes.mishaps import MISHAPS
from tests.crashes.sites import opened


def holds(set_up, mishap, is_hurried):
    """On a site of its own, so that one failure does not spoil the rest."""
    folder, name = Path(tempfile.mkdtemp(prefix="touchmove-drill-")), f"{set_up}: {mishap.__name__}"
    try:
        with opened(set_up, folder, is_hurried=is_hurried) as site:
            started = time.monotonic()
            seen = mishap(site)
            print(f"ok      {name} ({time.monotonic() - started:.0f} s) {seen or ''}", flush=True)
    except (Exception, pytest.fail.Exception):
        print(f"FAILED  {name}. Its logs are in {folder}\n{traceback.format_exc()}", flush=True)
        return False
    shutil.rmtree(folder)
    return True


def main():
    names = {mishap.__name__ for mishaps in MISHAPS.values() for mishap in mishaps}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("mishaps", nargs="*", metavar="MISHAP", help=", ".join(sorted(names)))
    parser.add_argument("--set-up", choices=MISHAPS)
    parser.add_argument(
        "--hurried", action="store_true", help="as the tests do: small, and without the waits"
    )
    options = parser.parse_args()
    chosen = [
        (set_up, mishap)
        for set_up, mishaps in MISHAPS.items()
        for mishap in mishaps
        if options.set_up in (None, set_up) and mishap.__name__ in (options.mishaps or names)
    ]
    if not chosen or set(options.mishaps) - names:
        parser.error("there is no such mishap in that set-up")
    if "server" in dict(chosen) and not services.are_installed():
        parser.error("the server set-up needs PostgreSQL and Redis to be installed")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it still ends what it started.
    failed = sum(not holds(*each, options.hurried) for each in chosen)
    print(f"{len(chosen) - failed} of {len(chosen)} held.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
