"""The Celery tasks. Every kind of job goes through `run_job`."""

from uuid import UUID

from celery import shared_task
from django.conf import settings
from django.db import connection

from config.core import jobs, life_signs
from config.core.models import Job


@shared_task
def run_job(job_id: str) -> None:
    try:
        is_heavy = not settings.REDIS_URL and Job.objects.filter(pk=job_id, arguments__is_heavy=True).exists()
        (jobs.run_in_child if is_heavy else jobs.run_job)(UUID(job_id))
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
