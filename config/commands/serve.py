"""`touchmove serve` and `touchmove demo`. Models are imported late: Django must be set up first."""

import os
import signal
import socket
import sys
from argparse import Namespace
from contextlib import suppress

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections

from config import installation
from config.backups.leftovers import remove_leftovers
from config.commands import Problem
from config.commands.http_server import HttpServer
from config.commands.startup import prepare_data_folder, start_django

_EVERY_ADDRESS = ("0.0.0.0", "::")


def serve(options: Namespace) -> int:
    os.environ.pop(installation.DEMO_VARIABLE, None)
    given = os.environ.get("ALLOWED_HOSTS", "")
    os.environ["ALLOWED_HOSTS"] = ",".join(filter(None, [*_own_names(options.host), given]))
    listener = _listen(options.host, options.port)
    prepare_data_folder()
    # A server on every address is known to others by the name that its administrator has allowed.
    name = installation.last_full_name(given.split(",")) if options.host in _EVERY_ADDRESS else ""
    installation.note_served_address(_address(name.strip("[]") or options.host, listener))
    remove_leftovers()
    start_django(migrate=True)
    from config.core.accounts import first_administrator_path

    address = _address(options.host, listener)
    print(f"Data is in {installation.data_folder()}")
    if path := first_administrator_path():
        print(f"Create the administrator with this one-time link: {address}{path}")
    return _run(listener, f"Touchmove is at {address}/")


def demo(options: Namespace) -> int:
    os.environ[installation.DEMO_VARIABLE] = "1"
    listener = _listen("127.0.0.1", options.port)
    built = installation.own_file(".built")
    if options.reset or not built.exists():  # Without the marker, an earlier build was cut off.
        for suffix in (".built", ".sqlite3", ".sqlite3-wal", ".sqlite3-shm"):
            with suppress(OSError):
                installation.own_file(suffix).unlink()
    start_django(migrate=True)
    if not built.exists():
        from config.demo.build import build_demo

        print("Building the demo's events...")
        build_demo()
        built.touch()
    return _run(listener, f"The demo is at {_address('127.0.0.1', listener)}/")


def _own_names(host: str) -> list[str]:
    if host not in _EVERY_ADDRESS:
        return [f"[{host}]" if ":" in host else host]
    name = socket.gethostname()
    with suppress(OSError):
        return [host, name, f"{name}.local", *socket.gethostbyname_ex(name)[2]]
    return [host, name]


def _listen(host: str, port: int) -> socket.socket:
    """First of all, so that a second server on the same port leaves the first one's data alone."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise Problem(
            f"Cannot listen on {host} port {port}: {reason}. Try another --port or --host."
        ) from None


def _address(host: str, listener: socket.socket) -> str:
    name = "127.0.0.1" if host in _EVERY_ADDRESS else _own_names(host)[0]
    return f"http://{name}:{listener.getsockname()[1]}"


def _run(listener: socket.socket, greeting: str) -> int:
    application = get_wsgi_application()
    if settings.REDIS_URL and sys.platform != "win32":
        from config.commands.gunicorn_server import Gunicorn

        connections.close_all()  # Forked processes must not share one.
        print(f"{greeting} - its jobs need `touchmove worker` and `touchmove beat`.")
        Gunicorn(application, listener).run()
        return 0
    if not settings.REDIS_URL:
        from config.commands.embedded import start_embedded_workers

        start_embedded_workers()
    server = HttpServer(application, listener)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(f"{greeting} - Ctrl-C stops it.")
    server.run()
    # Celery's threads would keep the process alive. A job that is cut off starts again next time.
    os._exit(0)
