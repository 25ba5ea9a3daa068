"""Two desks at the door edit the players grid in place: one by keyboard, and one on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import findings_on
from tests.browser.test_control import create_festival
from tests.servers import Visitor

pytestmark = [pytest.mark.browser, pytest.mark.long]


def row(person, name):
    return person.page.locator("#players tbody", has_text=name)


def test_two_desks_edit_in_place(server, arrive):
    ada = Visitor(server.url)
    ada.become_administrator(server.setup_link)
    create_festival(ada, entry_fee=20)
    ada.post("/tournaments/1/players/", family_name="O’Nettle", given_name="Una", rating=1850, club="Rooks")
    laptop, phone = arrive(), arrive(width=390)
    for desk in (laptop, phone):
        cookies = [{"name": each.name, "value": each.value, "url": server.url} for each in ada.cookies]
        desk.page.context.add_cookies(cookies)
    laptop.page.goto("/events/1/control/")
    laptop.follow("Players and check-in")
    laptop.click("Open the check-in")
    laptop.sees("Present: 0 of 20")
    phone.page.goto("/events/1/entries/")

    laptop.page.get_by_label("Name, club or ID").fill("onettle")
    expect(laptop.page.locator("#players tbody")).to_have_count(1)
    laptop.page.keyboard.press("Enter")
    expect(laptop.page.get_by_role("button", name="Check in")).to_be_focused()
    laptop.page.keyboard.press("Enter")
    expect(laptop.page.get_by_role("button", name="Present")).to_be_focused()
    laptop.page.keyboard.press("Escape")
    expect(laptop.page.get_by_label("Name, club or ID")).to_be_focused()

    expect(row(phone, "Nettle")).to_contain_text("✓ Present")
    row(phone, "Nettle").get_by_role("button", name="Record cash").click()
    phone.sees("20 entered, 1 paid")
    row(phone, "Nettle").get_by_role("button", name="No byes").click()
    phone.fill("Round 2", "Half-point bye")
    assert findings_on(phone.page, with_focus=False) == []
    phone.click("Save the byes")
    phone.sees("Round 2: Half-point bye")

    expect(row(laptop, "Nettle")).to_contain_text("Round 2: Half-point bye")
    laptop.click("Open")
    laptop.click("Move to Minor")
    expect(laptop.page.get_by_role("button", name="Minor", exact=True)).to_be_focused()
    expect(row(laptop, "Nettle")).to_contain_text("✓ Paid")
    phone.sees("This player was moved or removed meanwhile.")

    phone.page.goto("/events/1/entries/?sort=-name")
    phone.fill("Show the section", "Minor")
    phone.fill("Show only", "Not paid")
    filtered = "/events/1/entries/?section=2&state=unpaid&sort=-name"
    expect(phone.page).to_have_url(filtered)
    phone.page.reload()
    expect(phone.page.locator("#players tbody")).to_have_count(7)
    phone.click("Select all")
    phone.click("Mark as paid")
    phone.sees("No player matches.")
    expect(phone.page).to_have_url(filtered)
