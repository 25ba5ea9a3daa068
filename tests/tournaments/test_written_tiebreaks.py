"""Tie-breaks are written like the points beside them."""

import re
from decimal import Decimal
from unittest.mock import Mock

from django.test import Client
from django.urls import reverse

from config.core.pages import paged
from tournaments.hall import table_views
from tournaments.hall.fractions import writer_for
from tournaments.results import Result
from tournaments.standings import ranking


def test_the_standings_and_the_projector_write_halves_and_quarters(cast):
    tournament = cast.tournament(2, tiebreaks=["BH", "SB"])
    [game] = cast.publish(tournament, 1)
    cast.score(game, Result.DRAW)
    page = Client().get(reverse("standings", args=[tournament.pk])).text
    assert re.findall(r'data-label="(BH|SB)">([^<]*)', page) == [("BH", "½"), ("SB", "¼")] * 2
    [slide] = Client().get(reverse("projector", args=[tournament.pk, "standings"])).context["slides"]
    assert [text for text, _style in slide.rows[0].cells[-3:]] == ["½", "½", "¼"]


def test_a_column_with_an_average_stays_in_decimals():
    for column, written in (("0 10 2.75", ["0", "10", "2¾"]), ("2.5 3.33", ["2.5", "3.33"])):
        values = list(map(Decimal, column.split()))
        assert list(map(writer_for(values), values)) == written


def test_a_page_of_standings_works_out_only_its_own_score_groups(cast, monkeypatch):
    tournament = cast.tournament(14, tiebreaks=["BH"])
    cast.play(tournament, 1)
    monkeypatch.setattr(table_views, "paged", lambda request, rows, _size: paged(request, rows, 7))
    monkeypatch.setattr(ranking, "order_of", order_of := Mock(wraps=ranking.order_of))
    assert Client().get(reverse("standings", args=[tournament.pk])).status_code == 200
    assert order_of.call_count == 1  # The seven winners, and not the losers.
