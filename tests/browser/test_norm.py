"""From importing FIDE's list to a norm certificate."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.steps import choose_kind
from tests.fide_lists import Listed, combined_text, zipped
from tests.servers import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.long]

# The nine others average 2450, against which 4.5 of 9 is an IM norm.
SURNAMES = ("Aalto", "Brandt", "Costa", "Dubois", "Eriksen", "Fischer", "Garcia", "Horvat", "Ivanov")
MASTERS = [
    Listed(99_000_001 + place, f"{name}, Kim", ("GER", "FRA", "ESP")[place % 3], 2490 - 10 * place, 10, "GM")
    for place, name in enumerate(SURNAMES)
]
HOPEFUL = Listed(99_000_010, "Mueller, Zoe", "BEL", 2350, 20, "FM", born=2001)
ARBITER = Listed(99_000_900, "Weigh, Wilma", other_titles="IA,IO", sex="F")


def pick(person, field, typed, option):
    person.wait_for_scripts()
    field.press_sequentially(typed)
    expect(person.page.get_by_role("option", name=option)).to_be_visible()
    field.press("Enter")


def test_from_a_list_to_a_certificate(server, arrive):
    start = timezone.localdate() + timedelta(days=60)
    ada = arrive(server.setup_link)
    for label, value in {
        "Your name": "Ada",
        "E-mail address": "ada@example.org",
        "Password": PASSWORD,
    }.items():
        ada.fill(label, value)
    ada.click("Create the account")
    import_the_list(ada)
    register(ada, start)

    ada.follow("Players")
    surname = ada.page.locator("input[name=family_name]")
    for count, (typed, name) in enumerate(
        [*((f"kim {name[:4]}", name) for name in SURNAMES), ("Zoë Müller", "Mueller")], 1
    ):
        pick(ada, surname, typed, name)
        surname.press("Enter")
        expect(ada.page.locator("tbody tr")).to_have_count(count)
    expect(ada.page.locator("tbody tr").last).to_have_text(
        "10 FM Mueller, Zoe BEL 99000010 Private link 2350"
    )

    for number in range(1, 10):
        ada.follow("Pairings")
        ada.pair_and_publish(number)
        for board in range(1, 6):
            ada.enter_result(board, "Draw")
        if number == 7:
            ada.follow("Norms")
            ada.sees("IM norm Mueller, Zoe Points needed from the next 2 games: 1")

    ada.page.locator("nav.tabs").get_by_role("link", name="Ratings").click()
    ada.sees("Rating forecast")
    ada.follow("FM Mueller, Zoe")
    # By table 8.1.2, at 60, 70 ... 140 points less: .42 .40 .39 .38 .36 .35 .34 .32 .31.
    ada.sees("20 × (4½ − 3.27) = +24.60")
    expect(ada.page.locator("svg circle")).to_have_count(10)
    ada.follow("Norms")
    ada.sees("4½/9 against an average of 2450: performance 2450")
    ada.follow("Certificate (IT1)")
    ada.sees("Certificate of title result: IM norm")
    sheet = ada.page.locator(".sheet")
    for words in (
        "99000010",
        "IA Weigh, Wilma (99000900)",
        "9, credited as 9",
        "GM\xa09",
        "Aalto, Kim 99000001 GER",
    ):
        expect(sheet).to_contain_text(words)
    expect(sheet.locator("table").last.locator("td")).to_have_text(["2450", "2450", "4½", "4½", "0"])
    ada.page.emulate_media(media="print")
    expect(ada.page.get_by_role("navigation")).to_have_count(0)
    ada.page.emulate_media(media="screen")
    ada.follow("Report")
    ada.follow("Tournament summary (IT3)")
    ada.sees("Rounds a day")
    expect(ada.page.get_by_role("row", name="Rated", exact=False).first.locator("td")).to_have_text(
        ["Rated", "10", "4", "1", "9"]
    )


def import_the_list(ada):
    data = zipped(combined_text([*MASTERS, HOPEFUL, ARBITER]))
    ada.follow("Lists")
    ada.sees("No list is imported")
    ada.page.locator("[type=file]").set_input_files(
        {"name": "players_list.zip", "mimeType": "application/zip", "buffer": data}
    )
    ada.fill("Month", f"{timezone.localdate():%B %Y}")
    ada.click("Import the list")
    ada.sees("Players 11")


def register(ada, start):
    ada.page.goto("/events/new/")
    choose_kind(ada)
    for label, value in {
        "Event name": "Lantern Masters",
        "City": "Ghent",
        "Host federation": "Belgium (BEL)",
        "System": "Round robin (Berger)",
        "Time control": "90+30",
        "First day": str(start),
        "Last day": str(start + timedelta(days=6)),
        "Rounds": "9",
    }.items():
        ada.fill(label, value)
    ada.page.get_by_label("Title norms are offered").check()
    pick(ada, ada.page.locator("#id_officials-0-name"), "99000900", "Weigh")
    ada.sees("needs an active FA or IA")
    ada.fill("FIDE licence", "Licensed, active")
    ada.sees("The checks found nothing that prevents rating")
    ada.click("Save as draft")
    ada.click("It is registered elsewhere")
