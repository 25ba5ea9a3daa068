"""Work that is done outside the request. A job may be sent twice or cut off, and still takes effect once."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar
from uuid import UUID

from celery import current_app
from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db import DatabaseError, InterfaceError, connection, transaction
from django.db import OperationalError as DatabaseDown
from django.db.models import F, Model, QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError

from config.core import disk
from config.core.background import background_child
from config.core.changelog import key_of
from config.core.errors import Refused
from config.core.life_signs import note_life
from config.core.models import Job, User
from config.core.text import Text, _, n_

MAX_ATTEMPTS = 3
HEARTBEAT = timedelta(seconds=5)
PRESUMED_LOST = timedelta(seconds=30)
_LOOK_EVERY = 0.02  # seconds
_ACTIVE = (Job.State.QUEUED, Job.State.RUNNING)

_Chore = TypeVar("_Chore", bound=Callable[[], None])

logger = logging.getLogger(__name__)


class _Superseded(Exception):
    """The job was cancelled, or given to another worker, whose result will count."""


@dataclass(frozen=True)
class Run:
    """One attempt at a job."""

    job: Job

    @property
    def actor(self) -> User:
        """For the kinds of job that only a person starts."""
        assert self.job.actor
        return self.job.actor

    def row(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, state=Job.State.RUNNING, attempts=self.job.attempts)

    def progress(self, percent: int, step: Text) -> None:
        if not self.row().update(percent=percent, message=step.to_json(), seen_at=timezone.now()):
            raise _Superseded

    def check(self) -> None:
        """Raises if this attempt is no longer wanted. For work that has no progress to report."""
        if not self.row().exists():
            raise _Superseded

    @contextmanager
    def finishing(self) -> Iterator[dict[str, Any]]:
        """The job's writes go in here: they commit with its end, or not at all. Yields the result to fill."""
        result: dict[str, Any] = {}
        with transaction.atomic():
            yield result
            if not self.row().update(state=Job.State.DONE, percent=100, message=None, result=result):
                raise _Superseded

    def fail(self, reason: Text) -> None:
        self.row().update(state=Job.State.FAILED, message=reason.to_json())


@dataclass(frozen=True)
class JobKind:
    name: str
    queue: Job.Queue
    work: Callable[[Run], None]

    def start(
        self, actor: User | None, subject: Model | str, *, send: bool = True, **arguments: object
    ) -> Job:
        """A second click while it runs gives the same job. Call it with the subject locked.

        A job that is about no stored row has a text as its subject.
        """
        now, key = timezone.now(), subject if isinstance(subject, str) else key_of(subject)
        earlier = Job.objects.filter(kind=self.name, subject=key)
        if earlier.filter(created_at__gt=now).exists():  # The clock has gone back, which would fool `latest`.
            ahead = earlier.latest("created_at").created_at - now
            earlier.update(created_at=F("created_at") - ahead - timedelta(seconds=1))
        job, created = Job.objects.filter(state__in=_ACTIVE).get_or_create(
            kind=self.name,
            subject=key,
            defaults={"queue": self.queue, "actor": actor, "arguments": arguments},
        )
        if created and send:
            transaction.on_commit(lambda: send_job(job))
        return job

    def cancel(self, subject: Model) -> bool:
        """Says whether there was a job. It stores nothing, and stops at its next `check` or `progress`."""
        active = Job.objects.filter(kind=self.name, subject=key_of(subject), state__in=_ACTIVE)
        return bool(active.update(state=Job.State.CANCELLED, message=None))

    def latest(self, subject: Model) -> Job | None:
        return Job.objects.filter(kind=self.name, subject=key_of(subject)).order_by("-created_at").first()

    def wait_briefly(self, *subjects: Model, seconds: float = 1) -> None:
        """Until their jobs have ended or are `seconds` old, so that a quick job needs no page of progress."""
        if connection.in_atomic_block:  # A job is sent only once the transaction has ended.
            return
        active = Job.objects.filter(
            kind=self.name, subject__in=list(map(key_of, subjects)), state__in=_ACTIVE
        )
        deadline, patience = time.monotonic() + seconds, timedelta(seconds=seconds)
        while (
            time.monotonic() < deadline and active.filter(created_at__gt=timezone.now() - patience).exists()
        ):
            time.sleep(_LOOK_EVERY)


_KINDS: dict[str, JobKind] = {}


def job_kind(name: str, queue: Job.Queue = Job.Queue.QUICK) -> Callable[[Callable[[Run], None]], JobKind]:
    def register(work: Callable[[Run], None]) -> JobKind:
        _KINDS[name] = JobKind(name, queue, work)
        return _KINDS[name]

    return register


_CHORES: list[tuple[Callable[[], None], timedelta]] = []
_last_done: dict[Callable[[], None], float] = {}


def chore(every: timedelta = timedelta(0)) -> Callable[[_Chore], _Chore]:
    """Registers a quick function for beat, or the embedded ticker. Two workers may call it at once."""

    def register(work: _Chore) -> _Chore:
        _CHORES.append((work, every))
        return work

    return register


def do_chores() -> None:
    for work, every in _CHORES:
        if work not in _last_done or time.monotonic() - _last_done[work] >= every.total_seconds():
            _last_done[work] = time.monotonic()
            try:
                work()
            except DatabaseError:
                raise
            except Exception:  # The others must still be done.
                logger.exception("%s failed, and will be tried again", work.__name__)


