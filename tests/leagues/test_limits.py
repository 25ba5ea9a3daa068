from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from config.core.models import Mail
from tests.builders import signed_in
from tests.leagues.season import card, said
from tests.writes.browsing import open_form
from tournaments.data.teams import Match
from tournaments.leagues import tasks
from tournaments.leagues.fixture import by_day
from tournaments.models import Registration

pytestmark = pytest.mark.long


def test_an_account_mails_only_so_many_links(league, cast, settings):
    settings.ACCOUNT_RATE_LIMITS = {"captain_mail": "2/h/user"}
    organiser, owls = signed_in(cast.organiser), league.teams["Owls"]
    page = reverse("team_captains", args=[league.division.pk, owls.pk])
    organiser.post(page, {"name": "Second", "email": "second@example.org"})
    for _each in range(2):
        answer = organiser.post(page, {"renew": owls.captains.get(name="Second").pk})
    assert "too many mails" in said(answer)
    assert "too many mails" in said(organiser.post(page, {"name": "Third", "email": "third@example.org"}))
    assert Mail.objects.filter(address__in=["second@example.org", "third@example.org"]).count() == 2
    organiser.post(page, {"name": "Without an address"})
    assert owls.captains.count() == 3


def test_staff_mail_the_captains_about_the_dates_only_so_often(league, cast, settings):
    settings.ACCOUNT_RATE_LIMITS = {"fixture_mail": "2/d/key"}
    organiser, url = signed_in(cast.organiser), reverse("division_dates", args=[league.division.pk])
    days = [league.division.start_date + timedelta(days=n) for n in (1, 1, 2, 3)]  # One changes nothing.
    answers = [said(open_form(organiser, url, "day_1").send({"day_1": day})) for day in days]
    assert ["too many mails" in each for each in answers] == [False, False, False, True]
    assert Mail.objects.filter(address="owls@example.org", subject__contains="new day").count() == 2
    assert "too many mails" in said(organiser.post(url, {"take_back": ""}))
    assert league.match().round.date == days[2]  # As the last mail has it.


def test_staff_mail_the_captains_about_a_match_only_so_often(played, cast, settings):
    played.enter()
    settings.ACCOUNT_RATE_LIMITS = {"fixture_mail": "1/d/key"}
    controller, other = signed_in(cast.arbiter), played.match("Larks", "Owls")

    def move(match, venue):
        form = open_form(controller, played.staff_url(match=match), "venue")
        return said(form.send({"move": "", "venue": venue}))

    assert "too many" not in move(played.match(), "The Mill") + move(other, "The Mill")
    mails = Mail.objects.count()
    decision = open_form(controller, played.staff_url(), "reason")
    correction = open_form(controller, played.staff_url("league_card"), "result_1")
    for answer in (
        move(played.match(), "The Barn"),
        said(decision.send({"decision": "reopen", "reason": "Wrong"})),
        said(correction.send(card(("1-0", "1-0"), (2, 0)) | {"reason": "Wrong"})),
    ):
        assert "too many mails" in answer
    assert (Mail.objects.count(), played.match().venue) == (mails, "The Mill")


def test_a_captain_sends_only_so_many_forms(league, settings):
    settings.ACCOUNT_RATE_LIMITS = {"captain": "1/h/key"}
    proposal = {"day": league.division.end_date}
    answers = [said(Client().post(league.url("Owls", "captain_proposal"), proposal)) for _each in range(2)]
    assert ["too many" in each for each in answers] == [False, True]
    assert Client().get(league.url("Owls")).status_code == 200
    league.press("Larks", "decline")
    assert league.match().proposed_date is None  # Each captain has a limit of their own.


def test_nobody_is_asked_for_a_card_that_they_may_not_enter(played):
    played.event.tournaments.update(registration=Registration.REFUSED)
    tasks.seat_due_matches()
    tasks.remind_of_missing_cards()
    assert not played.match().is_seated
    assert not Mail.objects.filter(subject__contains="is missing").exists()


def test_a_match_without_a_day_comes_last_in_every_database(league):
    league.division.rounds.filter(number=2).update(date=None)
    assert [each.round.number for each in by_day(Match.objects.all())] == [1, 2]
