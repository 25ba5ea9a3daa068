"""The absolute rules that a Swiss round made by hand may break (C.04.1; C.04.3 2.1)."""

from collections.abc import Iterable, Iterator

from config.core.text import Text, _
from tournaments.crosstable import Colour, Crosstable
from tournaments.pairing.history import History, Strength, history_of


def breaches(
    table: Crosstable, round_number: int, boards: Iterable[tuple[int, int]], byes: Iterable[int]
) -> Iterator[Text]:
    """`byes` are those who have the pairing's bye."""
    for white, black in boards:
        pair = history_of(table, white, round_number), history_of(table, black, round_number)
        names = {"white": pair[0].player.name, "black": pair[1].player.name}
        if any(met.opponent == black for met in pair[0].played):
            yield _("%(white)s and %(black)s have played each other already.", **names)
        if any(
            {white, black} <= {*each.players} and each.first_round <= round_number <= each.last_round
            for each in table.barred
        ):
            yield _("%(white)s and %(black)s are barred from meeting.", **names)
        if not _is_topscorers_last_round(table, round_number, pair):
            for history, colour in zip(pair, Colour, strict=True):
                if history.strength is Strength.ABSOLUTE and history.preference is not colour:
                    yield _(
                        "%(name)s gets one colour three times in a row, or three times more than the other.",
                        name=history.player.name,
                    )
    byes = list(byes)
    for number in byes:
        if (history := history_of(table, number, round_number)).had_free_point:
            yield _(
                "%(name)s has had a point without playing, and may not have the pairing-allocated bye.",
                name=history.player.name,
            )
    if len(byes) > 1:
        yield _("A round has at most one pairing-allocated bye.")


def _is_topscorers_last_round(table: Crosstable, round_number: int, pair: Iterable[History]) -> bool:
    """The colour limits do not bind in a last-round game of someone with over half the points."""
    half = (round_number - 1) * table.scoring.win / 2
    return round_number == table.planned_rounds and any(history.score > half for history in pair)
