"""Who a report's players are in the federation's register, and which of its games count."""

import pytest
from django.db.models import Q

from config.core.models import Notice
from ratings.ledger.models import LedgerGame, RatingList
from ratings.ledger.people import current_people
from ratings.ledger.services import create_list
from tests.builders import person, section, signed_in, spaced
from tests.ratings.keeper import Keeper, ratings_in
from tests.samples import HEADERS, player, trf
from tests.trf.desk import at, host
from tests.trf.test_ledger_chain import DRAUGHTS
from tests.trf.test_uploads import elsewhere, uploaded
from tests.writes.browsing import open_form
from tournaments.crosstable import Birth
from trf.desk.services import decide_on_report
from trf.reports.importing import import_tournament, keep_for_import

NAMES = ("Aal, An", "Bol, Bo", "Cok, Co", "Dam, Do")
SHEET = "Lidnummer;Naam;Rating;Partijen;Born\n" + "\n".join(
    f"{1000 + number};{name};1200;200;1990" for number, name in enumerate(NAMES, 1)
)
# Each beats those below them.
CELLS = (
    ("4 w 1", "2 w 1", "3 b 1"),
    ("3 w 1", "1 b 0", "4 w 1"),
    ("2 b 0", "4 b 1", "1 w 0"),
    ("1 b 0", "3 w 0", "2 b 0"),
)
FIDE_IDS = tuple(range(90_000_001, 90_000_005))
# Among equals 1.5 points are expected, and K is 20.
RATED = {1001: 1230, 1002: 1210, 1003: 1190, 1004: 1170}


@pytest.fixture(autouse=True)
def today(time_machine):
    time_machine.move_to(at("2026-11-20"))


@pytest.fixture
def club(cast):
    made = create_list(actor=cast.officer, federation=cast.federation, name="Club", method_code="k-factor")
    keeper = Keeper(cast, made)
    keeper.load(SHEET)
    return keeper


def file_of(ids=FIDE_IDS, names=NAMES, headers=HEADERS):
    lines = [
        player(number, *cells, name=name, fide_id=its_id)
        for number, (cells, name, its_id) in enumerate(zip(CELLS, names, ids, strict=True), 1)
    ]
    return trf(headers=headers, players=lines)


def submitted(cast, keeper, data, **settings):
    tournament = elsewhere(cast, **{"rating_list": keeper.rating_list.code} | settings)
    return cast.hand_in(uploaded(cast, tournament, data))


def url_of(report):
    return f"/desk/{report.tournament_id}/reports/{report.pk}/players/"


def shown(cast, url):
    return spaced(signed_in(cast.officer).get(url).text)


def send(cast, report, button, **changes):
    """The page's form, as it is shown but for these changes."""
    form = open_form(signed_in(cast.officer), url_of(report), "shown")
    return form.client.post(url_of(report), form.values | changes | {button: ""}, follow=True)


def games():
    return LedgerGame.objects.filter(batch__replaced_by=None).count()


def test_accepting_with_undecided_matches_duplicates_nobody_and_says_what_waits(cast, club):
    report = submitted(cast, club, file_of(names=(*NAMES[:3], "Nieuw, Nel")))
    decide_on_report(actor=cast.officer, report=report, accept=True)
    assert sorted(each.name for each in current_people(cast.federation)) == [*NAMES, "Nieuw, Nel"]
    assert games() == 0
    assert "3 players wait for your decision" in shown(cast, report.get_absolute_url())
    assert url_of(report) in shown(cast, "/desk/")
    assert Notice.objects.filter(user=cast.officer, url=url_of(report)).count() == 1
    send(cast, report, "save")
    assert (games(), current_people(cast.federation).count()) == (6, 5)
    # Nobody is rated against the newcomer, but her own games count towards a first rating.
    assert "6 of 6 games count for Club" in shown(cast, report.get_absolute_url())
    assert url_of(report) not in shown(cast, "/desk/")


def test_matches_are_confirmed_together_and_remembered_for_a_correction(cast, club):
    report = submitted(cast, club, file_of())
    page = shown(cast, report.get_absolute_url())
    assert "4 players may be in your register already" in page
    assert "0 of 6 games count for Club" in page
    assert "6 of 6 games count for Club" in shown(cast, url_of(report))
    send(cast, report, "accept")
    people = current_people(cast.federation).order_by("national_id")
    assert [each.fide_id for each in people] == list(FIDE_IDS)
    # The correction has other IDs for two of them: one was mistyped, and one is left out.
    corrected = uploaded(cast, report.tournament, file_of((90_000_011, "", *FIDE_IDS[2:])))
    cast.hand_in(corrected, correction="Two IDs")
    decide_on_report(actor=cast.officer, report=corrected, accept=True)
    assert [each.fide_id for each in people.all()] == [90_000_011, *FIDE_IDS[1:]]
    assert ratings_in(club.publish("2026-12-01")) == RATED


