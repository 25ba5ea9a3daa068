"""What the hall's public pages save when nothing has changed, and in a crowd."""

import gzip
import re

import pytest
from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import MessageEncoder
from django.test import Client

from config.core.crowd import Crowd
from config.core.languages import speaking
from tests.builders import signed_in
from tournaments.hall import cached, finding
from tournaments.models import Event
from tournaments.results import Result

LISTS = ["rounds/2/", "crosstable/", "my-board/", "hall/projector/boards/"]


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def playing(cast):
    """In round 2, with no result yet."""
    tournament = cast.tournament(4, tiebreaks=("BH",))
    cast.play(tournament, 1)
    Event.objects.update(is_public=True)
    tournament.games = cast.publish(tournament, 2)
    return tournament


@pytest.fixture
def clock(monkeypatch, settings):
    """With a crowd."""
    settings.CROWD_RATE = 0.01
    crowd = Crowd(clock := Clock())
    for module in ("tournaments.live_pages", "config.core.templatetags.crowd"):
        monkeypatch.setattr(f"{module}.crowd", crowd)
    for _visit in range(100):
        crowd.visit()
    return clock


def get(tournament, path, client=None, **headers):
    return (client or Client()).get(f"/tournaments/{tournament.pk}/{path}", headers=headers)


def poller(tournament, path):
    stamp = re.search(r'"X-Revision": "([^"]+)', get(tournament, path).text)[1]
    return lambda: get(tournament, path, **{"X-Revision": stamp}).status_code


@pytest.mark.parametrize("path", LISTS)
@pytest.mark.long
def test_a_list_is_sent_again_only_after_a_change(cast, playing, path):
    poll, seen = poller(playing, path), {"If-None-Match": get(playing, path)["ETag"]}
    assert (poll(), get(playing, path, **seen).status_code) == (204, 304)
    cast.score(playing.games[0], Result.DRAW)
    assert (poll(), get(playing, path, **seen).status_code) == (200, 200)


def test_a_page_waits_for_the_results_that_it_shows(cast, playing):
    first, second = playing.games
    paths = ["standings/", *(f"cards/{game.white_id}/" for game in playing.games)]
    paths += [f"my-board/?q={game.white.family_name}" for game in playing.games]
    polls = [poller(playing, path) for path in paths]
    cast.score(first, Result.DRAW)
    assert [poll() for poll in polls] == [204, 200, 204, 200, 204]
    polls = [poller(playing, path) for path in paths]
    cast.score(second, Result.DRAW)
    assert [poll() for poll in polls] == [200] * 5


def test_standings_are_worked_out_again_only_for_a_round_that_they_count(cast, playing, monkeypatch):
    calls, rank = [], cached.Ranking
    monkeypatch.setattr(cached, "Ranking", lambda *given: calls.append(given[1]) or rank(*given))
    get(playing, "standings/")
    cast.score(playing.games[0], Result.DRAW)
    get(playing, "standings/")
    assert calls == [1]
    cast.score(playing.rounds.get(number=1).games.first(), Result.DRAW, reason="The sheets say so.")
    points = [place.points for place in get(playing, "standings/").context["standings"].places]
    assert (calls, points) == ([1, 1], [1, 0.5, 0.5, 0])


def test_a_result_does_not_prepare_the_names_for_searching_again(cast, playing, monkeypatch):
    prepared, plain = [], finding.plain
    monkeypatch.setattr(finding, "plain", lambda name: prepared.append(name) or plain(name))
    path = f"my-board/?q={playing.games[0].white.family_name}"
    assert "Your result" not in get(playing, path).text
    cast.score(playing.games[0], Result.DRAW)
    assert "Your result: ½" in get(playing, path).text
    assert len(prepared) == 4


def test_a_card_renders_only_the_round_that_changed(cast, playing):
    game, working = playing.games[0], "tournaments/hall/tiebreak_working.html"
    before = get(playing, f"cards/{game.white_id}/")
    cast.score(game, Result.DRAW)
    after = get(playing, f"cards/{game.white_id}/")
    assert ("<b>½</b>" in before.text, "<b>½</b>" in after.text, "Buchholz" in after.text) == (
        False,
        True,
        True,
    )
    assert working not in [template.name for template in after.templates]


def test_a_crosstable_strikes_out_a_game_that_it_showed_before(cast):
    """6 loses the only game, and then leaves the round robin (C.05 6.6). Player 1's results stay the same."""
    tournament = cast.tournament(6, rounds=5, system="round-robin")
    Event.objects.update(is_public=True)
    for game in cast.publish(tournament, 1):
        cast.score(game, Result.WHITE_WINS)
    assert "6<i>w</i><b>1</b>" in get(tournament, "crosstable/").text
    cast.absent(tournament, 6, withdrawn_from=2)
    assert "<s>(6<i>w</i>1)</s>" in get(tournament, "crosstable/").text


