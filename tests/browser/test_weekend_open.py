"""A five-round open, with everything that happens in a hall."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.steps import choose_kind
from tests.servers import PASSWORD
from trf.format.validator import validate

pytestmark = [pytest.mark.browser, pytest.mark.long]

NAMES = ["Adler", "Baas", "Costa", "Dahl", "Eze", "Falk", "Gross", "Holm", "Ito", "Jung", "Kaya", "Lund"]


def test_a_weekend_open(arrive):
    arbiter = register(arrive)
    before_round_1(arbiter)
    assistant = assistant_joins(arbiter, arrive)
    round_1_with_a_dropped_connection(arbiter, assistant)
    phone = arrive(arbiter.page.url.replace("rounds/1/", "my-board/?q=adler"), width=390)
    round_2_with_latecomers(arbiter, phone)
    round_3_with_a_correction(arbiter)
    round_4_by_hand(arbiter, assistant)
    round_5_and_the_report(arbiter)
    phone.follow("Standings")
    phone.sees("Final standings")
    phone.follow("Adler, Kim")
    phone.sees("Buchholz Cut 1")
    phone.follow("Pairings")
    phone.page.locator("a.board").first.click()
    phone.sees("Colours played")
    the_projector_turns_its_pages(arrive())


def the_projector_turns_its_pages(screen):
    screen.page.set_viewport_size({"width": 1280, "height": 400})
    screen.page.clock.install()
    screen.page.goto("/tournaments/1/hall/projector/names/")
    expect(screen.page.locator("#clock")).to_contain_text(":")
    expect(screen.page.locator(".page-number")).to_contain_text("1 / ")
    screen.page.clock.fast_forward(10_000)
    expect(screen.page.locator(".page-number")).to_contain_text("2 / ")
    expect(screen.page.locator("tbody tr").first).to_be_hidden()


def press(person, *keys):
    for key in keys:
        person.page.keyboard.press(key)


def results(person):
    return person.page.locator("#desk [aria-pressed=true]")


def all_sent(person):
    expect(person.page.locator("li.unsent")).to_have_count(0)


def finish_round(arbiter):
    to_do = arbiter.page.locator("#to-come b")
    expect(to_do).not_to_be_empty()
    press(arbiter, *"wbdwbdw"[: int(to_do.text_content())])
    expect(arbiter.page.locator("#to-come")).to_be_hidden()


def enter(arbiter, name, number):
    particulars = {"Surname": name, "Given name": "Kim", "Rating": str(2200 - 30 * number), "Sex": "Male"}
    for label, value in (particulars | {"FIDE ID": str(90000000 + number), "Born": "1990"}).items():
        arbiter.fill(label, value)
    press(arbiter, "Enter")
    expect(arbiter.page.locator("tbody tr")).to_have_count(number)


def open_player(arbiter, name):
    arbiter.follow("Players")
    arbiter.follow(f"{name}, Kim")


def set_absence(arbiter, name, label, choice):
    open_player(arbiter, name)
    arbiter.fill(label, choice)
    arbiter.click("Save the player")
    arbiter.sees("is saved")


def register(arrive):
    arbiter, start = arrive("/accounts/signup/"), timezone.localdate() + timedelta(days=40)
    arbiter.sign_up("Wilma")
    arbiter.follow("Create an event")
    choose_kind(arbiter)
    settings = {"Event name": "Weekend Open", "City": "Ghent", "Host federation": "Belgium (BEL)"}
    settings |= {"Time control": "90+30", "First day": str(start), "Last day": str(start + timedelta(days=2))}
    for label, value in settings.items():
        arbiter.fill(label, value)
    chief = {"Name": "Weigh, Wilma", "Title": "IA", "FIDE ID": "90000900", "FIDE licence": "Licensed, active"}
    for label, value in chief.items():
        arbiter.fill(label, value, arbiter.page.locator("#officials > fieldset").first)
    arbiter.page.get_by_text("Tie-breaks, scoring and other settings").first.click()
    arbiter.fill("Top seed's colour in round 1", "White")
    arbiter.click("Save as draft")
    arbiter.sees("The event is saved as a draft")
    arbiter.page.goto("/tournaments/1/players/")
    for number, name in enumerate(NAMES, 1):
        enter(arbiter, name, number)
    return arbiter


def before_round_1(arbiter):
    open_player(arbiter, "Eze")
    arbiter.fill("Fixed board", "1")
    arbiter.click("Save the player")
    set_absence(arbiter, "Kaya", "Round 1", "Half-point bye")
    arbiter.follow("Players")
    arbiter.follow("Barred pairs")
    arbiter.fill("Start numbers", "1, 6")
    arbiter.click("Bar the pairing")
    arbiter.sees("Adler, Kim; Falk, Kim")
    arbiter.follow("Players")
    arbiter.click("Open the check-in")
    arbiter.sees("Check-in for round 1")
    for present in range(1, 11):
        arbiter.click("Check in")
        expect(arbiter.page.get_by_role("button", name="Present")).to_have_count(present)
    arbiter.sees("Check-in for round 1")
    arbiter.follow("Pairings")
    arbiter.sees("Lund, Kim Has not checked in")
    arbiter.decide("Lund", "Misses this round")
    arbiter.click("Pair round 1")
    arbiter.sees("Without a board")
    expect(arbiter.page.locator(".unpaired li")).to_contain_text(["Half-point bye", "Lund"])
    arbiter.click("Publish round 1")
    expect(arbiter.page.locator("#board-1")).to_contain_text("Eze")
    expect(arbiter.page.locator("#board-2")).to_contain_text("Adler")
    expect(arbiter.page.locator("#board-2")).to_contain_text("Gross")


def assistant_joins(arbiter, arrive):
    arbiter.follow("Assistants")
    arbiter.click("Make the link")
    arbiter.sees("Revoke the link")
    assistant = arrive(arbiter.page.get_by_text("/join/").text_content().strip(), width=390)
    assistant.fill("Your name", "Gus")
    assistant.click("Join as an assistant")
    assistant.sees("Still to do: 5")
    arbiter.page.goto("/tournaments/1/rounds/1/")
    return assistant


def round_1_with_a_dropped_connection(arbiter, assistant):
    press(arbiter, "b", "u", "w")
    all_sent(arbiter)
    expect(results(assistant)).to_have_text(["1–0"])

    arbiter.page.context.set_offline(True)
    press(arbiter, "w", "d", "5", "+")
    expect(arbiter.page.locator(".is-unsent:visible")).to_have_count(3)
    arbiter.sees("Results not sent: 3")
    assistant.enter_result(3, "Black wins")

    # The page comes back before the results get through, and then the sign-in expires.
    arbiter.page.route("**/result/", lambda route: route.abort())
    arbiter.page.context.set_offline(False)
    arbiter.page.reload()
    expect(arbiter.page.locator("li.unsent")).to_have_count(3)
    arbiter.page.context.clear_cookies()
    arbiter.page.unroute("**/result/")
    expect(arbiter.page.locator("#unsent")).to_contain_text("ign in")
    arbiter.page.goto("/accounts/login/?next=/tournaments/1/rounds/1/")
    arbiter.fill("Email", "wilma@example.org")
    arbiter.fill("Password", PASSWORD)
    press(arbiter, "Enter")
    for person in (arbiter, assistant):
        expect(person.page.locator("#board-3 .dispute")).to_be_visible()
        person.sees("Two results: 0–1 was entered, and Wilma has ½–½")
    all_sent(arbiter)

    arbiter.page.get_by_label("Open boards only").check()
    expect(arbiter.page.locator("#desk [id^=board-]:visible")).to_have_count(2)
    press(arbiter, "d")
    arbiter.click("Board 4: other results")
    arbiter.page.locator("dialog button[value='1/2-0']").click()
    arbiter.page.get_by_label("Open boards only").uncheck()
    for person in (arbiter, assistant):
        expect(results(person)).to_have_text(["1–0", "1–0", "½–½", "½–0", "+/−"])

    arbiter.page.get_by_label("Verify").check()
    expect(results(arbiter)).to_have_count(0)
    press(arbiter, "w", "w", "d")
    expect(arbiter.page.locator(".is-verified:visible")).to_have_count(3)
    arbiter.sees("Verified")


def round_2_with_latecomers(arbiter, phone):
    arbiter.follow("Pairings")
    arbiter.sees("Forfeited round 1")
    arbiter.decide("Forfeited", "Withdraw")
    arbiter.pair_and_publish(2)
    phone.sees("Round 2: find my board")
    arbiter.page.get_by_text("Unpublish this round").click()
    arbiter.fill("Reason", "A bye was asked for")
    arbiter.click("Unpublish the round")
    set_absence(arbiter, "Costa", "Round 2", "Half-point bye")
    arbiter.follow("Pairings")
    arbiter.pair_and_publish(2)
    arbiter.follow("Add a late entrant")
    enter(arbiter, "Moss", 13)
    enter(arbiter, "Novak", 14)
    arbiter.follow("Pairings")
    arbiter.follow("Change by hand")
    arbiter.fill("The round is published, so each change needs a reason", "Two came late")
    for colour, name in (("white", "Moss"), ("black", "Novak")):
        choice = arbiter.page.locator(f"#free-{colour}")
        choice.select_option(choice.locator("option", has_text=name).get_attribute("value"))
    arbiter.click("Pair them")
    sixth_board = arbiter.page.locator(".by-hand > li").nth(5).locator(".has-white, .has-black")
    expect(sixth_board).to_contain_text(["Moss, Kim", "Novak, Kim"])
    expect(arbiter.page.locator("[name=reason]")).to_have_value("Two came late")
    arbiter.page.get_by_role("button", name="Swap colours").last.click()
    expect(sixth_board).to_contain_text(["Novak, Kim", "Moss, Kim"])
    arbiter.follow("Back to the round")
    arbiter.sees("Still to do: 6")
    press(arbiter, "a", "Escape")  # A letter straight after it would be the start of a word.
    finish_round(arbiter)


def correct(arbiter, board, warning):
    arbiter.page.goto("/tournaments/1/rounds/1/")
    arbiter.page.locator(f"#board-{board} .correct").click()
    arbiter.sees(warning)
    arbiter.page.locator("input[value='0-1']").check()
    arbiter.fill("Reason", "The slip says so")
    arbiter.click("Show what would change")
    arbiter.sees("Not saved yet")
    arbiter.click("Save the result")
    arbiter.sees("The result is saved")


def round_3_with_a_correction(arbiter):
    arbiter.follow("Players")
    returning = arbiter.page.locator("tbody tr", has_text="ithdrawn").get_by_role("link").first
    returning.click()
    arbiter.page.get_by_label("Withdrawal").select_option(index=0)
    arbiter.click("Save the player")
    arbiter.follow("Pairings")
    arbiter.sees("14 players will be paired")
    arbiter.pair_and_publish(3)
    finish_round(arbiter)
    correct(arbiter, 1, "counts for rating only")
    arbiter.sees("rated as 0–1")


def round_4_by_hand(arbiter, assistant):
    open_player(arbiter, "Lund")
    arbiter.page.get_by_text("Expel the player").click()
    arbiter.fill("Reason", "A phone")
    arbiter.click("Expel")
    arbiter.follow("Pairings")
    arbiter.click("Pair round 4")
    arbiter.follow("Change by hand")
    arbiter.click("Swap colours")
    arbiter.sees("By the engine")
    arbiter.follow("Back to the round")
    expect(arbiter.page.locator(".unpaired li", has_text="Lund")).to_contain_text("Expelled")
    arbiter.fill("Reason for pairing by hand", "For the broadcast")
    arbiter.sees("By hand")
    arbiter.click("Publish round 4")
    finish_round(arbiter)
    arbiter.follow("Assistants")
    arbiter.click("Revoke the link, and remove everyone who joined with it")
    arbiter.sees("Make the link")
    assistant.page.goto("/tournaments/1/rounds/4/")
    assistant.sees("Find my board")
    expect(assistant.page.locator("#desk")).to_have_count(0)


def round_5_and_the_report(arbiter):
    arbiter.page.goto("/tournaments/1/rounds/5/")
    arbiter.pair_and_publish(5)
    finish_round(arbiter)
    expect(arbiter.page.locator("#left-open b")).to_have_text("1")
    arbiter.follow("Report")
    arbiter.click("Generate the report")
    arbiter.sees("Exchange file: not fit for rating")
    arbiter.page.goto("/tournaments/1/rounds/2/")
    # The board locks as soon as the server has the result, so its buttons do not stay to be checked.
    arbiter.click("Board 1: Draw")
    expect(arbiter.page.locator("#board-1")).to_contain_text("Correct")
    arbiter.follow("Report")
    arbiter.page.get_by_role("button", name="Generate").click()
    arbiter.sees("✓ Fit for rating")
    verdict = validate(arbiter.download("Download the report")[1])
    assert (verdict.fit_for_rating, len(verdict.document.players)) == (True, 14)
    first_round = {line.name.split(",")[0]: line.cells[0].result for line in verdict.document.players}
    # Adler's win was entered without a connection, and Eze's was corrected for rating.
    assert [first_round[name] for name in ("Adler", "Gross", "Eze", "Kaya")] == ["1", "0", "0", "H"]
    arbiter.page.goto("/events/1/log/")
    for logged in ("Unpublished round 2", "Two came late", "Expelled Lund", "For the broadcast"):
        expect(arbiter.page.locator("main")).to_contain_text(logged)
