"""The daily backup, and what a killed one leaves behind."""

import os
import subprocess
import sys
import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.utils import timezone

from config import installation
from config.backups import daily
from config.backups.leftovers import remove_leftovers
from config.backups.reading import open_backup
from config.backups.writing import backups_folder, dated_path
from config.core.errors import Refused
from config.core.models import User
from config.core.private_files import new_private_file

DAY = 24 * 3600
_WRITES_FOR_EVER = """
import pathlib, sys
from config.core.private_files import new_private_file
with new_private_file(pathlib.Path(sys.argv[1])):
    print(flush=True)
    sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def _own_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv(installation.DATA_VARIABLE, str(tmp_path))


@pytest.fixture
def pat(db):
    return User.objects.create_user("pat@example.org", "Pat")


def old_file(occasion, days):
    moment = time.time() - days * DAY
    with time_machine.travel(moment):
        path = dated_path(occasion)
    path.touch()
    os.utime(path, (moment, moment))
    return path


def test_one_is_due_each_day_once_there_is_data(db):
    assert not daily.is_due()
    User.objects.create_user("pat@example.org", "Pat")
    old_file("touchmove", 0)
    assert daily.is_due()
    assert open_backup(daily.make_daily_backup()).contents["core.user"]["rows"] == 1
    for hours, is_due in ((23, False), (25, True), (-24 * 365, True)):
        with time_machine.travel(timezone.now() + timedelta(hours=hours)):
            assert daily.is_due() == is_due


@pytest.mark.parametrize(("name", "value"), [("DAILY_BACKUPS", 0), ("REDIS_URL", "redis:"), ("DEMO", True)])
def test_where_none_is_made(pat, settings, name, value):
    setattr(settings, name, value)
    assert not daily.is_due()


def test_only_old_daily_backups_are_pruned(pat, settings):
    settings.DAILY_BACKUPS = 3
    dailies = [old_file("automatic-daily", days) for days in (1, 2, 3, 4)]
    occasions = ("touchmove", "daily", "before-upgrade", "before-restore", "automatic-daily-keep")
    others = [old_file(occasion, 400) for occasion in occasions]
    new = daily.make_daily_backup()
    assert set(backups_folder().iterdir()) == {new, *dailies[:2], *others}


def test_the_new_one_stays_though_the_others_come_from_the_future(pat, settings):
    settings.DAILY_BACKUPS = 1
    old_file("automatic-daily", -400)
    new = daily.make_daily_backup()
    assert list(backups_folder().iterdir()) == [new]


def test_with_little_room_nothing_is_written_or_pruned(pat, settings, monkeypatch):
    settings.DAILY_BACKUPS = 1
    old = old_file("automatic-daily", 2)
    monkeypatch.setattr("shutil.disk_usage", lambda _path: SimpleNamespace(free=100 * 1024**2))
    with pytest.raises(Refused, match="free space"):
        daily.make_daily_backup()
    assert list(backups_folder().iterdir()) == [old]


def write_another():
    with new_private_file(dated_path("touchmove")):
        pass


@pytest.mark.parametrize("clear_up", [write_another, remove_leftovers])
def test_the_draft_of_a_killed_backup_is_removed_and_that_of_a_running_one_is_not(clear_up):
    command = [sys.executable, "-c", _WRITES_FOR_EVER, dated_path("killed")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        [draft] = backups_folder().iterdir()
        clear_up()
        assert draft.exists()
        writer.kill()
    clear_up()
    assert not draft.exists()


def test_the_scratch_folder_of_a_killed_restore_is_removed_after_a_day(tmp_path):
    for name, days in (("restoring-abcd1234", 2), ("restoring-running1", 0), ("restoring-notes", 2)):
        (tmp_path / name).mkdir()
        (database := tmp_path / name / "touchmove.sqlite3").touch()
        os.utime(database, (0, time.time() - days * DAY))
    remove_leftovers()
    assert {path.name for path in tmp_path.iterdir()} == {"restoring-running1", "restoring-notes"}
