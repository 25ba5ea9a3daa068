"""The Celery tasks. Every kind of job goes through `run_job`."""

from uuid import UUID

from celery import shared_task
from django.db import connection

from config.core import jobs, life_signs, queues


@shared_task
def run_job(job_id: str) -> None:
    """Our workers take whichever job is next in turn. One that Celery's own command started takes this."""
    try:
        if queues.celery_worker:
            queues.celery_worker.work()
        else:
            jobs.run_job(UUID(job_id))
    finally:
        connection.close()  # The thread may next be needed after the database has restarted.


@shared_task
def show_life(queue: str) -> None:
    """Sent through the queue that it names, so that it tries both the broker and that queue's worker."""
    try:
        life_signs.note_life(queue)
    finally:
        connection.close()


@shared_task
def do_chores() -> None:
    try:
        jobs.do_chores()
    finally:
        connection.close()
