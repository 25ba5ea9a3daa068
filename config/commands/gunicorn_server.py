"""The server set-up: gunicorn keeps several processes alive. It does not exist on Windows."""

import os
import socket
import time

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from gunicorn.app.base import BaseApplication
from gunicorn.workers.base import Worker
from waitress import wasyncore

from config.commands.http_server import HttpServer
from tournaments.pairing.child import keep_engines_ready


class BufferingWorker(Worker):  # type: ignore[misc]
    """gunicorn's own workers spend a thread on each slow client, so a few phones could take them all."""

    def run(self) -> None:
        keep_engines_ready(1)  # The quick start pairs within its request.
        server = HttpServer(self.wsgi, self.sockets[0].sock)

        def turn(seconds: float) -> None:
            self.notify()
            wasyncore.poll(seconds, server._map)

        while self.alive and self.ppid == os.getppid():
            turn(1)
        server.accepting = False
        deadline = time.monotonic() + 10
        channels = server.active_channels.values()
        while time.monotonic() < deadline and any(c.requests or c.total_outbufs_len for c in list(channels)):
            turn(0.05)


class Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, application: WSGIHandler, listener: socket.socket) -> None:
        self.application = application
        self.descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        self.cfg.set("bind", f"fd://{self.descriptor}")
        self.cfg.set("workers", settings.WEB_CONCURRENCY)
        self.cfg.set("control_socket_disable", True)  # Nothing uses it, and it needs a home folder.
        self.cfg.set("worker_class", BufferingWorker)
        self.cfg.set("loglevel", "warning")

    def load(self) -> WSGIHandler:
        return self.application
