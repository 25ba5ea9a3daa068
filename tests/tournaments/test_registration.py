from dataclasses import replace
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied

from config.core.errors import Refused
from config.core.models import LogEntry
from config.core.roles import Access
from ratings.federations.models import Federation
from ratings.rules.time_control import parse_time_control
from tests.builders import CHIEF, signed_in, table_of
from tests.samples import codes
from tournaments.events import decisions, registration
from tournaments.events.plans import SectionPlan
from tournaments.events.readiness import Readiness
from tournaments.events.services import delete_event
from tournaments.models import Event
from tournaments.results import Outcome, Scoring


def applied(cast, **settings):
    tournament = cast.tournament(**settings)
    registration.apply(actor=cast.organiser, tournament=tournament)
    tournament.refresh_from_db()
    return tournament


def test_an_application_is_returned_mended_and_approved(cast):
    tournament = applied(cast, time_control=parse_time_control("15+10"))
    assert "1 error" in signed_in(cast.officer).get("/desk/").text
    with pytest.raises(Refused, match="reason"):
        decisions.return_application(actor=cast.officer, tournament=tournament, reason="")
    decisions.return_application(actor=cast.officer, tournament=tournament, reason="That is a rapid control.")
    assert "That is a rapid control." in signed_in(cast.organiser).get(tournament.get_absolute_url()).text

    cast.change(tournament, rating_list="fide-rapid")
    cast.approve(tournament)
    assert (tournament.registration, Event.objects.get().is_public) == ("approved", True)


def test_approving_despite_errors_needs_a_reason_which_is_logged(cast):
    tournament = applied(cast, days_ahead=2)
    assert codes(registration.application_findings(tournament)) == ["notice-missed", "application-late"]
    with pytest.raises(Refused, match="errors"):
        decisions.approve(actor=cast.officer, tournament=tournament, seen_revision=tournament.revision)
    decisions.approve(
        actor=cast.officer, tournament=tournament, seen_revision=tournament.revision, reason="Waived"
    )
    tournament.refresh_from_db()
    assert LogEntry.objects.first().reason == "Waived"
    assert registration.application_findings(tournament) == []


def test_an_officer_approves_only_what_they_saw(cast):
    tournament = applied(cast, players=2)
    seen = tournament.revision
    cast.absent(tournament, 1, {1: Outcome.HALF_BYE})
    cast.change(tournament, time_control=parse_time_control("60+30"))
    with pytest.raises(Refused, match="changed"):
        decisions.approve(actor=cast.officer, tournament=tournament, seen_revision=seen)


def test_a_change_that_the_officer_would_judge_needs_approval_again(cast):
    tournament = cast.tournament()
    cast.approve(tournament)
    cast.change(tournament, tiebreaks=("SB",), event={"name": "Lantern Open"})
    assert tournament.registration == "approved"
    cast.change(tournament, event={"officials": (replace(CHIEF, name="Other, Otto"),)})
    assert tournament.registration == "applied"


def test_the_log_says_who_changed_what_from_what_to_what(cast):
    cast.change(cast.tournament(), time_control=parse_time_control("60+30"))
    entry = LogEntry.objects.first()
    assert (entry.actor, entry.changes) == (cast.organiser, [["Time control", "90+30", "60+30"]])


def test_saving_without_a_change_outdates_nothing(cast):
    tournament = cast.tournament(scoring=Scoring(pairing_bye=Decimal("0.50")))
    entries = LogEntry.objects.count()
    cast.change(tournament)
    assert (tournament.revision, LogEntry.objects.count()) == (1, entries)


def test_a_club_without_officers_is_not_blocked(cast):
    tournament = cast.tournament(2, rounds=1, event={"federation": Federation.objects.get(code="ISL")})
    with pytest.raises(Refused, match="no officers"):
        registration.apply(actor=cast.organiser, tournament=tournament)
    registration.record_registered_elsewhere(actor=cast.organiser, tournament=tournament)
    cast.play(tournament, 1)
    report = cast.report(tournament)
    assert report.is_fit
    assert "send it to its rating officer" in signed_in(cast.arbiter).get(report.get_absolute_url()).text


def test_officers_cannot_be_bypassed(cast):
    tournament = cast.tournament()
    with pytest.raises(Refused, match="apply to them"):
        registration.record_registered_elsewhere(actor=cast.organiser, tournament=tournament)
    registration.apply(actor=cast.organiser, tournament=tournament)
    with pytest.raises(PermissionDenied):
        decisions.approve(actor=cast.organiser, tournament=tournament, seen_revision=9)
    with pytest.raises(Refused, match="host federation"):
        cast.change(tournament, event={"federation": Federation.objects.get(code="ISL")})


def test_an_organiser_s_own_code_cannot_be_taken_to_a_federation_with_officers(cast):
    tournament = cast.tournament(event={"federation": Federation.objects.get(code="ISL")})
    registration.record_registered_elsewhere(actor=cast.organiser, tournament=tournament)
    codes = {tournament.periods.get().pk: "412345"}
    decisions.record_event_codes(actor=cast.organiser, tournament=tournament, codes=codes)
    with pytest.raises(Refused, match="host federation"):
        cast.change(tournament, event={"federation": cast.federation})


def test_an_unrated_section_needs_nothing(cast):
    tournament = cast.tournament(rating_list="unrated", time_control=None, event={"officials": ()})
    assert Readiness(tournament, Access(frozenset())).findings == []
    with pytest.raises(Refused, match="unrated"):
        registration.apply(actor=cast.organiser, tournament=tournament)


@pytest.mark.parametrize(
    "change",
    [
        {"rating_list": "unrated"},
        {"time_control": parse_time_control("60+30")},
        {"system": "dutch-baku"},
        {"scoring": Scoring(pairing_bye=Decimal(0))},
        {"norms": True},
    ],
)
def test_rating_settings_freeze_once_round_one_is_paired(cast, change):
    tournament = cast.tournament(4, system="round-robin")
    cast.pair(tournament, 1)
    with pytest.raises(Refused, match="Round 1 is paired"):
        cast.change(tournament, **change)


def test_ratings_follow_a_change_of_list(cast):
    tournament = cast.tournament(2)
    cast.change(tournament, rating_list="fide-rapid")
    assert [player.rating for player in table_of(tournament).players] == [2290, 2280]


def test_rounds_with_a_pairing_or_a_bye_cannot_be_dropped(cast):
    tournament = cast.tournament(2)
    cast.absent(tournament, 1, {3: Outcome.HALF_BYE})
    with pytest.raises(Refused, match="bye in round 3"):
        cast.change(tournament, schedule=SectionPlan.of(tournament).schedule[:2])


def test_an_event_is_deleted_whole_unless_the_federation_has_it(cast):
    played = cast.tournament(4, system="round-robin")
    cast.play(played, 1)
    cast.report(played)
    delete_event(actor=cast.organiser, event=played.event)
    assert not Event.objects.exists()
    with pytest.raises(Refused, match="has records of this event"):
        delete_event(actor=cast.organiser, event=applied(cast).event)


def test_a_swiss_with_a_requested_bye_does_not_become_a_round_robin(cast):
    tournament = cast.tournament(4)
    cast.absent(tournament, 1, {2: Outcome.HALF_BYE})
    with pytest.raises(Refused, match="bye in round 2"):
        cast.change(tournament, system="round-robin")


def test_acceleration_fixes_the_number_of_rounds(cast):
    tournament = cast.tournament(4, system="dutch-baku")
    cast.publish(tournament, 1)
    with pytest.raises(Refused, match="acceleration"):
        cast.change(tournament, schedule=SectionPlan.of(tournament).schedule[:2])
