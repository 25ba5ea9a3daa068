"""PostgreSQL, Redis, gunicorn and a worker of its own, started as docker-compose.yml starts them."""

import os
import re
import socket
import subprocess
import sys
import tomllib
import uuid
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

import psycopg
import pytest
import yaml

from config.cli import build_parser
from tests.outside import lacking
from tests.servers import Visitor, running, wait_for

COMPOSE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]


@pytest.fixture
def services():
    database_url, redis_url = os.environ.get("SERVICES_DATABASE_URL"), os.environ.get("SERVICES_REDIS_URL")
    if not database_url or not redis_url:
        lacking("SERVICES_DATABASE_URL and SERVICES_REDIS_URL name no PostgreSQL and Redis to test against")
    name = f"touchmove_{uuid.uuid4().hex}"
    with psycopg.connect(database_url, autocommit=True) as server:
        server.execute(f"create database {name}")
        yield {"DATABASE_URL": f"{database_url.rsplit('/', 1)[0]}/{name}", "REDIS_URL": redis_url}
        server.execute(f"drop database {name} with (force)")


def probe_passes(service, url):
    _cmd, _python, option, script, _host, path = COMPOSE[service]["healthcheck"]["test"]
    probe = [sys.executable, option, script, url.removeprefix("http://"), path]
    return subprocess.run(probe, capture_output=True).returncode == 0


@pytest.mark.services
def test_a_pairing_and_an_export_go_through_a_real_worker_on_redis(tmp_path, services):
    with ExitStack() as stack:
        web = stack.enter_context(running(tmp_path, "serve", "--port", "0", **services))
        visitor = Visitor(web.url)
        visitor.set_up_an_event(web.setup_link)
        assert "Waiting for a worker" in visitor.post("/tournaments/1/rounds/1/pair/")

        worker = stack.enter_context(running(tmp_path, *COMPOSE["worker"]["command"], **services))
        stack.enter_context(running(tmp_path, *COMPOSE["beat"]["command"], **services)).said("is starting")
        basis = wait_for(
            lambda: re.search(r'"basis" value="(\w+)', visitor.get("/tournaments/1/rounds/1/")), "the draft"
        )
        visitor.post("/tournaments/1/rounds/1/publish/", basis=basis[1])
        visitor.post("/tournaments/1/games/1/result/", result="1/2-1/2", seen_version=1)
        visitor.post("/tournaments/1/reports/generate/", version="trf26")
        wait_for(lambda: "Version 1" in visitor.get("/tournaments/1/reports/"), "the report")
        assert re.search(
            r"001    1 +Alpha .* 2 [wb] =\r\n", visitor.get("/tournaments/1/reports/1/download/")
        )
        worker.said(r"(?s)Job .* ended after.*Job .* ended after")
        wait_for(lambda: probe_passes("worker", web.url), "the worker's sign of life")
        assert [probe_passes(name, web.url) for name in ("web", "long-worker", "beat")] == [
            True,
            False,
            False,
        ]
    assert not (tmp_path / "data/touchmove.sqlite3").exists()


def test_compose_passes_on_every_setting_of_the_manual():
    manual = (Path(__file__).parents[2] / "docs/deployment.md").read_text().split("## Settings")[1]
    named = {name for row in re.findall(r"(?m)^\| (`.*?) \|", manual) for name in re.findall(r"\w+", row)}
    # The first three are fixed, the next is for the embedded set-up, and the last for development.
    named -= {"TOUCHMOVE_DATA", "DATABASE_URL", "REDIS_URL", "DAILY_BACKUPS", "TOUCHMOVE_DEBUG"}
    assert named >= {"WEB_CONCURRENCY", "SITE_URL", "FIDE_LIST_URL", "SECRET_KEY"}
    for service in ("web", "worker", "long-worker", "beat"):
        environment = COMPOSE[service]["environment"]
        assert [name for name in named if not environment.get(name, "").startswith(f"${{{name}:-")] == []


@pytest.mark.skipif(sys.platform == "win32", reason="gunicorn does not run there")
def test_gunicorn_has_no_control_socket(settings):
    from config.commands.gunicorn_server import Gunicorn

    settings.WEB_CONCURRENCY = 3
    server = Gunicorn(None, socket.socket())
    os.close(server.descriptor)
    assert (server.cfg.control_socket_disable, server.cfg.workers) == (True, 3)


def test_the_installed_waitress_is_the_only_one_allowed():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert f"waitress=={version('waitress')}" in project["dependencies"]


def test_compose_starts_every_part_with_commands_that_exist():
    ours = {name: service for name, service in COMPOSE.items() if "build" in service}
    options = {name: build_parser()[0].parse_args(service["command"]) for name, service in ours.items()}
    assert set(COMPOSE) - set(ours) == {"postgres", "redis"}
    assert sorted(each.function for each in options.values()) == ["beat", "serve", "worker", "worker"]
    assert {each.queues for each in options.values() if each.function == "worker"} == {"quick", "long"}
    for service in ours.values():
        assert "@postgres/" in service["environment"]["DATABASE_URL"]
        assert service["environment"]["REDIS_URL"].startswith("redis://redis/")
