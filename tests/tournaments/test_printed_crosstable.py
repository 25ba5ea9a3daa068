"""A crosstable on the wall is read without the page around it."""

from django.test import Client
from django.urls import reverse
from django.utils.formats import date_format

from tests.builders import spaced
from tournaments.results import Result

OPEN_GAME = "A game that shows only the opponent and the colour has no result yet."


def test_it_says_where_and_when_and_ranks_the_players(cast):
    tournament = cast.tournament(4)

    def printed():
        page = Client().get(reverse("printout", args=[tournament.pk, "crosstable"]))
        table = spaced(page.text).partition('<table class="grid listing')[2]
        sheet = page.context["sheet"]
        return table, [row[-1] for row in sheet.rows] if str(sheet.columns[-1]) == "Rank" else []

    first, second = cast.publish(tournament, 1)  # 1–3 and 4–2.
    cast.score(first, Result.BLACK_WINS)
    table, ranks = printed()
    assert (OPEN_GAME in table, "Crosstable during round 1" in table, ranks) == (True, True, [])
    assert tournament.event.city in table
    assert date_format(tournament.end_date, "j M Y") in table

    cast.score(second, Result.DRAW)
    table, ranks = printed()
    assert (OPEN_GAME in table, "Crosstable after round 1" in table) == (False, True)
    assert ranks == [4, 2, 1, 2]

    cast.publish(tournament, 2)
    table, ranks = printed()
    assert ("The ranks are those after round 1." in table, ranks) == (True, [4, 2, 1, 2])
