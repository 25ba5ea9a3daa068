"""What an arbiter needs to know of each player to pair by hand."""

from decimal import Decimal
from typing import NamedTuple

from config.core.text import Text
from tournaments.data.players import Entry
from tournaments.hall.sheets import COLOUR_NAMES
from tournaments.pairing.history import History, Strength
from tournaments.snapshot import Snapshot
from tournaments.standings.scores import points_after
from tournaments.systems import SYSTEMS


class Record(NamedTuple):
    entry: Entry
    points: Decimal
    colours: str  # A letter for each round, such as "WB–W".
    opponents: list[int]  # The start numbers of those already played.
    due: Text | None  # The colour preference (C.04.3 1.7), where the system has one.
    is_absolute: bool


def records_before(snapshot: Snapshot, number: int) -> dict[int, Record]:
    """By the entry's key. A forfeit counts for neither colours nor opponents."""
    table, records = snapshot.table, {}
    points, has_preferences = points_after(table, number - 1), SYSTEMS[table.system].has_score_groups
    for player in table.players:
        rounds = tuple(table.encounter(player.number, each) for each in range(1, number))
        history = History(player, points[player.number], rounds, floats=())
        played, entry = history.played, snapshot.entries[player.number]
        records[entry.pk] = Record(
            entry,
            history.score,
            "".join(met.colour.upper() if met.colour and met in played else "–" for met in rounds),
            [met.opponent for met in played if met.opponent],
            COLOUR_NAMES[history.preference] if has_preferences and history.preference else None,
            history.strength is Strength.ABSOLUTE,
        )
    return records
