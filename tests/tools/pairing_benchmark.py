"""Times pairing 1,000 players in the child process against gacrux. Exits with 1 if a target is missed.

.venv/bin/python -m tests.tools.pairing_benchmark
"""

import resource
import statistics
import subprocess
import sys
import time
from dataclasses import replace

from tests.outside import CASES
from tests.samples import read
from tournaments.pairing.rounds import initial_colour_as_played, pair_next_round
from trf.format.snapshot import crosstable_of

EVENT = CASES / "pairing" / "large_p1000_r09.trf"
SLOW_ROUND, ORDINARY_ROUNDS = 2, (5, 9)  # gacrux alone needs minutes for the slow one.
MAX_SECONDS = 30
MAX_RATIO = 1.2
RUNS = 3

# In a process of its own like ours, so that both sides pay for starting up and for their imports.
BARE_GACRUX = """
import sys
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json
reader = trf2json()
reader.parse_file(sys.stdin.read(), 0)
engine = pairing_dutch(reader.get_tournament(1), int(sys.argv[1]), {"experimental": [], "verbose": 0})
for bracket in engine.compute_pairing(False):
    for pair in bracket["pairs"]:
        print(pair["w"], pair["b"])
"""


def boards_by_touchmove(table, number):
    return set(pair_next_round(table.before(number)).boards)


def boards_by_gacrux(text, number):
    command = [sys.executable, "-c", BARE_GACRUX, str(number)]
    output = subprocess.run(
        command, input=text, capture_output=True, text=True, timeout=120, check=True
    ).stdout
    pairs = (tuple(map(int, line.split())) for line in output.splitlines())
    return {pair for pair in pairs if all(pair)}


def trf_before(table, number):
    """The file cut back to what was known then, so that gacrux is not charged for reading later rounds."""
    lines = []
    for line in EVENT.read_text().splitlines():
        if line.startswith("001"):
            player, end = int(line[4:8]), 79 + 10 * number
            cell = line[end : end + 10]
            absence = cell if "0000" in cell and not cell.endswith("U") else ""
            points = table.points(player, number if absence else number - 1)
            line = f"{line[:80]}{points:4.1f}{line[84:end]}{absence}"
        lines.append(line)
    return "\n".join([*lines, f"142 {table.planned_rounds}"])


def cpu_seconds():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def seconds(table, number, pair, source):
    """Wall and CPU time of a pairing, which has to be the recorded one."""
    wall, cpu = time.perf_counter(), cpu_seconds()
    boards = pair(source, number)
    taken = time.perf_counter() - wall, cpu_seconds() - cpu
    assert boards == {(game.white, game.black) for game in table.games if game.round == number}
    return taken


def medians(runs):
    return [statistics.median(times) for times in zip(*runs, strict=True)]


def main():
    table = crosstable_of(read(EVENT.read_bytes()))
    table = replace(table, initial_colour=initial_colour_as_played(table))
    wall, cpu = seconds(table, SLOW_ROUND, boards_by_touchmove, table)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    print(f"Round {SLOW_ROUND}: {wall:.1f} s ({cpu:.1f} s CPU), {peak:.0f} MB")
    missed = wall > MAX_SECONDS
    for number in ORDINARY_ROUNDS:
        sides = (boards_by_touchmove, table), (boards_by_gacrux, trf_before(table, number))
        runs = [[seconds(table, number, *side) for side in sides] for _run in range(RUNS)]
        (ours, our_cpu), (theirs, their_cpu) = map(medians, zip(*runs, strict=True))
        print(
            f"Round {number}: Touchmove {ours:.1f} s ({our_cpu:.1f} s CPU), "
            f"gacrux {theirs:.1f} s ({their_cpu:.1f} s CPU): {ours / theirs:.2f} times as long"
        )
        missed |= ours / theirs > MAX_RATIO
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
