"""The expected values are worked out by hand from C.07."""

from dataclasses import replace
from decimal import Decimal

import pytest

from tournaments.crosstable import Bye, Crosstable, Game, Player, System
from tournaments.results import Outcome, Result
from tournaments.standings.ranking import rank_players
from tournaments.standings.tiebreaks import TIEBREAKS

WIN, DRAW, LOSS = Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS
PLAYERS = tuple(Player(number, f"P{number}", 2100 - 100 * number) for number in range(1, 7))
# Points: 1 has 2, then 2 has 1.5, 3 and 4 have 1, 5 has 0.5 and 6 none.
SWISS = Crosstable(
    3,
    PLAYERS,
    (
        *(Game(1, 1, 4, WIN), Game(1, 5, 2, DRAW), Game(1, 3, 6, WIN)),
        *(Game(2, 3, 1, LOSS), Game(2, 2, 6, WIN), Game(2, 4, 5, WIN)),
    ),
    tiebreaks=("BH", "SB"),
)


def rows(standings):
    return [(place.rank, place.player.number, place.points, *place.tiebreaks) for place in standings.places]


def test_points_then_buchholz_then_sonneborn_berger():
    assert rows(rank_players(SWISS)) == [
        (1, 1, 2, 2, 2),
        (2, 2, 1.5, 0.5, 0.25),
        (3, 4, 1, 2.5, 0.5),
        (4, 3, 1, 2, 0),
        (5, 5, 0.5, 2.5, 0.75),
        (6, 6, 0, 2.5, 0),
    ]


def test_those_whom_nothing_separates_share_a_rank():
    assert [place.rank for place in rank_players(replace(SWISS, tiebreaks=())).places] == [1, 2, 3, 3, 5, 6]


def test_standings_stop_at_the_last_completed_round():
    running = replace(SWISS, games=(*SWISS.games, Game(3, 1, 2), Game(3, 4, 3, WIN), Game(3, 6, 5, WIN)))
    assert rank_players(running) == rank_players(SWISS)
    assert rank_players(SWISS, 1).places[0].points == 1


def test_an_absence_counts_the_same_whether_or_not_it_was_recorded():
    unrecorded = replace(SWISS, games=SWISS.games[:2] + SWISS.games[3:])
    recorded = replace(unrecorded, byes=(Bye(1, 3, Outcome.ZERO_BYE), Bye(1, 6, Outcome.ZERO_BYE)))
    assert rank_players(unrecorded) == rank_players(recorded)


def test_direct_encounter_in_a_round_robin():
    games = (
        *(Game(1, 1, 4, WIN), Game(1, 2, 3, LOSS), Game(2, 4, 3, WIN)),
        *(Game(2, 1, 2, LOSS), Game(3, 2, 4, WIN), Game(3, 3, 1, LOSS)),
    )
    table = Crosstable(3, PLAYERS[:4], games, system=System.ROUND_ROBIN, tiebreaks=("DE",))
    assert [place.player.number for place in rank_players(table).places] == [2, 1, 4, 3]


def test_rating_tie_breaks_drop_out_when_anyone_is_unrated():
    table = replace(SWISS, tiebreaks=("ARO",))
    assert rank_players(table).places[0].tiebreaks == (Decimal(1750),)
    standings = rank_players(replace(table, players=(*PLAYERS[:5], replace(PLAYERS[5], rating=None))))
    assert (standings.tiebreaks, standings.dropped) == ((), (TIEBREAKS["ARO"],))


@pytest.mark.parametrize("code", TIEBREAKS)
def test_gacrux_knows_each_tie_break_on_offer(code):
    """It answers an unknown code with zeros."""
    third = (Game(3, 1, 2, LOSS), Game(3, 4, 3, DRAW), Game(3, 6, 5, WIN))
    games = (*SWISS.games, *third, Game(4, 5, 1, DRAW), Game(4, 2, 3, LOSS), Game(4, 6, 4, LOSS))
    games += (Game(5, 1, 6, WIN), Game(5, 4, 2, DRAW), Game(5, 3, 5, LOSS))
    table = replace(SWISS, planned_rounds=5, games=games, tiebreaks=(code,))
    if code == "DE":  # It shows only among players with equal points.
        table = replace(
            table, games=(Game(1, 1, 2, WIN), Game(2, 1, 3, LOSS), Game(2, 2, 4, WIN), Game(1, 3, 4, WIN))
        )
    assert any(place.tiebreaks[0] for place in rank_players(table).places)


def test_an_unknown_tie_break_is_refused():
    with pytest.raises(ValueError, match="BH-C1"):
        rank_players(replace(SWISS, tiebreaks=("BH-C1",)))
