"""`touchmove worker`, `beat` and `runjob`."""

from argparse import Namespace
from uuid import UUID

from django.conf import settings

from config import installation
from config.celery import app
from config.commands import Problem
from config.commands.startup import explained_failures, start_django
from config.core.lifeline import end_with_parent
from tournaments.pairing.child import keep_engines_ready


def worker(options: Namespace) -> int:
    if options.concurrency < 1:
        raise Problem("--concurrency must be 1 or more.")
    start_django()
    from config.core import queues

    queues.celery_worker = queues.Worker(options.queues.replace(" ", "").split(","), options.concurrency)
    if "quick" in queues.celery_worker.queues:
        keep_engines_ready()
    # Threads, so that a killed worker leaves no process behind. The engine has a process of its own.
    # One more than for the jobs, so that mail and the other chores never wait for those.
    return _celery(
        "worker", "--pool=threads", f"--queues={options.queues}", f"--concurrency={options.concurrency + 1}"
    )


def beat(options: Namespace) -> int:
    start_django()
    return _celery("beat", f"--schedule={installation.own_file('.schedule')}")


def runjob(options: Namespace) -> int:
    if options.tied:
        end_with_parent()
    start_django()
    from config.core.jobs import run_job

    try:
        job_id = UUID(options.job)
    except ValueError:
        raise Problem(f"{options.job} is not the ID of a job.") from None
    with explained_failures():
        run_job(job_id)
    return 0


def _celery(*arguments: str) -> int:
    if not settings.REDIS_URL:
        raise Problem("REDIS_URL is not set. Without Redis, `touchmove serve` runs the jobs itself.")
    app.start([*arguments, "--loglevel=INFO"])
    return 0
