"""Restores a backup in one transaction, so that a running server goes from the old data to the new."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection, transaction

from config import installation
from config.backups import tables
from config.backups.reading import Backup, open_backup
from config.backups.schema import Schema
from config.backups.writing import back_up_before_migrating, dated_path, schema_in_use, write_backup
from config.core.consistency import renew_restore_mark
from config.core.errors import Refused
from config.core.text import _

# Other settings than our own could name the real database.
_ON_SQLITE = {"DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "config.settings"}
SCRATCH_PREFIX = "restoring-"


def restore_backup(backup: Backup, *, replace: bool = False) -> Path | None:
    """Gives the safety copy of what was replaced, if there was anything."""
    before = schema_in_use()
    if before.migrations:
        _needs_safety_copy(before, replace)
    with _up_to_date(backup) as current:
        if not before.is_current:
            back_up_before_migrating()
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        safety_copy = None
        with transaction.atomic():
            # The copy is made under the lock, or a result entered in between would be in neither.
            tables.keep_writers_out(current.schema.tables.values())
            if _needs_safety_copy(current.schema, replace):
                safety_copy = dated_path("before-restore")
                write_backup(safety_copy)
            current.load()
            emit_post_migrate_signal(0, False, connection.alias)  # For a federation that is new since.
            renew_restore_mark()
    return safety_copy


def _needs_safety_copy(schema: Schema, replace: bool) -> bool:
    holds_data = schema.holds_data()
    if holds_data and not replace:
        raise Refused(
            _("This installation holds data. To replace it all, add --replace: a safety copy is kept.")
        )
    return holds_data


@contextmanager
def _up_to_date(backup: Backup) -> Iterator[Backup]:
    """An older backup is migrated in a scratch installation, where a failure harms nothing."""
    if backup.schema.is_current:
        yield backup
        return
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=installation.data_folder()) as scratch:
        upgraded = Path(scratch) / "upgraded"
        child = subprocess.run(
            [sys.executable, "-P", "-m", "config.backups.upgrading", backup.path.resolve(), upgraded],
            env=os.environ | _ON_SQLITE | {installation.DATA_VARIABLE: scratch},
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if child.returncode:
            why = child.stderr.strip().rpartition("\n")[2] or child.returncode
            raise Refused(
                _("%(file)s could not be upgraded to this version: %(why)s", file=backup.path, why=why)
            )
        yield open_backup(upgraded)
