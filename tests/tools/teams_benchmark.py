"""Times every round of Swiss events of about 200 teams. Exits with 1 if one takes over 10 s.

.venv/bin/python -m tests.tools.teams_benchmark
"""

import random
import sys
import time

from tests.team_tables import play_round, team_event
from tests.tools.pairing_benchmark import cpu_seconds
from tournaments.matches.standings import rank_teams
from tournaments.pairing.child import pair_dutch_in_child
from tournaments.team_rules import ColourModel, Score, TeamRules

MAX_SECONDS = 10
ROUNDS = 9
TIEBREAKS = ("MPVGP", "EDE", "EMGSB/C1", "BH:MP/C1", "SSSC", "TBR")
EVENTS = (
    (200, Score.MATCH, ColourModel.TYPE_A),
    (199, Score.MATCH, ColourModel.TYPE_B),
    (200, Score.GAME, ColourModel.TYPE_B),
    (200, Score.MATCH, ColourModel.NONE),
)


def main():
    taken = []

    def timed(table, number):
        """In the engine's own process, which starts afresh for an event of this size."""
        start, cpu = time.perf_counter(), cpu_seconds()
        pairing = pair_dutch_in_child(table, number)
        taken.append(time.perf_counter() - start)
        print(f"  Round {number}: {taken[-1]:.1f} s ({cpu_seconds() - cpu:.1f} s CPU)", flush=True)
        return pairing

    for seed, (count, primary, model) in enumerate(EVENTS):
        print(f"{count} teams, {primary} first, colours {model.name}")
        rules = TeamRules(primary=primary, colour_model=model, tiebreaks=TIEBREAKS)
        table, rng = team_event(count, planned=ROUNDS, rules=rules), random.Random(seed)
        for _round in range(ROUNDS):
            table = play_round(table, rng, 0.03, timed)
        start = time.process_time()
        rank_teams(table)
        ranking = 1000 * (time.process_time() - start)
        print(f"  The table: {ranking:.0f} ms CPU")
    return int(max(taken) > MAX_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
