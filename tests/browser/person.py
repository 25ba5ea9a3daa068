import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.servers import PASSWORD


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
