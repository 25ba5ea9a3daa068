"""Times the norms of everyone in an event, in processor time. Exits with 1 if a target is missed.

.venv/bin/python -m tests.tools.norms_benchmark
"""

import random
import statistics
import sys
import time
from dataclasses import replace

from tournaments.crosstable import Crosstable, Details, Game, Player, System
from tournaments.pairing.berger import pair_berger
from tournaments.rating.norms import NormEvent
from tournaments.results import Result

MAX_SECONDS = 1
_CODES = ("NED", "NED", "NED", "GER", "GER", "BEL", "FRA", "IND", "FID")
_TITLES = (("GM", 2500), ("IM", 2400), ("FM", 2300), ("", 0))


def generated(players, rounds, played, system=System.DUTCH, lowest=1900, seed=1):
    """A third are women, who have four titles to seek. A "Swiss" is paired by score, and allows repeats."""
    chance = random.Random(seed)
    ratings = sorted((chance.randint(lowest, 2650) for _player in range(players)), reverse=True)
    people = tuple(
        Player(
            number,
            f"Player {number}",
            rating,
            next(title for title, least in _TITLES if rating + chance.randint(-80, 40) >= least),
            chance.choice("mmw"),
            chance.choice(_CODES),
        )
        for number, rating in enumerate(ratings, 1)
    )
    table = Crosstable(rounds, people, system=system, details=Details(federation="NED"))
    form = {each.number: each.rating + chance.randint(-150, 150) for each in people}
    points, games = dict.fromkeys(form, 0), []
    for number in range(1, played + 1):
        order = sorted(form, key=lambda who: points[who] / number + chance.random())
        pairs = (
            zip(order[::2], order[1::2], strict=False)
            if system.is_swiss
            else pair_berger(table, number).boards
        )
        for white, black in pairs:
            lead = form[white] - form[black] + chance.gauss(0, 280)
            halves = 1 + (lead > 100) - (lead < -100)
            points[white], points[black] = points[white] + halves, points[black] + 2 - halves
            games.append(
                Game(number, white, black, (Result.BLACK_WINS, Result.DRAW, Result.WHITE_WINS)[halves])
            )
    return replace(table, games=tuple(games))


def timed(table):
    start = time.process_time()
    event = NormEvent(replace(table))
    verdicts = [each.assessment for group in event.groups for each in event.assess_all(group)]
    return time.process_time() - start, verdicts


def main():
    slowest = undecided = 0
    for players, rounds, system in (
        (300, 11, System.DUTCH),
        (40, 120, System.DUTCH),
        (40, 78, System.DOUBLE_ROUND_ROBIN),
    ):
        for played in (0, rounds // 2, rounds - 2, rounds):
            runs = [timed(generated(players, rounds, played, system, seed=seed)) for seed in range(3)]
            seconds, verdicts = [each for each, _ in runs], [each for _, some in runs for each in some]
            slowest, stopped = max(slowest, *seconds), sum(each.is_undecided for each in verdicts)
            undecided += stopped
            print(
                f"{players} players, {played} of {rounds} rounds, {system}: median "
                f"{statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s. "
                f"Of {len(verdicts)} verdicts, {sum(each.has_norm for each in verdicts)} are norms "
                f"and {stopped} undecided."
            )
    return 1 if slowest > MAX_SECONDS or undecided else 0


if __name__ == "__main__":
    sys.exit(main())
