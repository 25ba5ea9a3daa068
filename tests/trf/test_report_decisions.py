"""The officer's decisions on reports act on what was shown, and each can be taken back."""

import io
import re
import zipfile
from datetime import date
from importlib import import_module

import pytest
from django.apps import apps

from config.core.errors import Refused
from config.core.jobs import run_queued_jobs
from tests.builders import signed_in
from tests.ratings.keeper import Keeper
from tests.trf.desk import at, duty, on
from tests.trf.settled import MARCH, accepted, club_list, counted
from tests.trf.test_desk import desk_url, give_id, with_newcomer
from tournaments.events import decisions
from tournaments.results import Result
from trf.desk import services
from trf.desk.newcomers import newcomers_of
from trf.reports.models import Report, Submission
from trf.reports.uploading import upload_report

OCTOBER = on("2026-10-02", "2026-10-03", "2026-10-04")


@pytest.fixture(autouse=True)
def today(time_machine):
    time_machine.move_to(at("2026-08-03"))


def state(report):
    return Submission.objects.get(report=report).state


def decide(cast, report, decision, **more):
    url = f"/desk/{report.tournament_id}/reports/{report.pk}/"
    posted = {"decision": decision, "seen_state": state(report)} | more
    return signed_in(cast.officer).post(url, posted, follow=True).text


def month_page(cast, month, **posted):
    url, officer = desk_url(cast, f"reports/?month={month}"), signed_in(cast.officer)
    return (officer.post(url, posted, follow=True, HTTP_REFERER=url) if posted else officer.get(url)).text


def test_january_s_page_asks_on_which_list_october_s_report_was_rated(cast):
    report = accepted(cast, cast.finished(**OCTOBER))
    assert not re.search(r"<input[^>]* checked", month_page(cast, "2027-01-01"))
    assert "is not marked as sent yet" in month_page(cast, "2026-11-01", report=report.pk, rated="")
    services.record_sent(actor=cast.officer, reports=[report])
    assert "marked as sent already" in month_page(cast, "2027-01-01", report=report.pk, sent="")
    assert "Choose the list" in month_page(cast, "2027-01-01", report=report.pk, rated="")
    assert state(report) == "sent"
    month_page(cast, "2027-01-01", report=report.pk, rated="", **{f"list_{report.pk}-month": "2026-11-01"})
    assert Submission.objects.get().rated_on_list == date(2026, 11, 1)


@pytest.mark.long
def test_a_selected_report_that_has_left_the_page_is_not_skipped_in_silence(cast):
    reports = [accepted(cast, cast.finished(**OCTOBER)) for _each in range(2)]
    services.decide_on_report(actor=cast.officer, report=reports[0], accept=False, reason="Wrong")
    answer = month_page(cast, "2026-11-01", report=[each.pk for each in reports], sent="")
    assert ("changed since you opened" in answer, state(reports[1])) == (True, "accepted")


@pytest.mark.long
def test_each_step_is_taken_back_once_and_the_ledger_follows(cast):
    report = accepted(cast, tournament := cast.finished(**OCTOBER))
    decide(cast, report, "sent")
    decide(cast, report, "refused", reason="A wrong code")
    decide(cast, report, "undo")
    assert (state(report), counted()) == ("sent", {"fide-standard": 6})
    decide(cast, report, "rated", month="2026-11-01")
    for before, after in (("rated", "await"), ("sent", "send"), ("accepted", "review")):
        for _twice in range(2):
            decide(cast, report, "undo", seen_state=before)
        assert duty(tournament) == after
    submission = Submission.objects.get()
    assert (submission.rated_on_list, submission.sent_at, submission.decided_by, counted()) == (
        *[None] * 3,
        {},
    )
    services.decide_on_report(actor=cast.officer, report=report, accept=False, reason="By mistake")
    decide(cast, report, "undo")
    assert (duty(tournament), tournament.periods.get().is_reopened) == ("review", False)
    assert signed_in(cast.arbiter).get(f"/events/{tournament.event_id}/log/").text.count("is undone") == 5


@pytest.mark.long
def test_a_national_accept_is_taken_back_and_the_next_list_is_without_its_games(cast, time_machine):
    club = club_list(cast)
    keeper = Keeper(cast, cast.federation.rating_lists.get(code=club))
    keeper.load("FIDE ID;Name;Rating\n" + "\n".join(f"9000000{n};Player{n}, Pat;1500" for n in range(1, 5)))
    report = accepted(cast, cast.finished(rating_list=club, **OCTOBER))
    time_machine.move_to(at("2026-12-02"))
    november = keeper.publish("2026-11-01")
    published = sorted(november.rows.values_list("rating", flat=True))
    assert published != [1500] * 4
    decide(cast, report, "undo")
    run_queued_jobs()
    assert (state(report), counted()) == ("submitted", {})
    assert {row.rating for row in keeper.publish("2026-12-01").rows.all()} == {1500}
    assert sorted(november.rows.values_list("rating", flat=True)) == published


