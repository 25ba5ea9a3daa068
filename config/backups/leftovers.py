"""Clears away what a killed backup or restore left in the data folder. It holds personal data."""

import shutil
import time
from contextlib import suppress
from datetime import timedelta

from config import installation
from config.backups.restoring import SCRATCH_PREFIX
from config.backups.writing import backups_folder
from config.core.private_files import remove_abandoned_drafts

_LONGER_THAN_ANY_RESTORE = timedelta(days=1)


def remove_leftovers() -> None:
    remove_abandoned_drafts(backups_folder())
    for database in installation.data_folder().glob(f"{SCRATCH_PREFIX}????????/touchmove.sqlite3"):
        with suppress(OSError):
            if time.time() - database.stat().st_mtime > _LONGER_THAN_ANY_RESTORE.total_seconds():
                shutil.rmtree(database.parent)
