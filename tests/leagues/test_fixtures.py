from datetime import UTC, datetime, time, timedelta
from itertools import permutations

import icalendar
import pytest
from django.test import Client
from django.urls import reverse

from config.core.models import Mail
from tests.builders import signed_in
from tests.leagues.season import NAMES, League, division_plan, go_to, said
from tests.writes.browsing import open_form
from tournaments.data.rounds import Game
from tournaments.data.teams import Match
from tournaments.leagues import tasks
from tournaments.leagues.club_mates import numbers_for
from tournaments.leagues.scheduling import Rhythm
from tournaments.pairing.pairing import Pairing
from tournaments.teams.absences import set_team_absences

long = pytest.mark.long
# C.05 Annex 1, for five or six.
BERGER = ("16 25 34", "64 53 12", "26 31 45", "65 14 23", "36 42 51")


def pairs(division, number):
    matches = Match.objects.filter(round__tournament=division, round__number=number)
    return [(match.home.name, match.away.name) for match in matches]


def feed(league, name):
    url = reverse("team_calendar", args=[league.division.pk, league.teams[name].pk])
    items = icalendar.Calendar.from_ical(Client().get(url).content).walk("VEVENT")
    return {str(each["uid"]): (each["summary"], each["dtstart"].dt, each["location"]) for each in items}


def propose(league, name, day, hour=""):
    return open_form(Client(), league.url(name, "captain_proposal"), "day").send({"day": day, "hour": hour})


def test_club_mates_get_numbers_that_meet_early():
    rounds = [
        Pairing(number, tuple((int(pair[0]), int(pair[1])) for pair in line.split()))
        for number, line in enumerate(BERGER, 1)
    ]
    clubs = dict(enumerate(("Ghent", "ghent ", "", "Liège", "", "Liège"), 1))
    assert numbers_for(clubs, rounds) == {1: 1, 2: 6, 4: 2, 6: 5, 3: 3, 5: 4}
    three = numbers_for(dict(enumerate(("", "", "", "A", "A", "A"), 1)), rounds)
    own = {three[4], three[5], three[6]}
    assert [each.round for each in rounds for pair in each.boards if {*pair} <= own] == [1, 2, 3]


@long
def test_one_step_makes_the_fixtures_of_all_divisions(cast):
    plans = (
        division_plan("First"),
        division_plan("Second", 2, system="round-robin"),
        division_plan("Third", 3),
    )
    league = League(cast, *plans, teams=NAMES[:4], has_fixtures=False)
    first, second, third = league.divisions
    for name, club in (("Terns", "Sea"), ("Kites", "Sea"), ("Crows", "")):
        league.add(name, second, club=club)
    form = open_form(signed_in(cast.organiser), reverse("league_fixtures", args=[league.event.pk]), "hour")
    assert "Third needs at least two teams" in said(form.send({"division": [first.pk, third.pk]}))
    assert not Match.objects.exists()
    form.send({"days_between": 21, "hour": "14:00"})
    assert sorted(pair for n in range(1, 7) for pair in pairs(first, n)) == sorted(permutations(NAMES[:4], 2))
    assert pairs(first, 1) == [("Owls", "Rooks"), ("Larks", "Wrens")]
    assert (second.rounds.count(), pairs(second, 1)) == (3, [("Terns", "Kites")])
    first.refresh_from_db()
    assert (first.end_date - first.start_date, first.play) == (timedelta(days=105), "running")
    page = said(Client().get(reverse("division_fixtures", args=[second.pk])))
    assert all(text in page for text in ("Terns – Kites", "Terns Hall", "14:00", "Crows: Free round"))
    assert "has its fixtures already" in said(form.send({"hour": "15:00"}))


@long
def test_fixtures_can_be_taken_back_until_a_card_is_in(played, cast):
    client, url = signed_in(cast.arbiter), reverse("division_dates", args=[played.division.pk])
    client.post(url, {"take_back": ""})
    played.add("Wrens")
    played.publish(Rhythm(played.division.start_date))
    days = list(played.division.rounds.values_list("date", flat=True))
    assert [(day - days[0]).days for day in days] == [0, 14, 28, 42, 56, 70]  # Whole weeks within 80 days.
    played.enter("Larks", played.match("Larks", "Wrens"))
    assert "must stay" in said(client.post(url, {"take_back": ""}))


