"""From a tournament, through its accepted report, to the ledger and back to the next tournament."""

import pytest
from django.test import Client

from ratings.federations.models import Federation
from ratings.ledger.models import Batch, RatingList
from ratings.ledger.services import create_list
from ratings.rules.time_control import parse_time_control
from tests.builders import person, signed_in, table_of
from tests.ratings.keeper import Keeper, ratings_in
from tests.trf.desk import at, host, on
from tournaments.data.rounds import Game
from tournaments.results import DRAUGHTS_SCORING, Result
from trf.desk.services import decide_on_report

DRAUGHTS = {
    "is_draughts": True,
    "fide_mode": False,
    "scoring": DRAUGHTS_SCORING,
    "rating_list": "kndb",
    "time_control": parse_time_control("80+60"),
    "system": "round-robin",
    "tiebreaks": ("DSB",),
}
MARCH = on("2027-03-05", "2027-03-06", "2027-03-07")
MEMBERS = (
    "Lidnummer;Naam;Rating;Partijen\n1;Aal, An;1200;200\n2;Bol, Bo;1100;200\n"
    "3;Cok, Co;1200;200\n4;Dam, Do;1350;200"
)


@pytest.fixture(autouse=True)
def today(time_machine):
    time_machine.move_to(at("2027-01-04"))


@pytest.fixture
def kndb(cast):
    host(cast, "NED", "draughts")
    keeper = Keeper(cast, RatingList.objects.get(code="kndb"))
    keeper.load(MEMBERS)
    keeper.publish("2026-06-30")
    return keeper


def accept(cast, tournament, **more):
    report = cast.submit(tournament, **more)
    decide_on_report(actor=cast.officer, report=report, accept=True)
    return report


def counted():
    return {
        batch.list_code: batch.games.count() for batch in Batch.objects.filter(kind="games", replaced_by=None)
    }


def draughts_event(cast, **settings):
    tournament = cast.tournament(**DRAUGHTS | MARCH | settings)
    for number, name in enumerate(("Aal", "Bol", "Cok", "Dam"), 1):
        cast.enter(
            tournament,
            person(
                number, family_name=name, rating=None, fide_id=None, national_id=str(number), federation="NED"
            ),
        )
    return tournament


def test_a_draughts_event_reaches_the_list(cast, kndb, time_machine):
    tournament = draughts_event(cast)
    assert {each.name[:3]: each.rating for each in table_of(tournament).players} == {
        "Aal": 1200,
        "Bol": 1100,
        "Cok": 1200,
        "Dam": 1350,
    }
    cast.approve(tournament)
    for number in (1, 2, 3):
        for game in cast.publish(tournament, number):
            cast.score(
                game,
                Result.WHITE_WINS if game.white.family_name < game.black.family_name else Result.BLACK_WINS,
            )
    time_machine.move_to(at("2027-03-08"))
    report = accept(cast, tournament)
    lines = bytes(report.data).decode().splitlines()
    assert next(line for line in lines if line.startswith("162")).split()[1:5] == ["W", "2.0", "D", "1.0"]
    assert sorted(line[57:68].strip() for line in lines if line.startswith("NED")) == ["1", "2", "3", "4"]
    # Aal: 5 × (6 − 1.28 − 1.00 − 0.60). Dam: 5 × (0 − 1.40 − 1.62 − 1.40).
    assert ratings_in(kndb.publish("2027-04-01")) == {1: 1216, 2: 1111, 3: 1196, 4: 1328}
    arbiter = signed_in(cast.arbiter)
    for page in ("", "players/", "rounds/1/", "standings/", "crosstable/", "reports/"):
        shown = (
            arbiter.get(f"/tournaments/{tournament.pk}/{page}")
            .text.partition("<main")[2]
            .partition("</main>")[0]
        )
        assert shown
        assert [word for word in ("FIDE", "chess", "Buchholz") if word in shown] == [], page
    assert [
        place.points
        for place in Client().get(f"/tournaments/{tournament.pk}/standings/").context["standings"].places
    ] == [6, 4, 2, 0]


