"""Finds a player's seat in the round in play."""

from functools import lru_cache

from config.core.collation import alphabetical
from config.core.languages import active_language
from config.core.pages import matching, plain
from tournaments.crosstable import Crosstable
from tournaments.hall.cached import by_table
from tournaments.hall.sheets import Seat, seats_in
from tournaments.models import Tournament
from tournaments.systems import SYSTEMS


def round_in_play(section: Tournament, table: Crosstable) -> int:
    return by_table(section, "round in play", table, lambda: SYSTEMS[table.system].round_in_play(table))


def seats_matching(section: Tournament, table: Crosstable, search: str) -> list[Seat]:
    """By their own name or their team's. Before round 1, the players are found without a board."""

    def everyone() -> list[tuple[str, Seat]]:
        number = round_in_play(section, table)
        waiting = (Seat(player, None, None, None, "", None) for player in table.players)
        seats = seats_in(table, number) if number else waiting
        return [(plain(f"{s.player.name} {s.team.name}" if s.team else s.player.name), s) for s in seats]

    def in_order() -> list[tuple[str, Seat]]:
        seats = by_table(section, "unordered seats", table, everyone)
        return sorted(seats, key=lambda each: _place_of(each[1].player.name, language))

    language = active_language()
    return matching(search, by_table(section, "seats", table, in_order))


@lru_cache(maxsize=50_000)  # Each result makes a new table, with the same names.
def _place_of(name: str, _language: str) -> str:
    return alphabetical(name)
