"""A club list with K = 20. By Table A, equals expect 0.50, and a lead of 10 or 20 points 0.51 or 0.53."""

import io

import pytest
from django.test import Client
from openpyxl import load_workbook

from config.core.errors import Refused
from config.core.jobs import run_queued_jobs
from ratings.ledger import services
from ratings.ledger.models import LedgerGame, RatingList, Row
from ratings.ledger.people import change_person, merge_people
from tests.builders import signed_in
from tests.ratings.keeper import Keeper, ratings_in
from tests.trf.desk import at, host

SHEET = "ID;Name;Rating;Club\n1;Àlpha, Ann;1500;Rook\n2;Beta, Bob;1500;=Pawn\n3;Gamma, Gil;1500;Rook"


@pytest.fixture(autouse=True)
def today(time_machine):
    time_machine.move_to(at("2027-11-10"))


@pytest.fixture
def club(cast):
    made = services.create_list(
        actor=cast.officer, federation=cast.federation, name="Club", method_code="k-factor"
    )
    keeper = Keeper(cast, made)
    assert keeper.load(SHEET).status_code == 302
    return keeper


@pytest.fixture
def kndb(cast):
    host(cast, "NED", "draughts")
    return Keeper(cast, RatingList.objects.get(code="kndb"))


def member(keeper, national_id):
    return keeper.federation.people.get(national_id=str(national_id))


def two_lists(club):
    club.record("winter", "2027-01-20", (1, 2, 1))
    club.record("spring", "2027-02-01", (1, 3, 0))
    return club.publish("2027-02-01"), club.publish("2027-03-01")


def test_each_list_takes_its_own_period_and_builds_on_the_last(club):
    february, march = two_lists(club)
    assert ratings_in(february) == {1: 1510, 2: 1490, 3: 1500}
    assert ratings_in(march) == {1: 1500, 2: 1490, 3: 1510}
    assert [(row.name, row.rank, row.change) for row in march.rows.order_by("rank")] == [
        ("Gamma, Gil", 1, 10),
        ("Àlpha, Ann", 2, -10),
        ("Beta, Bob", 3, 0),
    ]


def test_a_late_report_goes_to_the_next_list_once(club):
    club.publish("2027-02-01")
    club.record("late", "2027-01-20", (1, 2, 1))
    assert [ratings_in(club.publish(day))[1] for day in ("2027-03-01", "2027-04-01")] == [1510, 1510]


def test_a_correction_replaces_its_games_and_shows_what_moves(club):
    february, march = two_lists(club)
    before = [list(each.rows.values()) for each in (february, march)]
    correction = club.record("winter", "2027-01-20", (1, 2, 0))
    run_queued_jobs()
    correction.refresh_from_db()
    # Gil still gains 10: 20 × 0.49 is 9.8.
    assert sorted(correction.moves) == [["Beta, Bob", 1490, 1510], ["Àlpha, Ann", 1500, 1480]]
    assert "1480" in signed_in(club.actor).get(club.url("keep_list")).text
    april = club.publish("2027-04-01")
    assert ratings_in(april) == {1: 1480, 2: 1510, 3: 1510}
    assert [list(each.rows.values()) for each in (february, march)] == before
    assert all(club.reproduce(each).result["agrees"] for each in (february, march, april))
    assert ratings_in(club.publish("2027-05-01")) == ratings_in(april)


def test_a_published_list_outlives_new_parameters_and_names(club):
    february, _march = two_lists(club)
    services.set_terms(
        actor=club.actor, rating_list=club.rating_list, texts={"bands": "40"}, is_confirmed=True
    )
    change_person(actor=club.actor, person=member(club, 1), particulars={"name": "Omega, Ann"})
    assert club.reproduce(february).result["agrees"]
    page = Client().get(february.get_absolute_url()).text
    assert ("Àlpha, Ann" in page, "Omega" in page, "Unofficial estimate" in page) == (True, False, True)
    club.record("summer", "2027-03-10", (2, 3, 1))
    april = club.publish("2027-04-01")
    assert ratings_in(april)[2] == 1511  # 40 × 0.53
    assert "Unofficial estimate" not in Client().get(april.get_absolute_url()).text
    with pytest.raises(TypeError):
        february.save()
    with pytest.raises(Refused, match="a later one is published"):
        club.preview("2027-02-01")


@pytest.mark.parametrize(("model", "change"), [(Row, {"rating": 1600}), (LedgerGame, {"black_halves": 1})])
def test_reproducing_notices_tampering(club, model, change):
    _february, march = two_lists(club)
    model.objects.update(**change)
    assert club.reproduce(march).result["agrees"] is False


def test_a_preview_is_private_and_goes_stale(club):
    preview, url = club.preview("2027-02-01"), f"{club.rating_list.get_absolute_url()}?preview=1"
    assert (Client().get(url).status_code, signed_in(club.actor).get(url).status_code) == (404, 200)
    club.record("winter", "2027-01-20", (1, 2, 1))
    with pytest.raises(Refused, match="games or ratings have changed"):
        services.publish(actor=club.actor, rating_list=club.rating_list, edition_id=preview.pk)


