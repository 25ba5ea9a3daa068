import io
import zipfile
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.core.errors import Refused
from config.core.jobs import run_queued_jobs
from config.core.models import Notice
from config.core.terms import with_defaults
from ratings.federations.models import NationalLicence
from ratings.federations.policies import editions_of, policy_for
from ratings.rules.deadlines import list_dates
from ratings.rules.policy.terms import Policy
from tests.builders import CHIEF, person, section, signed_in
from tests.fide_lists import Listed, imported
from tests.samples import codes
from tests.trf.desk import at, dockets, duty, host, on
from tournaments.crosstable import Birth
from tournaments.events import decisions, registration
from tournaments.events.amendments import amendment_of
from tournaments.events.federation_rules import check_field
from tournaments.events.services import create_event
from tournaments.results import Result
from tournaments.snapshot import snapshot_of
from trf.desk import services
from trf.desk.newcomers import assign_id, listed_namesakes, lookalikes, newcomers_of
from trf.reports.models import Submission
from trf.reports.submitting import submit_report
from trf.reports.uploading import upload_report
from trf.reports.versions import differences_between

NEWCOMER = person(
    4,
    family_name="Neuf",
    given_name="Zoé",
    fide_id=None,
    rating=None,
    birth=Birth(2012, 5, 17),
    email="z@example.org",
)


def desk_url(cast, page):
    return f"/desk/federations/{cast.federation.pk}/{page}"


def with_newcomer(cast, who=NEWCOMER):
    tournament = cast.tournament(3, system="round-robin")
    cast.enter(tournament, who)
    cast.approve(tournament)
    cast.play(tournament, 1, 2, 3)
    return tournament


def give_id(cast, fide_id=90_000_777, place=0):
    key = newcomers_of(cast.federation)[place].key
    assign_id(actor=cast.officer, federation=cast.federation, key=key, fide_id=fide_id)


def test_the_board_names_each_turn_and_everyone_is_told(cast):
    tournament, turns = cast.tournament(4, system="round-robin"), []

    def then(service, **arguments):
        Notice.objects.all().delete()
        service(**arguments)
        turns.append((duty(tournament), *sorted(each.user.name for each in Notice.objects.all())))

    officer = {"actor": cast.officer}
    then(registration.apply, actor=cast.organiser, tournament=tournament)
    then(decisions.approve, **officer, tournament=tournament, seen_revision=99)
    then(
        decisions.record_event_codes,
        **officer,
        tournament=tournament,
        codes={tournament.periods.get().pk: "7"},
    )
    games = cast.play(tournament, 1, 2, 3)
    then(cast.submit, tournament=tournament)
    report = tournament.reports.get()
    then(services.decide_on_report, **officer, report=report, accept=True)
    then(services.record_sent, **officer, reports=[report])
    then(services.record_rated, **officer, reports=[report], month=list_dates(tournament.end_date).target)
    then(cast.score, game=games[0], result=Result.DRAW)
    both = ("Arbiter", "Organiser")
    assert turns == [
        ("decide", "Officer"),
        *((step, *both) for step in ("register", "play")),
        ("review", "Officer"),
        *((step, *both) for step in ("send", "await", "rated")),
        ("correct",),
    ]


def test_the_board_is_in_the_order_of_what_is_due_and_its_queries_do_not_grow(cast):
    officer, counts = signed_in(cast.officer), []
    for names in (["Later", "Sooner"], ["Middle", "Last"]):
        for name in names:
            days = {"Sooner": 50, "Middle": 60, "Later": 70, "Last": 80}[name]
            cast.approve(cast.tournament(days_ahead=days, event={"name": f"{name} Öpen"}))
        officer.get("/desk/")
        with CaptureQueriesContext(connection) as queries:
            page = officer.get("/desk/").text
        counts.append(len(queries))
    assert sorted(["Last Ö", "Later Ö", "Middle Ö", "Sooner Ö"], key=page.index) == [
        "Sooner Ö",
        "Middle Ö",
        "Later Ö",
        "Last Ö",
    ]
    assert counts[0] == counts[1]
    assert officer.get("/desk/", {"q": "open midd"}).text.count("Öpen") == 1
    assert "Öpen" not in officer.get("/desk/", {"who": "arbiter"}).text


def test_a_festival_is_approved_whole_or_not_at_all(cast):
    event = create_event(
        actor=cast.organiser, plan=cast.plan(section(name="A"), section(name="B", rating_list="fide-blitz"))
    )
    sections = list(event.tournaments.all())
    registration.apply_for_all(actor=cast.organiser, tournaments=sections)
    posted = {"decision": "all", **{f"seen_{each.pk}": each.revision for each in sections}}
    url, officer = f"/desk/{sections[0].pk}/application/", signed_in(cast.officer)
    assert "– B found errors" in officer.post(url, posted).text
    assert {each.registration for each in event.tournaments.all()} == {"applied"}
    officer.post(url, posted | {"reason": "It will be changed"})
    assert {each.registration for each in event.tournaments.all()} == {"approved"}


