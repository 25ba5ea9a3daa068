"""Times every round of Swiss events of about 200 teams. Exits with 1 if one takes over 10 s.

.venv/bin/python -m tests.tools.teams_benchmark
"""

import random
import sys
import time

from tests.team_tables import play_round, team_event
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
        start = time.perf_counter()
        pairing = pair_dutch_in_child(table, number)
        taken.append(time.perf_counter() - start)
        return pairing

    for seed, (count, primary, model) in enumerate(EVENTS):
        rules = TeamRules(primary=primary, colour_model=model, tiebreaks=TIEBREAKS)
        table, rng = team_event(count, planned=ROUNDS, rules=rules), random.Random(seed)
        for _round in range(ROUNDS):
            table = play_round(table, rng, 0.03, timed)
        start = time.process_time()
        rank_teams(table)
        ranking = 1000 * (time.process_time() - start)
        seconds = " ".join(f"{each:.1f}" for each in taken[-ROUNDS:])
        print(f"{count} teams, {primary}, {model.name}: {seconds} s; the table {ranking:.0f} ms", flush=True)
    return int(max(taken) > MAX_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