def send_job(job: Job) -> None:
    """Wakes a worker of its queue."""
    if job.queue == Job.Queue.LONG and not settings.REDIS_URL:
        return  # The embedded ticker runs it in a child process.
    try:
        current_app.send_task("config.core.tasks.run_job", [str(job.pk)], queue=str(job.queue), retry=False)
    except OperationalError as error:
        logger.warning("Job %s waits until the broker is back: %s", job.pk, error)


def run_job(job_id: UUID) -> None:
    with transaction.atomic():
        queued = Job.objects.filter(pk=job_id, state=Job.State.QUEUED)
        if not queued.update(state=Job.State.RUNNING, attempts=F("attempts") + 1, seen_at=timezone.now()):
            return
        run = Run(Job.objects.select_related("actor").get(pk=job_id))
    name, started = f"Job {job_id} ({run.job.kind}, {run.job.subject})", time.monotonic()
    logger.info("%s started, attempt %s", name, run.job.attempts)

    def log_end(level: int, how: str, detail: object = "", *, traceback: bool = False) -> None:
        seconds = time.monotonic() - started
        logger.log(
            level, "%s %s after %.2f s%s", name, how, seconds, detail and f": {detail}", exc_info=traceback
        )

    try:
        with _heartbeat(run):
            _KINDS[run.job.kind].work(run)
        log_end(logging.INFO, "ended")
    except _Superseded:
        if Job.objects.filter(pk=job_id, state=Job.State.CANCELLED).exists():
            log_end(logging.INFO, "was cancelled")
        else:
            log_end(logging.WARNING, "was left to another worker")
    except Refused as refusal:
        log_end(logging.WARNING, "failed", refusal.args[0])
        run.fail(refusal.args[0])
    except (PermissionDenied, ObjectDoesNotExist) as error:
        log_end(logging.WARNING, "failed", error)
        run.fail(
            _(
                "The tournament, or the role of the person who started this job, has been removed. Start the "
                "job again."
            )
        )
    except Exception as error:
        if disk.is_disk_full_error(error):
            disk.note_failed_write()
            log_end(logging.ERROR, "met a full disk", " ".join(str(error).split()))
            with suppress(DatabaseError):  # If even that cannot be written, it is queued again later.
                run.fail(_("The server's disk is full, and nothing was changed. Tell the administrator."))
        elif isinstance(error, DatabaseDown | InterfaceError):  # Its heartbeat stops, so it is queued again.
            log_end(logging.ERROR, "lost the database", " ".join(str(error).split()))
        else:
            log_end(logging.ERROR, "failed", traceback=True)
            run.fail(
                _(
                    "Touchmove had an internal error, and nothing was changed. Try again. If it happens "
                    "again, ask the administrator to look up job %(job)s in the server's log.",
                    job=job_id,
                )
            )


def run_in_child(job_id: UUID) -> None:
    """For the embedded set-up, so that the job takes no time from the threads that serve pages."""
    command = [sys.executable, "-P", "-m", "config.cli", "runjob", "--tied", str(job_id)]
    with background_child(command) as child:
        child.wait()


@contextmanager
def _heartbeat(run: Run) -> Iterator[None]:
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(HEARTBEAT.total_seconds()):
            with suppress(DatabaseError):
                run.row().update(seen_at=timezone.now())
                if not ended.is_set():  # The update may have waited for the job's own lock.
                    note_life(run.job.queue)  # A busy worker cannot answer beat's call.
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()


def _silent_jobs(silent_for: timedelta) -> QuerySet[Job]:
    """One that was last seen in the future counts too: the clock has gone back since."""
    now = timezone.now()
    active = Job.objects.filter(state__in=_ACTIVE)
    return active.exclude(seen_at__gt=now - silent_for, seen_at__lt=now + silent_for)


@chore()
def recover_jobs(silent_for: timedelta = PRESUMED_LOST) -> None:
    """Queue again what a dead worker held, and send again what a broker may have lost."""
    silent = _silent_jobs(silent_for)
    for job in silent:
        row = silent.filter(pk=job.pk, state=job.state, attempts=job.attempts)
        if job.attempts >= MAX_ATTEMPTS:
            reason = n_(
                "The worker stopped %(count)s time during this job, and nothing was changed. Try again. "
                "If it happens again, ask the administrator whether the server is short of memory or "
                "disk.",
                "The worker stopped %(count)s times during this job, and nothing was changed. Try again. "
                "If it happens again, ask the administrator whether the server is short of memory or "
                "disk.",
                count=job.attempts,
            )
            if row.update(state=Job.State.FAILED, message=reason.to_json()):
                logger.error(
                    "Job %s (%s) failed: its worker stopped %s times", job.pk, job.kind, job.attempts
                )
        elif row.update(state=Job.State.QUEUED, seen_at=timezone.now()):
            if job.state == Job.State.RUNNING:
                logger.warning("Job %s (%s) lost its worker, and is queued again", job.pk, job.kind)
            send_job(job)


def abandon_silent_jobs(kind: str) -> None:
    """For a command that would otherwise wait for one that was interrupted, with no server to recover it."""
    silent = _silent_jobs(PRESUMED_LOST).filter(kind=kind)
    silent.update(state=Job.State.FAILED, message=_("The job was interrupted.").to_json())


def run_queued_jobs() -> None:
    """In this process, for a caller that cannot go on without them."""
    for job_id in (
        Job.objects.filter(state=Job.State.QUEUED).order_by("created_at").values_list("pk", flat=True)
    ):
        run_job(job_id)