def test_an_amendment_is_a_difference_and_undoing_it_needs_no_decision(cast):
    tournament = cast.tournament()
    cast.approve(tournament)
    cast.change(tournament, event={"venue": "Old library", "name": "Renamed"})
    assert (amendment_of(tournament), duty(tournament)) == ([("Venue", "", "Old library")], "amendment")
    decisions.refuse(actor=cast.officer, tournament=tournament, reason="Too small")
    cast.change(tournament, event={"venue": ""})
    assert tournament.registration == "approved"


def test_only_the_federation_s_own_rules_are_waived_and_only_with_a_reason(cast):
    tournament = cast.tournament(days_ahead=10)
    registration.apply(actor=cast.organiser, tournament=tournament)
    for code, reason in (("application-late", ""), ("arbiter-not-licensed", "He is a friend")):
        with pytest.raises(Refused):
            decisions.waive(actor=cast.officer, tournament=tournament, codes=[code], reason=reason)
    decisions.waive(
        actor=cast.officer, tournament=tournament, codes=["application-late"], reason="First event"
    )
    decisions.approve(actor=cast.officer, tournament=tournament, seen_revision=99)
    assert duty(tournament) == "register"


@pytest.mark.parametrize(
    ("particulars", "settings", "found"),
    [
        ({}, {}, []),
        ({"licence_until": date(2027, 3, 14), "active_until": date(2027, 3, 14)}, {}, []),
        ({"licence_until": date(2027, 3, 13)}, {}, ["arbiter-licence-expires"]),
        ({"active_until": date(2027, 3, 13)}, {}, ["arbiter-inactive"]),
        ({"active_until": date(2027, 3, 13), "grade": "AFE1"}, {"norms": True}, ["norms-chief-in-register"]),
        ({"grade": "AFC"}, {}, ["chief-arbiter-grade"]),
        ({"has_fide_licence": False}, {}, ["arbiter-without-fide-licence"]),
        ({"fide_id": 90_000_901}, {}, ["arbiter-not-in-register", "chief-arbiter-grade-unknown"]),
    ],
)
def test_the_register_of_arbiters(cast, time_machine, particulars, settings, found):
    time_machine.move_to(at("2027-01-04"))
    usual = {
        "name": CHIEF.name,
        "fide_id": CHIEF.fide_id,
        "title": "IA",
        "grade": "AFO1",
        "has_fide_licence": True,
    }
    host(cast, "FRA").arbiters.create(**usual | particulars)
    tournament = cast.tournament(**on("2027-03-13", "2027-03-14"), **settings)
    assert (
        sorted(f.code for f in registration.application_findings(tournament) if f.severity != "info") == found
    )


def test_licences_come_from_a_sheet_and_a_missing_one_only_warns(cast, time_machine):
    time_machine.move_to(at("2027-01-04"))
    url, officer = f"/federations/{host(cast, 'FRA').pk}/licences/import/", signed_in(cast.officer)
    sheet = "Licenciés 2026-27\n\nNom;Prénom;N° licence;Type\nPlayer1;Pat;K12345;A\nPlayer2;Pat;K12346;b\n"
    assert "Row 6, column C (N° licence)" in officer.post(url, {"pasted": f"{sheet}Faux;Luc;12;A"}).text
    for _twice in range(2):
        assert cast.import_sheet(officer, url, sheet, season=2026).status_code == 302
    assert list(NationalLicence.objects.order_by("number").values_list("number", "kind")) == [
        ("K12345", "A"),
        ("K12346", "B"),
    ]
    tournament = cast.tournament(system="round-robin")
    for number, code in enumerate(("K12345", "K12346", ""), 1):
        cast.enter(tournament, person(number, federation="FRA", national_id=code))
    cast.enter(tournament, person(4, federation="GER"))
    cast.play(tournament, 1, 2, 3)
    report = cast.report(tournament)
    assert (report.is_fit, [(f.code, f.player) for f in report.findings if f.player]) == (
        True,
        [("licence-missing", 2), ("licence-missing", 3)],
    )


def test_house_minimums_warn_and_are_not_said_to_be_fide_s(cast):
    tournament = cast.tournament(4, rounds=1)
    cast.play(tournament, 1)
    findings = list(check_field(cast.federation, snapshot_of(tournament).table))
    assert [each.code for each in findings] == ["house-few-players", *["house-few-games"] * 4]
    assert {(each.severity, str(each.source)) for each in findings} == {
        ("warning", "BEL policy from 2024-03-01, unconfirmed")
    }
    assert cast.report(tournament).is_fit


