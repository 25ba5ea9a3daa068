"""`touchmove import-list`."""

import re
import sys
import threading
import time
from argparse import Namespace
from datetime import date
from pathlib import Path

from config.commands import Problem
from config.commands.startup import explained_failures, start_django

_REPORT_EVERY = 5  # seconds


def import_list(options: Namespace) -> int:
    named = re.fullmatch(r"(20\d\d)-(0[1-9]|1[0-2])", options.month or "", re.ASCII)
    if options.month and not named:
        raise Problem(f"{options.month} is not a month: write it as 2026-12.")
    if not Path(options.file).is_file():
        raise Problem(f"{options.file} is not a file.")
    start_django(migrate=True)
    from config.core import jobs
    from ratings.lists.models import ListImport
    from ratings.lists.services import import_file

    with explained_failures():
        jobs.abandon_silent_jobs("import-list")
        job = import_file(
            path=Path(options.file),
            month=date(int(named[1]), int(named[2]), 1) if named else None,
            fide_list=options.list or "",
            allow_smaller=options.allow_smaller,
        )
        worker = threading.Thread(target=jobs.run_job, args=[job.pk], daemon=True)
        worker.start()
        while job.is_active:
            if worker.is_alive():
                worker.join(_REPORT_EVERY)
            else:  # A running server took the job first, and we only watch.
                time.sleep(1)
            job.refresh_from_db()
            if job.is_active and job.text:
                print(f"{job.percent:>3}%  {job.text}", file=sys.stderr)
        if job.has_failed:
            raise Problem(job.text)
        done = ListImport.objects.get(pk=job.result["import_id"])
    print(
        f"Imported the {done.single_list or 'combined'} list of {done.month:%Y-%m}: {done.people} "
        f"players, {done.changed} changes."
    )
    if done.skipped:
        print(
            f"These rows could not be read, and were skipped: {', '.join(map(str, done.skipped))}.",
            file=sys.stderr,
        )
    return 0
