"""Where we depart from gacrux, or it has no say. The values are worked out from C.07's articles."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from tournaments.crosstable import Bye, Crosstable, Details, Game, Player, System
from tournaments.results import Outcome, Result, Scoring
from tournaments.standings.ranking import Ranking, rank_players

THREE_TWO_ONE = Scoring(*map(Decimal, (3, 2, 1, 1, 3)))


def event(size, *rounds, **more):
    """A round is written like `1 1-0 2, 3 half-bye`."""
    games, byes = [], []
    for number, text in enumerate(rounds, 1):
        for first, result, *second in map(str.split, text.split(",")):
            if second:
                games.append(Game(number, int(first), int(second[0]), Result(result.strip("?"))))
            else:
                byes.append(Bye(number, int(first), Outcome(result)))
    players = tuple(Player(number, f"P{number}", 2100 - 100 * number) for number in range(1, size + 1))
    return Crosstable(len(rounds), players, tuple(games), tuple(byes), **more)


def values(table, code):
    places = rank_players(replace(table, tiebreaks=(code,)), table.paired_rounds).places
    return [place.tiebreaks[0] for place in sorted(places, key=lambda place: place.player.number)]


FORFEITS = event(4, "1 +/- 4, 2 1-0 3", "4 1-0 3, 1 -/+ 2", "2 1/2-1/2 4, 3 0-1 1")


@pytest.mark.parametrize(
    ("code", "in_swiss", "in_round_robin"),
    [
        ("WON", [1, 1, 0, 1], [2, 2, 0, 1]),
        ("BPG", [1, 0, 2, 1], [1, 1, 2, 1]),
        ("BWG", [1, 0, 0, 0], [1, 1, 0, 0]),
        ("REP", [2, 3, 3, 2], [2, 3, 3, 2]),
        ("ARO", [1800, 1750, 1867, 1850], [1800, 1750, 1867, 1850]),
    ],
)
def test_in_a_round_robin_a_forfeit_win_is_a_game_except_for_ratings(code, in_swiss, in_round_robin):
    assert values(FORFEITS, code) == in_swiss
    assert values(replace(FORFEITS, system=System.ROUND_ROBIN), code) == in_round_robin


@pytest.mark.parametrize(("start", "value"), [(date(2026, 2, 28), 7), (date(2026, 3, 1), 2.5), (None, 2.5)])
def test_the_dummy_opponent_is_limited_from_2026(start, value):
    """Player 1 has 3 points. The limits are 1.5 for the bye and player 4's 0 for the forfeit; 2 has 1."""
    table = event(
        4, "1 full-bye, 2 1-0 4", "1 +/- 4, 2 0-1 3", "1 1-0 2, 3 1-0 4", details=Details(start=start)
    )
    assert values(table, "BH")[0] == value


def test_standard_points_compare_with_the_opponent():
    table = event(8, "1 0-0 2, 3 1/2-0 4, 5 -/- 6, 7 half-bye, 8 pairing-bye", scoring=THREE_TWO_ONE)
    assert values(table, "STD") == [0.5, 0.5, 1, 0, 0.5, 0.5, 0.5, 1]


def test_a_game_against_a_leaver_is_no_absence():
    table = event(4, "1 +/- 4, 2 1-0 3", "4 -/+ 3, 1 1-0 2", "2 +/- 4, 3 0-1 1", scoring=THREE_TWO_ONE)
    places = rank_players(replace(table, system=System.ROUND_ROBIN)).places
    assert [(place.player.number, place.points) for place in places] == [(1, 6), (2, 4), (3, 2)]


def test_a_start_number_stays_when_a_leaver_is_struck_out():
    table = event(4, "1 -/+ 4, 2 1-0 3", "4 1-0 3, 1 -/+ 2", "2 1-0 4, 3 +/- 1", system=System.ROUND_ROBIN)
    assert values(table, "TPN") == [2, 3, 4]


def test_a_game_without_a_result_gives_nothing_and_is_no_forfeit():
    table = event(4, "1 1-0 3, 2 1-0 4", "1 ? 2, 3 1-0 4", scoring=THREE_TWO_ONE)
    assert [values(table, code)[0] for code in ("PS", "REP", "STD", "BH", "DE")] == [6, 2, 1, 7, 0]


