"""The engine's process is kept between rounds, and only while it can be trusted."""

from dataclasses import replace

import pytest

from tests.tournaments.test_pairing import field
from tournaments.crosstable import Game
from tournaments.pairing import child
from tournaments.pairing.child import keep_engines_ready, pair_dutch_in_child
from tournaments.pairing.pairing import NoLegalPairing
from tournaments.results import Result

pytestmark = pytest.mark.long


@pytest.fixture
def idle(monkeypatch):
    spares = child._Spares()
    monkeypatch.setattr(child, "_spares", spares)
    yield spares.idle
    for engine in spares.idle:
        engine.end()


def pairs_four_players():
    return list(pair_dutch_in_child(field(4), 1).boards) == [(1, 3), (4, 2)]


def test_one_process_answers_round_after_round_even_after_a_refusal(idle):
    keep_engines_ready(1)
    [engine] = idle
    assert pair_dutch_in_child(field(7), 1).bye == 7
    with pytest.raises(NoLegalPairing):
        pair_dutch_in_child(field(2, games=(Game(1, 1, 2, Result.DRAW),)), 2)
    assert pairs_four_players()
    assert idle == [engine]


def test_an_engine_that_died_while_waiting_is_not_asked(idle):
    keep_engines_ready(1)
    idle[0].process.kill()
    idle[0].process.wait()
    assert pairs_four_players()


def test_a_cancelled_engine_ends_and_its_answer_never_reaches_the_next_round(idle, monkeypatch):
    def cancel():
        raise InterruptedError

    monkeypatch.setattr(child, "_CHECK_EVERY", 0.001)
    keep_engines_ready(1)
    [cancelled] = idle
    with pytest.raises(InterruptedError):
        pair_dutch_in_child(field(8), 1, check=cancel)
    assert cancelled.process.poll() is not None
    assert len(idle) == 1
    assert pairs_four_players()


def test_a_fault_in_the_engine_comes_with_its_traceback_and_ends_the_process(idle):
    with pytest.raises(RuntimeError, match=r"(?s)Traceback.*pair_dutch"):
        pair_dutch_in_child(replace(field(4), initial_colour="green"), 1)
    assert idle == []


def test_the_memory_of_a_large_round_is_given_back(idle, monkeypatch):
    monkeypatch.setattr(child, "_KEPT_UP_TO_PLAYERS", 3)
    assert pairs_four_players()
    assert idle == []
