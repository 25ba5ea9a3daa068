"""waitress, which gives a request a thread only once all of it has arrived, and buffers the answer."""

import gc
import socket
import sys
import time

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

from config.commands.http_channel import Channel
from config.core.crowd import CROWD_PATHS

# Each open connection slows the loop, and macOS allows a process only 256 files.
MAX_CONNECTIONS, _HARD_LIMIT = 100, 200
_GRACE = 1.0  # Seconds for a new connection to send its request.
_PAUSE = 0.01  # Seconds. A turn of the loop looks at every connection, so with many it waits for more to do.


def tune_the_interpreter() -> None:
    sys.setswitchinterval(0.002)  # Or a thread that computes holds up each read and write by 5 ms.
    gc.set_threshold(20_000)  # Lower than for a command, since each collection holds up every request.


class HttpServer(TcpWSGIServer):  # type: ignore[misc]
    """When it is full it drops a connection that is doing nothing, so that no newcomer is locked out."""

    channel_class = Channel

    def __init__(self, application: WSGIHandler, listener: socket.socket) -> None:
        tune_the_interpreter()
        self.visitors = ThreadedTaskDispatcher()
        self.visitors.set_thread_count(2)  # More would only fight over the interpreter.
        super().__init__(
            application,
            _sock=listener,
            bind_socket=False,
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            threads=8,
            recv_bytes=65_536,  # In each turn, so that an upload stays quick when the loop pauses.
            ident="Touchmove",
            connection_limit=_HARD_LIMIT,
            max_request_body_size=sys.maxsize,  # `Channel` knows the limits, and refuses in our own words.
            clear_untrusted_proxy_headers=not (settings.HTTPS or settings.ALLAUTH_TRUSTED_PROXY_COUNT),
        )

    def add_task(self, task: HTTPChannel) -> None:
        """The hall's phones have a queue of their own, so that arbiters never wait behind them."""
        request = task.requests[0]
        is_visitor = (
            not request.error
            and CROWD_PATHS.match(request.path)
            and settings.SESSION_COOKIE_NAME not in request.headers.get("COOKIE", "")
        )
        (self.visitors if is_visitor else self.task_dispatcher).add_task(task)

    def handle_accept(self) -> None:
        channels, before = self.active_channels, -1
        while before < len(channels) < _HARD_LIMIT:  # All who wait: each turn of the loop is costly.
            before = len(channels)
            super().handle_accept()

    def readable(self) -> bool:
        """waitress asks this at the start of each turn, before it lists the other sockets."""
        channels = self.active_channels
        if len(channels) > MAX_CONNECTIONS // 2:
            time.sleep(_PAUSE)
        if (excess := len(channels) - MAX_CONNECTIONS) > 0:
            settled = time.time() - _GRACE
            waiting = (
                each for each in channels.values() if not each.requests and each.creation_time < settled
            )
            for channel in sorted(waiting, key=_worth)[:excess]:
                channel.handle_close()
        return bool(super().readable())


def _worth(channel: HTTPChannel) -> tuple[bool, float]:
    """A browser that has had its answer loses nothing. After those go the longest silent."""
    is_answered = channel.last_activity > channel.creation_time and not (
        channel.request or channel.total_outbufs_len
    )
    return not is_answered, channel.last_activity
