"""A round's buttons, pressed on a page that no longer shows the round as it is."""

import re

import pytest

from config.core.jobs import run_queued_jobs
from config.core.models import User
from config.core.roles import Role
from tests.builders import boards, signed_in
from tournaments.results import Outcome, Result
from tournaments.rounds import manual, services
from tournaments.rounds.scores import enter_result

CHANGED = "changed after you opened the page"


class Page:
    """What an arbiter has open. Pressing a button sends the page's hidden fields."""

    def __init__(self, user, tournament, path):
        self.client, self.root = signed_in(user), f"/tournaments/{tournament.pk}/"
        shown = self.client.get(self.root + path).text
        self.hidden = dict(re.findall(r'type="hidden" name="(seen_\w+|basis)" value="([^"]*)"', shown))

    def press(self, path, **fields):
        return self.client.post(self.root + path, self.hidden | fields, follow=True).text


@pytest.fixture
def tournament(cast):
    return cast.tournament(6)


@pytest.fixture
def colleague(tournament):
    user = User.objects.create_user("colleague@example.org", "Colleague")
    tournament.event.memberships.create(user=user, role=Role.ARBITER)
    return user


def first_game(tournament, number=1):
    return tournament.rounds.get(number=number).games.first()


def swap_first_board(user, tournament, number=1):
    manual.swap_colours(
        manual.Change(user, tournament, number, "Broadcast"), first_game(tournament, number).pk
    )


@pytest.mark.parametrize(
    "button",
    [
        "publish/",
        *(pytest.param(each, marks=pytest.mark.long) for each in ("discard/", "pair/", "by-hand/start/")),
    ],
)
def test_a_draft_that_a_colleague_has_edited_stays(cast, tournament, colleague, button):
    cast.pair(tournament, 1)
    page = Page(cast.arbiter, tournament, "rounds/1/")
    swap_first_board(colleague, tournament)
    assert CHANGED in page.press(f"rounds/1/{button}", reason="Mine")
    run_queued_jobs()
    assert (tournament.rounds.first().is_draft, boards(tournament, 1)[0]) == (True, (4, 1))
    assert CHANGED not in Page(cast.arbiter, tournament, "rounds/1/").press(
        f"rounds/1/{button}", reason="Mine"
    )


def test_a_pairing_that_ends_late_does_not_replace_a_draft_made_meanwhile(cast, tournament, colleague):
    job = services.request_pairing(actor=cast.arbiter, tournament=tournament, number=1)
    manual.start_by_hand(actor=colleague, tournament=tournament, number=1)
    run_queued_jobs()
    job.refresh_from_db()
    assert (job.state, boards(tournament, 1)) == ("failed", [])


@pytest.mark.long
def test_only_the_pairing_that_was_shown_is_cancelled(cast, tournament, colleague):
    services.request_pairing(actor=cast.arbiter, tournament=tournament, number=1)
    page = Page(cast.arbiter, tournament, "rounds/1/")
    services.cancel_pairing(actor=colleague, tournament=tournament, number=1)
    job = services.request_pairing(actor=colleague, tournament=tournament, number=1)
    assert CHANGED in page.press("rounds/1/pair/cancel/")
    job.refresh_from_db()
    assert job.is_active


@pytest.mark.long
def test_a_round_that_was_paired_anew_is_not_taken_back(cast, tournament, colleague):
    cast.publish(tournament, 1)
    page = Page(cast.arbiter, tournament, "rounds/1/")
    services.take_back_round(actor=colleague, tournament=tournament, number=1, reason="A bye")
    cast.absent(tournament, 1, {1: Outcome.HALF_BYE})
    cast.publish(tournament, 1)
    answer = page.press("rounds/1/take-back/", reason="A bye was asked for")
    assert CHANGED in answer
    assert "A bye was asked for</textarea>" in answer
    assert tournament.rounds.first().is_published


@pytest.mark.parametrize(("author", "stays"), [("assistant", True), ("arbiter", False)])
def test_taking_back_loses_no_forfeit_that_someone_else_has_entered_since(cast, tournament, author, stays):
    game = cast.publish(tournament, 1)[0]
    page = Page(cast.arbiter, tournament, "rounds/1/")
    enter_result(actor=getattr(cast, author), game=game, result=Result.WHITE_BY_FORFEIT, seen_version=1)
    page.press("rounds/1/take-back/", reason="A bye")
    assert tournament.rounds.first().is_published is stays


@pytest.mark.long
def test_a_tournament_ends_only_after_the_round_that_the_page_named(cast, tournament):
    cast.play(tournament, 1)
    page = Page(cast.arbiter, tournament, "rounds/2/")
    cast.play(tournament, 2)
    assert CHANGED in page.press("rounds/end/", reason="Snow")
    assert tournament.rounds.count() == 3
    Page(cast.arbiter, tournament, "rounds/3/").press("rounds/end/", reason="Snow")
    assert tournament.rounds.count() == 2


def test_pairing_by_hand_does_not_cancel_a_bye_that_was_given_meanwhile(cast, tournament, colleague):
    manual.start_by_hand(actor=cast.arbiter, tournament=tournament, number=1)
    white, black = tournament.entries.all()[:2]
    page = Page(cast.arbiter, tournament, "rounds/1/by-hand/")
    manual.give_bye(manual.Change(colleague, tournament, 1), white.pk, Outcome.HALF_BYE)
    assert CHANGED in page.press("rounds/1/by-hand/", white=white.pk, black=black.pk)
    assert (white.byes.count(), boards(tournament, 1)) == (1, [])


@pytest.mark.long
def test_results_on_other_boards_do_not_hold_up_a_change_by_hand(cast, tournament):
    first, second, _third = cast.publish(tournament, 1)
    page = Page(cast.arbiter, tournament, "rounds/1/by-hand/")
    enter_result(actor=cast.assistant, game=second, result=Result.DRAW, seen_version=1)
    page.press("rounds/1/by-hand/", swap=first.pk, reason="They sat the wrong way round")
    assert boards(tournament, 1)[0] == (4, 1)


def test_a_game_is_not_moved_over_a_day_that_a_colleague_has_set(cast, tournament):
    game, client = cast.publish(tournament, 1)[0], signed_in(cast.arbiter)
    url = f"/tournaments/{tournament.pk}/games/{game.pk}/day/"
    client.post(url, {"day": tournament.end_date, "seen_day": ""})
    assert (
        "Someone else" in client.post(url, {"day": tournament.start_date, "seen_day": ""}, follow=True).text
    )
    assert first_game(tournament).played_on == tournament.end_date
    client.post(url, {"day": tournament.start_date, "seen_day": tournament.end_date})
    assert first_game(tournament).played_on == tournament.start_date


def test_a_request_that_names_nothing_seen_acts_on_the_round_as_it_is(cast, tournament):
    cast.pair(tournament, 1)
    signed_in(cast.arbiter).post(f"/tournaments/{tournament.pk}/rounds/1/discard/")
    assert boards(tournament, 1) == []
