"""A page waits a moment for a quick job, and never long."""

from datetime import timedelta

import pytest
from django.utils import timezone

from config.commands import embedded
from config.core import jobs
from config.core.crowd import Crowd
from config.core.models import Job, User
from tournaments.rounds.tasks import pair_round


@pytest.fixture
def job(transactional_db):
    user = User.objects.create_user("ada@example.org", "Ada")
    return pair_round.start(user, user, send=False)


def test_the_wait_ends_with_the_job(job, monkeypatch):
    pauses = []

    def pause(seconds):
        pauses.append(seconds)
        if len(pauses) == 3:
            Job.objects.update(state=Job.State.DONE)

    monkeypatch.setattr(jobs.time, "sleep", pause)
    pair_round.wait_briefly(job.actor, seconds=30)
    assert len(pauses) == 3


def test_nobody_waits_for_a_job_that_has_proved_slow(job, monkeypatch):
    Job.objects.update(created_at=timezone.now() - timedelta(seconds=31))
    monkeypatch.setattr(jobs.time, "sleep", lambda _seconds: pytest.fail("It waited"))
    pair_round.wait_briefly(job.actor, seconds=30)


@pytest.mark.parametrize(
    ("queue", "has_crowd", "expected"),
    [("quick", False, "run_job"), ("quick", True, "run_in_child"), ("long", False, "run_in_child")],
)
def test_a_large_report_gets_a_process_of_its_own_only_in_a_crowd(monkeypatch, queue, has_crowd, expected):
    used = []
    monkeypatch.setattr(Crowd, "is_present", has_crowd)
    for name in ("run_job", "run_in_child"):
        monkeypatch.setattr(jobs, name, lambda _pk, name=name: used.append(name))
    embedded._run(Job(queue=queue, arguments={"is_heavy": True}))
    assert used == [expected]
