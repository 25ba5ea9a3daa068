"""Shares a worker's threads fairly between accounts, and tells a waiting job why it waits.

A message from Celery only wakes a thread. The thread then chooses from all the jobs that are queued.
"""

import threading
import time
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from uuid import UUID

from django.conf import settings

from config.core import jobs
from config.core.life_signs import living_queues
from config.core.models import Job
from config.core.text import Text, _

MANY_PLAYERS = 300
_PATIENCE = 20  # Seconds before a job that nobody takes is reported.


def is_large(job: Job) -> bool:
    """It may take minutes. Whoever starts a job says so, with the argument `players` or `is_heavy`."""
    return bool(job.arguments.get("is_heavy") or job.arguments.get("players", 0) > MANY_PLAYERS)


def may_start(job: Job, running: Collection[Job], threads: int) -> bool:
    """An account takes a thread only while more are free than it holds, so never the last of several.

    It runs one large job at a time, and large jobs of all accounts together leave a thread for small ones.
    """
    own = [each for each in running if each.actor_id == job.actor_id]
    if threads - len(running) <= len(own):
        return False
    large = [each for each in running if is_large(each)]
    return not is_large(job) or (len(large) < max(threads - 1, 1) and not any(map(is_large, own)))


@dataclass
class Worker:
    """The threads of one process. Each worker keeps the rules by itself, so several need no common lock."""

    queues: Collection[str]
    threads: int
    run: Callable[[Job], None] = lambda job: jobs.run_job(job.pk)
    _running: dict[UUID, Job] = field(default_factory=dict)
    _last_served: dict[int | None, float] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def work(self) -> None:
        """Runs jobs in this thread until none may start."""
        tried: set[UUID] = set()  # One whose process cannot start stays queued, and must not make us spin.
        while job := self._take(tried):
            tried.add(job.pk)
            try:
                self.run(job)
            finally:
                with self._lock:
                    del self._running[job.pk]

    def _take(self, tried: set[UUID]) -> Job | None:
        with self._lock:
            queued = Job.objects.filter(queue__in=self.queues, state=Job.State.QUEUED)
            waiting = [job for job in queued if job.pk not in tried]
            if (job := self._first_of(waiting)) is None:
                return None
            self._running[job.pk], self._last_served[job.actor_id] = job, time.monotonic()
            following = self._first_of(waiting)
        if following:  # The end of one job can let two start, and their messages are spent.
            jobs.send_job(following)
        return job

    def _first_of(self, waiting: Iterable[Job]) -> Job | None:
        """Accounts take turns. Within one account, small jobs go first."""
        running = self._running.values()
        holders = [each.actor_id for each in running]
        return min(
            (job for job in waiting if job.pk not in self._running and may_start(job, running, self.threads)),
            key=lambda job: (
                holders.count(job.actor_id),
                self._last_served.get(job.actor_id, 0),
                is_large(job),
                job.created_at,
            ),
            default=None,
        )


# The one that Celery's messages wake in this process.
celery_worker: Worker | None = None


def lacks_worker(job: Job) -> bool:
    return job.state == Job.State.QUEUED and job.seconds > _PATIENCE and job.queue not in living_queues()


def why_waiting(job: Job) -> Text:
    """It names no job of another account."""
    if lacks_worker(job):
        if settings.REDIS_URL:
            return _(
                "No worker is running. The job is not lost: ask the administrator to start “touchmove "
                "worker”, and it will run."
            )
        return _("Jobs are not running. This one is not lost: ask the administrator to restart Touchmove.")
    running = list(Job.objects.filter(queue=job.queue, state=Job.State.RUNNING))
    own = [each for each in running if each.actor_id == job.actor_id]
    if is_large(job) and any(map(is_large, own)):
        return _(
            "Another large job of the same account is running, and they run one at a time. This one starts "
            "by itself."
        )
    if running:
        return _("The server is busy, and accounts take turns. This job starts by itself.")
    return _("Waiting for a worker")
