"""A child process that rewrites an older backup for this version. Its database is new, and thrown away."""

import sys
from pathlib import Path

import django
from django.core.management import call_command
from django.db import transaction

from config import installation
from config.backups import tables
from config.backups.reading import open_backup
from config.backups.schema import Schema
from config.backups.writing import write_backup
from config.core.errors import Refused


def upgrade(older: Path, upgraded: Path) -> None:
    if Schema.of_database().migrations:
        raise SystemExit("A backup is upgraded in an empty database only.")
    backup = open_backup(older)
    backup.schema.create()
    with transaction.atomic():
        backup.load()
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    for label, model in Schema.of_database().tables.items():
        if label in backup.contents:  # SQLite forgets the count when a migration rebuilds a table.
            tables.continue_ids_after(model, backup.contents[label]["last_id"])
    write_backup(upgraded)


if __name__ == "__main__":
    installation.prepare()
    django.setup()
    try:
        upgrade(Path(sys.argv[1]), Path(sys.argv[2]))
    except Refused as refusal:
        sys.exit(str(refusal.args[0]))
