"""The HTTP server of both set-ups, on a real socket: what it will not take, it does not store."""

import socket
import threading
from http.client import HTTPResponse

import pytest
from django.core.wsgi import get_wsgi_application
from waitress import wasyncore
from waitress.buffers import OverflowableBuffer

from config.commands import http_server
from tests.builders import signed_in
from tests.samples import trf

MEGABYTE = 1024**2
MULTIPART = "multipart/form-data; boundary=x"
CSRF = "a" * 32


@pytest.fixture
def stored(monkeypatch):
    """The sizes of all that the server puts into its buffers."""
    sizes, append = [], OverflowableBuffer.append
    monkeypatch.setattr(OverflowableBuffer, "append", lambda self, s: sizes.append(len(s)) or append(self, s))
    return sizes


@pytest.fixture
def line(transactional_db, monkeypatch):
    monkeypatch.setattr(http_server, "tune_the_interpreter", lambda: None)
    listener, ended = socket.create_server(("127.0.0.1", 0)), threading.Event()
    server = http_server.HttpServer(get_wsgi_application(), listener)

    def serve():
        while not ended.is_set():
            wasyncore.poll(0.05, server._map)

    thread = threading.Thread(target=serve)
    thread.start()
    with socket.create_connection(listener.getsockname(), timeout=30) as connection:
        yield connection
    ended.set()
    thread.join()
    for dispatcher in (server.visitors, server.task_dispatcher):
        dispatcher.shutdown()
    wasyncore.close_all(server._map)


def announce(line, path, *headers, kind=MULTIPART, session=""):
    usual = [f"POST {path} HTTP/1.1", "Host: localhost", f"Content-Type: {kind}", f"X-CSRFToken: {CSRF}"]
    cookie = f"Cookie: touchmove_csrf={CSRF}; touchmove_session={session}"
    line.sendall("\r\n".join([*usual, cookie, *headers, "", ""]).encode())


def answer(line):
    response = HTTPResponse(line)
    response.begin()
    return response.status, response.read().decode()


def form_with(data):
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    return head + data + b"\r\n--x--\r\n"


@pytest.mark.parametrize(
    ("path", "kind", "megabytes", "words"),
    [
        ("/lists/", MULTIPART, 390, "40 MB at most"),
        ("/check/", MULTIPART, 41, "40 MB at most"),
        ("/check/", MULTIPART, 5000, "40 MB at most"),
        ("/accounts/login/", MULTIPART, 6, "not signed in"),
        ("/accounts/login/", "application/x-www-form-urlencoded", 6, "5 MB at most"),
        ("/api/v1/validate", MULTIPART, 6, "Without a token"),
    ],
)
def test_it_is_refused_on_its_headers_alone(line, path, kind, megabytes, words):
    announce(line, path, f"Content-Length: {megabytes * MEGABYTE}", kind=kind, session="x" * 32)
    status, text = answer(line)
    assert (status, words in text) == (413, True)


def test_an_address_that_does_not_exist_takes_no_large_body(line):
    announce(line, "/no-such-page/", f"Content-Length: {390 * MEGABYTE}")
    assert answer(line)[0] == 404


def test_a_client_that_sends_before_it_reads_still_gets_the_answer(line, stored):
    announce(line, "/accounts/login/", f"Content-Length: {12 * MEGABYTE}")
    line.sendall(b"x" * 12 * MEGABYTE)
    assert (answer(line)[0], sum(stored) < MEGABYTE) == (413, True)


def test_a_body_without_a_length_is_cut_off_at_the_limit(line, stored, settings):
    settings.MAX_FORM_BYTES = MEGABYTE
    announce(line, "/accounts/login/", "Transfer-Encoding: chunked")
    line.sendall((b"100000\r\n" + b"x" * MEGABYTE + b"\r\n") * 4 + b"0\r\n\r\n")
    assert (answer(line)[0], sum(stored) < 1.1 * MEGABYTE) == (413, True)


def test_only_a_keeper_of_the_lists_is_asked_to_go_on(cast, line):
    headers = (f"Content-Length: {390 * MEGABYTE}", "Expect: 100-continue")
    with socket.create_connection(line.getpeername(), timeout=30) as second:
        for connection, user in ((line, cast.officer), (second, cast.organiser)):
            announce(connection, "/lists/", *headers, session=signed_in(user).session.session_key)
        assert [each.recv(12) for each in (line, second)] == [b"HTTP/1.1 100", b"HTTP/1.1 413"]


def test_a_large_file_that_is_allowed_arrives_and_the_connection_serves_again(cast, line, settings):
    settings.MAX_FORM_BYTES, body = 10_000, form_with(trf(*["### " + "x" * 96] * 1000))
    for path, session, expected in (
        ("/check/", "", (200, True)),
        ("/import/", signed_in(cast.arbiter).session.session_key, (302, False)),
    ):
        announce(line, path, f"Content-Length: {len(body)}", session=session)
        line.sendall(body)
        status, text = answer(line)
        assert (status, "Fit for rating" in text) == expected
