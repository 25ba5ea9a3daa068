"""Who sits where in a round, and who does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from config.core.text import Text, _
from tournaments.crosstable import Player
from tournaments.results import BYE_LABELS, Outcome
from tournaments.rounds.models import Game, Round
from tournaments.snapshot import Snapshot


@dataclass(frozen=True)
class Board:
    game: Game
    white: Player
    black: Player
    white_points: Decimal
    black_points: Decimal


def boards_in(snapshot: Snapshot, shown: Round, games: Sequence[Game]) -> Iterator[Board]:
    table = snapshot.table
    players = {entry.pk: table.by_number[number] for number, entry in snapshot.entries.items()}
    for game in games:
        white, black = players[game.white_id], players[game.black_id]
        yield Board(
            game, white, black, *(table.points(each.number, shown.number - 1) for each in (white, black))
        )


def unpaired_in(snapshot: Snapshot, shown: Round, games: Sequence[Game]) -> Iterator[tuple[Player, Text]]:
    """Everyone without a board, and why."""
    seated = {game.white_id for game in games} | {game.black_id for game in games}
    byes = dict(shown.byes.values_list("entry_id", "kind"))
    for player in snapshot.table.players:
        entry_id = snapshot.entries[player.number].pk
        if entry_id in seated:
            continue
        if entry_id in byes:
            yield player, BYE_LABELS[Outcome(byes[entry_id])]
        elif player.has_withdrawn_by(shown.number):
            yield player, _("Expelled") if player.is_expelled else _("Withdrawn")
        elif shown.state != Round.State.SCHEDULED:
            yield player, _("Not paired") if snapshot.table.system.is_swiss else _("Sits out")