def test_a_player_who_was_withdrawn_learns_it_when_looking_for_their_board(cast):
    tournament = cast.tournament(5)
    Event.objects.update(is_public=True)
    cast.play(tournament, 1)
    cast.absent(tournament, 2, withdrawn_from=2)
    cast.publish(tournament, 2)
    for path in (f"/tournaments/{tournament.pk}/my-board/", f"/events/{tournament.event_id}/hall/"):
        page = Client().get(path, {"q": "player2"}).text
        assert ("Withdrawn" in page, "No player matches" in page) == (True, False), path


def test_a_crowd_costs_no_query(playing, clock, django_assert_num_queries):
    poll, page = poller(playing, "rounds/2/"), get(playing, "rounds/2/")
    with django_assert_num_queries(0):
        assert get(playing, "rounds/2/").content == page.content
        assert get(playing, "rounds/2/", **{"If-None-Match": page["ETag"]}).status_code == 304
        assert poll() == 204


def test_a_shared_page_is_compressed_once(playing, clock):
    plain = get(playing, "rounds/2/")
    pages = [get(playing, "rounds/2/", **{"Accept-Encoding": "gzip"}) for _visit in range(4)]
    assert len({page.content for page in pages}) == 1  # Each new compression would have its own padding.
    assert (gzip.decompress(pages[0].content), pages[0]["ETag"]) == (plain.content, plain["ETag"])
    assert int(pages[0]["Content-Length"]) == len(pages[0].content)


def test_a_crowd_sees_a_result_seconds_later_and_an_arbiter_at_once(cast, playing, clock):
    before = get(playing, "crosstable/").text
    cast.score(playing.games[0], Result.DRAW)
    assert get(playing, "crosstable/").text == before
    own = get(playing, "crosstable/", signed_in(cast.arbiter)).text
    assert ("<b>½</b>" in own, "Sign out" in own) == (True, True)
    clock.now += 6
    after = get(playing, "crosstable/").text
    assert ("<b>½</b>" in before, "<b>½</b>" in after, "Sign out" in after) == (False, True, False)


def test_a_visitor_s_own_message_reaches_nobody_else(playing, clock):
    entrant = Client()
    session = entrant.session
    session["_messages"] = MessageEncoder().encode([Message(messages.INFO, "For you alone")])
    session.save()
    assert "For you alone" in get(playing, "standings/", entrant).text
    shared = get(playing, "standings/")
    assert "For you alone" not in shared.text
    assert get(playing, "standings/", entrant)["ETag"] == shared["ETag"]


def test_a_crowd_loses_sight_of_an_event_that_is_hidden(playing, clock):
    poll = poller(playing, "standings/")
    Event.objects.update(is_public=False)
    clock.now += 6
    assert (poll(), get(playing, "standings/").status_code) == (302, 302)
    assert [Client().get(f"/tournaments/{path}").status_code for path in ("0/standings/", "x/")] == [404, 404]


@pytest.mark.parametrize(("languages", "renewals"), [(["nl"], 2), (["da", "en-gb", "fr", "nl", "tr"], 1)])
def test_more_languages_make_a_page_no_costlier(languages, renewals):
    """A copy that took 10 ms serves for 1 to 2 seconds, and five times as long among five."""
    crowd, made = Crowd(clock := Clock()), []
    for language in languages:
        with speaking(language):
            crowd.visit()

    def render():
        clock.now += 0.01
        made.append(clock.now)

    for _visit in range(2):
        crowd.shared("page", render)
        clock.now += 3
    assert len(made) == renewals


def test_renewals_leave_time_for_serving_but_no_copy_outlives_its_limit():
    """Each takes 4 seconds, so 12 seconds of rest follow. No copy serves for more than 25."""
    crowd = Crowd(clock := Clock())

    def render():
        clock.now += 4
        return clock.now

    assert [crowd.shared(page, render) for page in ("first", "second")] == [4, 8]
    clock.now = 24  # Both are due.
    assert crowd.shared("first", render) == 28
    assert crowd.shared("second", render) == 8
    clock.now = 29
    assert crowd.shared("second", render) == 33


def test_a_crowd_is_ten_requests_a_second(settings):
    settings.CROWD_RATE = 10
    for gap, expected in ((0.09, True), (0.11, False)):
        crowd, answers = Crowd(clock := Clock()), []
        for _visit in range(100):
            clock.now += gap
            answers.append(crowd.visit())
        assert answers == [False] * 99 + [expected]
