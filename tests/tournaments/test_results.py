"""What the desk sends, and what the server makes of it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from config.core.errors import Refused
from config.core.models import LogEntry
from tests.builders import signed_in, table_of
from tournaments.results import Result

pytestmark = pytest.mark.usefixtures("quick_engine")


def send(user, game, result, seen_version=1, **more):
    url = f"/tournaments/{game.round.tournament_id}/games/{game.pk}/result/"
    answer = signed_in(user).post(url, {"result": result, "seen_version": seen_version, **more}).json()
    game.refresh_from_db()
    return answer


@pytest.fixture
def game(cast):
    return cast.publish(cast.tournament(4), 1)[0]


def test_neither_of_two_arbiters_silently_wins(cast, game):
    send(cast.assistant, game, "1/2-1/2")
    send(cast.arbiter, game, "1/2-1/2")
    assert not game.is_disputed
    shown = send(cast.arbiter, game, "1-0")["game"]
    assert (shown["result"], shown["disputed_result"], shown["disputed_by__name"]) == (
        "1/2-1/2",
        "1-0",
        "Arbiter",
    )
    for blocked in (lambda t: cast.pair(t, 2), cast.report):
        with pytest.raises(Refused, match="two"):
            blocked(game.round.tournament)
    send(cast.arbiter, game, "1/2-1/2", shown["version"])
    assert (game.outcome, game.is_disputed) == (Result.DRAW, False)


def test_a_result_sent_again_does_not_undo_a_later_one(cast, game):
    send(cast.assistant, game, "1-0", receipt="a")
    send(cast.arbiter, game, "0-1", game.version)
    send(cast.assistant, game, "1-0", receipt="a")
    assert (game.result, game.is_disputed) == ("0-1", False)


def test_a_device_may_correct_its_own_unsent_result_but_not_another_s(cast, game):
    send(cast.assistant, game, "1-0", receipt="a")
    send(cast.assistant, game, "0-1", receipt="b", replaces="a")
    assert (game.result, game.is_disputed) == ("0-1", False)
    send(cast.arbiter, game, "1/2-1/2", game.version)
    send(cast.assistant, game, "1-0", receipt="c", replaces="a b")
    assert (game.result, game.disputed_result) == ("1/2-1/2", "1-0")


@pytest.mark.parametrize(("again", "state"), [("1-0", (True, False)), ("0-1", (False, True))])
def test_the_second_pass_verifies_or_disputes(cast, game, again, state):
    send(cast.assistant, game, "1-0")
    send(cast.arbiter, game, again, game.version, verifies="on")
    assert (game.result, game.is_verified, game.is_disputed) == ("1-0", *state)


def test_what_is_no_result_is_refused(cast, game):
    assert "not a result" in send(cast.arbiter, game, "1-1")["problem"]
    assert game.outcome is Result.PENDING


def test_an_adjourned_game_pairs_as_a_draw_and_blocks_the_report(cast):
    tournament = cast.tournament(6, rounds=2)
    adjourned, *others = cast.publish(tournament, 1)
    cast.score(adjourned, Result.ADJOURNED)
    for other in others:
        cast.score(other, Result.WHITE_WINS)
    assert table_of(tournament).points(1) == 0.5
    cast.play(tournament, 2)
    assert not cast.report(tournament).is_fit
    cast.score(adjourned, Result.BLACK_WINS)
    assert cast.report(tournament).is_fit


def test_a_correction_shows_its_consequence_before_it_is_saved(cast):
    tournament = cast.tournament(4)
    game = cast.play(tournament, 1)[0]
    cast.publish(tournament, 2)
    url, client = f"/tournaments/{tournament.pk}/games/{game.pk}/", signed_in(cast.arbiter)
    posted = {"result": "0-1", "seen_version": 2, "reason": "Slip"}
    assert "Player1, Pat: place 1 → 3" in client.post(url, posted).text
    assert table_of(tournament).points(1) == 1
    client.post(url, posted | {"shown": "0-1"})
    assert table_of(tournament).points(1) == 0


def test_saving_takes_no_more_queries_for_more_players(cast):
    signed_in(cast.arbiter)  # The first sign-in also notes the language for mail.
    counts = []
    for size in (4, 20):
        game = cast.publish(cast.tournament(size), 1)[0]
        with CaptureQueriesContext(connection) as queries:
            send(cast.arbiter, game, "1-0")
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("offline", "disputed"),
    [(["1-0", "0-1"], True), (["1-0", "none"], False), (["0-1", "1-0"], False), (["0-1", "none"], False)],
)
def test_a_device_that_was_offline_never_overwrites_a_colleague(cast, game, offline, disputed):
    send(cast.arbiter, game, "1-0", receipt="z")
    send(cast.assistant, game, offline[0], receipt="a")
    send(cast.assistant, game, offline[1], receipt="b", replaces="a")
    assert (game.result, game.is_disputed) == ("1-0", disputed)


def test_a_third_result_goes_back_to_its_author(cast, game):
    send(cast.arbiter, game, "1-0")
    send(cast.assistant, game, "0-1")
    assert "two other results" in send(cast.arbiter, game, "1/2-1/2")["problem"]
    assert (game.result, game.disputed_result) == ("1-0", "0-1")


def test_a_preview_does_not_hide_a_colleague_s_correction(cast):
    tournament = cast.tournament(4)
    game = cast.play(tournament, 1)[0]
    cast.publish(tournament, 2)
    cast.score(game, Result.DRAW, reason="Slip")
    posted = {"result": "0-1", "seen_version": 2, "reason": "Slip"}
    page = signed_in(cast.arbiter).post(f"/tournaments/{tournament.pk}/games/{game.pk}/", posted).text
    assert 'name="seen_version" value="2"' in page


def test_after_the_report_only_an_arbiter_changes_a_result(cast):
    tournament = cast.finished()
    cast.report(tournament)
    game = tournament.rounds.last().games.first()
    assert send(cast.assistant, game, "0-1", game.version)["problem"]
    send(cast.arbiter, game, "0-1", game.version)
    assert (game.result, LogEntry.objects.first().affects_integrity) == ("0-1", True)


def test_the_result_of_an_adjourned_game_can_be_corrected_like_any_new_one(cast):
    tournament = cast.tournament(6)
    game = cast.play(tournament, 1)[0]
    cast.score(game, Result.ADJOURNED)
    cast.play(tournament, 2, 3)
    cast.score(game, Result.WHITE_WINS)
    assert cast.score(game, Result.BLACK_WINS, reason="Mistyped").outcome is Result.BLACK_WINS
