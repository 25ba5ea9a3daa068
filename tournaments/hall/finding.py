"""Finds a player's seat in the round in play."""

from dataclasses import dataclass
from functools import lru_cache

from config.core.collation import alphabetical
from config.core.pages import matching, plain
from tournaments.crosstable import Crosstable, Player
from tournaments.hall.cached import by_settled, by_table
from tournaments.hall.sheets import Seat, seats_in
from tournaments.models import Tournament
from tournaments.systems import SYSTEMS


def round_in_play(section: Tournament, table: Crosstable) -> int:
    return by_table(section, "round in play", table, lambda: SYSTEMS[table.system].round_in_play(table))


@dataclass(frozen=True, eq=False)
class _Names:
    rows: list[tuple[str, int]]  # What a search looks in, and the start number. In the reader's order.


def seats_matching(section: Tournament, table: Crosstable, search: str) -> list[Seat]:
    """By their own name or their team's. Those who left are found too, as is everyone before round 1."""

    def everyone() -> dict[int, Seat]:
        seated = {seat.player.number: seat for seat in seats_in(table, number)}
        return {each.number: seated.get(each.number) or _no_seat(each, number) for each in table.players}

    def in_order() -> _Names:
        ordered = sorted(seats.values(), key=lambda seat: alphabetical(seat.player.name))
        return _Names([(_searched_text(seat), seat.player.number) for seat in ordered])

    number = round_in_play(section, table)
    seats = by_table(section, "seats", table, everyone)
    names = by_settled(section, f"names:{number}", table, in_order)  # A result changes no name.
    return [seats[each] for each in _numbers_matching(names, search)]


def _no_seat(player: Player, round_number: int) -> Seat:
    return Seat(player, None, None, None, "", player.withdrawal_label if round_number else None)


def _searched_text(seat: Seat) -> str:
    return plain(f"{seat.player.name} {seat.team.name}" if seat.team else seat.player.name)


@lru_cache(maxsize=2000)  # A phone asks for the same name every few seconds.
def _numbers_matching(names: _Names, search: str) -> list[int]:
    return matching(search, names.rows)
