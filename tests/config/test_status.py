"""The facts and warnings of the administrator's page."""

from types import SimpleNamespace

import pytest

from config import installation
from config.backups.status import Status
from config.core import life_signs
from config.core.notices import queue_mail, send_queued_mail
from tests.backups.test_daily import old_file
from tests.config.test_jobs import raising
from tests.config.test_queues import queued
from tests.samples import trf
from trf.reports.importing import keep_for_import


@pytest.fixture(autouse=True)
def _well_kept_site(db, settings, monkeypatch, tmp_path):
    monkeypatch.setenv(installation.DATA_VARIABLE, str(tmp_path))
    monkeypatch.setattr(life_signs, "_last_noted", {})
    monkeypatch.setattr("shutil.disk_usage", lambda _path: SimpleNamespace(free=50 * 1024**3))
    for name in ("quick", "long"):
        life_signs.note_life(name)
    settings.EMAIL_URL, settings.DEFAULT_FROM_EMAIL = "smtp://127.0.0.1", "chess@example.org"
    settings.SITE_URL = settings.GIVEN_SITE_URL = "https://chess.example.org"
    settings.ALLOWED_HOSTS = ["localhost", "chess.example.org"]
    settings.HTTPS, settings.ALLAUTH_TRUSTED_PROXY_COUNT = True, 1


def warnings():
    return [str(each) for each in Status().warnings]


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("EMAIL_URL", "", "EMAIL_URL"),
        ("DEFAULT_FROM_EMAIL", "touchmove@localhost", "EMAIL_FROM"),
        ("GIVEN_SITE_URL", "", "SITE_URL is not set"),
        ("SITE_URL", "chess.example.org", "SITE_URL must start"),
        ("ALLOWED_HOSTS", ["localhost"], "ALLOWED_HOSTS"),
        ("HTTPS", False, "TOUCHMOVE_HTTPS"),
        ("ALLAUTH_TRUSTED_PROXY_COUNT", 0, "TRUSTED_PROXIES"),
        ("DEBUG", True, "TOUCHMOVE_DEBUG"),
        ("DAILY_BACKUPS", 0, "touchmove backup"),
    ],
)
def test_each_missing_setting_has_its_warning(settings, name, value, words):
    assert warnings() == []
    setattr(settings, name, value)
    [warning] = warnings()
    assert words in warning


def test_faults_have_their_warnings(monkeypatch):
    old_file("automatic-daily", 3)
    monkeypatch.setattr("shutil.disk_usage", lambda _path: SimpleNamespace(free=500 * 1024**2))
    monkeypatch.setattr("config.backups.status.living_queues", lambda: {"quick"})
    monkeypatch.setattr("config.core.notices.send_mail", raising(OSError("Connection refused")))
    queue_mail("pat@example.org", "News", "Text")
    send_queued_mail()
    expected = ("less than 1 GB", "The long queue", "Connection refused", "more than two days old")
    assert all(words in warning for words, warning in zip(expected, warnings(), strict=True))


def test_the_facts(cast):
    queued(cast.arbiter, 1, 2)
    queued(cast.arbiter, 3, queue="long", state="running")
    failed = queued(cast.arbiter, 4, state="failed")
    queue_mail("pat@example.org", "News", "Text")
    keep_for_import(actor=cast.arbiter, data=trf(), filename="a")
    latest = old_file("touchmove", 1)
    old_file("automatic-daily", 2)
    facts = Status()
    queues = [(each.name, each.running, each.waiting) for each in facts.jobs.queues]
    assert (queues, facts.jobs.failed) == ([("quick", 0, 2), ("long", 1, 0)], failed)
    assert (facts.mail.waiting, facts.mail.retrying, facts.mail.last_failure) == (1, 0, None)
    assert facts.storage.largest == [(cast.arbiter, len(trf()))]
    assert facts.storage.database > facts.storage.uploads == len(trf())
    assert (facts.backups.count, facts.backups.latest.path, facts.backups.daily_kept) == (2, latest, 7)
