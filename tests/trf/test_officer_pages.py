"""What the officer's and the organiser's pages say about reports, amendments and fees is true."""

import re
from datetime import date
from decimal import Decimal

import pytest
from django.utils.html import strip_tags

from config.core.errors import Refused
from config.core.models import Notice
from config.core.text import Text
from tests.builders import signed_in
from tests.trf.desk import at, dockets, host, on
from tests.trf.settled import MARCH, accepted, approve_amendment, decide, fee, french, pay, uploaded
from tests.trf.test_desk import NEWCOMER, desk_url
from tournaments.events.sections import remove_section
from tournaments.results import Result
from trf.desk import fees, services
from trf.desk.models import IssuedId
from trf.desk.newcomers import newcomers_of
from trf.desk.reminders import send_reminders
from trf.reports.models import Report


@pytest.fixture(autouse=True)
def today(time_machine):
    time_machine.move_to(at("2027-01-04"))


@pytest.fixture
def late(today, time_machine):
    time_machine.move_to(at("2027-02-25"))


def words(html):
    return " ".join(strip_tags(html.replace("<", " <")).split())


def read(user, url, **posted):
    client = signed_in(user)
    return words((client.post(url, posted, follow=True) if posted else client.get(url)).text)


def application(cast, tournament):
    return read(cast.officer, f"/desk/{tournament.pk}/application/")


def overview(cast, tournament):
    return read(cast.organiser, tournament.get_absolute_url())


def to_fide(cast, **posted):
    return read(cast.officer, f"/desk/federations/{cast.federation.pk}/reports/?month=2027-04-01", **posted)


def filename(report):
    return Report.objects.get(pk=report.pk).filename


def test_a_report_is_rated_only_on_a_list_that_can_hold_it(cast, time_machine):
    """An event of March has the lists of April, May and June (B.02 9.1)."""
    report = accepted(cast, cast.finished(**MARCH))
    services.record_sent(actor=cast.officer, reports=[report])
    for day, month in (("2027-03-20", 5), ("2027-03-20", 11), ("2027-12-01", 7)):
        time_machine.move_to(at(day))
        with pytest.raises(Refused, match="cannot"):
            services.record_rated(actor=cast.officer, reports=[report], month=date(2027, month, 1))
    answer = to_fide(cast, report=report.pk, rated="", **{f"list_{report.pk}-month": "2027-06-01"})
    assert f"{report.period} is rated by FIDE on the list of June 2027" in answer


@pytest.mark.long
def test_a_correction_can_be_rated_after_the_last_list(cast, time_machine):
    first = accepted(cast, tournament := cast.finished(**MARCH))
    services.record_sent(actor=cast.officer, reports=[first])
    time_machine.move_to(at("2027-08-10"))
    cast.score(tournament.rounds.last().games.first(), Result.DRAW)
    second = accepted(cast, tournament, correction="A claim")
    services.record_sent(actor=cast.officer, reports=[second])
    services.record_rated(actor=cast.officer, reports=[second], month=date(2027, 9, 1))
    assert dockets(tournament)[0].duty == "rated"


