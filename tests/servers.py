"""Touchmove as a process of its own, on loopback."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

PASSWORD = "knight takes lantern"
# TEST_TOUCHMOVE names an installed copy to test instead of the checkout.
_INSTALLED = os.environ.get("TEST_TOUCHMOVE")
TOUCHMOVE = (_INSTALLED,) if _INSTALLED else (sys.executable, "-P", "-m", "config.cli")
_PATIENCE = 240  # seconds; only a hang should reach it, and a first start on a busy machine can take 90
if "TEST_RUN_FOLDER" not in os.environ:  # pytest's workers inherit it.
    _run_folder = tempfile.TemporaryDirectory(prefix="touchmove-run-")
    os.environ["TEST_RUN_FOLDER"] = _run_folder.name


def clean_environment(**more):
    hidden = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "TOUCHMOVE_DATA")
    return {name: value for name, value in os.environ.items() if name not in hidden} | more


def migrated_database():
    """An empty SQLite database, made once in a run by whoever asks first: migrating takes twenty seconds."""
    folder = Path(os.environ["TEST_RUN_FOLDER"])
    path = folder / "migrated.sqlite3"
    with closing(sqlite3.connect(folder / "lock", timeout=_PATIENCE)) as lock:
        lock.execute("begin exclusive")
        if not path.exists():
            environment = clean_environment(TOUCHMOVE_DATA=str(folder / "data"))
            subprocess.run([*TOUCHMOVE, "migrate", "--verbosity=0"], env=environment, cwd=folder, check=True)
            with closing(sqlite3.connect(folder / "data/touchmove.sqlite3")) as database:
                database.execute("vacuum into ?", [str(path)])
    return path


def skip_migrating(folder, name="touchmove.sqlite3"):
    """Gives the data folder a migrated database, unless it has one."""
    if not (path := folder / "data" / name).exists():
        path.parent.mkdir(mode=0o700, exist_ok=True)
        shutil.copy(migrated_database(), path)


def wait_for(condition, what):
    deadline = time.monotonic() + _PATIENCE
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return answer


def at_once(*actions):
    start = threading.Barrier(len(actions))

    def run(action):
        start.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


class Process:
    def __init__(self, folder, *arguments, program=TOUCHMOVE, log=None, from_nothing=False, **environment):
        if arguments[0] == "serve" and not (from_nothing or _INSTALLED or environment.get("DATABASE_URL")):
            skip_migrating(folder)
        self.log = log or folder / f"{arguments[0]}.log"
        with self.log.open("w") as output:
            self.process = subprocess.Popen(
                [*program, *arguments, "--data", folder / "data"],
                stdout=output,
                stderr=output,
                cwd=folder,
                env=clean_environment(**environment),
            )

    def said(self, pattern):
        def look():
            assert self.process.poll() is None, self.log.read_text()
            return re.search(pattern, self.log.read_text())

        return wait_for(look, pattern)

    @property
    def url(self):
        return self.said(r"is at (\S+)/")[1]

    @property
    def setup_link(self):
        return self.said(r"link: (\S+)")[1]


@contextmanager
def running(folder, *arguments, **options):
    started = Process(folder, *arguments, **options)
    try:
        yield started
    finally:
        started.process.terminate()
        try:
            started.process.wait(20)
        finally:
            started.process.kill()
    assert "Traceback" not in started.log.read_text(), started.log.read_text()


class Visitor:
    """Fills in forms over plain HTTP."""

    def __init__(self, url):
        self.url, self.cookies = url, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def get(self, path, data=None):
        with self.opener.open(self.url + path, data, timeout=_PATIENCE) as response:
            return response.read().decode()

    def _token(self):
        if not any("csrf" in cookie.name for cookie in self.cookies):
            self.get("/check/")
        return next(cookie.value for cookie in self.cookies if "csrf" in cookie.name)

    def post(self, path, **fields):
        return self.get(path, urlencode({"csrfmiddlewaretoken": self._token(), **fields}).encode())

    def upload(self, path, text, **fields):
        parts = {f'name="{name}"': value for name, value in fields.items()}
        parts['name="file"; filename="upload.txt"'] = text
        body = "".join(
            f"--part\r\nContent-Disposition: form-data; {name}\r\n\r\n{value}\r\n"
            for name, value in parts.items()
        )
        headers = {"Content-Type": "multipart/form-data; boundary=part", "X-CSRFToken": self._token()}
        request = Request(self.url + path, f"{body}--part--\r\n".encode(), headers)
        self.opener.open(request, timeout=_PATIENCE).close()

    def set_up_an_event(self, setup_link):
        """As the administrator: tournament 1, an unrated Swiss with two players."""
        self.become_administrator(setup_link)
        self.create_event(["Alpha", "Beta"])

    def become_administrator(self, setup_link):
        self.post(setup_link.removeprefix(self.url), name="Ada", email="ada@example.org", password=PASSWORD)

    def create_event(self, names):
        """Gives its tournament's ID."""
        federation = re.search(r'value="(\d+)"[^>]*>Belgium', self.get("/events/new/"))[1]
        section = {
            "system": "dutch",
            "rating_list": "unrated",
            "rounds": 1,
            "win_points": 1,
            "draw_points": 0.5,
        }
        section |= dict.fromkeys(("start_date", "end_date"), "2026-11-14")
        section |= dict.fromkeys(("loss_points", "absence_points", "bye_points"), 0)
        fields = {f"sections-0-{name}": value for name, value in section.items()}
        for prefix, count in (("sections", 1), ("officials", 0)):
            fields |= {f"{prefix}-TOTAL_FORMS": count, f"{prefix}-INITIAL_FORMS": count}
        page = self.post(
            "/events/new/", name="Lantern", city="Ghent", federation=federation, time_zone="UTC", **fields
        )
        tournament = int(re.search(r"/tournaments/(\d+)/", page)[1])
        for name in names:
            self.post(f"/tournaments/{tournament}/players/", family_name=name)
        return tournament
