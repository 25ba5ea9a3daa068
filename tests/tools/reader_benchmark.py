"""Times reading and validating a TRF against gacrux's reader, and the public checker's page.

    .venv/bin/python -m tests.tools.reader_benchmark [FILE]

Exits with 1 if a target is missed.
"""

import random
import statistics
import sys
import time
import tracemalloc
from pathlib import Path

from tests.samples import HEADERS, player, read_by_gacrux, trf
from tests.tools.scratch import scratch_installation
from trf.format.validator import validate

MAX_MILLISECONDS = 100
MIN_SPEED_UP = 20
MAX_GROWTH = 15  # For ten times the players.
MAX_CHECKER_MILLISECONDS = {1000: 700, 9999: 3000}  # Of processor time, with every game contradicted.
MAX_PAGE_KILOBYTES = 600


def generated(players, rounds=9, *, contradicted=False):
    """`contradicted`: both players of every game claim White, and the win."""
    chance, cells = random.Random(1), {number: [] for number in range(1, players + 1)}
    for _round in range(rounds):
        order = chance.sample(list(cells), players)
        for white, black in zip(order[::2], order[1::2], strict=False):
            results = chance.choice(("10", "10", "01", "01", "=="))
            cells[white].append(f"{black} w {1 if contradicted else results[0]}")
            cells[black].append(f"{white} w 1" if contradicted else f"{white} b {results[1]}")
        if players % 2:
            cells[order[-1]].append("0000 - U")
    lines = [
        player(n, *own, rating=1400 + n % 900, birth=f"{1950 + n % 60}/{1 + n % 12:02}/{1 + n % 28:02}")
        for n, own in cells.items()
    ]
    return trf(headers=[*HEADERS[:6], "122 90+30"], players=lines)


def milliseconds(work, data, runs):
    times = []
    for _run in range(runs):
        start = time.perf_counter()
        work(data)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def peak_megabytes(data):
    tracemalloc.start()
    validate(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def checker_meets_its_targets():
    met = []
    with scratch_installation():
        from django.core.files.uploadedfile import SimpleUploadedFile
        from django.test import Client

        for players, limit in MAX_CHECKER_MILLISECONDS.items():
            data, times = generated(players, contradicted=True), []
            for _run in range(3):
                start = time.process_time()
                page = Client().post("/check/", {"file": SimpleUploadedFile("a.trf", data)})
                times.append(1000 * (time.process_time() - start))
            assert "The results disagree" in page.text
            taken, size = statistics.median(times), len(page.content) / 1000
            print(f"The checker, {players} players, every game contradicted: {taken:.0f} ms, {size:.0f} kB")
            met.append(taken <= limit and size <= MAX_PAGE_KILOBYTES)
    return all(met)


def main():
    small, large = generated(1000), generated(9999)
    compared = Path(sys.argv[1]).read_bytes() if sys.argv[1:] else small
    assert validate(large).fit_for_rating
    ours, theirs = milliseconds(validate, compared, 15), milliseconds(read_by_gacrux, compared, 3)
    print(f"Touchmove {ours:.0f} ms, gacrux {theirs:.0f} ms: {theirs / ours:.0f} times faster")
    times = [milliseconds(validate, data, 7) for data in (small, large)]
    memory = [peak_megabytes(data) for data in (small, large)]
    for players, taken, peak in zip((1000, 9999), times, memory, strict=True):
        print(f"{players} players: {taken:.0f} ms, {peak:.1f} MB")
    growth = max(times[1] / times[0], memory[1] / memory[0])
    is_slow = ours > MAX_MILLISECONDS or theirs / ours < MIN_SPEED_UP or growth > MAX_GROWTH
    return int(not checker_meets_its_targets() or is_slow)


if __name__ == "__main__":
    sys.exit(main())
