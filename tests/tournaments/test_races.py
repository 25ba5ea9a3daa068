"""Two people at once, on real connections. PostgreSQL locks rows; SQLite locks the whole file."""

import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from config.core.errors import Refused
from config.core.models import Job
from tests.builders import person, table_of
from tournaments.results import Result
from tournaments.rounds.scores import enter_result
from tournaments.rounds.services import request_pairing


def at_once(*actions):
    start = threading.Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            return action()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def test_two_results_for_one_board(transactional_db, cast):
    game = cast.publish(cast.tournament(4, system="round-robin"), 1)[0]
    at_once(
        lambda: enter_result(actor=cast.arbiter, game=game, result=Result.DRAW, seen_version=1),
        lambda: enter_result(actor=cast.assistant, game=game, result=Result.WHITE_WINS, seen_version=1),
    )
    game.refresh_from_db()
    assert game.is_disputed
    assert {game.outcome, game.disputed_outcome} == {Result.DRAW, Result.WHITE_WINS}


def test_two_clicks_on_pair(transactional_db, cast):
    tournament = cast.tournament(4)
    at_once(*[lambda: request_pairing(actor=cast.arbiter, tournament=tournament, number=1)] * 2)
    assert Job.objects.count() == 1


def test_players_entered_at_once_get_numbers_of_their_own(transactional_db, cast):
    tournament = cast.tournament()
    at_once(*(lambda number=number: cast.enter(tournament, person(number)) for number in range(1, 7)))
    assert [(p.number, p.fide_id % 10) for p in table_of(tournament).players] == [(n, n) for n in range(1, 7)]
