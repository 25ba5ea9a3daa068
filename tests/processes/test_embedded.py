import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import Request

import pytest

from tests.fide_lists import Listed, combined_text
from tests.samples import trf
from tests.servers import TOUCHMOVE, Visitor, clean_environment, running, wait_for

pytestmark = pytest.mark.process


def touchmove(folder, *arguments):
    environment = clean_environment(TOUCHMOVE_DATA=str(folder / "data"))
    return subprocess.run(
        [*TOUCHMOVE, *arguments], env=environment, cwd=folder, capture_output=True, text=True
    )


def job_state(folder):
    with closing(sqlite3.connect(folder / "data/touchmove.sqlite3")) as database:
        return database.execute("select state, attempts from core_job").fetchone()


@pytest.mark.long
def test_a_job_survives_a_kill_and_a_restart(tmp_path):
    # An engine that never answers, so that the kill is sure to strike in mid-job.
    hanging = (
        "import sys, time, tournaments.pairing.rounds as rounds, config.cli;"
        "rounds.pair_next_round = lambda *_: time.sleep(600); sys.exit(config.cli.main())"
    )
    with running(tmp_path, "serve", "--port", "0", program=(sys.executable, "-c", hanging)) as server:
        visitor = Visitor(server.url)
        visitor.set_up_an_event(server.setup_link)
        visitor.post("/tournaments/1/rounds/1/pair/")
        wait_for(lambda: job_state(tmp_path) == ("running", 1), "the job to start")
        server.process.kill()
    with running(tmp_path, "serve", "--port", "0") as server:
        visitor.url = server.url  # Still signed in, so the secret key was kept.
        wait_for(lambda: "Publish round 1" in visitor.get("/tournaments/1/rounds/1/"), "the draft")
        assert job_state(tmp_path) == ("done", 2)
        assert "one-time link" not in server.log.read_text()
    assert server.process.returncode == 0


@pytest.mark.long
def test_the_key_is_private_and_debug_is_off(tmp_path):
    with running(tmp_path, "serve", "--port", "0", from_nothing=True) as server:
        visitor = Visitor(server.url)
        with pytest.raises(HTTPError) as missing:
            visitor.get("/no-such-page/")
        assert "There is no such page" in missing.value.read().decode()
        with pytest.raises(HTTPError) as misaddressed:
            visitor.opener.open(Request(server.url, headers={"Host": "elsewhere.invalid"}))
        assert "ALLOWED_HOSTS" in misaddressed.value.read().decode()
    if sys.platform != "win32":
        assert {
            (tmp_path / "data" / name).stat().st_mode & 0o077
            for name in (".", "touchmove.key", "touchmove.sqlite3")
        } == {0}


@pytest.mark.long
def test_the_demo_has_every_role_and_leaves_real_data_alone(tmp_path):
    real = {"DATABASE_URL": f"sqlite:///{tmp_path}/real.sqlite3"}
    with running(tmp_path, "demo", "--port", "0", **real) as server:
        visitor = Visitor(server.url)
        for role, words in {
            "organiser": "Fix it and apply again",
            "arbiter": "Enter the results of round 3",
            "assistant": "Canal Open",
            "administrator": "Officers",
        }.items():
            assert words in visitor.post(f"/demo/{role}/")
        home = visitor.post("/demo/officer/")
        assert re.search(r"Applications waiting\D+2\D+Rating reports waiting\D+1\s", home)
        home = visitor.post("/demo/player/")
        assert "Next game and byes in Canal Open" in home
        assert "De Grachttoren 1" in home  # Her team in the league.
        record = visitor.get(re.search(r'"(/people/\d+/)">Player, Pia', home)[1])
        assert all(name in record for name in ("Canal Open", "Windmill Rapid", "Polder Invitational"))
        assert all(name in visitor.get("/events/5/") for name in ("Masters", "Challengers", "Juniors"))
        visitor.post("/demo/arbiter/")
        assert "Certificate (IT1)" in visitor.get("/tournaments/11/norms/")
        assert "--accent" in visitor.get("/static/touchmove/site.css")
    assert all(path.name.startswith("demo.") for path in (tmp_path / "data").iterdir())
    assert not (tmp_path / "real.sqlite3").exists()


def test_file_commands_and_help_create_no_data_folder(tmp_path):
    (tmp_path / "event.trf").write_bytes(trf())
    assert touchmove(tmp_path, "validate", "event.trf").returncode == 0
    assert touchmove(tmp_path, "convert", "event.trf", "--to", "trf26").returncode == 0
    assert touchmove(tmp_path, "pairings", "event.trf", "--next", "--rounds", "4").returncode == 0
    listing = touchmove(tmp_path, "--help").stdout
    assert listing.index("demo") < listing.index("createsuperuser")
    assert not (tmp_path / "data").exists()


@pytest.mark.long
def test_django_s_commands_work_through_ours(tmp_path):
    assert "Applying core.0001" in touchmove(tmp_path, "migrate").stdout
    assert touchmove(tmp_path, "validat").returncode == 2


def test_a_bad_set_up_ends_in_a_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = touchmove(tmp_path, "serve", "--port", str(taken.getsockname()[1]))
    (tmp_path / "file").touch()
    for ended, words in (
        (busy, "Try another --port"),
        (touchmove(tmp_path, "serve", "--port", "0", "--data", "file"), "data folder"),
        (touchmove(tmp_path, "worker"), "REDIS_URL is not set"),
    ):
        assert (ended.returncode, words in ended.stderr, "Traceback" in ended.stderr) == (2, True, False)


@pytest.mark.long
def test_a_list_is_imported_by_command(tmp_path):
    (tmp_path / "list.txt").write_bytes(combined_text([Listed(1, "Voorbeeld, Joris")]).encode())
    undated = touchmove(tmp_path, "import-list", "list.txt")
    assert (undated.returncode, "Choose the month" in undated.stderr) == (2, True)
    assert (
        "combined list of 2026-12: 1 players"
        in touchmove(tmp_path, "import-list", "list.txt", "--month", "2026-12").stdout
    )
