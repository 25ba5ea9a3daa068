"""Once the federation has a report or a payment, a change of what it relies on waits for the officer."""

from dataclasses import replace
from decimal import Decimal

import pytest

from config.core.errors import Refused
from config.core.models import Notice
from ratings.federations.models import Federation, Officer
from ratings.ledger.models import Batch
from ratings.rules.time_control import parse_time_control
from tests.builders import section, signed_in
from tests.trf.desk import at, duty, on
from tests.trf.settled import (
    MARCH,
    accepted,
    approve_amendment,
    club_list,
    counted,
    decide,
    french,
    pay,
    uploaded,
)
from tournaments.events import decisions, registration
from tournaments.events.amendments import amendment_of
from tournaments.events.plans import EventPlan
from tournaments.events.services import change_event, delete_event
from tournaments.models import Tournament
from trf.desk.services import decide_on_report


@pytest.fixture(autouse=True)
def today(time_machine):
    time_machine.move_to(at("2027-01-04"))


def stored(tournament):
    columns = ("rating_lists", "event_class", "start_date", "end_date", "system", "time_periods", "mode")
    row = Tournament.objects.values(*columns, "norms", "entry_fee").get(pk=tournament.pk)
    return row, list(tournament.rounds.values_list("date")), list(tournament.periods.values_list("last_day"))


def test_an_accepted_event_is_unrated_only_if_the_officer_agrees_and_that_can_be_taken_back(cast):
    club = club_list(cast)
    tournament = uploaded(cast, club)
    cast.change(tournament, rating_list="unrated")
    assert (tournament.rating_lists, duty(tournament), counted()) == ([club], "amendment", {club: 6})
    assert tournament.reports.get().is_current
    assert "no longer count" in signed_in(cast.officer).get(f"/desk/{tournament.pk}/application/").text
    decide(cast, tournament, "yes")
    assert (tournament.rating_lists, counted()) == ([], {})
    assert (
        f"/desk/{tournament.pk}/application/"
        in signed_in(cast.officer).get(tournament.get_absolute_url()).text
    )
    decide(cast, tournament, "undo")
    assert (tournament.rating_lists, duty(tournament), counted()) == ([club], "amendment", {club: 6})
    decide(cast, tournament, "refuse")
    assert (tournament.registration, amendment_of(tournament), duty(tournament)) == ("approved", [], "done")
    decide(cast, tournament, "undo")
    assert amendment_of(tournament) == [("Rating list", "Club", "Unrated")]


@pytest.mark.long
def test_every_setting_that_a_submitted_report_relies_on_waits(cast):
    tournament = uploaded(cast, "fide-standard", accept=False)
    before = stored(tournament)
    for change in (
        {"rating_list": "fide-rapid"},
        {"also_list": club_list(cast)},
        {"event_class": "local"},
        on("2027-04-05", "2027-04-06", "2027-04-07"),
        {"system": "elsewhere-team"},
        {"time_control": parse_time_control("60+30")},
        {"mode": "hybrid"},
        {"norms": True},
        {"entry_fee": Decimal(5)},
    ):
        cast.change(tournament, **change)
        assert (stored(tournament), tournament.registration) == (before, "applied"), change
        signed_in(cast.organiser).post(f"/tournaments/{tournament.pk}/apply/", {"withdraw": ""})
        tournament.refresh_from_db()
        assert (tournament.registration, amendment_of(tournament)) == ("approved", []), change


@pytest.mark.long
def test_an_approved_change_reaches_the_ledger(cast):
    tournament, club = uploaded(cast, "fide-standard"), club_list(cast)
    cast.change(tournament, also_list=club, event_class="local")
    assert counted() == {"fide-standard": 6}
    approve_amendment(cast, tournament)
    assert counted() == {"fide-standard": 6, club: 6}
    assert {each.event_class for each in Batch.objects.filter(replaced_by=None)} == {"local"}


def test_a_proposal_outlasts_other_changes_and_typing_the_old_value_withdraws_it(cast):
    pay(cast, tournament := french(cast))
    cast.change(tournament, entry_fee=Decimal(0))
    cast.change(tournament, name="Open")
    assert (tournament.name, tournament.entry_fee) == ("Open", 30)
    assert amendment_of(tournament) == [("Entry fee", "30.00", "0.00")]
    cast.change(tournament, entry_fee=Decimal(30))
    assert tournament.registration == "approved"


