"""A PostgreSQL and a Redis of our own, on loopback, since they are to be killed."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

from tests.crashes.family import descendants
from tests.servers import wait_for


def postgres_folder():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = found[-1] if found else shutil.which("initdb")
    return initdb and Path(initdb).resolve().parent


def are_installed():
    return bool(postgres_folder() and shutil.which("redis-server"))


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class _Service:
    def __init__(self, folder, url, command, **options):
        self.url, self.command, self.options = url, command, {"cwd": folder, **options}
        self.log, self.process = folder / "log", None

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)

        def is_ready():
            assert self.process.poll() is None, self.log.read_text()
            return self.answers()

        wait_for(is_ready, self.url)

    def kill(self):
        if self.process and self.process.poll() is None:
            family = descendants(self.process.pid)
            self.process.kill()
            for member in family:
                member.kill()
            self.process.wait()
            wait_for(lambda: not any(member.is_alive for member in family), f"the end of {self.url}")

    def stop(self):
        self.kill()


class Postgres(_Service):
    def __init__(self, folder):
        programs, port, data = postgres_folder(), _free_port(), folder / "data"
        owner = {"user": "postgres"} if os.geteuid() == 0 else {}  # It refuses to run as root.
        if owner:
            shutil.chown(folder, **owner)
        create = [programs / "initdb", data, "-U", "touchmove", "-A", "trust", "-E", "UTF8", "--no-locale"]
        subprocess.run([*create, "--no-sync"], cwd=folder, capture_output=True, check=True, **owner)
        command = [programs / "postgres", "-D", data, "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        super().__init__(folder, f"postgres://touchmove@127.0.0.1:{port}/postgres", command, **owner)

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def stop(self):
        """In good order, or its shared memory would stay behind."""
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()


class Redis(_Service):
    """It keeps nothing, so a kill loses every message."""

    def __init__(self, folder):
        port = _free_port()
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        super().__init__(folder, f"redis://127.0.0.1:{port}/0", command)

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


@contextmanager
def started(kind):
    # Not in pytest's folder, which PostgreSQL's own user may not enter.
    with tempfile.TemporaryDirectory(prefix="touchmove-service-") as folder:
        service = kind(Path(folder))
        try:
            service.start()
            yield service
        finally:
            service.stop()