# Players 1, 2 and 3 have 2 points. Player 1 beat both others, who have not met.
LEVEL = event(6, "1 1-0 2, 3 1-0 4", "1 1-0 3, 2 1-0 5", "1 0-1 6, 2 1-0 4, 3 1-0 5")


def test_direct_encounter_settles_what_the_missing_games_cannot_change():
    assert values(LEVEL, "DE")[:3] == [1, 2, 2]
    [working] = Ranking(replace(LEVEL, tiebreaks=("DE",)), 3).workings(1)
    assert [(part.round, part.opponent, part.value) for part in working.parts] == [(1, 2, 1), (2, 3, 1)]
    assert "the missing games could not change this place" in str(working.steps[0])


def test_a_missing_game_brings_at_least_the_points_for_a_loss():
    """Four have 8 points. Among them, player 1 is sure of 6 + 1, and nobody else can pass 6."""
    games = "1 1-0 2, 3 1/2-1/2 4", "1 1-0 3, 2 1-0 4", "2 1/2-1/2 3, 1 zero-bye, 4 full-bye"
    last = "1 zero-bye, 2 half-bye, 3 full-bye, 4 half-bye, 5 1-0 6"
    assert values(event(6, *games, last, scoring=THREE_TWO_ONE), "DE")[:4] == [1, 2, 3, 4]


def test_in_a_round_robin_direct_encounter_waits_until_the_tied_have_all_met():
    """All but player 5 have 1 point, and only three of their ten games are played."""
    table = event(6, "1 1-0 6, 2 1-0 5, 3 0-1 4", "6 1-0 2, 5 0-1 3", system=System.ROUND_ROBIN)
    assert values(replace(table, planned_rounds=5), "DE") == [0] * 6


def test_direct_encounter_averages_repeated_games_exactly():
    """All have 3 points. Among them, each has a third of a point from one and two thirds from the other."""
    meetings = [
        f"{one} {result} {other}"
        for one, other in ((1, 2), (2, 3), (3, 1))
        for result in ("1-0", "1-0", "0-1")
    ]
    assert values(event(3, *meetings), "DE") == [0, 0, 0]


def test_a_second_direct_encounter_is_among_those_still_tied():
    """Players 1, 2 and 3 beat one another in a circle. Only player 1 won no game with Black."""
    table = event(
        4, "1 1-0 2, 4 0-1 3", "2 1-0 3, 1 1-0 4", "3 1-0 1, 4 0-1 2", tiebreaks=("DE", "BWG", "DE")
    )
    ranking = Ranking(table, 3)
    assert [(place.player.number, *place.tiebreaks) for place in ranking.standings.places[:3]] == [
        *((2, 0, 1, 1), (3, 0, 1, 2), (1, 0, 0, 0))
    ]
    assert [[part.opponent for part in each.parts] for each in ranking.workings(2)] == [[1, 3], [4], [3]]


def test_an_expelled_player_is_tied_with_nobody():
    table = replace(
        LEVEL, players=(*LEVEL.players[:2], replace(LEVEL.players[2], is_expelled=True), *LEVEL.players[3:])
    )
    [working] = Ranking(replace(table, tiebreaks=("DE",)), 3).workings(1)
    assert [part.opponent for part in working.parts] == [2]


def test_the_average_buchholz_ranks_unrounded():
    """The Buchholz of player 3 is 2 + 0.001, and that of player 4 is 2 + 0.002."""
    scoring = Scoring(*map(Decimal, ("1", "0.002", "0", "0.001", "1")))
    rounds = "1 1-0 3, 2 1-0 4, 5 zero-bye, 6 half-bye", "3 0-0 5, 4 0-0 6, 1 full-bye, 2 full-bye"
    table = event(6, *rounds, scoring=scoring)
    places = rank_players(replace(table, tiebreaks=("AOB",))).places
    assert [(place.rank, place.player.number, place.tiebreaks) for place in places[:2]] == [
        (1, 2, (2,)),
        (2, 1, (2,)),
    ]
