"""Jobs without Redis: a Celery worker in a thread, and a ticker in place of beat."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.db import InterfaceError, OperationalError, close_old_connections

from config.backups import daily
from config.celery import app
from config.core import disk, jobs, life_signs, queues, tasks
from config.core.crowd import crowd
from config.core.models import Job
from tournaments.pairing.child import keep_engines_ready

_TICK = 1  # seconds
_BACKUP_CHECK_EVERY = 600  # seconds
QUICK_THREADS, LONG_THREADS = 4, 3

logger = logging.getLogger(__name__)


def start_embedded_workers() -> None:
    keep_engines_ready()
    queues.celery_worker = queues.Worker([Job.Queue.QUICK], QUICK_THREADS, _run)
    worker = app.WorkController(
        pool="threads",
        concurrency=QUICK_THREADS + 1,  # One for the signs of life.
        queues=[Job.Queue.QUICK.value],
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    threading.Thread(target=worker.start, name="celery", daemon=True).start()
    # This process was the only worker, so whatever counts as running was cut off.
    jobs.recover_jobs(silent_for=timedelta(0))
    for chore in (jobs.do_chores, *[_run_long_jobs] * LONG_THREADS):
        threading.Thread(target=_repeat, args=[chore], name=chore.__name__, daemon=True).start()
    if daily.is_on():
        # A laptop may run for minutes only, so one that is due is made at once.
        timing = [_BACKUP_CHECK_EVERY, daily.is_due()]
        threading.Thread(target=_repeat, args=[_back_up_if_due, *timing], name="backup", daemon=True).start()


def _repeat(chore: Callable[[], None], every: float = _TICK, at_once: bool = False) -> None:
    while True:
        time.sleep(0 if at_once else every)
        at_once = False
        try:
            chore()
        except (OperationalError, InterfaceError) as error:  # Not a traceback every second, while it lasts.
            if disk.is_disk_full_error(error):
                disk.note_failed_write()
            logger.error("%s waits for the database: %s", chore.__name__, " ".join(str(error).split()))
            close_old_connections()
            time.sleep(10 * _TICK)
        except Exception:
            logger.exception("%s failed, and will be tried again", chore.__name__)
            close_old_connections()


@jobs.chore(every=timedelta(seconds=15))
def _call_the_worker() -> None:
    tasks.show_life.delay(Job.Queue.QUICK.value)


def _run(job: Job) -> None:
    # A child takes longer to start than a large report takes to make, so only a crowd is worth one.
    needs_child = job.queue == Job.Queue.LONG or (job.arguments.get("is_heavy") and crowd.is_present)
    (jobs.run_in_child if needs_child else jobs.run_job)(job.pk)


_long_worker = queues.Worker([Job.Queue.LONG], LONG_THREADS, _run)


def _run_long_jobs() -> None:
    life_signs.note_life(Job.Queue.LONG.value)
    _long_worker.work()


def _back_up_if_due() -> None:
    if daily.is_due():
        daily.back_up_in_child()
