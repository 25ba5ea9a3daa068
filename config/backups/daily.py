"""The embedded set-up's daily backup. A child process writes it, so that pages lose no time."""

import logging
import re
import subprocess
import sys
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django
from django.conf import settings
from django.contrib.auth import get_user_model
from django.utils import timezone

from config import installation
from config.backups.writing import FORMAT, backups_folder, dated_path, write_backup
from config.core import disk
from config.core.background import background_child
from config.core.errors import Refused
from config.core.lifeline import end_with_parent
from config.core.text import _

EVERY = timedelta(days=1)
_OCCASION = "automatic-daily"
_NAME = re.compile(rf"{_OCCASION}-\d{{4}}-\d\d-\d\d-\d{{6}}(-\d+)?\.{FORMAT}")
_SPARE_BYTES = 200 * 1024**2  # A backup must not take the room that results need.

logger = logging.getLogger(__name__)

last_failure = ""  # In memory, since the usual reason is that nothing can be written.


@dataclass(frozen=True)
class BackupFile:
    path: Path
    made_at: datetime
    size: int

    @property
    def is_daily(self) -> bool:
        return bool(_NAME.fullmatch(self.path.name))


def backup_files() -> list[BackupFile]:
    """Those in the data folder, newest first."""
    found = ((path, path.stat()) for path in backups_folder().glob(f"*.{FORMAT}") if path.is_file())
    files = (BackupFile(path, datetime.fromtimestamp(s.st_mtime, UTC), s.st_size) for path, s in found)
    return sorted(files, key=lambda file: file.made_at, reverse=True)


def is_on() -> bool:
    return settings.DAILY_BACKUPS > 0 and not settings.REDIS_URL and not settings.DEMO


def is_due() -> bool:
    """One from the future does not count: the clock was wrong then, or is now."""
    now = timezone.now()
    is_recent = any(each.is_daily and abs(now - each.made_at) < EVERY for each in backup_files())
    return is_on() and not is_recent and get_user_model().objects.exists()


def make_daily_backup() -> Path:
    """Older daily backups are deleted only once the new one is whole. No other file is ever deleted."""
    older = [each for each in backup_files() if each.is_daily]
    if disk.free_bytes() < _SPARE_BYTES + (older[0].size if older else 0):
        raise Refused(_("The disk has too little free space."))
    path = dated_path(_OCCASION)
    write_backup(path)
    for each in older[settings.DAILY_BACKUPS - 1 :]:
        each.path.unlink(missing_ok=True)
    return path


def back_up_in_child() -> None:
    global last_failure
    with background_child([sys.executable, "-P", "-m", __name__], subprocess.PIPE) as child:
        output, errors = (each.decode(errors="replace").strip() for each in child.communicate())
    if child.returncode:
        last_failure = errors.rpartition("\n")[2] or f"Exit code {child.returncode}."
        logger.error("The daily backup failed, and will be tried again: %s", last_failure)
    else:
        last_failure = ""
        logger.info("The daily backup is %s", output)


if __name__ == "__main__":
    end_with_parent()
    installation.prepare()
    django.setup()
    try:
        print(make_daily_backup().name)
    except Refused as refusal:
        sys.exit(str(refusal.args[0]))
