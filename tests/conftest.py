import pytest
from django.core.cache import caches
from hypothesis import HealthCheck, settings

from tests.builders import Cast

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames):
            item.add_marker("database")


@pytest.fixture
def cast(db):
    caches["standings"].clear()  # Its keys hold row numbers, which each test uses afresh.
    return Cast()
