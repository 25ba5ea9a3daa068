"""What the PGN, CSV and calendar files hold."""

import csv
import io
from datetime import date

import icalendar
import pytest
from django.test import Client, RequestFactory

from config.core.calendars import calendar_file
from config.core.sheets.writing import Sheet, as_csv
from config.core.text import _
from tournaments.crosstable import Crosstable, Details, Game, Player
from tournaments.hall.pgn import as_pgn
from tournaments.results import Result


def pgn_of(result, played_on=None):
    players, details = (Player(1, "One"), Player(2, "Two")), Details(round_dates=(date(2026, 6, 6),))
    table = Crosstable(1, players, (Game(1, 1, 2, result, played_on=played_on),), details=details)
    return as_pgn(table, 1).decode().splitlines()


def test_pgn_gives_a_postponed_game_its_own_day():
    assert '[Date "2026.06.06"]' in pgn_of(Result.DRAW)
    assert '[Date "2026.06.20"]' in pgn_of(Result.DRAW, date(2026, 6, 20))


@pytest.mark.parametrize(
    ("result", "written"),
    [
        (Result.WHITE_WINS_UNRATED, "1-0"),
        (Result.DRAW_UNRATED, "1/2-1/2"),
        (Result.BLACK_WINS_UNRATED, "0-1"),
        (Result.ADJOURNED, "*"),
    ],
)
def test_pgn_gives_a_game_of_under_one_move_its_result(result, written):
    assert {f'[Result "{written}"]', written} <= set(pgn_of(result))


@pytest.mark.usefixtures("quick_engine")
def test_csv_shows_forfeits_as_they_are(cast):
    tournament = cast.tournament(6)
    forfeits = [result for result in Result if result.is_forfeit]
    for game, result in zip(cast.publish(tournament, 1), forfeits, strict=True):
        cast.score(game, result)
    text = Client().get(f"/tournaments/{tournament.pk}/hall/download/boards.csv").content.decode("utf-8-sig")
    assert [row["Result"] for row in csv.DictReader(io.StringIO(text))] == ["+/−", "−/+", "−/−"]


def test_csv_guards_all_that_is_more_than_a_forfeit():
    cells = ["+/−", "−/+", "+", "+/-A1", "-/+1", "+/−\n=1"]
    text = as_csv(Sheet(_("Title"), ["Result"], [[cell] for cell in cells]), ";", "cp1252").decode("cp1252")
    assert [cell for [cell] in csv.reader(io.StringIO(text))][1:] == [
        *("+/-", "-/+", "+", "'+/-A1", "'-/+1", "'+/-\n=1")
    ]


def test_an_empty_calendar_has_a_component_but_no_appointment():
    calendar = icalendar.Calendar.from_ical(calendar_file(RequestFactory().get("/"), "Deadlines", []).content)
    assert [(part.name, part.errors) for part in calendar.walk()[1:]] == [("VTIMEZONE", []), ("STANDARD", [])]
