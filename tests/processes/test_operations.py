"""Real servers: fair queues in both set-ups, the address in mail, and the daily backup."""

import subprocess
import sys

import pytest

from tests.crashes import services
from tests.crashes.halls import Hall
from tests.crashes.sites import opened
from tests.outside import lacking
from tests.servers import PASSWORD, TOUCHMOVE, Visitor, clean_environment, running, wait_for
from tests.smtp import post_office

pytestmark = [pytest.mark.process, pytest.mark.long]


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")
@pytest.mark.parametrize("set_up", ["embedded", pytest.param("server", marks=pytest.mark.services)])
def test_one_account_s_endless_pairings_hold_up_nobody_else(tmp_path, set_up):
    if set_up == "server" and not services.are_installed():
        lacking("PostgreSQL and Redis are not installed")
    with opened(set_up, tmp_path, is_hurried=True) as site:
        halls = [Hall(site) for _section in range(5)]
        with site.gate("pairing") as arrival:
            jobs = [hall.pair() for hall in halls]
            arrival()
            assert "accounts take turns" in halls[-1].get("rounds/1/")
            site.visitor = Visitor(site.visitor.url)
            site.visitor.post("/accounts/signup/", name="Bo", email="bo@example.org", password1=PASSWORD)
            other = Hall(site)
            site.visitor.post(f"/events/{site.value('select max(id) from tournaments_event')}/people/myself/")
            jobs.append(other.pair())
            state = f"select state from core_job where id = '{jobs[-1]}'"
            wait_for(lambda: site.value(state) == "running", "the other account's pairing to start")
        assert [site.end_of(job) for job in jobs] == [("done", 1)] * 6


def test_links_in_mail_lead_to_the_port_that_is_served(tmp_path):
    with post_office() as office:
        mail = {"EMAIL_URL": f"smtp://127.0.0.1:{office.port}", "SITE_URL": ""}
        with running(tmp_path, "serve", "--port", "0", **mail) as server:
            Visitor(server.url).become_administrator(server.setup_link)
            notify = (
                "from config.core.models import User; from config.core.notices import notify;"
                "from config.core.text import Text; notify(User.objects.all(), Text('News'), '/about/')"
            )
            environment = clean_environment(TOUCHMOVE_DATA=str(tmp_path / "data"), **mail)
            subprocess.run([*TOUCHMOVE, "shell", "-c", notify], env=environment, check=True)  # As a worker.
            wait_for(lambda: office.received, "the mail")
            assert office.link_for("ada@example.org") == f"{server.url}/about/"


def test_serve_makes_a_backup_that_can_be_restored(tmp_path):
    with running(tmp_path, "serve", "--port", "0") as server:
        Visitor(server.url).set_up_an_event(server.setup_link)
    with running(tmp_path, "serve", "--port", "0") as server:
        name = server.said(r"The daily backup is (\S+)\n")[1]
    (other := tmp_path / "other").mkdir()
    restore = [*TOUCHMOVE, "restore", tmp_path / "data/backups" / name, "--data", other / "data"]
    subprocess.run(restore, env=clean_environment(), check=True)
    with running(other, "serve", "--port", "0", DAILY_BACKUPS="0") as server:
        page = Visitor(server.url).post("/accounts/login/", login="ada@example.org", password=PASSWORD)
        assert "Lantern" in page