def test_an_officer_confirms_a_policy_and_dates_a_new_one(cast, time_machine):
    time_machine.move_to(at("2027-01-04"))
    tournament = cast.tournament(**on("2027-06-05"))
    assert dockets(tournament)[0].due == date(2027, 5, 16)
    texts = with_defaults(Policy, editions_of(cast.federation)[0].texts) | {
        "valid_from": "2027-06-01",
        "is_confirmed": "on",
    }
    texts, officer = {name: text for name, text in texts.items() if text}, signed_in(cast.officer)
    assert "Type it as" in officer.post(desk_url(cast, "policy/"), texts | {"notice_fide": "soon"}).text
    officer.post(desk_url(cast, "policy/"), texts | {"notice_fide": "2 months"})
    assert [policy_for(cast.federation, date(2027, *day)).is_confirmed for day in ((5, 31), (6, 1))] == [
        False,
        True,
    ]
    assert dockets(tournament)[0].due == date(2027, 4, 5)


def test_one_id_reaches_every_event_and_the_waiting_report_is_replaced(cast):
    submitted, unsubmitted = with_newcomer(cast), with_newcomer(cast)
    waiting = cast.submit(submitted)
    cast.report(unsubmitted)
    assert (waiting.is_fit, "NOT-FIT" in waiting.filename, duty(submitted)) == (False, True, "ids")
    with pytest.raises(Refused, match="without a FIDE ID"):
        services.decide_on_report(actor=cast.officer, report=waiting, accept=True, reason="Anyway")
    assert (
        "Neuf,Zoé,M,2012-05-17,z@example.org"
        in signed_in(cast.officer).get(desk_url(cast, "ids/newcomers.csv")).text
    )
    give_id(cast)
    run_queued_jobs()
    new = [each.reports.first() for each in (submitted, unsubmitted)]
    assert [(each.version, each.is_fit, b"90000777" in bytes(each.data)) for each in new] == [
        (2, True, True)
    ] * 2
    assert dict(Submission.objects.values_list("report", "state")) == {
        waiting.pk: "replaced",
        new[0].pk: "submitted",
    }
    assert newcomers_of(cast.federation) == []


def test_a_new_id_does_not_submit_what_the_arbiter_changed_since(cast):
    tournament = with_newcomer(cast)
    waiting = cast.submit(tournament)
    cast.score(tournament.rounds.last().games.first(), Result.DRAW)
    give_id(cast)
    run_queued_jobs()
    assert (tournament.reports.count(), Submission.objects.get().report, duty(tournament)) == (
        2,
        waiting,
        "mend",
    )


def test_a_foreigner_s_missing_id_is_not_the_desk_s_to_wait_for(cast):
    with pytest.raises(Refused, match="not fit"):
        cast.submit(with_newcomer(cast, replace(NEWCOMER, federation="GER")))


def test_an_uploaded_report_gets_its_id_too(cast):
    source = with_newcomer(cast)
    data = bytes(cast.report(source).data).replace(b"### NOT FIT FOR RATING\r\n", b"")
    source.event.delete()
    tournament = cast.tournament(system="elsewhere")
    cast.approve(tournament)
    cast.hand_in(upload_report(actor=cast.arbiter, tournament=tournament, data=data, filename="open.trf"))
    give_id(cast)
    report = tournament.reports.first()
    assert (report.is_fit, report.submission.state, report.document.players[3].fide_id) == (
        True,
        "submitted",
        90_000_777,
    )


def test_likely_duplicates_are_shown_and_another_s_id_is_refused(cast, tmp_path):
    imported(
        tmp_path,
        [
            Listed(90_000_500, "Neuf, Zoe", born=2012),
            Listed(90_000_501, "Neuf, Zoe", born=1950),
            Listed(7, "Autre, Al"),
        ],
    )
    tournament = cast.tournament()
    for changes in ({}, {"family_name": "Neuff"}, {"family_name": "Neufs", "birth": Birth(1980)}):
        cast.enter(tournament, replace(NEWCOMER, **changes))
    cast.approve(tournament)
    first, second, _older = everyone = newcomers_of(cast.federation)
    assert lookalikes(first, everyone) == [second]
    assert [each.fide_id for each in listed_namesakes(first.particulars)] == [90_000_500]
    with pytest.raises(Refused, match="belongs to Autre"):
        give_id(cast, 7)


