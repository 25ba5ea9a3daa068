"""The players grid: what it shows, and its cells in the hands of two people."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.builders import person, section, signed_in, spaced
from tests.tournaments.test_entries import sign_up
from tests.tournaments.test_moves_and_links import sections
from tests.trf.desk import host
from tests.writes.browsing import open_form
from tournaments.data.players import Entry
from tournaments.entries.models import EntryTerms
from tournaments.events.services import create_event
from tournaments.results import Outcome

HTMX = {"HX-Request": "true"}


@pytest.fixture
def door(cast):
    return Door(cast)


class Door:
    def __init__(self, cast):
        self.top, self.minor = sections(cast)
        self.client, self.event = signed_in(cast.organiser), self.top.event
        self.url = reverse("entries", args=[self.event.pk])
        self.zorn = cast.enter(self.top, person(1, family_name="Zorn", rating=2300))
        self.nettle = cast.enter(self.top, person(2, family_name="O’Nettle", rating=1500))
        self.abel = cast.enter(self.minor, person(3, family_name="Ábel", rating=1700))

    def names(self, **query):
        page = self.client.get(self.url, query).text
        return re.findall(r'form="selected"\s+aria-label="([^,"]+)', page)

    def send(self, route, row, **values):
        return spaced(
            self.client.post(reverse(route, args=[self.event.pk, row.pk]), values, headers=HTMX).text
        )

    def open_check_in(self):
        return open_form(self.client, self.url, "round").send({"open": ""})


def test_it_sorts_searches_and_filters_the_whole_event(cast, door):
    late = sign_up(door.minor, 4).person.family_name
    door.send("grid_entry", door.zorn, paid="yes")
    assert door.names() == [late, "Zorn", "O’Nettle", "Ábel"]
    assert door.names(sort="name", state="unpaid") == ["Ábel", "O’Nettle"]
    assert door.names(sort="rating", unpaid=1) == ["Ábel", "O’Nettle"]
    assert door.names(sort="-rating", section=door.top.pk) == ["O’Nettle", "Zorn"]
    assert door.names(q="onettle") == ["O’Nettle"]
    assert door.names(state="pending") == [late]
    assert len(door.names(state="?", sort="-", section="x", page="y")) == 4


def test_one_check_in_covers_every_section_and_leaves_out_those_with_a_bye(cast, door):
    door.send("grid_byes", door.nettle, bye_1=Outcome.HALF_BYE)
    door.open_check_in()
    assert "✓ Present" in door.send("grid_entry", door.abel, present="yes", round=1)
    assert (door.names(state="present"), door.names(state="absent")) == (["Ábel"], ["Zorn"])
    assert "Present: 1 of 2" in door.client.get(door.url).text


def test_an_outdated_cell_undoes_nothing(cast, door):
    door.open_check_in()
    door.send("grid_entry", door.zorn, paid="yes")
    assert "Do not take the fee twice" in door.send("grid_entry", door.zorn, paid="yes")
    door.event.memberships.create(user=cast.arbiter, role="arbiter")
    cast.pair(door.top, 1)
    cast.publish(door.top, 1)
    assert "Round 1 has begun" in door.send("grid_entry", door.zorn, present="yes", round=1)
    door.zorn.refresh_from_db()
    assert (door.zorn.is_paid, door.zorn.present_for) == (True, None)


def test_a_move_warns_in_the_row_and_the_other_desk_is_told(door):
    EntryTerms.objects.filter(tournament=door.minor).update(rating_to=1800)
    row = door.send("grid_entry", door.zorn, to=door.minor.pk)
    assert row.count("is rated 2300.") == 1
    assert f'id="entry-{door.minor.entries.get(family_name="Zorn").pk}"' in row
    assert "moved or removed meanwhile" in door.send("grid_entry", door.zorn, paid="yes")
    assert not Entry.objects.filter(is_paid=True).exists()


def test_a_sign_up_is_confirmed_only_in_the_section_that_was_shown(door):
    signup, shown = sign_up(door.top, 4), {"from": door.top.pk}
    door.send("grid_signup", signup, to=door.minor.pk, **shown)
    assert "was moved to Minor meanwhile" in door.send("grid_signup", signup, confirm="", **shown)
    assert 'id="entry-' in door.send("grid_signup", signup, confirm="", **{"from": door.minor.pk})
    assert door.minor.entries.count() == 2


def test_two_people_edit_the_byes_of_one_player(door):
    url = reverse("grid_byes", args=[door.event.pk, door.zorn.pk])
    first, second, third = (open_form(door.client, url, "bye_1") for _each in range(3))
    first.send({"bye_1": Outcome.HALF_BYE})
    second.send({"bye_2": Outcome.ZERO_BYE})
    assert third.send({"bye_1": Outcome.ZERO_BYE}).context["absences"].errors.keys() == {"bye_1"}
    assert dict(door.zorn.byes.values_list("round__number", "kind")) == {
        1: Outcome.HALF_BYE,
        2: Outcome.ZERO_BYE,
    }


def test_the_poll_brings_only_the_rows_that_changed(door):
    shown = re.findall(r'name="s"\s+value="([^"]+)', door.client.get(door.url).text)
    door.send("grid_entry", door.abel, paid="yes")
    answer = spaced(door.client.get(reverse("grid_changes", args=[door.event.pk]), {"s": shown}).text)
    assert re.findall(r'<tbody id="([^"]+)', answer) == [f"entry-{door.abel.pk}"]
    assert "3 entered, 1 paid" in answer


def test_only_organisers_and_arbiters_get_the_grid_on_a_sections_page(cast, door):
    Entry.objects.update(email="private@example.org")
    door.event.memberships.create(user=cast.assistant, role="assistant")
    url = reverse("players", args=[door.top.pk])
    for client in (Client(), signed_in(cast.assistant), signed_in(cast.officer)):
        page = client.get(url).text
        assert ("Zorn" in page, "private@" in page, "Select all" in page) == (True, False, False)
    page = door.client.get(url).text
    assert ("private@" in page, "Ábel" in page) == (True, False)


def test_the_released_check_in_routes_still_work(door):
    answer = door.client.post(reverse("check_in_list", args=[door.minor.pk]), {"open": ""})
    assert answer.url.startswith(f"{door.url}?section={door.minor.pk}&")
    door.client.post(reverse("check_in", args=[door.minor.pk, door.abel.pk]), {"present": "1"})
    assert door.names(state="present") == ["Ábel"]


def test_a_thousand_players_take_no_more_queries_than_three(door):
    def queries():
        with CaptureQueriesContext(connection) as made:
            door.client.get(door.url, {"sort": "name"})
        return len(made)

    queries()
    few = queries()
    Entry.objects.bulk_create(
        Entry(tournament=(door.top, door.minor)[n % 2], start_number=n, family_name=f"Many{n}")
        for n in range(3, 1000)
    )
    assert queries() == few


def test_thirty_sections_take_no_more_queries_than_two(cast):
    host(cast, "FRA")  # It has licences.

    def queries(count):
        systems = ("dutch", "round-robin")
        plans = [section(name=f"G{n}", system=systems[n % 2], youth_fee=5) for n in range(count)]
        event = create_event(actor=cast.organiser, plan=cast.plan(*plans))
        for each in event.tournaments.all():
            EntryTerms.objects.create(tournament=each, is_open=True, capacity=9, needs_licence=True)
            name = f"Twice{each.pk // 2}" if count > 2 else "Twice"
            Entry.objects.create(tournament=each, start_number=1, family_name=name, federation="FRA")
        client, url = signed_in(cast.organiser), reverse("entries", args=[event.pk])
        client.get(url)
        with CaptureQueriesContext(connection) as made:
            page = client.get(url).text
            client.get(reverse("grid_changes", args=[event.pk]))
        assert page.count("needs licence") == count
        assert page.count("plays at the same time") >= max(count - 2, 2)
        return len(made)

    assert queries(30) == queries(2)
