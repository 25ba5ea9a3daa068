"""A French festival of two sections goes from a returned application, by way of a new ID, to rated."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.steps import add_players, appoint_an_officer, fill_in
from tests.servers import wait_for
from trf.format.validator import validate

pytestmark = [pytest.mark.browser, pytest.mark.long]

DAY = str(timezone.localdate() + timedelta(days=40))
SECTIONS = {"Open": ("90+30", "FIDE standard"), "Rapide": ("15+10", "FIDE rapid")}


def test_the_festival(server, arrive):
    officer = appoint_an_officer(server, arrive, "France (FRA)")
    officer.page.goto("/desk/")
    officer.follow("Arbiters")
    fill_in(officer, {"Name": "Juge, Jeanne", "FIDE ID": "90000900", "Title": "FA", "Grade": "AFO2"})
    officer.page.get_by_label("Has FIDE's licence").check()
    officer.click("Save the arbiter")
    organiser = plan_and_apply(arrive)
    return_and_approve(officer, organiser)
    for number, section in enumerate(SECTIONS, 1):
        play_and_submit(organiser, number, section)
    return_a_report(officer, organiser)

    officer.page.goto("/desk/")
    officer.sees("Your turn: Issue the FIDE IDs")
    officer.follow("New IDs")
    officer.sees("Festival des Remparts – Open, Festival des Remparts – Rapide")
    officer.fill("FIDE ID of Neuf, Zoé", "90000777")
    officer.click("Save")
    officer.sees("Nobody waits for an ID")
    for section in SECTIONS:
        wait_for_review(officer, section)
        officer.click("Accept the report")
        filename, data = officer.download("Download the report")
        assert (validate(data).fit_for_rating, b"90000777" in data, "NOT-FIT" in filename) == (
            True,
            True,
            False,
        )
        officer.click("I have sent it to FIDE")
        officer.click("FIDE has rated it")
        officer.sees("Rated · ")
    officer.page.goto("/desk/")
    expect(officer.page.get_by_role("cell", name="Rated", exact=True)).to_have_count(2)
    organiser.page.goto("/notices/")
    organiser.sees("of Festival des Remparts – Rapide is rated by FIDE")
    organiser.page.goto("/tournaments/1/")
    organiser.sees("19.20 EUR")  # 15, and 7% of 40 and 20.


def wait_for_review(officer, section):
    def is_ready():
        officer.page.goto("/desk/?duty=review")
        return officer.page.get_by_role("link", name=f"– {section}").count()

    wait_for(is_ready, "the new report")
    officer.follow(f"Festival des Remparts – {section}")


def plan_and_apply(arrive):
    organiser = arrive("/accounts/signup/?next=/planner/", width=390)
    organiser.sign_up("Olga")
    fill_in(
        organiser,
        {"Host federation": "France (FRA)", "First day": DAY, "Last day": DAY, "Time control": "90+30"},
    )
    organiser.click("Check it")
    organiser.sees("of grade AFO1 or higher")
    organiser.click("Create a draft event")
    organiser.sees("The draft is saved")
    organiser.page.set_viewport_size({"width": 1280, "height": 850})
    fill_in(organiser, {"Event name": "Festival des Remparts", "City": "Provins"})
    organiser.click("Add a section")
    for place, (name, (control, rating_list)) in enumerate(SECTIONS.items()):
        settings = {"Section name": name, "Time control": control, "Rating list": rating_list, "Rounds": "1"}
        fill_in(
            organiser,
            settings | {"Entry fee": "40", "Youth entry fee": "20"},
            organiser.page.locator(".section").nth(place),
        )
    chief = {"Name": "Juge, Jeanne", "Title": "FA", "FIDE ID": "90000900", "FIDE licence": "Licensed, active"}
    fill_in(organiser, chief, organiser.page.locator("#officials"))
    organiser.click("Save the changes")
    organiser.follow("Open")
    organiser.click("Apply for all 2 sections")
    return organiser


def return_and_approve(officer, organiser):
    officer.page.goto("/desk/")
    officer.follow("Festival des Remparts – Open")
    officer.fill("Reason (needed unless you simply approve)", "Where is it played?")
    officer.page.get_by_text("Name the fields to fix").click()
    officer.page.get_by_label("Venue").check()
    officer.sees("Also waiting: Rapide")
    officer.click("Return to the organiser")
    organiser.page.goto("/notices/")
    organiser.follow("Festival des Remparts – Open is returned: Where is it played?")
    organiser.sees("To fix: Venue")
    organiser.follow("Venue")
    organiser.fill("Venue", "Salle des fêtes")
    organiser.click("Save the changes")
    organiser.follow("Open")
    organiser.click("Apply to FRA")
    officer.page.reload()
    officer.follow("Festival des Remparts – Open")
    officer.click("Approve all 2 sections")
    for code, section in enumerate(SECTIONS, 412345):
        officer.page.goto("/desk/")
        officer.follow(f"Festival des Remparts – {section}")
        officer.sees("Copy these to FIDE’s rating server")
        officer.fill("FIDE event code", str(code))
        officer.click("Record the code")
        officer.sees("Registered with FIDE")


def play_and_submit(arbiter, number, section):
    arbiter.page.goto(f"/tournaments/{number}/")
    add_players(
        arbiter,
        {
            "Surname": "Ancien",
            "Given name": "Luc",
            "Rating": "1900",
            "FIDE ID": "90000001",
            "Born": "1970",
            "Sex": "Male",
        },
        {
            "Surname": "Neuf",
            "Given name": "Zoé",
            "Born": "2012-05-17",
            "Sex": "Female",
            "E-mail": "zoe@example.org",
        },
    )
    arbiter.follow("Pairings")
    arbiter.pair_and_publish(1)
    arbiter.enter_result({"Open": 1, "Rapide": 11}[section], "White wins")  # Each has its own tables.
    arbiter.follow("Report")
    arbiter.sees("The FFE itself takes results only as a Papi file")
    arbiter.click("I have done it")
    submit(arbiter, keeps_scoresheets=section == "Open")


def submit(arbiter, keeps_scoresheets):
    arbiter.click("Generate the report")
    arbiter.sees("Not ready for FIDE: it waits for new IDs")
    if keeps_scoresheets:
        arbiter.page.get_by_label("The signed scoresheets are kept").check()
    arbiter.click("Submit to FRA")
    arbiter.sees("The report is submitted to the federation")


def return_a_report(officer, arbiter):
    officer.page.goto("/desk/")
    officer.follow("Festival des Remparts – Open")
    officer.follow("Return the report…")
    fill_in(officer, {"Player": "1. Ancien, Luc", "What is wrong": "He is rated 1950."})
    officer.sees("A finding leads the arbiter")
    officer.click("Return the report")
    arbiter.page.goto("/")
    arbiter.follow("Fix it and submit a new report")
    arbiter.sees("Ancien, Luc: He is rated 1950.")
    arbiter.follow("Fix this")
    arbiter.fill("Rating", "1950")
    arbiter.click("Save the player")
    arbiter.follow("Report")
    submit(arbiter, keeps_scoresheets=True)
    arbiter.follow("What changed?")
    arbiter.sees("Ancien, Luc: Rating 1900 1950")
