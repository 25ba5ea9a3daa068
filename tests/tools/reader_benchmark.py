"""Times reading and validating a TRF against gacrux's reader. Exits with 1 if a target is missed.

.venv/bin/python -m tests.tools.reader_benchmark [FILE]
"""

import random
import statistics
import sys
import time
import tracemalloc
from pathlib import Path

from tests.samples import HEADERS, player, read_by_gacrux, trf
from trf.format.validator import validate

MAX_MILLISECONDS = 100
MIN_SPEED_UP = 20
MAX_GROWTH = 15  # For ten times the players.


def generated(players, rounds=9):
    chance, cells = random.Random(1), {number: [] for number in range(1, players + 1)}
    for _round in range(rounds):
        order = chance.sample(list(cells), players)
        for white, black in zip(order[::2], order[1::2], strict=False):
            results = chance.choice(("10", "10", "01", "01", "=="))
            cells[white].append(f"{black} w {results[0]}")
            cells[black].append(f"{white} b {results[1]}")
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
    return int(ours > MAX_MILLISECONDS or theirs / ours < MIN_SPEED_UP or growth > MAX_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
