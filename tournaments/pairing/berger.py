"""Round robins by the Berger tables (C.05 Annex 1)."""

from collections import Counter
from functools import lru_cache
from typing import Any

from gacrux.berger import bergertables

from tournaments.crosstable import Crosstable, System
from tournaments.pairing.pairing import Pairing


def cycles(system: str) -> int:
    return 1 if system == System.ROUND_ROBIN else 2


def rounds_needed(system: str, players: int) -> int:
    return cycles(system) * (players - 1 + players % 2)


def pair_berger(table: Crosstable, round_number: int) -> Pairing:
    """The table is fixed, so it pairs those who withdrew as well. In an odd field `bye` sits out."""
    size = len(table.players)
    cycle_length = rounds_needed(System.ROUND_ROBIN, size)
    cycle, index = divmod(round_number - 1, cycle_length)
    # The swap spares players three equal colours in a row where the cycles meet.
    swapped = table.system == System.DOUBLE_ROUND_ROBIN_SWAPPED and cycle == 0 and cycle_length > 1
    if swapped and index >= cycle_length - 2:
        index = 2 * cycle_length - 3 - index
    boards, free = [], None
    for board in _berger_table(size)[index + 1].values():
        places = board["white"], board["black"]
        white, *black = (table.players[place - 1].number for place in places if place <= size)
        if not black:
            free = white
        else:
            boards.append((black[0], white) if cycle % 2 else (white, black[0]))
    return Pairing(round_number, tuple(boards), free)


def can_be_completed(table: Crosstable) -> bool:
    """Whether the tables' remaining rounds fit those played. An imported event may have followed others."""
    meetings = Counter(frozenset((game.white, game.black)) for game in table.games)
    for number in range(table.paired_rounds + 1, rounds_needed(table.system, len(table.players)) + 1):
        meetings.update(map(frozenset, pair_berger(table, number).boards))
    return max(meetings.values(), default=0) <= cycles(table.system)


@lru_cache(maxsize=4)  # Callers go through the rounds one by one.
def _berger_table(size: int) -> Any:
    return bergertables(size)["pairing"]
