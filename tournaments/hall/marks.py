"""How a round is written in a crosstable."""

from collections.abc import Collection

from config.core.templatetags.colours import IN_LEGEND
from config.core.text import Text, _, p_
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
    if table.teams and table.encounter(player, round_number).outcome is Outcome.ZERO_BYE:
        return ""  # A reserve is not absent.
    if is_free_round(table, player, round_number):
        return str(p_("round without an opponent", "free"))
    met = table.encounter(player, round_number)
    return mark_of(table, met.outcome) or ("P" if met.postponed_to else "")


def legend_of(table: Crosstable) -> list[Text]:
    """It explains only the marks that the crosstable has."""
    rounds = range(1, table.paired_rounds + 1)
    used = {mark_in(table, player.number, number) for player in table.players for number in rounds}
    cell = _(
        "Each round shows the opponent’s number, the colour (%(white)s for White, %(black)s for Black) "
        "and the result.",
        **IN_LEGEND,
    )
    no_result = _("A game that shows only the opponent and the colour has no result yet.")
    return [cell, *([no_result] if "" in used else []), *meanings_of(used)] if rounds else []


def meanings_of(used: Collection[str]) -> list[Text]:
    meanings = {
        "+": _("+ is a win by forfeit."),
        "−": _("− is a loss by forfeit."),
        "*": _("* is a game of less than one move, which is not rated."),
        "…": _("… is an adjourned game."),
        "P": _("P is a postponed game."),
        "U": _("U is a pairing-allocated bye."),
        "F": _("F is a full-point bye."),
        "H": _("H is a half-point bye."),
        "Z": _("Z is an absence."),
        str(p_("round without an opponent", "free")): _("“free” is a round without an opponent."),
    }
    return [meaning for sign, meaning in meanings.items() if any(mark.endswith(sign) for mark in used)]


def written(table: Crosstable, notation: str) -> str:
    return SPORTS[table.details.sport].written(notation)
