"""Who gets a worker's threads, and what a waiting job is told."""

from datetime import timedelta
from itertools import count

import pytest
import time_machine
from django.template.loader import render_to_string
from django.utils import timezone

from config.core import jobs, life_signs
from config.core.models import Job
from config.core.queues import Worker, is_large
from tests.config.test_jobs import queue
from tests.samples import trf
from tests.trf.test_import import imported
from tests.trf.test_uploads import elsewhere, uploaded
from tournaments.rounds.services import request_pairing
from trf.reports.tasks import generate_report

_subjects = count()


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    monkeypatch.setattr(life_signs, "_last_noted", {})
    monkeypatch.setattr(jobs, "send_job", (messages := []).append)
    return messages


def queued(actor, *sizes, **more):
    """One job for each number of players."""
    usual = {"kind": "test", "queue": "quick", "actor": actor} | more
    return [Job.objects.create(subject=next(_subjects), arguments={"players": n}, **usual) for n in sizes]


def running_together(threads, *arrivals):
    """No job ends until all have arrived: each one's run stands for the rest of the time."""
    started, pending, together = [], list(arrivals), []

    def go_on():
        worker.work()
        if pending and not together:
            queued(*pending.pop(0))
            go_on()
        together.append(list(started))

    def run(job):
        started.append((job.actor.name, job.arguments["players"]))
        Job.objects.filter(pk=job.pk).update(state="running")
        go_on()

    worker = Worker(["quick"], threads, run)
    go_on()
    return together[0]


@pytest.mark.parametrize("threads", [2, 3, 4, 8])
def test_one_account_s_large_jobs_take_one_thread(cast, threads):
    running = running_together(threads, (cast.arbiter, 1000, 1001, 1002, 1003), (cast.organiser, 20))
    assert running == [("Arbiter", 1000), ("Organiser", 20)]


@pytest.mark.parametrize(("threads", "held"), [(2, 1), (3, 2), (4, 2), (8, 4)])
def test_jobs_that_only_look_small_leave_room_too(cast, threads, held):
    running = running_together(threads, (cast.arbiter, *[200] * 9), (cast.organiser, 20))
    assert running == [("Arbiter", 200)] * held + [("Organiser", 20)]


def test_the_large_jobs_of_many_accounts_leave_a_thread_for_small_ones(cast):
    large = [(each, 1000) for each in (cast.arbiter, cast.assistant, cast.officer, cast.organiser)]
    assert [size for _name, size in running_together(4, *large, (cast.organiser, 20))] == [1000] * 3 + [20]


def test_an_arbiter_s_small_section_does_not_wait_for_the_large_one(cast):
    running = running_together(4, (cast.arbiter, 900), (cast.arbiter, 800, 40))
    assert running == [("Arbiter", 900), ("Arbiter", 40)]


def test_with_one_thread_accounts_take_turns_and_nothing_is_left(cast):
    large, first, second = queued(cast.arbiter, 900, 10, 20)
    other, last = queued(cast.organiser, 30, 40)
    queued(cast.officer, 50, queue="long")
    order = []
    Worker(["quick"], 1, order.append).work()  # The jobs stay queued, as when their process cannot start.
    assert order == [first, other, second, last, large]


def test_a_second_job_that_may_start_wakes_another_thread(cast, sent):
    _first, second = queued(cast.arbiter, 10, 20)
    Worker(["quick"], 4, lambda job: None).work()
    assert sent == [second]


@pytest.mark.long
@pytest.mark.parametrize(("most", "expected"), [(4, True), (5, False)])
def test_pairings_and_replays_say_how_large_they_are(cast, monkeypatch, most, expected):
    monkeypatch.setattr("config.core.queues.MANY_PLAYERS", most)
    request_pairing(actor=cast.arbiter, tournament=cast.tournament(5), number=1)
    uploaded(cast, elsewhere(cast, "elsewhere"), trf())
    imported(cast, trf())
    kinds = ("pair-round", "replay-report", "replay-import")
    assert {job.kind: is_large(job) for job in Job.objects.all()} == dict.fromkeys(kinds, expected)


def page_of(job):
    job.created_at -= timedelta(minutes=5)
    return " ".join(render_to_string("core/progress.html", {"job": job}).split())


@pytest.mark.parametrize("redis", ["", "redis://127.0.0.1/0"])
def test_the_waiting_page_says_why(cast, settings, redis):
    settings.REDIS_URL = redis
    [own, other], [long] = queued(cast.arbiter, 900, 10), queued(cast.officer, 10, queue="long")
    assert ("touchmove worker" if redis else "restart Touchmove") in page_of(own)
    life_signs.note_life("quick")
    queued(cast.arbiter, 900, state="running")
    assert "Another large job of the same account" in page_of(own)
    assert "accounts take turns. This job starts by itself." in page_of(other)
    assert ["administrator" in page_of(job) for job in (own, other, long)] == [False, False, True]


@pytest.mark.parametrize("silent_for", [timedelta(0), jobs.PRESUMED_LOST])
def test_a_crashed_job_is_recovered_after_the_clock_went_back(cast, silent_for):
    queued(cast.arbiter, 10, state="running", attempts=1)
    life_signs.note_life("quick")
    with time_machine.travel(timezone.now() - timedelta(hours=1)):
        jobs.recover_jobs(silent_for)
        assert (Job.objects.get().state, life_signs.living_queues()) == ("queued", set())


def test_the_latest_job_is_the_last_one_started_whatever_the_clock_says(cast):
    tournament = cast.tournament(2)
    cast.report(tournament)
    with time_machine.travel(timezone.now() - timedelta(hours=1)):
        job = queue(cast, tournament)
    assert generate_report.latest(tournament) == job
