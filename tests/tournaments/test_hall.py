import csv
import io

import openpyxl
import pytest
from django.test import Client

from tests.builders import person, spaced
from tournaments.hall.sheets import SHEETS
from tournaments.results import Result

pytestmark = pytest.mark.usefixtures("quick_engine")
FORMULA = '=A1&"<b>é"'


@pytest.fixture
def tournament(cast):
    made = cast.tournament(4, tiebreaks=("BH",))
    cast.enter(made, person(0, family_name=FORMULA, given_name=""))
    cast.play(made, 1)
    return made


def get(tournament, path, **headers):
    return Client().get(f"/tournaments/{tournament.pk}/{path}", headers=headers)


@pytest.mark.parametrize("kind", SHEETS)
def test_a_name_stays_text_on_every_sheet(tournament, kind):
    for page in ("print", "projector"):
        assert "=A1&amp;&quot;&lt;b&gt;é" in get(tournament, f"hall/{page}/{kind}/").text
    text = get(tournament, f"hall/download/{kind}.csv").content.decode("utf-8-sig")
    assert f"'{FORMULA}" in {cell for row in csv.reader(io.StringIO(text)) for cell in row}
    sheet = openpyxl.load_workbook(io.BytesIO(get(tournament, f"hall/download/{kind}.xlsx").content)).active
    assert {cell.data_type for row in sheet for cell in row if cell.value == FORMULA} == {"s"}


def test_pgn_headers(tournament):
    first, _second = get(tournament, "hall/round.pgn").text.split("\n\n1-0\n\n")[:-1]
    assert first.splitlines()[3:8] == [
        *('[Round "1.1"]', '[White "=A1&\\"<b>é\\""]', '[Black "Player2, Pat"]'),
        *('[Result "1-0"]', '[WhiteElo "2300"]'),
    ]


def test_a_player_finds_their_board_and_why(cast, tournament):
    [(seat, _entry)] = get(tournament, "my-board/?q=player3").context["rows"]
    assert seat.player.number == 4
    cast.pair(tournament, 2)
    assert get(tournament, "rounds/2/boards/1/").status_code == 404
    cast.publish(tournament, 2)
    assert "(5.2." in get(tournament, "rounds/2/boards/1/").text


def test_a_card_shows_the_games_behind_a_direct_encounter(cast):
    tournament = cast.tournament(4, tiebreaks=("DE", "BH"))
    for game in cast.publish(tournament, 1):
        cast.score(game, Result.DRAW)
    assert "Rd 1, Player3, Pat: ½" in spaced(get(tournament, f"cards/{tournament.entries.first().pk}/").text)
