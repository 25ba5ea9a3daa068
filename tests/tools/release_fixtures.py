"""Stores the demo's data as this version does, for later versions to open.

    python -m tests.tools.release_fixtures NUMBER

Run it just before a release, with a new number. Never rebuild the folder of a version that is out.
"""

import argparse
import gzip
import json
import shutil

from django.db import connection
from django.utils.text import slugify

from config import installation
from config.backups.writing import write_backup
from tests.tools.scratch import scratch_installation


def store(number):
    from config.demo.build import build_demo
    from tests.backups.facts import RELEASED, facts_of_event, facts_of_installation
    from tournaments.models import Event
    from tournaments.transfer.exporting import event_file

    build_demo()
    folder, database = RELEASED / str(number), installation.data_folder() / "compact.sqlite3"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(database)])
    (folder / "touchmove.sqlite3.gz").write_bytes(gzip.compress(database.read_bytes()))
    write_backup(folder / "demo.touchmove-backup")
    event = Event.objects.get(name="Canal Open")
    (folder / "canal-open.touchmove-event").write_bytes(event_file(event))
    facts = {"installation": facts_of_installation(), "event": facts_of_event(event)}
    (folder / "more").mkdir()
    for event in Event.objects.filter(name__in=("School Team Cup", "River League", "Winter Ladder")):
        (folder / "more" / f"{slugify(event.name)}.touchmove-event").write_bytes(event_file(event))
        facts[slugify(event.name)] = facts_of_event(event)
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")
    for path in sorted(folder.rglob("*.*")):
        print(f"{path.stat().st_size:>8} {path}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("number", type=int)
    options = parser.parse_args()
    with scratch_installation():
        store(options.number)
