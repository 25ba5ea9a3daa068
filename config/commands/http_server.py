"""waitress, which gives a request a thread only once all of it has arrived, and buffers the answer."""

import gc
import socket
import time

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer

# Each open connection slows the loop, and macOS allows a process only 256 files.
MAX_CONNECTIONS = 150
_GRACE = 1.0  # Seconds for a new connection to send its request.


class HttpServer(TcpWSGIServer):
    """When it is full it drops a connection that is doing nothing, so that no newcomer is locked out."""

    def __init__(self, application: WSGIHandler, listener: socket.socket) -> None:
        gc.freeze()  # Each large table would otherwise set off a search through all that is loaded.
        gc.set_threshold(50_000)
        super().__init__(
            application,
            _sock=listener,
            bind_socket=False,
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            threads=8,
            ident="Touchmove",
            connection_limit=MAX_CONNECTIONS + 50,
            max_request_body_size=settings.MAX_REQUEST_BYTES,
            clear_untrusted_proxy_headers=not (settings.HTTPS or settings.ALLAUTH_TRUSTED_PROXY_COUNT),
        )

    def handle_accept(self) -> None:
        super().handle_accept()  # First, so that it cannot get the number of the socket that is closed.
        if len(self.active_channels) > MAX_CONNECTIONS:
            settled = time.time() - _GRACE
            channels = self.active_channels.values()
            if waiting := [each for each in channels if not each.requests and each.creation_time < settled]:
                min(waiting, key=_worth).handle_close()


def _worth(channel: HTTPChannel) -> tuple[bool, float]:
    """A browser that has had its answer loses nothing. After those go the longest silent."""
    is_answered = channel.last_activity > channel.creation_time and not (
        channel.request or channel.total_outbufs_len
    )
    return not is_answered, channel.last_activity
