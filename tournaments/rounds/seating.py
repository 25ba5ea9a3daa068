"""Who sits where in a round, and who does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from config.core.text import Text, _
from tournaments.crosstable import Crosstable, Player
from tournaments.data.rounds import Game, Round
from tournaments.results import Outcome, Result
from tournaments.rounds.sides import byes_in, sides_of, sides_table
from tournaments.snapshot import Snapshot
from tournaments.standings.scores import points_after
from tournaments.systems import SYSTEMS

_WITHOUT_GAME = {  # In a match, the other team may leave the board empty.
    Outcome.FORFEIT_WIN: _("Wins by forfeit, without an opponent"),
    Outcome.FORFEIT_LOSS: _("Loses by forfeit, without an opponent"),
}


@dataclass(frozen=True)
class Board:
    game: Game
    white: Player
    black: Player
    white_points: Decimal
    black_points: Decimal


class Line(NamedTuple):
    """A board as it is shown to someone who cannot enter its result."""

    number: int
    result: Result
    white: Player
    black: Player
    white_points: Decimal
    black_points: Decimal
    played_on: date | None = None

    @classmethod
    def of(cls, board: Board) -> "Line":
        game = board.game
        return cls(
            game.board,
            game.outcome,
            board.white,
            board.black,
            board.white_points,
            board.black_points,
            game.played_on,
        )


def published_lines(table: Crosstable, number: int) -> list[Line]:
    points = points_after(table, number - 1)
    return [
        Line(
            game.board,
            game.result,
            table.by_number[game.white],
            table.by_number[game.black],
            points[game.white],
            points[game.black],
            game.played_on,
        )
        for game in table.games
        if game.round == number
    ]


def published_unpaired(table: Crosstable, number: int) -> list[tuple[Player, Text]]:
    byes = {bye.player: bye.kind for bye in table.byes if bye.round == number}
    return [
        (player, _why_unpaired(table, player, number, byes.get(player.number)))
        for player in table.players
        if table.encounter(player.number, number).opponent is None
    ]


def boards_in(snapshot: Snapshot, shown: Round, games: Sequence[Game]) -> Iterator[Board]:
    table, points = snapshot.table, points_after(snapshot.table, shown.number - 1)
    players = {entry.pk: table.by_number[number] for number, entry in snapshot.entries.items()}
    for game in games:
        white, black = players[game.white_id], players[game.black_id]
        yield Board(game, white, black, points[white.number], points[black.number])


def unpaired_in(snapshot: Snapshot, shown: Round, games: Sequence[Game]) -> Iterator[tuple[Player, Text]]:
    """Everyone without a board, and why."""
    seated = {game.white_id for game in games} | {game.black_id for game in games}
    return unpaired_sides(snapshot, shown, seated)


def unpaired_sides(snapshot: Snapshot, shown: Round, seated: set[int]) -> Iterator[tuple[Player, Text]]:
    """The players, or the teams as players, whose keys are not among the `seated`."""
    byes, sides = byes_in(shown), sides_of(snapshot)
    for player in sides_table(snapshot.table).players:
        entry_id = sides[player.number].pk
        is_due = (
            entry_id in byes or player.has_withdrawn_by(shown.number) or shown.state != Round.State.SCHEDULED
        )
        if is_due and entry_id not in seated:
            yield player, _why_unpaired(snapshot.table, player, shown.number, byes.get(entry_id))


def _why_unpaired(table: Crosstable, player: Player, number: int, bye: str | None) -> Text:
    if bye in _WITHOUT_GAME:
        return _WITHOUT_GAME[Outcome(bye)]
    if bye:
        system = SYSTEMS[table.system]
        return system.absence_label(table, player.number, number) or system.bye_label(Outcome(bye))
    if player.has_withdrawn_by(number):
        return player.withdrawal_label
    return _("Not paired") if SYSTEMS[table.system].gives_pairing_bye else _("Free round")
