"""Find my board, the projector, the poster and announcements, for a whole event."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from config.core.pages import matches
from tests.builders import person, signed_in, spaced
from tests.tournaments.test_crowd import clock  # noqa: F401
from tests.tournaments.test_table_ranges import festival
from tournaments.hall import announcements
from tournaments.models import Event
from tournaments.results import Result


@pytest.fixture
def hall(cast):
    """A is in round 2, B in round 1, and C has not begun. O’Nettle is the top player of B."""
    event, a, b, c = festival(cast, 4, 3, 2)
    cast.enter(b, person(29, family_name="O’Nettle"))
    cast.play(a, 1)
    event.games = cast.publish(a, 2) + cast.publish(b, 1)
    event.sections = a, b, c
    return event


def get(event, path="", **headers):
    return Client().get(f"/events/{event.pk}/hall/{path}", headers=headers)


def words(response):
    return spaced(re.sub("<[^>]+>", " ", response.text))


def poller(url):
    stamp = re.search(r'"X-Revision": "([^"]+)', Client().get(url).text)[1]
    return lambda: Client().get(url, headers={"X-Revision": stamp}).status_code


@pytest.mark.parametrize(
    ("search", "name"),
    [
        ("onettle", "O'Nettle, Pat"),
        ("onettle", "O’Nettle, Pat"),
        ("o´nettle", "ONettle, Pat"),
        ("o'nettle", "O Nettle, Pat"),
        ("o nettle", "O`Nettle, Pat"),
        ("annemarie", "Reed, Anne-Marie"),
        ("anne-marie", "Reed, Anne Marie"),
    ],
)
def test_search_ignores_apostrophes_and_hyphens(search, name):
    assert matches(search, name)
    assert not matches(search, "Nettle, Ann")


def test_a_player_is_found_in_any_section(hall):
    assert "Board 11 O’Nettle, Pat White · against Player32, Pat B · Round 1" in words(
        get(hall, "?q=onettle")
    )
    assert "Player61, Pat C · Round 1 is not published yet." in words(get(hall, "?q=player61"))
    assert len(get(hall, "?q=pat").context["found"]) == 10
    assert "No player matches." in get(hall, "?q=nobody").text


def test_a_draft_is_not_shown(cast, hall):
    cast.pair(hall.sections[2], 1)
    assert "Board 21" not in words(get(hall, "?q=player61"))
    assert [each.kind for each in get(hall, "projector/").context["slides"] if each.section.name == "C"] == []


def test_a_phone_waits_for_its_own_result_or_a_new_round(cast, hall):
    url = f"/events/{hall.pk}/hall/?q=onettle"
    poll = poller(url)
    cast.score(hall.games[0], Result.DRAW)
    assert poll() == 204
    cast.score(hall.games[2], Result.DRAW)
    assert poll() == 200
    poll = poller(url)
    cast.publish(hall.sections[2], 1)
    assert poll() == 200


def test_the_projector_has_each_section_s_round_and_leaders(hall):
    def shown(query=""):
        return [(each.section.name, each.kind) for each in get(hall, f"projector/{query}").context["slides"]]

    assert shown() == [("A", "boards"), ("A", "standings"), ("B", "boards")]
    assert shown(f"?show=names&section={hall.sections[1].pk}") == [("B", "names")]
    assert shown("?show=nothing&section=x") == shown()


def test_every_poster_leads_to_the_whole_event(hall):
    for page in (get(hall, "poster/"), Client().get(reverse("poster", args=[hall.sections[1].pk]))):
        assert page.context["address"] == f"http://testserver/events/{hall.pk}/hall/"


def live_pages(hall):
    section = hall.sections[0].pk
    own = [f"/events/{hall.pk}/hall/{path}" for path in ("", "?q=onettle", "projector/")]
    return [*own, f"/tournaments/{section}/hall/projector/boards/"]


def test_a_crowd_costs_no_query(hall, clock, django_assert_num_queries):  # noqa: F811
    embeds = [f"/tournaments/{hall.sections[0].pk}/embed/{kind}/" for kind in ("standings", "pairings")]
    for url in live_pages(hall) + embeds:
        poll, page = poller(url), Client().get(url)
        with django_assert_num_queries(0):
            assert Client().get(url).content == page.content
            assert Client().get(url, headers={"If-None-Match": page["ETag"]}).status_code == 304
            assert poll() == 204


def test_a_crowd_gets_an_announcement_and_loses_sight_of_a_hidden_event(cast, hall, clock):  # noqa: F811
    polls = list(map(poller, live_pages(hall)))
    announcements.post_announcement(actor=cast.arbiter, event=hall, text="Lunch is ready")
    clock.now += 30
    assert [poll() for poll in polls] == [200] * 4
    Event.objects.update(is_public=False)
    clock.now += 6
    assert [poll() for poll in polls] == [302] * 4


def test_an_announcement_is_posted_edited_and_removed(cast, hall):
    def pages_with(text):
        return sum(text in Client().get(url).text for url in [hall.get_absolute_url(), *live_pages(hall)])

    arbiter = signed_in(cast.arbiter)
    arbiter.post(reverse("announcements", args=[hall.pk]), {"text": "Round 3 is at <two>"})
    assert pages_with("Round 3 is at &lt;two&gt;") == 5
    keys, polls = [hall.pk, hall.announcements.get().pk], list(map(poller, live_pages(hall)))
    arbiter.post(reverse("edit_announcement", args=keys), {"text": "Round 3 is at three"})
    assert (pages_with("at three"), [poll() for poll in polls]) == (5, [200] * 4)
    arbiter.post(reverse("remove_announcement", args=keys))
    assert pages_with("Round 3 is at") == 0


def test_a_refused_announcement_keeps_what_was_typed(cast, monkeypatch):
    event = cast.tournament().event
    url, organiser = reverse("announcements", args=[event.pk]), signed_in(cast.organiser)
    assert "x" * 401 in organiser.post(url, {"text": "x" * 401}).text
    monkeypatch.setattr(announcements, "MAX_ANNOUNCEMENTS", 1)
    organiser.post(url, {"text": "First"})
    page = organiser.post(url, {"text": "Second"}).text
    assert ("Remove an old one first" in page, "Second" in page, event.announcements.count()) == (
        True,
        True,
        1,
    )


def test_another_event_s_announcement_is_out_of_reach(cast):
    ours, theirs = cast.tournament().event, cast.tournament().event
    keys = [ours.pk, theirs.announcements.create(text="Theirs").pk]
    for route in ("edit_announcement", "remove_announcement"):
        signed_in(cast.organiser).post(reverse(route, args=keys), {"text": "Ours"})
    assert theirs.announcements.get().text == "Theirs"


def test_the_room_sees_no_code_that_phones_cannot_use_and_the_staff_read_why(hall, cast):
    assert "QR code of" in get(hall, "projector/").text
    assert "QR code of" not in get(hall, "projector/", host="localhost").text
    for host, is_told in (("localhost", True), ("testserver", False)):
        page = signed_in(cast.arbiter).get(
            reverse("hall", args=[hall.sections[0].pk]), headers={"host": host}
        )
        assert ("touchmove serve --host" in page.text) == is_told
