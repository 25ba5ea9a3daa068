"""A form from an outdated page overwrites nothing unseen."""

from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest
from django.test import Client

from config.core.models import Mail
from config.core.writes import edits
from tests.builders import section, signed_in
from tests.tournaments.test_entries import opened, sign_up
from tests.writes.browsing import form_in, open_form
from tournaments.data.player_queries import entries_of
from tournaments.entries import services
from tournaments.events.plans import EventPlan
from tournaments.events.services import change_event, create_event
from tournaments.players.person import Person
from tournaments.players.services import change_player


def two_settings_pages(cast, event):
    return [open_form(signed_in(cast.organiser), f"/events/{event.pk}/settings/", "venue") for _ in range(2)]


def officials(event):
    return [(each.name, each.title) for each in event.officials.order_by("pk")]


def deputy(row, name):
    return {"officials-TOTAL_FORMS": row + 1, f"officials-{row}-name": name}


def test_a_new_venue_does_not_bring_the_old_dates_back(cast):
    tournament = cast.tournament()
    first, second = two_settings_pages(cast, tournament.event)
    start = tournament.start_date + timedelta(days=7)
    days = {f"sections-0-day_{n}": start + timedelta(days=n - 1) for n in (1, 2, 3, 4)}
    later = {"sections-0-start_date": start, "sections-0-end_date": start + timedelta(days=3)}
    assert first.send(days | later | {"sections-0-rounds": 4}).status_code == 302
    assert second.send({"venue": "Town hall"}).status_code == 302
    tournament.refresh_from_db()
    assert (tournament.event.venue, tournament.start_date) == ("Town hall", start)
    assert [each.date for each in tournament.rounds.all()] == list(days.values())


def test_a_field_that_both_changed_shows_both_values_and_then_takes_the_decision(cast):
    event = cast.tournament().event
    first, second = two_settings_pages(cast, event)
    first.send({"venue": "Library", "city": "Bruges"})
    answer = second.send({"venue": "Town hall", "name": "Lantern Cup"})
    assert "“Venue” was changed to “Library”. You have “Town hall”." in answer.text
    event.refresh_from_db()
    assert (event.name, event.venue) == ("Lantern Weekend", "Library")
    assert form_in(answer, "venue").send().status_code == 302
    event.refresh_from_db()
    assert (event.name, event.venue, event.city) == ("Lantern Cup", "Town hall", "Bruges")


def test_the_same_change_by_both_is_no_conflict(cast):
    pages = two_settings_pages(cast, cast.tournament().event)
    assert [each.send({"venue": "Library"}).status_code for each in pages] == [302, 302]


def test_without_the_token_every_field_is_saved(cast):
    event = cast.tournament().event
    first, second = two_settings_pages(cast, event)
    first.send({"venue": "Library"})
    second.send({edits.FIELD: []})
    event.refresh_from_db()
    assert event.venue == ""


def test_a_change_to_a_setting_that_froze_meanwhile_is_not_dropped_silently(cast):
    tournament = cast.tournament(4)
    page = two_settings_pages(cast, tournament.event)[0]
    cast.publish(tournament, 1)
    assert "Nothing is saved yet. While your page" in page.send({"sections-0-win_points": "3"}).text


def test_sections_are_told_apart_after_one_is_removed(cast):
    plan = cast.plan(section(name="Open"), section(name="Minor"), section(name="Youth"))
    event = create_event(actor=cast.organiser, plan=plan)
    change = EventPlan.of(event)
    page = two_settings_pages(cast, event)[0]
    renamed = (change.sections[0], replace(change.sections[1], entry_fee=Decimal(9)), change.sections[2])
    change_event(
        actor=cast.organiser, event=event, plan=replace(change, sections=(*renamed, section(name="New")))
    )
    assert page.send({"sections-0-DELETE": "on", "sections-2-entry_fee": "5"}).status_code == 302
    assert list(event.tournaments.values_list("name", "entry_fee")) == [
        ("Minor", 9),
        ("Youth", 5),
        ("New", None),
    ]


def test_deputies_that_two_people_add_are_both_kept(cast):
    event = cast.tournament().event
    first, second = two_settings_pages(cast, event)
    first.send(deputy(1, "First, Fay"))
    second.send(deputy(1, "Second, Sam") | {"officials-0-title": "FA"})
    assert officials(event) == [("Weigh, Wilma", "FA"), ("First, Fay", ""), ("Second, Sam", "")]


def test_a_removed_deputy_stays_removed_and_their_title_goes_to_nobody_else(cast):
    event = cast.tournament().event
    two_settings_pages(cast, event)[0].send(deputy(1, "First, Fay") | deputy(2, "Second, Sam"))
    first, second = two_settings_pages(cast, event)
    first.send({"officials-1-name": ""})
    assert "Nothing is saved yet. While your page" in second.send({"officials-1-title": "FA"}).text
    assert second.send({"venue": "Library"}).status_code == 302
    assert officials(event) == [("Weigh, Wilma", "IA"), ("Second, Sam", "")]


def test_prizes_that_two_people_add_are_both_kept(cast):
    tournament = cast.tournament()
    url = f"/tournaments/{tournament.pk}/prizes/edit/"
    first, second = (open_form(signed_in(cast.organiser), url, "sharing") for _ in range(2))
    first.send({"groups-0-amounts": "100", "groups-1-name": "Women", "groups-1-amounts": "40"})
    second.send({"groups-1-name": "Youth", "groups-1-amounts": "30"})
    assert list(tournament.prize_groups.values_list("name", "cents")) == [
        ("Overall", [10000]),
        ("Women", [4000]),
        ("Youth", [3000]),
    ]


@pytest.mark.parametrize("is_open_before", [True, False])
def test_a_change_of_byes_keeps_the_address_that_the_organiser_corrected(cast, settings, is_open_before):
    settings.EMAIL_URL = "memorymail://"
    tournament = opened(cast)
    signup = sign_up(tournament, 1)
    services.confirm(actor=cast.organiser, event=tournament.event, signup_ids=[signup.pk])
    earlier = open_form(Client(), signup.get_absolute_url(), "email")
    [entry] = entries_of(tournament)
    change_player(
        actor=cast.organiser, entry=entry, person=replace(Person.of(entry), email="right@example.org")
    )
    page = earlier if is_open_before else open_form(Client(), signup.get_absolute_url(), "email")
    assert page.send({f"byes_{tournament.pk}": "2"}).status_code == 302
    entry.refresh_from_db()
    assert (entry.email, entry.byes.get().round.number) == ("right@example.org", 2)
    signed_in(cast.organiser).post(f"/events/{tournament.event_id}/entries/{signup.pk}/link/")
    assert Mail.objects.last().address == "right@example.org"
