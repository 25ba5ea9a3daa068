"""How a round is written in a crosstable."""

from config.core.text import _
from tournaments.crosstable import Crosstable
from tournaments.results import Outcome
from tournaments.sports import SPORTS
from tournaments.standings.scores import is_free_round

MARKS = {
    Outcome.WIN: "1",
    Outcome.DRAW: "½",
    Outcome.LOSS: "0",
    Outcome.UNRATED_WIN: "1*",
    Outcome.UNRATED_DRAW: "½*",
    Outcome.UNRATED_LOSS: "0*",
    Outcome.FORFEIT_WIN: "+",
    Outcome.FORFEIT_LOSS: "−",
    Outcome.ADJOURNED: "…",
    Outcome.PENDING: "",
    Outcome.PAIRING_BYE: "U",
    Outcome.FULL_BYE: "F",
    Outcome.HALF_BYE: "H",
    Outcome.ZERO_BYE: "Z",
}


def mark_of(table: Crosstable, outcome: Outcome) -> str:
    return written(table, MARKS[outcome])


def mark_in(table: Crosstable, player: int, round_number: int) -> str:
    if is_free_round(table, player, round_number):
        return str(_("free"))
    met = table.encounter(player, round_number)
    return mark_of(table, met.outcome) or ("P" if met.postponed_to else "")


def written(table: Crosstable, notation: str) -> str:
    return SPORTS[table.details.sport].written(notation)