def test_kndb_numbers_in_the_id_column_are_national_ids(cast):
    host(cast, "NED", "draughts")
    kndb = Keeper(cast, RatingList.objects.get(code="kndb"))
    kndb.load(SHEET.rpartition("\n")[0])
    settings = DRAUGHTS | {"system": "elsewhere"}
    headers = [each.replace("BEL", "NED") for each in HEADERS]
    report = submitted(cast, kndb, file_of((1001, 1002, 1003, 1004), headers=headers), **settings)
    decide_on_report(actor=cast.officer, report=report, accept=True)
    people = current_people(cast.federation).order_by("name")
    assert [(each.national_id, each.fide_id) for each in people] == [(str(n), None) for n in RATED]
    # Aal beat two equals: 5 × (4 − 2). The newcomer has no rating yet.
    assert ratings_in(kndb.publish("2027-01-01")) == {1001: 1210, 1002: 1200, 1003: 1190, 1004: None}


def test_the_page_says_why_games_do_not_count(cast, club):
    report = submitted(cast, club, file_of(names=(*NAMES[:1], "Ek, El", "Fop, Fe", "Gal, Gi")))
    send(cast, report, "accept")
    page = shown(cast, report.get_absolute_url())
    assert "3 of 6 games count for Club" in page
    assert "The opponent is unrated: 3" in page


@pytest.mark.long
def test_a_wrong_match_is_changed_and_an_outdated_page_overwrites_nothing(cast, club):
    report, officer = submitted(cast, club, file_of()), signed_in(cast.officer)
    old = open_form(officer, url_of(report), "shown")
    send(cast, report, "accept")
    send(cast, report, "save", player_1="new")
    aals = current_people(cast.federation).filter(name="Aal, An").order_by("pk")
    assert [(each.national_id, each.fide_id) for each in aals] == [("1001", None), ("", 90_000_001)]
    assert LedgerGame.objects.filter(batch__replaced_by=None, white=aals[1]).count() == 2
    assert "has changed since you opened" in officer.post(url_of(report), old.values | {"save": ""}).text
    assert aals.all()[1].fide_id == 90_000_001


def test_two_players_cannot_be_one_person(cast, club):
    report = submitted(cast, club, file_of(names=(*NAMES[:3], "Aal, An")))
    aal = cast.federation.people.get(national_id="1001")
    page = send(cast, report, "accept", player_1=aal.pk, player_4=aal.pk).text
    assert "Players 1 and 4 cannot both be Aal, An" in page
    assert games() == 0


@pytest.mark.long
def test_entries_point_to_the_people_that_the_ledger_used(cast, club):
    tournament = cast.tournament(system="round-robin", rating_list=club.rating_list.code, days_ahead=1)
    for number, name in enumerate((*NAMES[:3], "Nieuw, Nel"), 1):
        family_name, given_name = name.split(", ")
        ids = {"fide_id": None, "national_id": "1001"} if number == 1 else {}
        who = person(number, family_name=family_name, given_name=given_name, birth=Birth(1990), **ids)
        cast.enter(tournament, who)
    newcomer = tournament.entries.get(family_name="Nieuw").person
    cast.approve(tournament, "Late")
    cast.play(tournament, 1, 2, 3)
    report = cast.submit(tournament)
    assert "2 players may be in your register already" in shown(cast, report.get_absolute_url())
    send(cast, report, "accept")
    entries = tournament.entries.order_by("family_name")
    assert [each.person.national_id for each in entries] == ["1001", "1002", "1003", ""]
    assert entries[3].person == newcomer
    in_games = {pk for pair in LedgerGame.objects.values_list("white", "black") for pk in pair}
    assert (
        in_games
        == {each.person_id for each in entries}
        == {each.pk for each in current_people(cast.federation).exclude(name="Dam, Do")}
    )
    assert cast.federation.people.filter(fide_id=90_000_002, merged_into=None).count() == 1
    # The match of Bol was wrong: the entry gets its own person back, with the FIDE ID and the games.
    send(cast, report, "save", **{f"player_{entries[1].start_number}": "new"})
    bols = current_people(cast.federation).filter(name="Bol, Bo").order_by("pk")
    assert [(each.national_id, each.fide_id) for each in bols] == [("1002", None), ("", 90_000_002)]
    assert tournament.entries.get(family_name="Bol").person == bols[1]
    assert (
        LedgerGame.objects.filter(Q(white=bols[1]) | Q(black=bols[1]), batch__replaced_by=None).count() == 3
    )


def test_an_import_for_play_links_its_entries(cast, club):
    bol = cast.federation.people.get(national_id="1002")
    cast.federation.people.filter(pk=bol.pk).update(fide_id=FIDE_IDS[1])
    upload = keep_for_import(actor=cast.organiser, data=file_of(), filename="theirs.trf")
    tournament = import_tournament(actor=cast.organiser, upload=upload, plan=cast.plan(section()))
    people = [each.person for each in tournament.entries.all()]
    assert people[1] == bol
    assert [each.is_registered for each in people] == [False, True, False, False]
