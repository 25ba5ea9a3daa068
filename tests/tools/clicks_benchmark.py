"""Times two clicks in a real browser: from Pair to the draft, and from Generate to the report's link.

    .venv/bin/python -m tests.tools.clicks_benchmark [--set-up embedded|server]

Every round of two reference events is paired once. The browser's own clock runs from the click to the first
frame that holds the answer. Exits with 1 if a median misses its target, or if a page is requested twice.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import chromium_path, launch
from tests.crashes.sites import opened
from tests.servers import clean_environment
from tests.tools.scratch import meets

PAIRINGS = {"d10_p020_r07": (20, 400), "d40_p150_r09": (150, 800)}  # Players, and the target in ms.
REPORT, REPORT_MS, REPORT_RUNS = "large_p1000_r09", 2500, 5
DRAFT, LINK = 'button[formaction$="/publish/"]', 'main a.btn[href$="/download/"]'

STOPWATCH = """
addEventListener("click", () => (sessionStorage.clicked = Date.now()), true);
(function look() {
  if (sessionStorage.clicked && !sessionStorage.took && document.querySelector(sessionStorage.awaited)) {
    sessionStorage.took = Date.now() - sessionStorage.clicked;
    document.documentElement.dataset.took = sessionStorage.took;
  }
  requestAnimationFrame(look);
})();
"""


def build():
    """In a process of its own, with the site's settings. Prints the sections' IDs and a session cookie."""
    from config.commands.startup import start_django

    start_django()
    from django.conf import settings
    from django.db import transaction
    from django.test.utils import setup_test_environment

    setup_test_environment()
    from config.core.models import Job
    from tests.builders import Cast, signed_in
    from tests.outside import case_path
    from tests.trf.test_import import imported

    with transaction.atomic():
        cast, sections = Cast(), {}
        facts = {"city": "Ghent", "federation": cast.federation.pk}
        facts |= {"section_start_date": "2026-05-01", "section_end_date": "2026-05-09"}
        for case in (*PAIRINGS, REPORT):
            sections[case] = imported(
                cast, case_path(f"pairing/{case}.trf").read_bytes(), name=case, **facts
            ).pk
        Job.objects.all().delete()  # The checks of the imported pairings.
    name = settings.SESSION_COOKIE_NAME
    print(json.dumps([sections, {"name": name, "value": signed_in(cast.arbiter).cookies[name].value}]))


def timed_click(page, label, awaited):
    """In milliseconds."""
    page.evaluate("awaited => { sessionStorage.clear(); sessionStorage.awaited = awaited; }", awaited)
    page.get_by_role("button", name=label, exact=True).click()
    took = int(page.locator("html[data-took]").get_attribute("data-took"))
    page.wait_for_load_state()
    page.evaluate("sessionStorage.clear()")
    return took


def go_back_before(site, section, number):
    rounds = f"select id from rounds_round where tournament_id = {section} and number >= {number}"
    site.sql(f"delete from rounds_game where round_id in ({rounds})")
    site.sql(f"delete from rounds_bye where round_id in ({rounds}) and kind = 'pairing-bye'")
    site.sql(f"update rounds_round set state = 'scheduled' where id in ({rounds})")
    site.sql(f"update tournaments_tournament set revision = revision + 1 where id = {section}")


def pairing_times(site, page, section):
    for number in range(
        site.value(f"select count(*) from rounds_round where tournament_id = {section}"), 0, -1
    ):
        go_back_before(site, section, number)
        page.goto(f"{site.visitor.url}/tournaments/{section}/rounds/{number}/")
        for doubt in page.locator("fieldset.doubt").all():  # Those who missed the round before do play.
            doubt.get_by_role("radio").first.check()
        yield timed_click(page, f"Pair round {number}", DRAFT)


def report_times(site, page, section):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    for _run in range(REPORT_RUNS):
        page.goto(f"{site.visitor.url}/tournaments/{section}/reports/")
        yield timed_click(page, "Generate the report", LINK)
        assert requested.count(page.url) == 1, f"{page.url} was requested {requested.count(page.url)} times"


def holds(set_up, browser):
    with tempfile.TemporaryDirectory() as name, opened(set_up, Path(name), is_hurried=False) as site:
        settings = clean_environment(TOUCHMOVE_DATA=str(site.folder / "data"), **site.environment)
        settings["PYTHONPATH"] += os.pathsep + str(Path.cwd())
        command = [sys.executable, "-m", __spec__.name, "--build"]
        built = subprocess.run(
            command, env=settings | {"LOG_LEVEL": "error"}, check=True, stdout=subprocess.PIPE
        )
        sections, cookie = json.loads(built.stdout.splitlines()[-1])
        with browser.new_context() as context:
            context.add_cookies([cookie | {"url": site.visitor.url}])
            context.add_init_script(STOPWATCH)
            page, met = context.new_page(), []
            for case, (players, target) in PAIRINGS.items():
                times = list(pairing_times(site, page, sections[case]))
                met.append(meets(f"{set_up}: Pair to the draft, {players} players", times, target))
            times = list(report_times(site, page, sections[REPORT]))
            met.append(meets(f"{set_up}: Generate to the report's link, 1,000 players", times, REPORT_MS))
        return all(met)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--set-up", choices=("embedded", "server"), help="by default, both")
    parser.add_argument("--build", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.build:
        return build()
    with sync_playwright() as playwright:
        browser = launch(playwright, chromium_path())
        met = [
            holds(each, browser) for each in ([options.set_up] if options.set_up else ("embedded", "server"))
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
