"""A weekend of three sections, run from the control page, with an assistant on a phone."""

import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.accessibility import findings_on
from tests.servers import PASSWORD, Visitor

pytestmark = [pytest.mark.browser, pytest.mark.long]

ROUNDS = 3
SECTIONS = {"Open": ("dutch", 8), "Minor": ("dutch", 7), "Masters": ("round-robin", 4)}
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh von und zu Liechtenstein"
# It counts every click on every page, and stands in for the print dialog.
COUNTERS = """
    const count = (name) => sessionStorage.setItem(name, Number(sessionStorage.getItem(name)) + 1);
    addEventListener("click", () => count("clicks"), true);
    window.print = () => count("prints");
"""


def create_festival(ada, name="Lantern Weekend", **more):
    fields = {"federation": re.search(r'value="(\d+)"[^>]*>Belgium', ada.get("/events/new/"))[1]}
    for place, (section, (system, _players)) in enumerate(SECTIONS.items()):
        settings = {"name": section, "system": system, "rating_list": "unrated", "rounds": ROUNDS, **more}
        settings |= {
            "win_points": 1,
            "draw_points": 0.5,
            "loss_points": 0,
            "absence_points": 0,
            "bye_points": 1,
        }
        settings |= dict.fromkeys(("start_date", "end_date"), timezone.now().date())
        fields |= {f"sections-{place}-{key}": value for key, value in settings.items()}
    for prefix, count in (("sections", len(SECTIONS)), ("officials", 0)):
        fields |= {f"{prefix}-TOTAL_FORMS": count, f"{prefix}-INITIAL_FORMS": count}
    ada.post("/events/new/", name=name, city="Ghent", time_zone="UTC", **fields)
    for key, (section, (_system, players)) in enumerate(SECTIONS.items(), 1):
        for surname in [*(f"{section}{each}" for each in range(1, players)), LONG_NAME]:
            ada.post(f"/tournaments/{key}/players/", family_name=surname, given_name=section)
    ada.post("/events/1/people/myself/")


def counted(person, name):
    return int(person.page.evaluate("name => sessionStorage.getItem(name)", name) or 0)


def start_round(arbiter, number):
    before = counted(arbiter, "clicks")
    expect(arbiter.page.get_by_text("Ready to pair")).to_have_count(3)
    arbiter.click("Pair all")
    for section in SECTIONS:
        arbiter.sees(f"{section}: draft of round {number}")
    if number == 1:
        assert findings_on(arbiter.page, with_focus=False) == []
    arbiter.click("Publish all")
    arbiter.sees(f"Published: Open (round {number}), Minor (round {number}), Masters (round {number}).")
    arbiter.follow("Print all")
    for section in SECTIONS:
        arbiter.sees(f"{section} · Round {number}, by board")
    arbiter.page.wait_for_load_state()
    assert counted(arbiter, "prints") == number
    arbiter.follow("Back to the control page")
    arbiter.sees("4 results to come")
    assert counted(arbiter, "clicks") - before == 4


def enter_draws(assistant, section, number):
    assistant.page.get_by_label("Sections").get_by_role("link", name=section).click()
    expect(assistant.page).to_have_title(re.compile(f"Round {number}.*{section}"))
    boards = assistant.page.locator("#desk a.board")
    expect(boards).to_have_count(SECTIONS[section][1] // 2)
    for board in boards.all_text_contents():
        assistant.enter_result(board, "Draw")


def test_a_round_of_three_sections_takes_four_clicks(server, arrive):
    ada = Visitor(server.url)
    ada.become_administrator(server.setup_link)
    create_festival(ada)
    arbiter = arrive("/accounts/login/")
    arbiter.page.add_init_script(COUNTERS)
    arbiter.fill("Email", "ada@example.org")
    arbiter.fill("Password", PASSWORD)
    arbiter.click("Sign In")
    expect(arbiter.page).to_have_url(re.compile("/events/1/control/$"))

    assistant = arrive(re.search(r"/join/[\w-]+/", ada.post("/events/1/assistants/", make=""))[0], width=390)
    assistant.fill("Your name", "Gus")
    assistant.click("Join as an assistant")
    assistant.sees("The pairings of this round are not published yet")
    start_round(arbiter, 1)
    assistant.sees("Still to do: 4")
    for section in SECTIONS:
        enter_draws(assistant, section, 1)

    # A correction cannot be sent. The assistant stays with it, and follows once it has arrived.
    assistant.page.route("**/result/", lambda route: route.abort())
    assistant.page.locator("#desk [value='1-0']").first.click()
    assistant.sees("Results not sent: 1")
    start_round(arbiter, 2)
    assistant.sees("A later round is in play")
    for _poll in range(3):  # Longer than the pause after a tap.
        assistant.page.wait_for_event("requestfinished", lambda request: request.url.endswith("/1/state/"))
    expect(assistant.page.locator("li.unsent")).to_have_count(1)
    assistant.page.unroute("**/result/")
    assistant.sees("Round 2 has begun")
    assert assistant.page.request.get("/tournaments/3/rounds/1/state/").json()["games"][0]["result"] == "1-0"

    for section in SECTIONS:
        enter_draws(assistant, section, 2)
    start_round(arbiter, 3)
    assistant.sees("Round 3 has begun")
    for section in SECTIONS:
        enter_draws(assistant, section, 3)
    expect(arbiter.page.get_by_text("✓ Finished")).to_have_count(3)
    arbiter.page.get_by_text("More printouts").click()
    arbiter.follow("Diplomas")
    arbiter.sees("Place 1 of 4")
