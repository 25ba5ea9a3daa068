"""Jobs without Redis: a Celery worker in a thread, and a ticker in place of beat."""

import logging
import threading
import time
from collections.abc import Callable
from datetime import timedelta

from django.db import InterfaceError, OperationalError, close_old_connections

from config.celery import app
from config.core import jobs, life_signs, tasks
from config.core.models import Job

_TICK = 1  # seconds

logger = logging.getLogger(__name__)


def start_embedded_workers() -> None:
    worker = app.WorkController(
        pool="threads",
        concurrency=4,
        queues=[Job.Queue.QUICK.value],
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    threading.Thread(target=worker.start, name="celery", daemon=True).start()
    # This process was the only worker, so whatever counts as running was cut off.
    jobs.recover_jobs(silent_for=timedelta(0))
    for chore in (jobs.do_chores, _run_a_long_job):
        threading.Thread(target=_repeat, args=[chore], name=chore.__name__, daemon=True).start()


def _repeat(chore: Callable[[], None]) -> None:
    while True:
        time.sleep(_TICK)
        try:
            chore()
        except (OperationalError, InterfaceError) as error:  # Not a traceback every second, while it lasts.
            logger.error("%s waits for the database: %s", chore.__name__, " ".join(str(error).split()))
            close_old_connections()
            time.sleep(10 * _TICK)
        except Exception:
            logger.exception("%s failed, and will be tried again", chore.__name__)
            close_old_connections()


@jobs.chore(every=timedelta(seconds=15))
def _call_the_worker() -> None:
    tasks.show_life.delay(Job.Queue.QUICK.value)


def _run_a_long_job() -> None:
    life_signs.note_life(Job.Queue.LONG.value)
    job = Job.objects.filter(queue=Job.Queue.LONG, state=Job.State.QUEUED).order_by("created_at").first()
    if job:
        jobs.run_in_child(job.pk)
