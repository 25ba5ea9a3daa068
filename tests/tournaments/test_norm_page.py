"""The public page of norms does a bounded amount of work."""

import pytest
from django.test import Client

from tests.tournaments.test_entries import opened
from tests.tournaments.test_forecasts import masters
from tournaments.crosstable import System
from tournaments.forecasts import norm_views
from tournaments.pairing import berger
from tournaments.rating import norms


@pytest.fixture
def assessed(monkeypatch):
    """The start numbers of each group that is assessed."""
    calls, original = [], norms.NormEvent.assess_all

    def counted(event, players):
        calls.append([each.number for each in players])
        return original(event, players)

    monkeypatch.setattr(norms.NormEvent, "assess_all", counted)
    return calls


def page_of(cast, players):
    return f"/tournaments/{opened(cast, cast.tournament(players, rounds=9, norms=True)).pk}/norms/"


def test_visits_and_searches_share_one_assessment(cast, assessed):
    url = page_of(cast, 3)
    pages = [Client().get(url, query).text for query in ({}, {"q": "player2"}, {"group": "7"})]
    assert assessed == [[1, 2, 3]]
    assert ["Player1" in each for each in pages] == [True, False, True]


def test_a_large_event_is_assessed_in_parts(cast, assessed, monkeypatch):
    monkeypatch.setattr(norms, "GROUP_SIZE", 27)
    monkeypatch.setattr(norm_views, "_MATCHES_ASSESSED", 2)
    url = page_of(cast, 5)
    assert "start numbers 1 to 3" in Client().get(url).text
    assert "start numbers 4 to 5" in Client().get(url, {"group": 2}).text
    assert "Player5" in Client().get(url, {"q": "player5"}).text
    assert "More players match" in Client().get(url, {"q": "player"}).text
    assert assessed == [[1, 2, 3], [4, 5], [5], [1, 2]]


def test_a_section_without_players_has_a_page(cast):
    assert "Nobody has a norm" in Client().get(page_of(cast, 0)).text


def test_no_berger_table_is_made_for_a_round_robin_that_is_too_large_to_pair(monkeypatch):
    monkeypatch.delattr(berger, "bergertables")
    table = masters(500, rounds=9, system=System.ROUND_ROBIN)
    assert not norms.NormEvent(table).assess(table.players[0], "IM").has_norm
