"""The Celery tasks. Every kind of job goes through `run_job`."""

from contextlib import closing
from uuid import UUID

from celery import shared_task
from django.db import connection

from config.core import jobs, life_signs, queues


@shared_task
def run_job(job_id: str) -> None:
    """Our workers take whichever job is next in turn. One that Celery's own command started takes this."""
    with closing(connection):  # The thread may next be needed after the database has restarted.
        if queues.celery_worker:
            queues.celery_worker.work()
        else:
            jobs.run_job(UUID(job_id))


@shared_task
def show_life(queue: str) -> None:
    """Sent through the queue that it names, so that it tries both the broker and that queue's worker."""
    with closing(connection):
        life_signs.note_life(queue)


@shared_task
def do_chores() -> None:
    with closing(connection):
        jobs.do_chores()
