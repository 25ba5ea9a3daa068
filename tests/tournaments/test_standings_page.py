"""Medals, clubs, rounds and performance in the standings."""

import re
from decimal import Decimal

import pytest
from django.test import Client
from django.urls import reverse

from tests.builders import person, table_of
from tournaments.hall.medals import medals_for
from tournaments.standings import ranking
from tournaments.standings.performance import performance_against


def cells(tournament, query=""):
    page = Client().get(reverse("standings", args=[tournament.pk]) + query).text
    return [
        [
            " ".join(re.sub("<[^>]+>", "", cell).split())
            for cell in re.findall("<t[dh][ >].*?</t[dh]>", row, re.S)
        ]
        for row in re.findall("<tr>.*?</tr>", page, re.S)
    ]


def test_a_row_has_medal_club_rounds_and_performance(cast):
    tournament = cast.tournament(2, tiebreaks=())
    cast.enter(tournament, person(3, club="Rook Club"))
    cast.play(tournament, 1)
    head, *rows = cells(tournament)
    assert head == ["#", "Name", "Rating", "Fed.", "Club", "1", "Pts", "Perf."]
    # FIDE's table gives 800 above the opponents' average for 100 percent, and 800 below for none.
    assert [[row[0], *row[2:]] for row in rows] == [
        ["1, Gold", "2290", "BEL", "", "1", "1", "3080"],
        ["1, Gold", "2270", "BEL", "Rook Club", "U", "1", ""],
        ["3, Bronze", "2280", "BEL", "", "0", "0", "1490"],
    ]
    assert len(cells(tournament, "?q=rook")) == 2


def test_empty_columns_are_hidden_and_an_earlier_round_shows_no_later_result(cast):
    tournament = cast.tournament(rating_list="unrated", tiebreaks=("BH",))
    for number in range(1, 5):
        cast.enter(tournament, person(number, rating=None, federation="", fide_id=None))
    cast.publish(tournament, 1)
    assert cells(tournament)[:2] == [["#", "Name"], ["1", cells(tournament)[1][1]]]
    tournament.rounds.get(number=1).games.update(result="1-0")
    cast.play(tournament, 2)
    assert cells(tournament)[0] == ["#", "Name", "1", "2", "Pts", "BH"]
    assert cells(tournament, "?round=1")[0] == ["#", "Name", "1", "Pts", "BH"]


def test_performance_rounds_the_average_and_uses_fide_s_table():
    """75 percent is 193 above the average, which is 2000.5 (B.02 8.1.1)."""
    assert performance_against([(2000, Decimal(1)), (2001, Decimal("0.5"))]) == 2001 + 193


@pytest.mark.parametrize(
    ("ranks", "is_final", "expected"),
    [([1, 2, 3, 4], False, [1, 2, 3]), ([1, 2, 3, 3, 3, 3], False, [1, 2]), ([1] * 9, True, [1, 2, 3])],
)
def test_a_place_that_many_share_has_a_medal_only_at_the_end(ranks, is_final, expected):
    assert list(medals_for(ranks, is_final)) == expected


def test_only_the_score_groups_that_are_read_get_their_tiebreaks(cast, monkeypatch):
    tournament = cast.tournament(4, tiebreaks=("BH",))
    cast.play(tournament, 1)
    table, ordered, order_of = table_of(tournament), [], ranking.order_of
    everyone = ranking.rank_players(table).places
    monkeypatch.setattr(ranking, "order_of", lambda *given: ordered.append(given[1]) or order_of(*given))
    places = ranking.Ranking(table, 1).standings.places
    assert (len(places), places[2:], places[-1], ordered) == (4, everyone[2:], everyone[3], [[2, 3]])
