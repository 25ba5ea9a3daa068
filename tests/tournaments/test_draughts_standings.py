"""Six players and three rounds, with each tie-break added up from the table below."""

from dataclasses import replace
from decimal import Decimal

import pytest

from tournaments.crosstable import Crosstable, Game, Player
from tournaments.results import DRAUGHTS_SCORING, Result
from tournaments.standings.ranking import rank_players

WIN, DRAW = Result.WHITE_WINS, Result.DRAW
# Player  Rating  Meets          Points
#      1    1300  4 W, 2 D, 3 W       5
#      2    1250  5 W, 1 D, 6 D       4
#      3    1200  6 W, 4 W, 1 L       4
#      4    1150  1 L, 3 L, 5 D       1
#      5    1100  2 L, 6 W, 4 D       3
#      6    1050  3 L, 5 L, 2 D       1
GAMES = (
    *(Game(1, 1, 4, WIN), Game(1, 2, 5, WIN), Game(1, 3, 6, WIN)),
    *(Game(2, 1, 2, DRAW), Game(2, 3, 4, WIN), Game(2, 5, 6, WIN)),
    *(Game(3, 1, 3, WIN), Game(3, 2, 6, DRAW), Game(3, 4, 5, DRAW)),
)
PLAYERS = tuple(Player(number, f"P{number}", 1350 - 50 * number) for number in range(1, 7))
TABLE = Crosstable(3, PLAYERS, GAMES, scoring=DRAUGHTS_SCORING)


@pytest.mark.parametrize(
    ("code", "values", "order"),
    [
        ("SOL", [9, 9, 7, 12, 6, 11], [1, 2, 3, 5, 4, 6]),
        ("SOL/C1", [8, 8, 6, 9, 5, 8], [1, 2, 3, 5, 4, 6]),
        ("SOL/M1", [4, 3, 1, 4, 1, 4], [1, 2, 3, 5, 4, 6]),
        ("DSB", [14, 12, 4, 3, 3, 4], [1, 2, 3, 5, 6, 4]),
        ("MOR", [1200, 1150, Decimal("1166.67"), 1200, 1150, Decimal("1183.33")], [1, 3, 2, 5, 4, 6]),
        ("VIC", [2, 1, 2, 0, 1, 0], [1, 3, 2, 5, 4, 6]),
    ],
)
def test_each_tie_break(code, values, order):
    places = rank_players(replace(TABLE, tiebreaks=(code,))).places
    assert [place.player.number for place in places] == order
    assert [place.tiebreaks[0] for place in sorted(places, key=lambda each: each.player.number)] == values


def test_the_mutual_result_decides_only_between_those_who_met():
    assert [place.rank for place in rank_players(replace(TABLE, tiebreaks=("MUT",))).places] == [
        1,
        2,
        2,
        4,
        5,
        5,
    ]
    games = (Game(1, 2, 1, WIN), Game(1, 3, 4, DRAW), Game(2, 1, 3, WIN), Game(2, 4, 2, WIN))
    places = rank_players(
        Crosstable(2, PLAYERS[:4], games, scoring=DRAUGHTS_SCORING, tiebreaks=("MUT",))
    ).places
    assert [(place.rank, place.player.number) for place in places] == [(1, 4), (2, 2), (3, 1), (4, 3)]
