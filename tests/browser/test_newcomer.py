"""One newcomer, from her first entry to her first rating.

The comments work out each rating from the FFE's text E02 and FIDE's table 8.1.1.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import appoint_an_officer, choose_kind, fill_in
from tests.browser.test_national_lists import DAY, FFE, load_ratings, publish
from tests.servers import wait_for

pytestmark = [pytest.mark.browser, pytest.mark.long]

RATED = {"Ancien": 1700, "Brun": 1600, "Caron": 1500, "Dumas": 1600}
FIDE_IDS = {name: str(90000001 + place) for place, name in enumerate(RATED)}
SHEET = "Nr FFE;Nom;Prénom;Rapide;FIDE ID\nL00009;Lenoir;Nora;1400 N;\n" + "\n".join(
    f"A0000{place};{name};Luc;{RATED[name]} N;{FIDE_IDS[name]}" for place, name in enumerate(RATED)
)
ISSUED_ID = "90000077"


def test_from_a_first_entry_to_a_first_rating(server, arrive):
    officer, organiser = appoint_an_officer(server, arrive, FFE), arrive("/accounts/signup/")
    organiser.sign_up("Olga")
    organiser.sees("You have no tournaments yet")
    the_list = load_ratings(officer, "Board", "FFE rapid", SHEET)

    # Nina scores 2 of 3, and needs an ID before FIDE can have the report.
    register(organiser, officer, "Rapide du Port", "FIDE-rated", rounds=3)
    enter(organiser, "Neuve", ("Ancien", "Brun", "Caron"))
    play(organiser, "Neuve", rounds=3, beats="Caron")
    officer.page.goto("/desk/")
    officer.page.get_by_role("link", name="New IDs").click()
    officer.fill("FIDE ID of Neuve, Nina", ISSUED_ID)
    officer.click("Save")
    officer.sees("The IDs entered last")
    officer.follow("Neuve, Nina")
    officer.sees(ISSUED_ID)
    record = officer.page.url
    accept(officer, "Rapide du Port")

    # She scores 2 of 4 under her mother's surname, which makes a second record.
    register(organiser, officer, "Rapide du Pont", "Nationally rated", rounds=5)
    enter(organiser, "Lenoir", RATED)
    play(organiser, "Lenoir", rounds=5, beats="Caron", loses_to="Ancien")
    accept(officer, "Rapide du Pont")

    # The officer takes her for Nora. A performance of 1600 gives (4 × 1600 + 3 × 1400) / 7 = 1514.
    merge(officer, "Lenoir, Nora", "Lenoir, Nina", rating=1510)
    officer.click("Separate")
    officer.sees("No games are recorded here yet")
    # Together she has the 7 games for a first rating. 4 of 7 is 57%, so 1600 + 50.
    merge(officer, "Neuve, Nina", "Lenoir, Nina", rating=1650)

    nina = claim(arrive, officer, record)
    first_event = nina.page.locator("article", has_text="Rapide du Port")
    first_event.locator("details").evaluate("details => details.open = true")
    first_event.get_by_role("row", name="Brun").get_by_role("link", name="This game is wrong").click()
    nina.page.get_by_role("radio", name="I won").check()
    nina.fill("How can it be checked?", "I have the scoresheet.")
    nina.click("Send the report")
    nina.sees("Withdraw my report")
    officer.page.goto("/desk/")
    officer.follow("Open the reported games")
    officer.page.get_by_role("link", name="Rapide du Port").click()
    # 4½ of 7 is 64%, so 1600 + 102, and 1700 to the nearest ten.
    expect_effect(officer, "Neuve, Nina", 1700)
    officer.fill("Your answer to the player. It is needed if you refuse.", "The scoresheet agrees.")
    officer.click("Correct the game")
    expect(officer.page.get_by_role("button", name="Correct the game")).to_have_count(0)
    nina.page.reload()
    nina.sees("The scoresheet agrees.")

    visitor = publish(officer, the_list, arrive, {"Neuve, Nina": 1700, "Lenoir, Nora": 1400}, reports=2)
    expect(visitor.page.get_by_role("row", name="Lenoir, Nina")).to_have_count(0)
    visitor.page.goto(record)
    for text in ("Rapide du Port", "Rapide du Pont", "Rated as a win", ISSUED_ID, "1700"):
        visitor.sees(text)


def register(organiser, officer, name, kind, rounds):
    organiser.page.goto("/events/new/")
    choose_kind(organiser, kind)
    fill_in(organiser, {"Event name": name, "City": "Dorp", "Host federation": FFE})
    fill_in(organiser, {"First day": DAY, "Last day": DAY, "Time control": "15+5"})
    fill_in(organiser, {"System": "Round robin (Berger)", "Rounds": str(rounds)})
    arbiter = {"Name": "Juge, Jeanne"}
    if kind == "FIDE-rated":
        organiser.page.get_by_text("Tie-breaks, scoring and other settings").first.click()
        fill_in(organiser, {"Rating list": "FIDE rapid", "It also counts for": "FFE rapid"})
        arbiter |= {"Title": "FA", "FIDE ID": "90000900", "FIDE licence": "Licensed, active"}
    else:
        organiser.fill("Rating list", "FFE rapid")
    fill_in(organiser, arbiter, organiser.page.locator("#officials"))
    organiser.click("Save as draft")
    organiser.page.get_by_role("button", name="Apply to").click()
    organiser.sees("You have applied")
    officer.page.goto("/desk/")
    officer.follow(name)
    officer.fill("Reason (needed unless you simply approve)", "Agreed by telephone.")
    officer.page.get_by_role("button", name="Approve").first.click()
    officer.sees(f"Approved: {name}")
    if kind == "FIDE-rated":
        officer.follow(name)
        officer.fill("FIDE event code", "412345")
        officer.click("Record the code")
        officer.sees("codes are recorded")
    organiser.page.reload()


def enter(organiser, newcomer, opponents):
    organiser.follow("Players")
    for surname in opponents:
        organiser.fill("Surname", surname)
        organiser.page.get_by_role("option", name=surname).click()
        fill_in(organiser, {"Rating": str(RATED[surname])})
        organiser.click("Add the player")
        organiser.sees(f"{surname}, Luc is entered")
    fill_in(organiser, {"Surname": newcomer, "Given name": "Nina", "Born": "2009-04-23", "Sex": "Female"})
    organiser.click("Add the player")
    organiser.sees(f"{newcomer}, Nina is entered")


def play(organiser, newcomer, rounds, beats, loses_to=None):
    """Every other game is drawn. It ends with the report submitted."""
    for number in range(1, rounds + 1):
        organiser.follow("Pairings")
        organiser.pair_and_publish(number)
        for board in (1, 2):
            button = organiser.page.get_by_role("button", name=f"Board {board}: Draw", exact=True)
            row = button.locator("xpath=ancestor::li[1]").text_content()
            names = sorted((name for name in (newcomer, *RATED) if name in row), key=row.index)
            winner = newcomer in names and (newcomer if beats in names else loses_to)
            result = ("White wins", "Black wins")[names.index(winner)] if winner in names else "Draw"
            organiser.enter_result(board, result)
    organiser.follow("Report")
    organiser.click("Generate the report")
    submit = organiser.page.get_by_role("button", name="Submit to")
    submit.wait_for()
    for box in organiser.page.get_by_label("The signed scoresheets are kept").all():
        box.check()
    submit.click()
    organiser.sees("The report is submitted to the federation")


def accept(officer, name):
    def can_be_accepted():
        officer.page.goto("/desk/")
        officer.follow(name)
        return officer.page.get_by_role("button", name="Accept the report").count()

    wait_for(can_be_accepted, "the report with the new ID, which a job writes")
    officer.click("Accept the report")
    officer.sees("The report is accepted")


def expect_effect(officer, name, rating):
    row = officer.page.locator("[id^=effect-]").get_by_role("row", name=name)
    expect(row.locator("strong")).to_have_text(str(rating))


def merge(officer, kept, duplicate, rating):
    officer.page.goto("/desk/")
    officer.follow("Players")
    officer.follow(kept)
    officer.follow("Merge with another record")
    officer.fill("Name or ID", duplicate)
    officer.click("Search")
    officer.page.locator("li", has_text=duplicate).get_by_role("link", name="Compare").click()
    expect_effect(officer, kept, rating)
    officer.sees("They have different names.")
    officer.page.get_by_label("I have read the warning").check()
    officer.click("Merge")
    officer.sees("Merged into this person")


def claim(arrive, officer, record):
    nina = arrive("/accounts/signup/", width=390)
    nina.sign_up("Nina")
    nina.sees("You have no tournaments yet")
    nina.page.goto(record)
    nina.follow("This is me")
    nina.click("Send the claim")
    nina.sees("Waits for confirmation")
    officer.page.goto("/desk/")
    officer.follow("Open the claims")
    officer.click("Confirm")
    officer.sees("Confirmed claims")
    nina.page.goto(record)
    return nina
