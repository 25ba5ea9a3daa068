import errno
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import time_machine
from django.db import OperationalError, connection
from django.urls import reverse
from psycopg.errors import DiskFull

from config import installation
from config.core import jobs, life_signs
from tests.builders import signed_in
from tests.config.test_jobs import queue, raising, reports_page
from trf.reports import tasks


@pytest.fixture(autouse=True)
def _healthy(db, monkeypatch, tmp_path):
    monkeypatch.setenv(installation.DATA_VARIABLE, str(tmp_path))
    monkeypatch.setattr("config.core.disk._failed_at", float("-inf"))
    monkeypatch.setattr(life_signs, "_last_noted", {})
    for name in ("quick", "long"):
        life_signs.note_life(name)


@contextmanager
def no_room_to_grow():
    """SQLite then fails as it does on a full disk."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count = 1")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA max_page_count = 1073741823")


def full_postgresql():
    error = OperationalError('could not extend file "base/5/16384"')
    error.__cause__ = DiskFull()
    return error


def assert_says_full(answer, client):
    assert (answer.status_code, "disk is full" in answer.text) == (503, True)
    assert "cannot reach its database" not in answer.text
    health = client.get("/health/")
    assert (health.status_code, health.json()["checks"]["disk"]) == (503, "full")
    assert client.get("/health/?only=database").status_code == 200


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It limits the size of an SQLite database")
def test_a_database_that_cannot_grow_is_reported_as_a_full_disk(cast, transactional_db):
    client, url = signed_in(cast.arbiter), reverse("import_entries", args=[cast.tournament().event_id])
    client.raise_request_exception = False
    with no_room_to_grow():
        answer = client.post(url, {"pasted": "Name,Club\n" + f"Ada,{'Rooks ' * 30}\n" * 2000})
    assert_says_full(answer, client)


@pytest.mark.parametrize("error", [full_postgresql(), OSError(errno.ENOSPC, "No space left on device")])
def test_other_full_disks_are_named_and_forgotten_after_a_minute(client, monkeypatch, error):
    client.raise_request_exception = False
    monkeypatch.setattr("config.core.views.program_name", raising(error))
    monkeypatch.setattr("config.api.events.page_of", raising(error))
    assert "disk is full" in client.get("/api/v1/events").json()["detail"]
    assert_says_full(client.get("/about/"), client)
    monkeypatch.setattr("config.core.disk._failed_at", float("-inf"))  # As in another process.
    assert client.get("/health/?only=disk").status_code == 503
    with time_machine.travel(time.time() + 61):
        assert client.get("/health/?only=disk").status_code == 200


def test_health_fails_before_any_write_has(client, monkeypatch):
    with monkeypatch.context() as full:
        full.setattr("shutil.disk_usage", lambda _path: SimpleNamespace(free=4096))
        assert client.get("/health/").json()["checks"]["disk"] == "full"
    assert client.get("/health/").status_code == 200


def test_a_job_names_the_full_disk(cast, monkeypatch):
    tournament = cast.tournament(2)
    monkeypatch.setattr(tasks, "generate", raising(full_postgresql()))
    jobs.run_job(queue(cast, tournament).pk)
    assert "disk is full, and nothing was changed" in reports_page(cast, tournament)
