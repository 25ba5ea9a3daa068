"""One connection of the HTTP server. It stores a large body only once Django has allowed that size."""

import socket
import time
from contextlib import suppress

from django.conf import settings
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

_LINGER = 30  # seconds


class _Request(HTTPRequestParser):  # type: ignore[misc]
    limit: int | None = None  # Django is asked only about more than a form may hold.
    expect_continue: bool
    wants_continue = False  # Held back until the size is allowed.

    @property
    def size(self) -> int:
        """A chunked body announces none."""
        return int(self.content_length or self.body_bytes_received)

    @property
    def must_wait(self) -> bool:
        most = settings.MAX_FORM_BYTES if self.limit is None else self.limit
        return self.headers_finished and self.size > most

    def received(self, data: bytes) -> int:
        consumed: int = super().received(data)
        if self.expect_continue and self.must_wait:
            self.expect_continue, self.wants_continue = False, True
        return consumed


class _SizeCheck:
    """A task for a thread, since it may need the database."""

    def __init__(self, channel: "Channel", request: _Request) -> None:
        self.channel, self.request = channel, request

    def service(self) -> None:
        from config.core.request_size import limit_before_reading  # Models: Django must be set up first.

        self.request.limit = settings.MAX_FORM_BYTES  # If the question itself fails.
        try:
            self.request.limit = limit_before_reading(self.request.path, self.request.headers)
        finally:
            self.channel.go_on()

    def cancel(self) -> None:
        self.channel.cancel()


class Channel(HTTPChannel):  # type: ignore[misc]
    """The loop asks `readable` and `writable` of every connection in every turn, so they are kept short."""

    parser_class = _Request
    request: _Request | None
    close_when_flushed: bool
    is_paused = False
    discards_until = 0.0  # Set once a request has been refused.

    def readable(self) -> object:
        is_busy = self.requests or self.total_outbufs_len or self.will_close or self.close_when_flushed
        return self.connected and not is_busy and not self.is_paused  # It may have been dropped in this turn.

    def writable(self) -> object:
        # A thread sends its own answer. Offering to help would spin the loop, which starves that thread.
        if self.requests:
            return self.will_close or self.total_outbufs_len > self.adj.outbuf_high_watermark
        return self.connected and (self.total_outbufs_len or self.will_close or self.close_when_flushed)

    def received(self, data: bytes) -> None:
        if self.discards_until:
            if time.monotonic() > self.discards_until:
                self.handle_close()
            return
        super().received(data)
        if self.request and self.request.must_wait:
            self.is_paused = True
            self.server.task_dispatcher.add_task(_SizeCheck(self, self.request))

    def go_on(self) -> None:
        """Reads the rest of the request, or has Django refuse it without its body."""
        with self.requests_lock:
            if self.connected and (request := self.request):
                if request.must_wait:
                    self._pass_on_unread(request)
                elif request.wants_continue:
                    request.expect_continue = True
                    if not self.requests:  # Otherwise waitress sends it after their answers.
                        self.send_continue()
        self.is_paused = False
        self.server.pull_trigger()

    def _pass_on_unread(self, request: _Request) -> None:
        request.headers |= {"CONTENT_LENGTH": str(request.size), "CONNECTION": "close"}
        request.close()
        request.body_rcv = self.request = None
        self.discards_until = time.monotonic() + _LINGER
        self.requests.append(request)
        if len(self.requests) == 1:
            self.server.add_task(self)

    def handle_write(self) -> None:
        """To close on a client that is still sending would reset the connection, and lose our answer."""
        if not (self.discards_until and self.close_when_flushed) or self.will_close:
            super().handle_write()
            return
        self._flush_exception(self._flush_some)
        if self.connected and not self.total_outbufs_len:
            self.close_when_flushed = False
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
