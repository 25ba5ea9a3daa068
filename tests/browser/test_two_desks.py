"""An arbiter and an assistant at one round, each in a browser of their own, on a slow connection."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import findings_on
from tests.servers import PASSWORD, Visitor, wait_for

pytestmark = [pytest.mark.browser, pytest.mark.long]

BOARDS = 24
SLOW = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}


class Organiser(Visitor):
    def post(self, path, **fields):
        return super().post(path, **fields | ({"sections-0-rounds": 3} if path == "/events/new/" else {}))

    def draft(self, root, number):
        self.post(f"{root}rounds/{number}/pair/")
        page = f"{root}rounds/{number}/"
        return wait_for(lambda: re.search(r'"basis" value="(\w+)', self.get(page)), "the draft")[1]

    def publish(self, root, number):
        self.post(f"{root}rounds/{number}/publish/", basis=self.draft(root, number))


@pytest.fixture(scope="module")
def ada(server):
    organiser = Organiser(server.url)
    organiser.become_administrator(server.setup_link)
    return organiser


@pytest.fixture
def hall(ada, arrive):
    def slow(person, path):
        person.page.goto(path)
        network = person.page.context.new_cdp_session(person.page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW)
        return person

    def open_hall(boards, is_published=True):
        number = ada.create_event([f"Player{each:02}" for each in range(2 * boards)])
        root = f"/tournaments/{number}/"
        ada.post(f"/events/{number}/people/myself/")
        link = re.search(r"/join/[\w-]+/", ada.post(f"/events/{number}/assistants/", make=""))[0]
        (ada.publish if is_published else ada.draft)(root, 1)

        def as_arbiter(path=f"{root}rounds/1/"):
            person = arrive("/accounts/login/")
            person.fill("Email", "ada@example.org")
            person.fill("Password", PASSWORD)
            person.click("Sign In")
            person.sees("Your tournaments")
            return slow(person, path)

        def as_assistant():
            person = arrive(link, width=390)
            person.fill("Your name", "Gus")
            person.click("Join as an assistant")
            person.sees("Sign out")
            return slow(person, f"{root}rounds/1/")

        return SimpleNamespace(root=root, arbiter=as_arbiter, assistant=as_assistant)

    return open_hall


def shows(person, board, result):
    expect(person.page.locator(f"#board-{board} [aria-pressed=true]")).to_have_text(
        [result] if result else []
    )


def stored(person):
    expect(person.page.locator("li.unsent")).to_have_count(0)
    games = person.page.request.get(f"{person.page.url}state/").json()["games"]
    assert not any(game["disputed_by__name"] for game in games)
    return {board: game["result"] for board, game in enumerate(games, 1) if game["result"]}


def test_replacing_a_colleague_s_or_a_verified_result_is_a_decision(hall):
    hall = hall(BOARDS)
    arbiter, assistant = hall.arbiter(), hall.assistant()
    keyboard, question = arbiter.page.keyboard, arbiter.page.get_by_role("alertdialog")
    assistant.enter_result(BOARDS, "Black wins")
    shows(arbiter, BOARDS, "0–1")
    expect(arbiter.page.locator(f"#board-{BOARDS}")).not_to_be_in_viewport()

    keyboard.type(f"{BOARDS}w\n5d")  # The arbiter is looking at the slips, and types on.
    expect(question).to_contain_text("Gus entered 0–1.")
    arbiter.sees("Do you want to save 1–0 instead?")
    assert findings_on(arbiter.page, with_focus=False) == []
    keyboard.press("Escape")
    assert stored(arbiter) == {BOARDS: "0-1"}
    keyboard.type("wy")
    keyboard.type("5db5w", delay=50)  # Their own result is corrected with one key.
    assert stored(arbiter) == {5: "1-0", 6: "0-1", BOARDS: "1-0"}

    shows(assistant, 5, "1–0")
    assistant.page.get_by_label("Verify").check()
    assistant.click("Board 5: White wins")
    expect(arbiter.page.locator("#board-5 .is-verified")).to_be_visible()
    arbiter.click("Board 5: Draw")
    expect(question.get_by_text("This result has been verified.")).to_be_visible()
    arbiter.click("No, keep it")
    assistant.page.get_by_role("button", name="Board 5: Draw").dblclick()
    assistant.sees("Ada entered 1–0.")
    assert stored(arbiter)[5] == "1-0"
    assistant.click("Yes, replace it")
    shows(arbiter, 5, "½–½")


def test_a_result_typed_as_it_is_written_stays_on_its_board(hall):
    arbiter = hall(12).arbiter()
    keyboard = arbiter.page.keyboard
    arbiter.page.locator("#board-7 .white").click()
    keyboard.type("1-0½-½+/-")
    keyboard.type("0-1", delay=1700)
    for key in ("Numpad3", "NumpadEnter", "Numpad0", "NumpadDecimal", "Numpad5", "NumpadEnter"):
        keyboard.press(key)
    keyboard.type("1-1")
    arbiter.sees("“1-1” was not entered on board 4")
    keyboard.type("2-")
    arbiter.sees("press Enter for −/+ on board 2")
    keyboard.press("Enter")
    draw = "1/2-1/2"
    assert stored(arbiter) == {2: "-/+", 3: draw, 7: "1-0", 8: draw, 9: "+/-", 10: "0-1"}


def test_a_late_offline_result_reaches_the_pages_that_are_open(hall, ada):
    hall = hall(3)
    arbiter, assistant = hall.arbiter(), hall.assistant()
    assistant.page.route("**/result/", lambda route: route.abort())
    assistant.click("Board 2: Black wins")
    arbiter.page.keyboard.type("www")
    assert len(stored(arbiter)) == 3
    ada.publish(hall.root, 2)
    arbiter.page.goto(f"{hall.root}rounds/2/")
    watchers = [arbiter, hall.arbiter(hall.root), hall.arbiter("/")]
    assistant.page.unroute("**/result/")
    for person in watchers:
        person.sees("Round 1, board 2 has two results: 1–0, and 0–1 from Gus.")
        expect(person.page.locator("#disputes")).to_be_in_viewport()
    assistant.sees("Tell the arbiter.")

    arbiter.follow("Choose the right one")
    arbiter.page.locator("input[value='0-1']").check()
    arbiter.fill("Reason", "The slip says so")
    arbiter.click("Show what would change")
    arbiter.click("Save the result")
    shows_corrected = arbiter.page.locator("#board-2 .shown")
    expect(shows_corrected).to_have_text("0–1")
    expect(watchers[-1].page.locator("#disputes")).to_have_text("")


def test_a_draft_that_was_edited_in_another_browser_is_not_published_unseen(hall):
    hall = hall(2, is_published=False)
    first, second = hall.arbiter(), hall.arbiter(f"{hall.root}rounds/1/by-hand/")
    second.click("Swap colours")
    second.sees("By the engine")
    first.click("Publish round 1")
    first.sees("The round changed after you opened the page")
    first.sees("Draft: only arbiters see it")
