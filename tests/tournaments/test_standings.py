"""The expected values are worked out by hand from C.07."""

from dataclasses import replace
from decimal import Decimal

import pytest

from tournaments.crosstable import Birth, Bye, Crosstable, Game, Player, System
from tournaments.results import Outcome, Result
from tournaments.standings.categories import Category, within
from tournaments.standings.ranking import Ranking, rank_players, working_of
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
    assert (standings.tiebreaks, [each.code for each in standings.dropped]) == ((), ["ARO"])


@pytest.mark.parametrize("code", TIEBREAKS)
def test_each_tie_break_on_offer_gives_a_value(code):
    third = (Game(3, 1, 2, LOSS), Game(3, 4, 3, DRAW), Game(3, 6, 5, WIN))
    games = (*SWISS.games, *third, Game(4, 5, 1, DRAW), Game(4, 2, 3, LOSS), Game(4, 6, 4, LOSS))
    games += (Game(5, 1, 6, WIN), Game(5, 4, 2, DRAW), Game(5, 3, 5, LOSS))
    table = replace(SWISS, planned_rounds=5, games=games, tiebreaks=(code,))
    if code.startswith("DE"):  # It shows only among players with equal points.
        table = replace(
            table, games=(Game(1, 1, 2, WIN), Game(2, 1, 3, LOSS), Game(2, 2, 4, WIN), Game(1, 3, 4, WIN))
        )
    assert any(place.tiebreaks[0] for place in rank_players(table).places)


@pytest.mark.parametrize("code", ["BUCH", "WIN/C1", "BH/C1/M1", "BH/U1400"])
def test_an_unknown_tie_break_is_refused(code):
    with pytest.raises(ValueError, match=code):
        rank_players(replace(SWISS, tiebreaks=(code,)))


# After three rounds the points are 2, 2.5, 1.5, 1.5, 0.5 and 1. Player 1 has beaten 4 and 3, and lost to 2.
THREE_ROUNDS = replace(
    SWISS, games=(*SWISS.games, Game(3, 1, 2, LOSS), Game(3, 4, 3, DRAW), Game(3, 6, 5, WIN))
)


@pytest.mark.parametrize(
    ("code", "value"),
    {
        "BH": 5.5,
        "BH/C1": 4,
        "BH-C1": 4,
        "BH/C2": 2.5,
        "BH/M1": 1.5,
        "FB": 5,
        "SB": 3,
        "SB/C1": 1.5,
        "PS": 5,
        "PS/C1": 4,
        "KS": 2,
        "KS/L+1": 0,
        "WIN": 2,
        "WON": 2,
        "BPG": 1,
        "BWG": 1,
        "REP": 3,
        "STD": 2,
        "TPN": 1,
        "ARO": 1800,
        "ARO/C1": 1850,
        "ARO/M1": 1800,
        "TPR": 1925,
        "RTNG": 2000,
    }.items(),
)
def test_the_tie_breaks_of_one_player(code, value):
    places = rank_players(replace(THREE_ROUNDS, tiebreaks=(code,))).places
    assert [place.tiebreaks for place in places if place.player.number == 1] == [(value,)]


def test_the_working_names_each_round_and_what_is_cut():
    [working] = Ranking(replace(THREE_ROUNDS, tiebreaks=("BH/C1",)), 3).workings(2)
    terms = [(part.round, part.value, part.round in working.cut) for part in working.parts]
    assert terms == [(1, 0.5, True), (2, 1, False), (3, 2, False)]
    assert working_of(replace(THREE_ROUNDS, tiebreaks=("BH/C1",)), 2, 3) == [terms]  # The released name.


def test_the_unrated_may_be_given_a_rating_for_a_tie_break():
    players = (*PLAYERS[:3], replace(PLAYERS[3], rating=None), *PLAYERS[4:])
    assert rank_players(replace(SWISS, players=players, tiebreaks=("ARO/U1400",))).places[0].tiebreaks == (
        1600,
    )


@pytest.mark.parametrize(
    ("withdrawn_from", "points"), [(2, {1: 2, 2: 0, 3: 1}), (3, {1: 3, 2: 1, 3: 2, 4: 0})]
)
def test_who_plays_under_half_of_a_round_robin_is_struck_out_with_their_games(withdrawn_from, points):
    games = (
        *(Game(1, 1, 4, WIN), Game(1, 2, 3, LOSS), Game(2, 1, 2, WIN)),
        Game(2, 4, 3, LOSS if withdrawn_from == 3 else Result("-/+")),
        *(Game(3, 2, 4, Result("+/-")), Game(3, 3, 1, LOSS)),
    )
    players = (*PLAYERS[:3], replace(PLAYERS[3], withdrawn_from=withdrawn_from))
    standings = rank_players(Crosstable(3, players, games, system=System.ROUND_ROBIN, tiebreaks=("SB",)))
    assert {place.player.number: place.points for place in standings.places} == points


def test_an_expelled_player_has_no_place_but_counts_for_their_opponents():
    standings = rank_players(replace(SWISS, players=(replace(PLAYERS[0], is_expelled=True), *PLAYERS[1:])))
    assert rows(standings)[:2] == [(1, 2, 1.5, 0.5, 0.25), (2, 4, 1, 2.5, 0.5)]


def test_lots_part_only_those_who_are_level():
    tables = (replace(THREE_ROUNDS, tiebreaks=(), lots=str(seed)) for seed in range(20))
    orders = {tuple((p.rank, p.player.number) for p in rank_players(table).places) for table in tables}
    assert orders == {((1, 2), (2, 1), (3, a), (4, b), (5, 6), (6, 5)) for a, b in ((3, 4), (4, 3))}


@pytest.mark.parametrize(
    ("category", "numbers"),
    [
        (Category(age="U12"), [2]),
        (Category(age="50+"), [4]),
        (Category(sex="w"), [2, 4, 6]),
        (Category(rating_from=1600, rating_to=1800), [4, 3, 5]),
        (Category(club="rooks", sex="w"), [2]),
    ],
)
def test_standings_by_category(category, numbers):
    years = (2013, 2014, 1977, 1976, 1990, 1990)
    players = tuple(
        replace(p, birth=Birth(year), sex="wm"[p.number % 2], club="Rooks" if p.number < 4 else "")
        for p, year in zip(PLAYERS, years, strict=True)
    )
    places = within(category, rank_players(replace(SWISS, players=players)).places, 2026)
    assert [(place.rank, place.player.number) for place in places] == list(enumerate(numbers, 1))
