"""What a real installation does with its environment, and what the demo cannot do to it."""

import subprocess
from urllib.error import HTTPError

import pytest

from tests.servers import PASSWORD, TOUCHMOVE, Visitor, clean_environment, running, skip_migrating, wait_for

pytestmark = pytest.mark.process


def status_of(fetch, path):
    try:
        fetch(path)
    except HTTPError as error:
        return error.code
    return 200


def test_check_deploy_is_clean_behind_https(tmp_path):
    environment = clean_environment(TOUCHMOVE_DATA=str(tmp_path), TOUCHMOVE_HTTPS="true")
    checked = subprocess.run(
        [*TOUCHMOVE, "check", "--deploy"], env=environment, capture_output=True, text=True
    )
    assert (checked.stdout, checked.stderr) == ("System check identified no issues (0 silenced).\n", "")


@pytest.mark.long
def test_one_click_sign_in_never_meets_real_data(tmp_path):
    real, sign_in = tmp_path / "data/touchmove.sqlite3", "/demo/administrator/"
    with running(tmp_path, "serve", "--port", "0", TOUCHMOVE_DEMO="1") as server:
        visitor = Visitor(server.url)
        lookalike = {"name": "Real Ada", "email": "administrator@demo.invalid", "password": PASSWORD}
        assert "Real Ada" in visitor.post(server.setup_link.removeprefix(server.url), **lookalike)
        assert [status_of(fetch, sign_in) for fetch in (visitor.get, visitor.post)] == [404, 404]
        wait_for(lambda: status_of(visitor.get, "/health/") == 200, "both embedded workers' signs of life")
    before = {path: path.read_bytes() for path in real.parent.iterdir()}
    assert real in before

    (tmp_path / "data/demo.built").touch()  # No invented accounts: only the real one could be signed in.
    skip_migrating(tmp_path, "demo.sqlite3")
    with running(tmp_path, "demo", "--port", "0", DATABASE_URL=f"sqlite:///{real}") as demo:
        visitor = Visitor(demo.url)
        assert [status_of(fetch, sign_in) for fetch in (visitor.get, visitor.post)] == [405, 404]
        login = {"login": lookalike["email"], "password": PASSWORD}
        assert "are not correct" in visitor.post("/accounts/login/", **login)
    assert {path: path.read_bytes() for path in before} == before