def test_a_postponement_needs_the_other_captain_and_moves_the_calendar(league):
    start = datetime.combine(league.division.start_date, time(19, 30), UTC)
    before, day = feed(league, "Larks"), start.date() + timedelta(days=35)
    [key] = [key for key, item in before.items() if item == ("Owls – Larks", start, "Owls Hall")]
    assert "outside the season" in said(propose(league, "Owls", day + timedelta(days=100)))
    propose(league, "Owls", day, "20:00")
    assert Mail.objects.get(subject__contains="proposes").address == "larks@example.org"
    assert "must accept your proposal" in said(league.press("Owls", "accept"))
    assert league.match().date is None
    league.press("Larks", "accept")
    moved = ("Owls – Larks", datetime.combine(day, time(20), UTC), "Owls Hall")
    assert feed(league, "Larks") == before | {key: moved}
    assert league.match().proposed_date is None


def test_a_proposal_of_a_day_that_has_passed_is_marked(played):
    yesterday = played.division.start_date
    propose(played, "Owls", yesterday + timedelta(days=1))
    assert "That day has passed" not in said(Client().get(played.url("Larks")))
    propose(played, "Owls", yesterday, "10:00")
    assert "That day has passed" in said(Client().get(played.url("Larks")))


@long
def test_an_answer_is_for_the_proposal_that_was_shown(league, cast):
    day = league.division.start_date
    propose(league, "Owls", day + timedelta(days=1))
    page = open_form(Client(), league.url("Larks"), "proposal")
    propose(league, "Owls", day + timedelta(days=2))
    assert "changed or answered meanwhile" in said(page.send({"answer": "accept"}))
    league.press("Larks", "decline")
    assert (league.match().date, league.match().proposed_date) == (None, None)
    propose(league, "Larks", day + timedelta(days=3))
    open_form(signed_in(cast.arbiter), league.staff_url(), "proposal").send({"answer": "accept"})
    assert league.match().date == day + timedelta(days=3)


@long
def test_games_follow_the_day_until_a_report_holds_them(played, cast):
    played.enter()
    day, client = played.division.start_date + timedelta(days=1), signed_in(cast.arbiter)
    assert "only the controller" in said(Client().get(played.url("Owls", "captain_proposal")))
    open_form(client, played.staff_url(), "venue").send({"move": "", "day": day, "venue": "The Mill"})
    assert ({game.played_on for game in Game.objects.all()}, played.match().venue) == ({day}, "The Mill")
    Game.objects.update(reported_in=played.division.periods.first())
    refused = open_form(client, played.staff_url(), "venue").send({"move": "", "day": ""})
    assert "in a report that was submitted" in said(refused)
    assert "in a rating report" in said(Client().get(played.url("Owls", "captain_card")))
    assert {game.played_on for game in Game.objects.all()} == {day}


@long
def test_a_round_s_date_moves_its_matches(league, cast):
    form = open_form(signed_in(cast.organiser), reverse("division_dates", args=[league.division.pk]), "day_1")
    day = league.division.start_date + timedelta(days=2)
    assert "out of order" in said(form.send({"day_1": league.division.end_date}))
    form.send({"day_1": day, "hour_1": "10:00"})
    assert datetime.combine(day, time(10), UTC) in [item[1] for item in feed(league, "Owls").values()]
    assert Mail.objects.filter(subject__contains="new day or time").count() == 2