@pytest.mark.parametrize("is_uploaded", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_report_is_out_of_date_only_while_its_file_would_differ(cast, is_uploaded):
    if is_uploaded:
        report = (tournament := uploaded(cast, "fide-standard")).reports.get()
    else:
        report = accepted(cast, tournament := cast.finished(**MARCH))
    city = tournament.event.city
    cast.change(tournament, entry_fee=Decimal(60), event={"venue": "Old library"})
    approve_amendment(cast, tournament)
    assert "OUT-OF-DATE" not in filename(report)
    cast.change(tournament, event={"city": "Elsewhere"})
    page = read(cast.officer, report.get_absolute_url())
    assert "OUT-OF-DATE" in filename(report)
    assert f"{city} Elsewhere" in page
    assert "new version" in page
    assert "upload it to FIDE" not in page
    cast.change(tournament, event={"city": city})
    assert "OUT-OF-DATE" not in filename(report)


@pytest.mark.long
def test_each_row_of_an_amendment_says_whether_it_is_in_effect(cast, late):
    pay(cast, tournament := french(cast))
    city = tournament.event.city
    cast.change(tournament, entry_fee=Decimal(60), event={"city": "Elsewhere", "name": "Renamed"})
    for page in (application(cast, tournament), overview(cast, tournament)):
        assert f"City {city} Elsewhere In effect" in page
        assert "Entry fee 30.00 60.00 Waits" in page
    assert "from 36.30 to 42.60" in application(cast, tournament)  # 30, and 7 percent of 3 × 60.
    assert any("now called Renamed" in str(each.text) for each in Notice.objects.filter(user=cast.officer))
    decide(cast, tournament, "refuse")
    for page in (application(cast, tournament), overview(cast, tournament)):
        assert "Entry fee 30.00 60.00 Refused" in page
        assert "Elsewhere Refused, but still in effect" in page
        assert "approved value again" in page
        assert "Returned:" not in page
        assert "state: Returned" not in page
    assert "The refusal of the amendment of Renamed is undone" in decide(cast, tournament, "undo")
    approve_amendment(cast, tournament)
    page = application(cast, tournament)
    assert "Entry fee 30.00 60.00 Approved" in page
    assert "simply approve" not in page
    assert fee(tournament) == "42.60"


def test_an_unpaid_event_that_is_made_unrated_before_it_starts_owes_what_a_cancelled_one_does(cast, late):
    """The FFE's fixed fee of 15 is owed even on cancellation, and doubled by a late application."""
    tournament = french(cast)
    assert fee(tournament) == "36.30"
    cast.change(tournament, rating_list="unrated")
    assert (fee(tournament), dockets(tournament)) == ("30.00", [])
    assert "30.00 EUR" in overview(cast, tournament)
    assert "Asked for" not in overview(cast, tournament)
    cast.change(tournament, rating_list="fide-standard")
    assert (fee(tournament), tournament.registration) == ("36.30", "approved")


def test_the_officer_can_drop_the_fixed_fee_of_an_event_that_is_made_unrated(cast, late):
    tournament = french(cast)
    cast.change(tournament, rating_list="unrated")
    assert fee(tournament) == "30.00"
    fees.change_fee(actor=cast.officer, tournament=tournament, amount=Decimal(0))
    cast.change(tournament, event={"name": "Renamed"})
    assert fee(tournament) == "0.00"


@pytest.mark.long
def test_after_its_start_only_the_officer_drops_the_fee(cast, late, time_machine):
    tournament = french(cast)
    assert fee(tournament) == "36.30"
    time_machine.move_to(at("2027-03-08"))
    cast.change(tournament, rating_list="unrated")
    assert fee(tournament) == "36.30"
    fees.change_fee(actor=cast.officer, tournament=tournament, amount=Decimal(0))
    assert fee(tournament) == "0.00"


@pytest.mark.long
def test_credit_is_shown_apart_from_what_is_owed(cast, late):
    overpaid, _unpaid = french(cast), french(cast)
    fees.record_payment(actor=cast.officer, tournament=overpaid, amount=Decimal(100))
    assert "Overpaid by 63.70" in overview(cast, overpaid)
    page = signed_in(cast.officer).get(f"/desk/federations/{cast.federation.pk}/fees/?month=2027-03-01").text
    assert "Owes 36.30 of 72.60" in page
    assert "Credit: 63.70" in page
    assert re.search(r'data-confirm="[^"]*100\.00', page)
    total, credit = fees.sheet_of(fees.bills_of(cast.federation, date(2027, 3, 1))).rows[-2:]
    assert [*map(str, total[6:9]), str(credit[8])] == ["72.60", "100.00", "36.30", "-63.70"]


@pytest.mark.long
def test_to_fide_names_every_report_that_it_speaks_of(cast):
    reports = [accepted(cast, cast.finished(**MARCH)) for _each in range(2)]
    for report, name in zip(reports, ("Alder", "Birch"), strict=True):
        cast.change(report.tournament, event={"name": name})
    page = to_fide(cast)
    assert "before you send" in page
    assert "What differs: Name" in page
    selected = {"report": [each.pk for each in reports], "sent": ""}
    assert "Nothing was recorded. The report of Alder is out of date" in to_fide(cast, **selected)
    selected["is_sure"] = "on"
    page = to_fide(cast, **selected)
    assert "Alder is sent" in page
    assert "Birch is sent" in page
    assert "before you send" not in page
    assert "Rated on the list of" in page
    page = to_fide(cast, **selected)
    assert "Alder is marked as sent already" in page
    assert "Birch is marked as sent already" in page
    assert "Undo the record that it was sent" in read(cast.officer, reports[0].get_absolute_url())
    url = f"/desk/{reports[0].tournament_id}/reports/{reports[0].pk}/"
    assert "Alder was sent is undone" in read(cast.officer, url, decision="undo", seen_state="sent")


@pytest.mark.long
def test_new_ids_speaks_only_of_what_happened(cast):
    cast.enter(tournament := cast.tournament(3, **MARCH), NEWCOMER)
    cast.approve(tournament)
    url, key = desk_url(cast, "ids/"), newcomers_of(cast.federation)[0].key
    assert "made again" not in read(cast.officer, url, key=key, fide_id=90000099)
    cast.change(tournament, rating_list="unrated")
    page = read(cast.officer, url, undo=IssuedId.objects.get().pk)
    assert "90000099 is removed" in page
    assert "waits for an ID again" not in page


def test_a_section_that_cannot_be_removed_can_be_cancelled(cast):
    with pytest.raises(Refused, match="Cancel this section"):
        remove_section(cast.organiser, cast.tournament(2))


def test_an_outdated_report_is_marked_as_sent_only_when_that_is_confirmed(cast):
    report = accepted(cast, tournament := cast.finished(**MARCH))
    cast.score(tournament.rounds.last().games.first(), Result.DRAW)
    url = f"/desk/{tournament.pk}/reports/{report.pk}/"
    assert "so it is not marked as sent" in read(cast.officer, url, decision="sent")
    assert Report.objects.get().submission.state == "accepted"
    for page in (read(cast.officer, report.get_absolute_url()), to_fide(cast)):
        assert "I confirm that I have sent" in page
    page = read(cast.officer, url, decision="sent", is_sure="on")
    assert Report.objects.get().submission.state == "sent"
    assert "Remove the ID" not in page


def test_a_correction_is_due_when_the_next_list_closes_and_stays_due_then(cast, time_machine):
    """A list closes three days before its date (B.02 7.1.3)."""
    accepted(cast, tournament := cast.finished(**MARCH))
    first, second = tournament.rounds.last().games.all()
    for day, game in (("2027-04-10", first), ("2027-05-10", second)):
        time_machine.move_to(at(day))
        cast.score(game, Result.DRAW)
        assert [(each.duty, each.due) for each in dockets(tournament)] == [("correct", date(2027, 4, 28))]


def test_a_reminder_says_what_each_of_two_days_is(cast, time_machine):
    cast.approve(tournament := cast.tournament(4, **on("2027-03-24")))
    time_machine.move_to(at("2027-03-25"))
    dockets(tournament)
    send_reminders()
    told = " ".join(str(Text.from_json(each.summary)) for each in cast.arbiter.notices.all())
    assert "For the list of April 2027, FIDE must have its report by 29 Mar 2027." in told
    assert "to the federation is 31 Mar 2027." in told
    assert "2027-" not in told


def test_the_board_of_several_federations_starts_with_the_work(cast):
    cast.approve(cast.tournament(4, **MARCH))
    french_federation = host(cast, "FRA")
    page = read(cast.officer, "/desk/")
    assert page.index("Lantern Weekend") < page.index("Drop finished reports")
    assert f"Drop finished reports for {french_federation.short_name} here" in page