def test_merging_gives_a_duplicate_s_games_to_the_person(club):
    club.record("winter", "2027-01-20", (99, 2, 1))
    february = club.publish("2027-02-01")
    assert ratings_in(february) == {1: 1500, 2: 1500, 3: 1500, 99: None}
    with pytest.raises(Refused, match="have played each other"):
        merge_people(actor=club.actor, kept=member(club, 2), duplicate=member(club, 99))
    merge_people(actor=club.actor, kept=member(club, 1), duplicate=member(club, 99))
    club.record("spring", "2027-02-10", (99, 3, 0))
    assert ratings_in(club.publish("2027-03-01")) == {1: 1500, 2: 1490, 3: 1510}
    assert club.reproduce(february).result["agrees"]


def test_loading_twice_adds_nobody_and_a_bad_sheet_nothing(club):
    club.load(SHEET)
    answer = club.load("ID;Name;Rating\n4;Delta, Di;1500\n4;Eta, Ed;strong")
    assert [problem.row for problem in answer.context["reading"].errors] == [3, 3]
    assert club.federation.people.count() == 3
    without_ids = signed_in(club.actor).post(
        club.url("load_ratings"), {"pasted": "Name;Rating\nZeta, Zo;1500"}
    )
    assert "No column is read as an ID" in without_ids.text


def test_the_public_search_and_a_player_s_working(club):
    _february, march = two_lists(club)
    march.rows.filter(name_key__startswith="alph").update(club="Işık SK")
    assert len(Client().get(march.get_absolute_url(), {"q": "IŞIK"}).context["rows"]) == 1
    found = Client().get(march.get_absolute_url(), {"q": "alph"}).context["rows"]
    assert [row.name for row in found] == ["Àlpha, Ann"]
    page = Client().get(f"/ratings/{club.rating_list.code}/players/{found[0].person_id}/").text
    assert all(part in page for part in ("1510 + 20 × (0 − 0.51) = 1499.8", "Spring", "Gamma, Gil", "<svg"))


def test_downloads_have_the_chosen_columns_separator_and_encoding(club):
    two_lists(club)
    url = club.rating_list.get_absolute_url()
    choice = {"columns": ["name", "club", "rating"], "separator": ";", "encoding": "cp1252", "by": "name"}
    answer = Client().get(url, choice | {"as": "csv"})
    assert answer.getvalue().splitlines()[:3] == [
        b"Name;Club;Rating",
        b"\xc0lpha, Ann;Rook;1500",
        b"Beta, Bob;'=Pawn;1490",
    ]
    assert "unofficial" in answer["Content-Disposition"]
    sheet = load_workbook(io.BytesIO(Client().get(url, choice | {"as": "xlsx"}).getvalue())).active
    assert [(cell.value, cell.data_type) for cell in sheet[3]] == [
        ("Beta, Bob", "s"),
        ("=Pawn", "s"),
        (1490, "n"),
    ]


def test_interim_lists_are_worked_out_afresh_from_the_yearly_one(kndb):
    kndb.load("Lidnummer;Naam;Rating;Partijen\n1;Aal, An;1200;200\n2;Bol, Bo;1200;200")
    kndb.publish("2026-06-30")
    days = []
    for played, day in (
        ("2026-09-01", "2026-10-01"),
        ("2026-12-01", "2027-01-01"),
        ("2027-06-30", "2027-06-30"),
    ):
        kndb.record(played, played, *[(1, 2, 1)] * 4)
        days.append(ratings_in(kndb.publish(day))[1])
    assert days == [1220, 1240, 1260]  # Each win is 5 × (2 − 1), at the ratings of the last 30 June.


def test_the_booklet_has_next_season_s_club_and_marks_former_members(kndb):
    kndb.load(
        "Lidnummer;Naam;Rating;Partijen;Club;Club volgend seizoen;Competitieclub;Lid;Buitenland;Land\n"
        "1;Aal, An;1200;40;Oud;Nieuw;Landelijk;ja;nee;NED\n"
        "2;Bol, Bo;1100;40;Oud;Nieuw;;ja;ja;BEL\n"
        "3;Cok, Co;1000;12;Oud;;;geen KNDB-lid;nee;NED\n"
        "4;Dam, Do;1300;40;Oud;;;ja;ja;NED"
    )
    kndb.publish("2027-06-30")
    booklet = Client().get("/ratings/kndb/booklet/")
    assert [(row.name, row.club) for row in booklet.context["ranking"]] == [
        ("Aal, An", "Landelijk"),
        ("Bol, Bo", "Nieuw"),
    ]
    assert [row.name for row in booklet.context["by_name"]] == ["Aal, An", "Bol, Bo", "Cok, Co"]
    assert booklet.text.count("geen KNDB-lid") == 1
