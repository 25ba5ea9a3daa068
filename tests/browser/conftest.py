import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import chromium_path, launch
from tests.outside import lacking
from tests.servers import PASSWORD, running


@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    if not path:
        lacking("No Chromium is on the PATH, and TEST_CHROMIUM names none")
    expect.set_options(timeout=60_000)
    # For one module only: while Playwright's event loop runs, Django refuses to use its database.
    with sync_playwright() as playwright:
        yield launch(playwright, path)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with running(tmp_path_factory.mktemp("server"), "serve", "--port", "0") as started:
        started.said("is at")
        yield started


class Person:
    """Someone with a browser of their own. TEST_SCREENSHOTS names a folder for pictures of what they see."""

    def __init__(self, context, problems):
        self.page = context.new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: problems.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and problems.append(line.text))

    def wait_for_scripts(self):
        """A page shows its controls before its scripts have run, and a test is quicker than a person."""
        self.page.wait_for_load_state("domcontentloaded")

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()
        self.wait_for_scripts()

    def follow(self, name):
        """The page's own link, if the header has one of the same name."""
        link = self.page.get_by_role("link", name=name, exact=True)
        link.first.wait_for()
        self.wait_for_scripts()
        own = link.and_(self.page.locator("main a"))
        (own if own.count() else link).first.click()
        self.wait_for_scripts()

    def from_menu(self, name):
        """A link in the header's menu of the account."""
        menu = self.page.locator("header details.account")
        menu.locator("summary").click()
        menu.get_by_role("link", name=name, exact=True).click()
        self.wait_for_scripts()

    def fill(self, label, value, within=None):
        field = (within or self.page).get_by_label(re.compile(rf"^\s*{re.escape(label)}\s*\*?\s*$")).first
        field.select_option(label=value) if field.evaluate("e => e.tagName") == "SELECT" else field.fill(
            value
        )

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text)
        self.wait_for_scripts()
        assert not self.page.evaluate("document.documentElement.scrollWidth > innerWidth"), (
            "The page overflows"
        )
        if folder := os.environ.get("TEST_SCREENSHOTS"):
            name = (
                f"{len(list(Path(folder).iterdir())):02}-{re.sub(r'[^a-z0-9]+', '-', text.lower())[:30]}.png"
            )
            self.page.screenshot(path=Path(folder) / name, full_page=True)

    def slow_down(self):
        """As on a phone in a busy hall."""
        network = self.page.context.new_cdp_session(self.page)
        network.send("Network.enable")
        speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
        network.send("Network.emulateNetworkConditions", {"offline": False, "latency": 400} | speeds)
        return self

    def click_twice(self, name):
        button = self.page.get_by_role("button", name=name, exact=True).first
        button.evaluate("button => { button.click(); setTimeout(() => button.click(), 250) }")

    def sign_up(self, name):
        self.fill("Your name", name)
        self.fill("Email", f"{name.lower()}@example.org")
        self.fill("Password", PASSWORD)
        self.click("Sign Up")

    def enter_result(self, board, label):
        button = self.page.get_by_role("button", name=f"Board {board}: {label}", exact=True)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
        expect(self.page.locator("li.unsent")).to_have_count(0)

    def decide(self, name, decision):
        self.page.locator("fieldset.doubt", has_text=name).get_by_label(decision).check()

    def pair_and_publish(self, number):
        self.click(f"Pair round {number}")
        self.sees("Draft: only arbiters see it")
        self.click(f"Publish round {number}")
        self.sees(f"Round {number} is published")

    def download(self, name):
        with self.page.expect_download() as started:
            self.follow(name)
        return started.value.suggested_filename, Path(started.value.path()).read_bytes()


@pytest.fixture
def arrive(browser, server):
    contexts, problems = [], []

    def open_browser(path="/", width=1280):
        viewport = {"width": width, "height": 850}
        contexts.append(
            browser.new_context(base_url=server.url, viewport=viewport, timezone_id="Europe/Brussels")
        )
        person = Person(contexts[-1], problems)
        person.page.goto(path)
        return person

    yield open_browser
    for context in contexts:
        context.close()
    assert problems == []
