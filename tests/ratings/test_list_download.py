"""The schedule, against a server of our own on loopback."""

import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from config.core.jobs import run_queued_jobs
from config.core.models import Job
from ratings.lists import download
from ratings.lists.models import ListImport
from ratings.lists.services import download_if_due, switch_download
from tests.fide_lists import Listed, combined_text, zipped

LIST = combined_text([Listed(1, "Voorbeeld, Joris", standard=2412, k=10)])
ARCHIVE = zipped(LIST)
THE_SECOND = datetime(2026, 12, 2, 6, tzinfo=UTC)


@pytest.fixture
def site(settings, monkeypatch):
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            status, length, body = server.answer
            self.send_response(status)
            if length:
                self.send_header("Content-Length", length)
            self.end_headers()
            self.wfile.write(body) if body is not None else finished.wait()

        def log_message(self, *_arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.answer = 0, (200, len(ARCHIVE), ARCHIVE)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.FIDE_LIST_URL = f"http://127.0.0.1:{server.server_port}/players_list.zip"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        finished.set()
        server.shutdown()


def tick(now):
    download_if_due(now)
    run_queued_jobs()


def test_nothing_is_fetched_until_it_is_switched_on_and_then_once_a_month(cast, site):
    tick(THE_SECOND)
    switch_download(actor=cast.officer, is_on=True)
    tick(THE_SECOND - timedelta(days=1))
    assert site.requests == 0
    tick(THE_SECOND)
    tick(THE_SECOND + timedelta(days=5))
    assert (site.requests, str(ListImport.objects.get(is_complete=True).month)) == (1, "2026-12-01")


FAILURES = {
    "Service Unavailable": (503, 0, b""),
    "timed out": (200, 100, None),
    "was interrupted": (200, len(ARCHIVE), ARCHIVE[:100]),
    "damaged or incomplete": (200, None, ARCHIVE[:100]),
    "no <playerslist>": (200, None, b"<html>Down for maintenance</html>"),
    "not yet this month's": (200, None, zipped(LIST, day=(2026, 11, 20))),
}


@pytest.mark.parametrize("words", FAILURES)
def test_a_failed_download_says_why_and_is_tried_again_later(cast, site, monkeypatch, words):
    switch_download(actor=cast.officer, is_on=True)
    working, site.answer = site.answer, FAILURES[words]
    with monkeypatch.context() as patched:
        patched.setattr(download, "SILENCE_LIMIT", 0.2 if words == "timed out" else 60)
        tick(THE_SECOND)
    tick(THE_SECOND + timedelta(hours=1))
    assert words in str(Job.objects.get(state="failed").text)
    assert (site.requests, ListImport.objects.count()) == (1, 0)
    site.answer = working
    tick(THE_SECOND + timedelta(hours=13))
    assert ListImport.objects.get().people == 1
