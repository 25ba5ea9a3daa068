"""Explains why a player's card and rating card differ about a game."""

from config.core.text import Text, _
from tournaments.crosstable import Crosstable
from tournaments.hall.marks import mark_of


def correction_notes(table: Crosstable, player: int) -> list[Text]:
    """`table` is the one for the standings."""
    own = tuple(game for game in table.games if player in (game.white, game.black))
    kept = Crosstable(table.planned_rounds, games=own)
    rated, notes = kept.for_rating(), []
    for game in own:
        before, after = kept.encounter(player, game.round), rated.encounter(player, game.round)
        if after.outcome is not before.outcome:
            notes.append(
                _(
                    "The result of round %(round)s was corrected late, for rating only (FIDE C.04.2 4.3). "
                    "The standings keep this player’s result as %(kept)s, and it is rated as %(rated)s.",
                    round=game.round,
                    kept=mark_of(table, before.outcome),
                    rated=mark_of(table, after.outcome),
                )
            )
        if after.colour is not before.colour:
            notes.append(
                _(
                    "The game of round %(round)s was played with the colours reversed. This was corrected "
                    "late, for rating only. The pairings and standings keep the colours as they were paired.",
                    round=game.round,
                )
            )
    return notes
