"""What the benchmarks share."""

import os
import statistics
import tempfile
import time
from contextlib import contextmanager

from config.commands.startup import start_django


@contextmanager
def scratch_installation():
    """On SQLite, unless BENCHMARK_DATABASE_URL names an empty database. Import models only inside it."""
    with tempfile.TemporaryDirectory() as folder:
        database = os.environ.get("BENCHMARK_DATABASE_URL", "")
        os.environ.update(TOUCHMOVE_DATA=folder, DATABASE_URL=database, REDIS_URL="", EMAIL_URL="")
        os.environ.setdefault("LOG_LEVEL", "warning")
        start_django(migrate=True)
        from django.test.utils import setup_test_environment

        setup_test_environment()
        yield


def milliseconds(request, *arguments):
    start = time.perf_counter()
    assert request(*arguments).status_code == 200
    return 1000 * (time.perf_counter() - start)


def meets(name, times, target):
    print(f"{name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f}, target {target}")
    return statistics.median(times) <= target