@pytest.mark.long
def test_a_long_event_s_rounds_still_move_once_a_month_is_accepted(cast):
    days = ["2027-03-02", "2027-03-16", "2027-04-06"]
    cast.approve(tournament := cast.tournament(4, system="round-robin", **on(*days)))
    cast.play(tournament, 1, 2)
    report = accepted(cast, tournament, period=tournament.periods.first())
    cast.change(tournament, schedule=on(*days[:2], "2027-04-05")["schedule"], event_class="local")
    assert (tournament.rounds.last().date.day, tournament.event_class) == (5, "national")
    approve_amendment(cast, tournament)
    assert Batch.objects.get(replaced_by=None).event_class == "local"
    assert tournament.reports.get(pk=report.pk).is_current


@pytest.mark.long
def test_a_proposal_that_could_never_take_effect_is_refused_at_once(cast):
    accepted(cast, tournament := cast.finished(**MARCH))
    with pytest.raises(Refused, match="Round 1 is paired"):
        cast.change(tournament, rating_list="unrated")


@pytest.mark.long
def test_an_accepted_event_that_was_registered_elsewhere_is_settled_too(cast):
    Officer.objects.all().delete()
    tournament = cast.tournament(4, system="round-robin", **MARCH)
    registration.record_registered_elsewhere(actor=cast.organiser, tournament=tournament)
    Officer.objects.create(federation=cast.federation, user=cast.officer)
    cast.play(tournament, 1, 2, 3)
    accepted(cast, tournament)
    with pytest.raises(Refused, match="has records of this event"):
        delete_event(actor=cast.organiser, event=tournament.event)
    with pytest.raises(Refused, match="host federation"):
        cast.change(tournament, event={"federation": Federation.objects.get(code="ISL")})
    plan = replace(EventPlan.of(tournament.event), sections=(section(),), removed_sections=(tournament.pk,))
    with pytest.raises(Refused, match="cannot be removed"):
        change_event(actor=cast.organiser, event=tournament.event, plan=plan)
    cast.change(tournament, event_class="local")
    assert (tournament.event_class, tournament.registration) == ("national", "applied")


def test_the_notices_of_an_amendment_say_that_it_is_one(cast):
    cast.approve(tournament := cast.tournament())
    Notice.objects.all().delete()
    cast.change(tournament, event={"venue": "Old library"})
    decisions.return_application(actor=cast.officer, tournament=tournament, reason="Which one?")
    cast.approve(tournament)
    told = Notice.objects.exclude(user=cast.arbiter).order_by("id")
    assert [str(each.text) for each in told] == [
        "Lantern Weekend asks for an amendment.",
        "The amendment of Lantern Weekend is returned: Which one?",
        "Lantern Weekend asks for an amendment.",
        "The amendment of Lantern Weekend is approved.",
    ]


@pytest.mark.parametrize("decision", ["yes", "no", "refuse"])
@pytest.mark.long
def test_no_decision_is_made_on_a_proposal_that_the_page_did_not_show(cast, decision):
    pay(cast, tournament := french(cast))
    cast.change(tournament, entry_fee=Decimal(25))
    seen = {f"seen_{tournament.pk}": tournament.revision}
    cast.change(tournament, entry_fee=Decimal(0))
    assert "changed while you were reading" in decide(cast, tournament, decision, **seen)
    assert (tournament.registration, tournament.entry_fee) == ("applied", 30)


@pytest.mark.parametrize("decision", ["yes", "no", "refuse"])
@pytest.mark.long
def test_a_decision_on_an_application_is_taken_back(cast, decision):
    registration.apply(actor=cast.organiser, tournament=(tournament := cast.tournament()))
    decide(cast, tournament, decision)
    decide(cast, tournament, "undo")
    assert (duty(tournament), tournament.first_approved_at) == ("decide", None)
    assert "Undid the decision" in signed_in(cast.organiser).get(f"/events/{tournament.event_id}/log/").text


@pytest.mark.long
def test_an_approval_stays_while_a_report_rests_on_it(cast):
    report = cast.submit(tournament := cast.finished(**MARCH))
    assert "relies on this approval" in decide(cast, tournament, "undo")
    decide_on_report(actor=cast.officer, report=report, accept=False, reason="Not ours")
    decide(cast, tournament, "undo")
    assert tournament.registration == "applied"


def test_waivers_from_an_outdated_page_leave_another_officer_s_alone(cast):
    registration.apply(actor=cast.organiser, tournament=(tournament := cast.tournament(days_ahead=2)))
    decisions.waive(actor=cast.officer, tournament=tournament, codes=["notice-missed"], reason="By FIDE")
    decide(cast, tournament, "waive", waived="application-late", seen_waivers="")
    assert sorted(tournament.waivers) == ["application-late", "notice-missed"]
