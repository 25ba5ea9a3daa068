"""The Celery tasks. Every kind of job goes through `run_job`."""

from uuid import UUID

from celery import shared_task
from django.db import connection

from config.core import jobs


@shared_task
def run_job(job_id: str) -> None:
    try:
        jobs.run_job(UUID(job_id))
    finally:
        connection.close()  # The thread may next be needed after the database has restarted.


@shared_task
def do_chores() -> None:
    try:
        jobs.do_chores()
    finally:
        connection.close()