@long
def test_a_move_warns_of_a_team_that_plays_on_that_day_already(league, cast):
    taken, warning = league.match("Larks", "Owls").round.date, "Owls also plays in Larks – Owls on"
    controller = signed_in(cast.arbiter)
    propose(league, "Owls", taken - timedelta(days=1))
    assert "also plays" not in said(Client().get(league.url("Larks")))
    propose(league, "Owls", taken)
    for page in (Client().get(league.url("Larks")), controller.get(league.staff_url())):
        assert warning in said(page)
    league.press("Larks", "decline")
    open_form(controller, league.staff_url(), "venue").send({"move": "", "day": taken})
    assert warning in said(controller.get(league.staff_url()))
    dates = reverse("division_dates", args=[league.division.pk])
    open_form(controller, dates, "day_1").send({"day_2": taken - timedelta(days=1)})
    assert "also plays" not in said(controller.get(league.staff_url()))
    assert warning in said(open_form(controller, dates, "day_1").send({"day_2": taken}))


@long
def test_two_rounds_on_one_day_need_no_warning(league):
    league.division.rounds.update(date=league.division.start_date)
    assert "also plays" not in said(Client().get(league.url("Owls")))


@long
def test_a_forfeit_counts_as_played_once_its_day_has_come(played, cast):
    set_team_absences(actor=cast.arbiter, team=played.teams["Owls"], byes={}, withdrawn_from=1)
    assert Match.objects.exclude(forfeit="").count() == 2  # Yesterday's, and the return match.
    assert ">1 / 2<" in signed_in(cast.arbiter).get(reverse("league", args=[played.event.pk])).text


@long
def test_a_league_s_page_leads_to_its_fixtures(league, cast):
    page = said(Client().get(league.event.get_absolute_url()))
    fixtures = reverse("division_fixtures", args=[league.division.pk])
    assert (f'btn-primary" href="{fixtures}">Fixtures' in page, "Find my board" in page) == (True, False)
    larger = League(cast, division_plan("First"), division_plan("Second", 2), has_fixtures=False)
    for name in NAMES[2:4]:
        larger.add(name, larger.divisions[1])
    larger.publish()
    page = said(Client().get(larger.event.get_absolute_url()))
    assert (page.count(">Fixtures<"), "Find my board" in page) == (2, False)  # One for each division.


def line_up(league, name, *places):
    form = open_form(Client(), league.url(name, "captain_line_up"), "board_1")
    return form.send({f"board_{n}": league.squad(name)[at] for n, at in enumerate(places, 1)})


def seats(league):
    return [(board.home_id, board.away_id) for board in league.match().boards.all()]


def test_a_line_up_is_secret_until_both_are_in(league, cast):
    owls, larks = league.squad("Owls"), league.squad("Larks")
    line_up(league, "Owls", 2, 0)
    public = reverse("match", args=[league.division.pk, league.match().pk])
    assert "Player1, Pat of Owls plays below Player3, Pat" in Client().get(league.url("Owls")).text
    for url in (league.url("Larks"), public):
        assert "Player3" not in Client().get(url).text
    assert "Player3" not in " ".join(league.log()[-1:])
    line_up(league, "Larks")
    assert seats(league) == [(owls[2], larks[0]), (owls[0], larks[1])]
    assert "Player3" in Client().get(public).text
    assert "are closed" in said(Client().get(league.url("Owls", "captain_line_up")))


@long
def test_the_deadline_seats_a_match_once_and_a_new_day_opens_it_again(league, monkeypatch):
    owls, larks = league.squad("Owls"), league.squad("Larks")
    line_up(league, "Owls", 1, 2)
    form = open_form(Client(), league.url("Larks", "captain_line_up"), "board_1")
    deadline = datetime.combine(league.division.start_date, time(19, 15), UTC)
    go_to(monkeypatch, deadline - timedelta(seconds=1))
    tasks.seat_due_matches()
    assert not league.match().is_seated
    assert league.card_form("Larks").values["home_1"] == [str(owls[0])]  # Not the secret one.
    go_to(monkeypatch, deadline)
    assert "are closed" in said(form.send())
    tasks.seat_due_matches()
    tasks.seat_due_matches()
    assert (seats(league), Game.objects.count()) == ([(owls[1], larks[0]), (owls[2], larks[1])], 2)
    assert sum("are closed" in line for line in league.log()) == 1
    propose(league, "Larks", deadline.date() + timedelta(days=7))
    league.press("Owls", "accept")
    assert (league.match().is_seated, seats(league), Game.objects.count()) == (False, [], 0)
