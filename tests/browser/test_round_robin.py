"""Result entry in a round robin of four whose rounds are all published."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_two_desks import Organiser
from tests.servers import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.long]


class RoundRobinOrganiser(Organiser):
    def post(self, path, **fields):
        system = {"sections-0-system": "round-robin"} if path == "/events/new/" else {}
        return super().post(path, **fields | system)


def test_undo_postponing_and_the_end_of_the_last_round(server, arrive):
    ada = RoundRobinOrganiser(server.url)
    ada.become_administrator(server.setup_link)
    number = ada.create_event([f"Player{each}" for each in range(4)])
    root = f"/tournaments/{number}/"
    ada.post(f"/events/{number}/people/myself/")
    for each in (1, 2, 3):
        ada.publish(root, each)
    arbiter = arrive("/accounts/login/")
    page = arbiter.page
    arbiter.fill("Email", "ada@example.org")
    arbiter.fill("Password", PASSWORD)
    arbiter.click("Sign In")
    arbiter.sees("Your tournaments")

    page.goto(f"{root}rounds/")
    arbiter.enter_result(1, "White wins")
    arbiter.enter_result(2, "Draw")
    expect(page.locator("#all-in")).to_be_visible()
    arbiter.click("Undo")
    expect(page.locator("li.unsent")).to_have_count(0)
    page.locator("#board-2").get_by_role("link", name="Postpone").click()
    arbiter.fill("Postponed to", page.locator("#day").get_attribute("max"))
    arbiter.sees("Postponed to")
    arbiter.click("Save the day")
    expect(page.locator("#board-2 .postponed")).to_be_visible()
    arbiter.sees("Postponed and unfinished games")

    page.set_viewport_size({"width": 390, "height": 850})
    arbiter.sees("Round 1, board 2")
    page.goto(f"{root}rounds/")
    for step in ("Go to round 3", None):
        arbiter.enter_result(1, "Draw")
        arbiter.enter_result(2, "Draw")
        if step:
            arbiter.follow(step)
    expect(page.locator("#left-open")).to_be_visible()
    expect(page.locator("#all-in")).to_be_hidden()
    expect(page.locator("#to-report")).to_be_hidden()
    arbiter.sees("Games still open in this or earlier rounds: 1")

    page.set_viewport_size({"width": 1280, "height": 850})
    page.goto(f"{root}rounds/1/")
    note = page.locator("#typed-note")
    for text in ("1 0-1", "1 1/2-1/2", "1-"):
        page.keyboard.type(text)
        page.keyboard.press("Enter")
        expect(page.locator("#typed")).to_have_value("")
        expect(note).to_contain_text("A later round has started")
    page.keyboard.type("qq")
    expect(note).to_contain_text("Press Esc")
    page.keyboard.press("Enter")
    expect(note).to_have_text("“qq” is not a board and a result. Type it again.")
    arbiter.sees("Correct the result")

    elsewhere = page.context.new_page()
    elsewhere.goto(f"{server.url}{root}rounds/2/")
    expect(elsewhere.locator("#open-games")).to_be_visible()
    arbiter.enter_result(2, "Draw")
    expect(page.locator("#open-games")).to_be_hidden()
    expect(elsewhere.locator("#open-games")).to_be_hidden(timeout=15_000)
