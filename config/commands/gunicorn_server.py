"""The web server of the server set-up. gunicorn does not exist on Windows."""

import os
import socket

from django.core.handlers.wsgi import WSGIHandler
from gunicorn.app.base import BaseApplication


class Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, application: WSGIHandler, listener: socket.socket) -> None:
        self.application = application
        self.descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        self.cfg.set("bind", f"fd://{self.descriptor}")
        self.cfg.set("workers", int(os.environ.get("WEB_CONCURRENCY", "2")))
        self.cfg.set("threads", 4)
        self.cfg.set("loglevel", "warning")

    def load(self) -> WSGIHandler:
        return self.application
