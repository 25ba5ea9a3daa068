"""Round robins by the Berger tables (C.05 Annex 1)."""

from collections import Counter

from gacrux.berger import bergertables

from config.core.text import _
from tournaments.crosstable import Crosstable, System
from tournaments.pairing.pairing import NoLegalPairing, Pairing


def cycles(system: System) -> int:
    return 1 if system is System.ROUND_ROBIN else 2


def rounds_needed(system: System, players: int) -> int:
    return cycles(system) * (players - 1 + players % 2)


def pair_berger(table: Crosstable, round_number: int) -> Pairing:
    """The table is fixed, so it pairs those who withdrew as well. In an odd field `bye` sits out."""
    size = len(table.players)
    cycle_length = rounds_needed(System.ROUND_ROBIN, size)
    cycle, index = divmod(round_number - 1, cycle_length)
    # The swap spares players three equal colours in a row where the cycles meet.
    swapped = table.system is System.DOUBLE_ROUND_ROBIN_SWAPPED and cycle == 0 and cycle_length > 1
    if swapped and index >= cycle_length - 2:
        index = 2 * cycle_length - 3 - index
    boards, free = [], None
    for board in _berger_round(size, index + 1):
        white, *black = (table.players[place - 1].number for place in board if place <= size)
        if not black:
            free = white
        else:
            boards.append((black[0], white) if cycle % 2 else (white, black[0]))
    return Pairing(round_number, tuple(boards), free)


def refuse_rematches(table: Crosstable, pairing: Pairing) -> None:
    """An imported round robin may not have followed the tables."""
    meetings = Counter(frozenset((game.white, game.black)) for game in table.games)
    for white, black in pairing.boards:
        if meetings[frozenset((white, black))] >= cycles(table.system):
            raise NoLegalPairing(
                _(
                    "The Berger table pairs players %(white)s and %(black)s in round %(round)s, but they "
                    "have met: the earlier rounds followed another table. Finish the event in the program "
                    "that began it, or end the tournament after the last round played.",
                    white=white,
                    black=black,
                    round=pairing.round,
                )
            )


def _berger_round(size: int, number: int) -> list[tuple[int, int]]:
    return [(board["white"], board["black"]) for board in bergertables(size)["pairing"][number].values()]
