"""The best players on each board, after the European Chess Union's regulations (B.7)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby

from tournaments.crosstable import Crosstable, Player
from tournaments.match_scores import teams_of
from tournaments.matches.standings import rank_teams
from tournaments.standings.performance import performance_against
from tournaments.standings.records import AT_THE_BOARD
from tournaments.standings.working import ZERO
from tournaments.team_rules import PrizeMeasure
from tournaments.team_table import Team

_Games = dict[int, list[tuple[int, int, Decimal]]]  # By player: round, opponent, and 1, ½ or 0.


@dataclass(frozen=True, slots=True)
class BoardPlace:
    player: Player
    team: Team
    games: int
    points: Decimal  # In the section's scoring.
    percentage: Decimal
    performance: int | None  # Against the rated opponents.
    rank: int | None = None  # None: too few games.


def board_tables(table: Crosstable) -> dict[int, list[BoardPlace]]:
    """By the board that players are registered on. All reserves share the one after the last board.

    Only games played count, with the result at the board. Ties go by the mutual result, the number of games,
    the percentage and the team's place.
    """
    teams, standings = teams_of(table), rank_teams(table)
    rules, games, points = teams.rules, _Games(), defaultdict[int, Decimal](Decimal)
    for game in table.games:
        sides = ((game.white, game.black), (game.black, game.white))
        for (player, opponent), outcome in zip(sides, game.result.outcomes, strict=True):
            if outcome in AT_THE_BOARD and game.round <= standings.after_round:
                games.setdefault(player, []).append((game.round, opponent, AT_THE_BOARD[outcome]))
                points[player] += table.scoring.points(outcome)
    boards: dict[int, list[BoardPlace]] = defaultdict(list)
    listed = set()
    for team in teams.teams:
        for place, player in enumerate(team.members(), 1):
            if player in games and player not in listed:
                listed.add(player)
                boards[min(place, rules.boards + 1)].append(
                    _row(table, table.by_number[player], team, games[player], points[player])
                )
    team_ranks = {place.team.number: place.rank for place in standings.places}
    tables = {}
    for board, rows in sorted(boards.items()):
        percent = rules.prize_percent if board <= rules.boards else rules.reserve_prize_percent
        has_enough = [100 * row.games >= percent * standings.after_round for row in rows]
        ranked = [row for row, enough in zip(rows, has_enough, strict=True) if enough]
        others = [row for row, enough in zip(rows, has_enough, strict=True) if not enough]
        others.sort(key=lambda row: _measure(row, rules.prize_measure), reverse=True)
        tables[board] = _ranked(ranked, rules.prize_measure, games, team_ranks) + others
    return tables


def _row(
    table: Crosstable, player: Player, team: Team, games: Sequence[tuple[int, int, Decimal]], points: Decimal
) -> BoardPlace:
    rated = [
        (rating, score)
        for number, opponent, score in games
        if (rating := table.by_number[opponent].listed_in(number).rating)
    ]
    percentage = 100 * sum([score for _number, _opponent, score in games], ZERO) / len(games)
    return BoardPlace(player, team, len(games), points, percentage, performance_against(rated))


def _measure(row: BoardPlace, measure: PrizeMeasure) -> Decimal:
    if measure is PrizeMeasure.PERFORMANCE:
        return Decimal(row.performance or 0)
    return row.percentage if measure is PrizeMeasure.PERCENTAGE else row.points


def _ranked(
    rows: list[BoardPlace], measure: PrizeMeasure, games: _Games, team_ranks: dict[int, int]
) -> list[BoardPlace]:
    level: dict[Decimal, set[int]] = defaultdict(set)
    for row in rows:
        level[_measure(row, measure)].add(row.player.number)
    mutual: dict[int, Decimal | int] = {}
    for tied in level.values():
        met = {player: [game for game in games[player] if game[1] in tied] for player in tied}
        have_all_met = all(len({game[1] for game in own}) == len(tied) - 1 for own in met.values())
        mutual |= {player: sum(game[2] for game in own) if have_all_met else 0 for player, own in met.items()}

    def key(row: BoardPlace) -> tuple[Decimal | int, ...]:
        team_rank = team_ranks.get(row.team.number, len(team_ranks) + 1)
        return _measure(row, measure), mutual[row.player.number], row.games, row.percentage, -team_rank

    ranked: list[BoardPlace] = []
    for _key, group in groupby(sorted(rows, key=key, reverse=True), key=key):
        rank = len(ranked) + 1
        ranked += [replace(row, rank=rank) for row in group]
    return ranked
