"""Clubmates who are kept apart are barred groups, which follow the players' clubs."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import groupby

from ratings.rules.names import caseless
from tournaments.crosstable import Barred, Crosstable, Player


class Clubmates(Barred):
    """Nobody listed these players one by one."""

    __slots__ = ()


def clubmate_bars(players: Iterable[Player], rounds: Collection[int]) -> tuple[Barred, ...]:
    """One for each club and each run of these rounds. Players without a club are nobody's clubmates."""
    clubs = defaultdict(list)
    for player in players if rounds else ():
        if key := caseless(player.club):
            clubs[key].append(player.number)
    runs = [
        [number for _place, number in run]
        for _gap, run in groupby(enumerate(sorted(rounds)), lambda each: each[1] - each[0])
    ]
    return tuple(
        Clubmates(tuple(mates), run[0], run[-1]) for mates in clubs.values() if len(mates) > 1 for run in runs
    )


def with_clubmates_meeting(table: Crosstable, number: int) -> Crosstable | None:
    """None if no clubmates are kept apart in that round."""
    others = tuple(
        each
        for each in table.barred
        if not (isinstance(each, Clubmates) and each.first_round <= number <= each.last_round)
    )
    return replace(table, barred=others) if len(others) < len(table.barred) else None
