"""Replacing another person's result is a decision, and a game with two results is hard to miss."""

import re

import pytest

from config.core.models import User
from tests.builders import signed_in
from tests.tournaments.test_results import send
from tournaments.results import Result


@pytest.fixture
def game(cast):
    return cast.publish(cast.tournament(4), 1)[0]


def url_of(game):
    return f"/tournaments/{game.round.tournament_id}/games/{game.pk}/"


@pytest.mark.parametrize(
    ("more", "state"),
    [({"confirmed": "false"}, ("0-1", True)), ({"confirmed": "true"}, ("1-0", False)), ({}, ("1-0", False))],
)
def test_the_newest_version_alone_does_not_replace_another_person_s_result(cast, game, more, state):
    send(cast.assistant, game, "0-1")
    send(cast.arbiter, game, "1-0", game.version, **more)
    assert (game.result, game.is_disputed) == state


def test_a_confirmation_holds_only_for_the_result_that_was_shown(cast, game):
    send(cast.assistant, game, "0-1")
    shown = game.version
    send(cast.assistant, game, "1/2-1/2", shown)
    send(cast.arbiter, game, "1-0", shown, confirmed="true")
    assert (game.result, game.disputed_result) == ("1/2-1/2", "1-0")


def test_one_s_own_result_is_corrected_freely_until_it_is_verified(cast, game):
    send(cast.assistant, game, "0-1", confirmed="false")
    send(cast.assistant, game, "1-0", game.version, confirmed="false")
    assert (game.result, game.is_disputed) == ("1-0", False)
    send(cast.arbiter, game, "1-0", game.version, verifies="on")
    send(cast.assistant, game, "none", game.version, confirmed="false")
    assert (game.result, game.is_verified) == ("1-0", True)
    send(cast.assistant, game, "0-1", game.version, confirmed="false")
    assert (game.result, game.disputed_result) == ("1-0", "0-1")


def test_agreeing_with_a_result_does_not_make_it_one_s_own(cast, game):
    send(cast.assistant, game, "0-1")
    send(cast.arbiter, game, "0-1", game.version, confirmed="false", receipt="a")
    send(cast.arbiter, game, "1-0", game.version, confirmed="false", receipt="b", replaces="a")
    assert (game.result, game.disputed_result) == ("0-1", "1-0")


def test_the_game_s_page_says_whose_result_it_replaces(cast, game):
    send(cast.assistant, game, "0-1")
    assert "Assistant entered 0–1" in signed_in(cast.arbiter).get(url_of(game)).text


def test_the_game_s_page_does_not_replace_a_result_that_was_verified_meanwhile(cast, game):
    send(cast.arbiter, game, "0-1")
    client = signed_in(cast.arbiter)

    def save(page):
        hidden = dict(re.findall(r'name="(seen_\w+)" value="(\w*)"', page))
        answer = client.post(url_of(game), hidden | {"result": "1-0"}).text
        game.refresh_from_db()
        return answer

    page = client.get(url_of(game)).text
    send(cast.assistant, game, "0-1", game.version, verifies="on")
    page = save(page)
    assert (game.result, "has been verified" in page) == ("0-1", True)
    save(page)
    assert game.result == "1-0"


def test_the_game_s_page_does_not_claim_to_have_cleared_an_unseen_result(cast, game):
    send(cast.assistant, game, "0-1")
    page = signed_in(cast.arbiter).post(url_of(game), {"result": "none", "seen_version": 1}, follow=True).text
    assert "The result is saved" not in page
    assert "Nothing was changed" in page


@pytest.fixture
def earlier_game(cast):
    tournament = cast.tournament(4)
    game = cast.play(tournament, 1)[0]
    cast.publish(tournament, 2)
    game.refresh_from_db()
    return game


@pytest.mark.parametrize(
    ("version", "confirmed"), [(1, "false"), pytest.param(2, "true", marks=pytest.mark.long)]
)
def test_a_late_result_shows_wherever_the_arbiter_is(cast, earlier_game, version, confirmed):
    game, client = earlier_game, signed_in(cast.arbiter)
    tournament = game.round.tournament
    root = tournament.get_absolute_url()
    pages = ("/", root, f"{root}rounds/2/", tournament.event.get_absolute_url())
    send(cast.assistant, game, "0-1", version, confirmed=confirmed)
    for path in pages:
        page = client.get(path).text
        assert "Round 1, board 1 has two results: 1–0, and 0–1 from Assistant." in page
        assert "before the last result of round 2" in page
        assert f'href="{url_of(game)}"' in page
    assert cast.arbiter.notices.filter(url=url_of(game)).count() == 1
    cast.score(game, Result.BLACK_WINS, reason="The slip")
    assert not any("has two results" in client.get(path).text for path in pages)


@pytest.mark.long
def test_an_open_page_learns_of_a_late_result_and_of_the_end_of_its_time(cast, earlier_game):
    client, tournament = signed_in(cast.arbiter), earlier_game.round.tournament

    def ask_again(page):
        address = re.search(r'id="disputes"[^>]*hx-get="([^"]+)"', page)[1]
        return client.get(address.replace("&amp;", "&"))

    page = client.get(tournament.get_absolute_url()).text
    assert ask_again(page).status_code == 204
    send(cast.assistant, earlier_game, "0-1")
    page = ask_again(page).text
    assert "has two results" in page
    for game in tournament.rounds.get(number=2).games.all():
        cast.score(game, Result.DRAW)
    assert "for rating only" in ask_again(page).text


def test_only_the_event_s_staff_see_its_disputes(cast, earlier_game, client):
    send(cast.assistant, earlier_game, "0-1")
    tournament = earlier_game.round.tournament
    stranger = signed_in(User.objects.create_user("stranger@example.org", "Stranger"))
    for path in ("/", tournament.get_absolute_url(), f"/disputes/?tournament={tournament.pk}"):
        assert "has two results" in signed_in(cast.assistant).get(path).text
        assert all("has two results" not in each.get(path).text for each in (client, stranger))