@pytest.mark.parametrize("is_returned", [False, True])
@pytest.mark.long
def test_without_its_correction_the_earlier_version_stands_again(cast, is_returned):
    first = accepted(cast, tournament := cast.finished(rating_list=club_list(cast), **OCTOBER))
    cast.score(tournament.rounds.last().games.first(), Result.DRAW)
    second = accepted(cast, tournament, correction="A claim")
    if is_returned:
        services.decide_on_report(actor=cast.officer, report=second, accept=False, reason="No claim")
    else:
        decide(cast, second, "undo")
        assert "later version" in decide(cast, first, "undo")
    games = cast.federation.batches.get(replaced_by=None).games
    assert (state(first), games.count(), games.filter(white_halves=1).count()) == ("accepted", 6, 0)


@pytest.mark.long
def test_a_report_is_not_accepted_despite_a_change_that_the_page_did_not_show(cast):
    report = cast.submit(tournament := cast.finished(**OCTOBER))
    cast.change(tournament, event={"name": "Renamed"})
    page = signed_in(cast.officer).get(report.get_absolute_url()).text
    seen = re.findall(r'name="seen" value="(\w*)"', page)
    cast.score(tournament.rounds.last().games.first(), Result.DRAW)
    decide(cast, report, "yes", reason="Only the name differs", seen=seen)
    assert state(report) == "submitted"


@pytest.mark.long
def test_the_month_s_page_and_zip_warn_of_a_file_that_is_out_of_date(cast):
    accepted(cast, tournament := cast.finished(**MARCH))
    assert "out of date" not in month_page(cast, "2027-04-01").lower()
    cast.change(tournament, event={"name": "Renamed"})
    page = month_page(cast, "2027-04-01")
    assert ("1 file in the zip is out of date" in page, " checked" in page) == (True, False)
    answer = signed_in(cast.officer).get(desk_url(cast, "reports/?month=2027-04-01&zip"))
    assert "games are the same" in zipfile.ZipFile(io.BytesIO(answer.content)).read("index.csv").decode()


@pytest.mark.parametrize("again", ["412345", "0412345"])
def test_one_event_code_belongs_to_one_event(cast, again):
    def record(tournament, code):
        codes = {tournament.periods.get().pk: code}
        decisions.record_event_codes(actor=cast.officer, tournament=tournament, codes=codes)

    first, second = (cast.tournament(event={"name": name}) for name in ("First Open", "Second Open"))
    for each in (first, second):
        cast.approve(each)
    record(first, "412345")
    with pytest.raises(Refused, match="First Open"):
        record(second, again)
    record(first, "")
    record(second, again)


@pytest.fixture
def upload_without_id(cast):
    source = with_newcomer(cast)
    data = bytes(cast.report(source).data).replace(b"### NOT FIT FOR RATING\r\n", b"")
    source.event.delete()
    cast.approve(tournament := cast.tournament(system="elsewhere"))
    cast.hand_in(upload_report(actor=cast.arbiter, tournament=tournament, data=data, filename="open.trf"))
    return tournament


@pytest.mark.long
def test_a_file_that_got_a_new_id_says_that_it_was_rewritten(cast, upload_without_id):
    give_id(cast)
    page = signed_in(cast.officer).get(upload_without_id.reports.first().get_absolute_url()).text
    assert ("as it was uploaded" in page, "rewrote version 1" in page) == (False, True)
    Report.objects.update(rewritten_from=None)  # As it was stored before the upgrade.
    import_module("trf.reports.migrations.0002_code_page_and_rewriting").mark_rewritten(apps, None)
    assert list(Report.objects.values_list("version", "rewritten_from")) == [(2, 1), (1, None)]


@pytest.mark.long
def test_a_wrong_id_is_taken_back_from_entries_and_files(cast, upload_without_id):
    cast.submit(paired_here := with_newcomer(cast))
    give_id(cast)
    run_queued_jobs()
    officer, url = signed_in(cast.officer), desk_url(cast, "ids/")
    [issued] = re.findall(r'name="undo" value="(\d+)"', officer.get(url).text)
    officer.post(url, {"undo": issued})
    run_queued_jobs()
    assert [len(each.entries) for each in newcomers_of(cast.federation)] == [2]
    give_id(cast, 90_000_778)
    run_queued_jobs()
    for report in (paired_here.reports.first(), upload_without_id.reports.first()):
        assert (state(report), report.document.players[3].fide_id) == ("submitted", 90_000_778)
