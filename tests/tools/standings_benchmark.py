"""Times the ranking of 1,000 players after 9 rounds, in processor time and from a fresh snapshot.

    .venv/bin/python -m tests.tools.standings_benchmark

Exits with 1 if a median misses its target.
"""

import sys
import time
from dataclasses import replace

from tests.outside import case_path
from tests.samples import read
from tests.tools.scratch import meets
from tournaments.standings.ranking import rank_players
from trf.format.snapshot import crosstable_of

RUNS = 15
# The lists of tie-breaks, each with its target in milliseconds.
LISTS = {"BH/C1,BH,SB": 200, "DE,BH/C1,BH,SB,WIN": 200, "FB/M2/P,SB/C2/P,APPO,PTP,AOB/F,DE": 500}


def milliseconds_to_rank(table, codes):
    fresh = replace(table, tiebreaks=tuple(codes.split(",")))
    start = time.process_time()
    standings = rank_players(fresh)
    elapsed = time.process_time() - start
    assert (len(standings.places), standings.dropped) == (1000, ())
    return 1000 * elapsed


def main():
    table = crosstable_of(read(case_path("pairing/large_p1000_r09.trf").read_bytes()))
    met = [
        meets(codes, [milliseconds_to_rank(table, codes) for _run in range(RUNS)], target)
        for codes, target in LISTS.items()
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
