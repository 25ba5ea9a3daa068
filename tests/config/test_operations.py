"""Health, logs and error pages."""

import re
import time
from datetime import timedelta
from queue import SimpleQueue
from unittest.mock import Mock

import pytest
import time_machine
from django.db import OperationalError, connection
from django.test import Client

from config.core import jobs, life_signs, request_log
from config.core.accounts import first_administrator_path
from config.core.errors import Refused
from config.core.models import Job, new_token
from config.core.text import Text
from tests.builders import signed_in
from tests.config.test_jobs import queue, raising
from trf.reports import tasks


@pytest.fixture(autouse=True)
def _no_life_noted(monkeypatch):
    monkeypatch.setattr(life_signs, "_last_noted", {})


def database_down():
    return connection.execute_wrapper(raising(OperationalError("no route to db.internal")))


def test_health_follows_each_queue(client, db):
    life_signs.note_life("quick")
    half = client.get("/health/")
    checks = {"database": "ok", "quick_worker": "ok", "long_worker": "silent"}
    assert (half.status_code, half.json()) == (503, {"status": "failing", "checks": checks})
    statuses = [client.get("/health/", {"only": only}).status_code for only in (*checks, "other")]
    assert statuses == [200, 200, 503, 400]
    life_signs.note_life("long")
    assert client.get("/health/").json()["status"] == "ok"
    with time_machine.travel(time.time() + life_signs.SILENT_AFTER):
        assert client.get("/health/").status_code == 503


def test_only_health_passes_the_redirect_and_the_host_check(db, settings):
    settings.SECURE_SSL_REDIRECT = True
    probe = Client(headers={"Host": "web:8000"})
    assert [probe.get(path).status_code for path in ("/health/?only=database", "/about/")] == [200, 400]
    assert Client().get("/about/").status_code == 301


def test_without_its_database_everything_answers_503(cast, caplog):
    client = signed_in(cast.arbiter)
    client.raise_request_exception = False
    with database_down():
        pages = [client.get(path) for path in ("/", "/accounts/email/", "/no-such-page/")]
        api, health = client.get("/api/v1/events"), client.get("/health/")
    assert {answer.status_code for answer in (*pages, api, health)} == {503}
    assert all("cannot reach its database" in page.text for page in pages)
    assert "database cannot be reached" in api.json()["detail"]
    assert health.json()["checks"]["database"] == "unreachable"
    assert not any("db.internal" in answer.text for answer in (*pages, api, health))
    assert ("db.internal" in caplog.text, "Traceback" in caplog.text) == (True, False)


def test_a_crash_is_logged_once_and_shown_without_detail(db, monkeypatch, caplog):
    for name in ("config.core.views.is_setup_token", "config.api.events.page_of"):
        monkeypatch.setattr(name, raising(ZeroDivisionError("private detail")))
    client, path = Client(raise_request_exception=False), first_administrator_path()
    page, api = client.get(path), client.get("/api/v1/events")
    assert (page.status_code, api.status_code) == (500, 500)
    assert all("Something went wrong" in text for text in (page.text, api.json()["detail"]))
    assert "private detail" not in page.text + api.text
    assert caplog.text.count("ZeroDivisionError: private detail") == 2
    assert ("GET /setup/***/ answered 500" in caplog.text, path in caplog.text) == (True, False)


def test_slow_and_failed_requests_are_named_without_their_secrets(client, db, monkeypatch, caplog):
    token = new_token()
    client.get("/about/")
    for path in (f"/join/{token}/", f"/desk/calendar/{token}.ics", f"/join/{token}/x%0Ay?key={token}"):
        client.get(path)
    monkeypatch.setattr(request_log, "SLOW_SECONDS", 0)
    client.get("/about/")
    assert [re.sub(r" in \S+ s", "", line) for line in caplog.messages] == [
        "GET /join/***/ answered 404",
        "GET /desk/calendar/*** answered 404",
        "GET /join/***/*** answered 404",
        "GET /about/ answered 200, which is slow",
    ]


@pytest.mark.parametrize(
    ("error", "end"),
    [
        (None, r"ended after \S+ s"),
        (Refused(Text("No.")), r"failed after \S+ s: No\."),
        (KeyError(), r"failed after \S+ s"),
    ],
)
def test_a_job_s_start_and_end_are_logged(cast, monkeypatch, caplog, error, end):
    job = queue(cast, cast.tournament(2))
    if error:
        monkeypatch.setattr(tasks, "generate", raising(error))
    jobs.run_job(job.pk)
    name = re.escape(f"Job {job.pk} ({job.kind}, {job.subject})")
    assert re.fullmatch(f"{name} started, attempt 1\n{name} {end}", "\n".join(caplog.messages))
    assert ("Traceback" in caplog.text) == isinstance(error, KeyError)


def test_a_worker_that_is_busy_with_a_job_counts_as_alive(monkeypatch):
    noted, run = SimpleQueue(), Mock(job=Job(queue="long"))
    monkeypatch.setattr(jobs, "HEARTBEAT", timedelta(milliseconds=10))
    monkeypatch.setattr(jobs, "note_life", noted.put)
    with jobs._heartbeat(run):
        assert noted.get(timeout=30) == "long"