def test_a_correction_after_rating_is_a_new_version_compared_game_by_game(cast):
    tournament = cast.finished()
    first, target = cast.submit(tournament), list_dates(tournament.end_date).target
    services.decide_on_report(actor=cast.officer, report=first, accept=True)
    services.record_sent(actor=cast.officer, reports=[first])
    services.record_rated(actor=cast.officer, reports=[first], month=target)
    cast.score(tournament.rounds.last().games.first(), Result.DRAW)
    second = cast.report(tournament)
    for arguments, problem in (
        ({"correction": "Slip"}, "scoresheets"),
        ({"keeps_scoresheets": True}, "corrects"),
    ):
        with pytest.raises(Refused, match=problem):
            submit_report(actor=cast.arbiter, report=second, **arguments)
    cast.hand_in(second, correction="Wrong slip")
    found = differences_between(first.document, second.document)
    names = "Player2, Pat – Player4, Pat"
    assert [(str(what), *rest) for what, *rest in found.games] == [
        ("Round 3", f"{names} 1–0", f"{names} ½–½")
    ]
    assert (found.players, found.headers, Submission.objects.get(report=first).state) == ([], [], "rated")


def test_a_month_s_zip_keeps_what_is_sent_apart_and_has_a_hybrid_event_s_games(cast):
    sent, hybrid = cast.submit(cast.finished()), cast.tournament(4, system="round-robin", mode="hybrid")
    registration.apply(actor=cast.organiser, tournament=hybrid)
    assert "hybrid-not-approved" in codes(registration.application_findings(hybrid))
    registration.record_approvals(
        actor=cast.officer, tournament=hybrid, approvals=["hybrid"], reason="By mail"
    )
    decisions.approve(actor=cast.officer, tournament=hybrid, seen_revision=99)
    decisions.record_event_codes(
        actor=cast.officer, tournament=hybrid, codes={hybrid.periods.get().pk: "412345"}
    )
    cast.play(hybrid, 1, 2, 3)
    report, game = cast.report(hybrid), b'[White "A"]\n1. e4 1-0\n'
    with pytest.raises(Refused, match="6 games, and the PGN file 5"):
        cast.hand_in(report, pgn=game * 5)
    cast.hand_in(report, pgn=game * 6)
    for each in (sent, report):
        services.decide_on_report(actor=cast.officer, report=each, accept=True)
    services.record_sent(actor=cast.officer, reports=[sent])
    query = {"month": list_dates(hybrid.end_date).target, "zip": ""}
    archive = zipfile.ZipFile(
        io.BytesIO(signed_in(cast.officer).get(desk_url(cast, "reports/"), query).content)
    )
    assert {name: archive.read(name) for name in archive.namelist() if name != "index.csv"} == {
        f"sent/no-code-{sent.pk}-lantern-weekend-v1.trf": bytes(sent.data),
        "to-send/412345-lantern-weekend-v1.trf": bytes(report.data),
        "to-send/412345-lantern-weekend-v1.pgn": game * 6,
    }


def test_fees_by_organiser_with_youths_titles_a_cancellation_and_a_payment(cast, time_machine):
    time_machine.move_to(at("2027-01-04"))
    host(cast, "FRA")
    held, cancelled = (
        cast.tournament(2, **on("2027-03-13"), entry_fee=Decimal(30), youth_fee=Decimal(15))
        for _each in range(2)
    )
    cast.enter(held, person(3, title="IM"))
    cast.enter(held, person(4, birth=Birth(2007)))  # 15 + 7% of 75
    for each in (held, cancelled):
        cast.approve(each, "No register")
    registration.cancel(actor=cast.organiser, tournament=cancelled, reason="No hall")
    url, officer = desk_url(cast, "fees/?month=2027-03-01"), signed_in(cast.officer)
    assert "Owes 35.25 of 35.25 EUR" in officer.get(url).text
    officer.post(url, {"tournament": cancelled.pk, "amount": "15"})
    rows = [line.split("EUR,")[1] for line in officer.get(f"{url}&as=csv").text.splitlines()[1:]]
    assert rows == ["20.25,0,20.25,unpaid,", "15,15,0,paid,2027-01-04", "35.25,15,20.25,,"]


def test_only_a_change_of_games_calls_for_a_correction_and_undoing_it_settles_that(cast):
    tournament = cast.finished()
    first, game = cast.submit(tournament), tournament.rounds.last().games.first()
    services.decide_on_report(actor=cast.officer, report=first, accept=True)
    cast.change(tournament, event={"name": "Renamed"})
    assert duty(tournament) == "send"
    cast.score(game, Result.DRAW)
    second = cast.submit(tournament, correction="A claim")
    with pytest.raises(Refused, match="Decide on that first"):
        services.record_sent(actor=cast.officer, reports=[first])
    services.decide_on_report(
        actor=cast.officer, report=second, accept=False, reason="The scoresheet says 1-0"
    )
    cast.score(game, Result.WHITE_WINS)
    assert duty(tournament) == "send"


def test_one_id_is_not_given_to_two_people(cast):
    for who in (NEWCOMER, replace(NEWCOMER, family_name="Zwart", given_name="Piet")):
        cast.enter(tournament := cast.tournament(), who)
        cast.approve(tournament)
    give_id(cast)
    with pytest.raises(Refused, match="Neuf, Zoé has that ID already"):
        give_id(cast)
