"""Second clicks and second people, on connections with 400 ms of latency."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.steps import choose_kind, fill_in

pytestmark = [pytest.mark.browser, pytest.mark.long]


def day(ahead):
    return str(timezone.localdate() + timedelta(days=ahead))


def posts_of(person):
    sent = []
    person.page.on(
        "request", lambda each: each.is_navigation_request() and each.method == "POST" and sent.append(each)
    )
    return sent


def test_nothing_is_doubled_or_overwritten(arrive):
    olga = arrive("/accounts/signup/?next=/events/new/")
    olga.sign_up("Olga")
    choose_kind(olga)
    fill_in(olga, {"Event name": "Lantern Open", "City": "Ghent", "Host federation": "Belgium (BEL)"})
    fill_in(olga, {"Time control": "90+30", "First day": day(40), "Last day": day(40), "Rounds": "3"})
    sent = posts_of(olga.slow_down())
    olga.click_twice("Save as draft")
    olga.sees("The event is saved as a draft")
    assert len(sent) == 2
    assert olga.page.request.get("/events/2/").status == 404

    carl = invite_organiser(olga, arrive)
    change_the_settings_together(olga, carl)
    enter_and_change_a_bye(olga, arrive)


def invite_organiser(olga, arrive):
    olga.follow("Staff")
    olga.fill("Role", "Organiser")
    olga.click("Make the invitation")
    carl = arrive("/accounts/signup/")
    carl.sign_up("Carl")
    carl.sees("You have no tournaments yet")
    carl.page.goto(olga.page.locator("input[readonly]").first.input_value())
    carl.click("Accept the invitation")
    carl.sees("Settings")
    return carl.slow_down()


def change_the_settings_together(olga, carl):
    for each in (olga, carl):
        each.follow("Settings")
    fill_in(olga, {"Last day": day(47), "First day": day(47), "City": "Bruges"})
    olga.click("Save the changes")
    olga.sees("The changes are saved")
    fill_in(carl, {"Venue": "Town hall", "City": "Antwerp"})
    carl.click("Save the changes")
    carl.sees("“City” was changed to “Bruges”. You have “Antwerp”.")
    carl.click("Save the changes")
    carl.sees("The changes are saved")
    olga.follow("Settings")
    for label, value in {"Venue": "Town hall", "City": "Antwerp", "First day": day(47)}.items():
        expect(olga.page.get_by_label(label).first).to_have_value(value)


def enter_and_change_a_bye(olga, arrive):
    olga.follow("Lantern Open")
    olga.click("Make the event public now")
    olga.follow("Players")
    olga.follow("Terms of entry")
    olga.page.get_by_label("Players can enter themselves").check()
    olga.click("Save the terms")
    olga.sees("Open until")

    noor = arrive("/events/1/enter/", width=390).slow_down()
    fill_in(noor, {"Given name": "Noor", "Surname": "Nieuw", "Date of birth": "17/05/2012", "Sex": "Female"})
    noor.fill("E-mail address", "noor@exmple.org")
    sent = posts_of(noor)
    noor.click_twice("Enter")
    noor.sees("The organiser still has to confirm it")
    assert len(sent) == 2

    olga.page.reload()
    olga.page.get_by_label("Nieuw, Noor").check()
    olga.page.locator("#selected").get_by_role("button", name="Confirm", exact=True).click()
    olga.follow("Nieuw, Noor")
    olga.fill("E-mail", "noor@example.org")
    olga.click("Save the player")
    olga.sees("The player is saved")
    noor.page.get_by_label("2", exact=True).check()
    noor.click("Save the changes")
    noor.sees("Your entry is saved")

    olga.page.goto("/events/1/entries/")
    olga.sees("noor@example.org")
    olga.follow("Private link")
    olga.sees("Private link of Nieuw, Noor")
    expect(olga.page.get_by_label("Private link")).to_have_value(noor.page.url)
