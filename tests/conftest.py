import gc
import os
import shutil
import threading

import pytest
from django.core.cache import cache
from django.db import connection
from hypothesis import HealthCheck, settings

from tests.builders import Cast
from tests.languages import offer_pseudo_languages
from tests.servers import migrated_database
from tournaments.data.round_queries import matches_kept_for
from tournaments.hall.cached import kept_for
from tournaments.pairing.dutch import pair_dutch
from tournaments.pairing.team_swiss import pair_team_swiss
from tournaments.rounds import tasks

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """While the workers collect the whole suite, its database is migrated already."""
    is_whole = session.config.args_source is pytest.Config.ArgsSource.TESTPATHS
    if is_whole and session.config.pluginmanager.has_plugin("dsession"):
        threading.Thread(target=migrated_database).start()


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests stay, so the garbage collector need not search them again.


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings):
    """On SQLite, each worker takes a copy of one migrated database."""
    if connection.vendor != "sqlite" or "PYTEST_XDIST_WORKER" not in os.environ:
        return django_db_keepdb
    shutil.copy(migrated_database(), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")


@pytest.fixture(autouse=True)
def _no_cache_left(request):
    """Emptying the database after such a test leaves the cache's table as it is."""
    is_committed = "transactional_db" in request.fixturenames
    if is_committed:
        request.getfixturevalue("transactional_db")
    yield
    if is_committed:
        cache.clear()
        matches_kept_for.cache_clear()


@pytest.fixture
def quick_engine(monkeypatch):
    """The same engine, without the second that its own process takes to start."""

    def pair(table, number, check):
        return (pair_team_swiss if table.teams else pair_dutch)(table, number)

    monkeypatch.setattr(tasks, "pair_dutch_in_child", pair)


@pytest.fixture
def pseudo_languages(monkeypatch):
    offer_pseudo_languages(monkeypatch)


@pytest.fixture
def cast(db, quick_engine):
    kept_for.cache_clear()  # Its keys hold row numbers, which each test uses afresh.
    return Cast()