def test_typing_a_name_finds_the_national_rating_and_fmjd_s_can_seed(cast, kndb):
    fmjd = Keeper(cast, RatingList.objects.get(code="fmjd"))
    fmjd.load("Lidnummer;Naam;FMJD\n1;Aal, An;2100\n2;Bol, Bo;2250\n3;Cok, Co;2000\n4;Dam, Do;1900")
    fmjd.publish("2027-01-01")
    tournament = draughts_event(cast, system="dutch", seeding_list="fmjd")
    [found] = (
        signed_in(cast.organiser)
        .get(f"/tournaments/{tournament.pk}/players/search/", {"q": "bol"})
        .json()["matches"]
    )
    assert (found["national_id"], found["rating"], found["second_rating"]) == ("2", 1100, 2250)
    assert [each.family_name for each in tournament.entries.order_by("start_number")] == [
        "Bol",
        "Aal",
        "Cok",
        "Dam",
    ]


def test_the_chess_federation_s_officer_has_no_say_in_draughts(cast, kndb):
    tournament = draughts_event(cast)
    cast.approve(tournament)
    chess = Federation.objects.get(code="NED", sport="chess")
    kndb.federation.officers.update(federation=chess)
    officer = signed_in(cast.officer)
    assert officer.get(kndb.url("keep_list")).status_code == 403
    assert officer.get(f"/federations/{chess.pk}/lists/kndb/").status_code == 404
    assert "Lantern Weekend" not in officer.get("/desk/").text


def test_a_report_is_recorded_once_for_each_list_and_a_correction_replaces_it(cast):
    club = create_list(actor=cast.officer, federation=cast.federation, name="Club", method_code="k-factor")
    tournament = cast.finished(also_list=club.code, **MARCH)
    report = cast.submit(tournament)
    assert counted() == {}
    decide_on_report(actor=cast.officer, report=report, accept=True)
    assert counted() == {"fide-standard": 6, club.code: 6}
    assert cast.federation.people.count() == 4
    game = Game.objects.filter(round__tournament=tournament).last()
    cast.score(game, Result.DRAW, reason="The sheets say so.")
    accept(cast, tournament, correction="One game was drawn.")
    assert counted() == {"fide-standard": 6, club.code: 6}
    assert Batch.objects.get(list_code=club.code, replaced_by=None).games.filter(white_halves=1).count() == 1


def pair_of(cast, day, *people):
    tournament = cast.tournament(**on(day))
    cast.approve(tournament)
    for each in people:
        cast.enter(tournament, each)
    return tournament


def whole_month(tournament, name):
    entry = tournament.entries.get(family_name=name)
    return Client().get(f"/tournaments/{tournament.pk}/ratings/{entry.pk}/").context["together"]


def test_a_month_is_rounded_once(cast):
    events = [
        pair_of(cast, day, person(1, rating=2010, k_factor=20), person(2, rating=2000))
        for day in ("2027-03-05", "2027-03-12", "2027-03-19", "2027-04-10")
    ]
    for tournament in events:
        cast.score(cast.publish(tournament, 1)[0], Result.DRAW)
        accept(cast, tournament)
    # Each draw costs 20 × 0.01, which alone would round to nothing.
    march = whole_month(events[0], "Player1")
    assert (march.new_rating, len(march.change.games)) == (2009, 3)
    assert whole_month(events[3], "Player1") is None


def test_a_first_rating_pools_the_events_held_here(cast):
    days = [f"2027-{month:02}-10" for month in range(3, 8)]
    events = [pair_of(cast, day, person(1, rating=None), person(2, rating=1800)) for day in days]
    for tournament in events:
        cast.score(cast.publish(tournament, 1)[0], Result.DRAW)
        accept(cast, tournament)
    assert [whole_month(each, "Player1").new_rating for each in events[3:]] == [None, 1800]


def test_a_draft_without_dates_or_a_fee_has_no_panel_for_them(cast, kndb):
    page = signed_in(cast.organiser).get(draughts_event(cast).get_absolute_url())
    assert page.status_code == 200
    assert "Dates and fee" not in page.text
