"""A quick form of each mishap. `tests.tools.crash_drill` runs them at length."""

import sys

import pytest

from tests.crashes import mishaps, services
from tests.crashes.sites import opened
from tests.outside import lacking

pytestmark = [pytest.mark.process, pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")]
_EMBEDDED = (*mishaps.RACES, mishaps.pairing_cancelled, *mishaps.KILLS)
_SERVER = (*mishaps.RACES, *mishaps.KILLS, mishaps.redis_killed, mishaps.postgres_killed)


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    with opened("embedded", tmp_path_factory.mktemp("embedded"), is_hurried=True) as site:
        yield site


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    if not services.are_installed():
        lacking("PostgreSQL and Redis are not installed")
    with opened("server", tmp_path_factory.mktemp("server"), is_hurried=True) as site:
        yield site


@pytest.mark.long
@pytest.mark.parametrize("mishap", _EMBEDDED)
def test_the_embedded_set_up_loses_and_doubles_nothing(embedded, mishap):
    mishap(embedded)
    assert embedded.value("select count(*) from core_job where state = 'failed'") == 0


@pytest.mark.services
@pytest.mark.parametrize("mishap", _SERVER)
def test_the_server_set_up_loses_and_doubles_nothing(server, mishap):
    mishap(server)
    assert server.value("select count(*) from core_job where state = 'failed'") == 0
