"""Three people in three browsers take a tournament from nothing to a validated report."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.steps import appoint_an_officer, choose_kind
from tests.samples import read_by_gacrux
from trf.format.validator import validate

pytestmark = pytest.mark.browser

NAMES = ("Åberg", "Brandt", "Çelik", "Dubois", "Eriksen", "Fischer", "García")


@pytest.mark.long
def test_the_whole_chain(server, arrive):
    officer = appoint_an_officer(server, arrive, "Belgium (BEL)")
    organiser = register(arrive)
    officer.page.reload()
    officer.follow("Desk 1")
    officer.sees("Your turn: Decide on the application")
    officer.follow("Lantern Weekend")
    officer.fill("Reason (needed unless you simply approve)", "Please name the venue.")
    officer.click("Return to the organiser")
    organiser.page.reload()
    organiser.sees("Please name the venue.")
    organiser.follow("Change the settings")
    organiser.fill("Venue", "Old library")
    organiser.click("Save the changes")
    organiser.click("Apply to BEL")
    organiser.sees("You have applied")
    officer.page.reload()
    officer.follow("Lantern Weekend")
    officer.sees("Old library")
    officer.click("Approve")

    enter_players(organiser)
    arbiter = invite_the_arbiter(organiser, arrive)
    play(arbiter)

    public = arrive(width=390)
    public.follow("Lantern Weekend")
    public.follow("Standings")
    public.sees("Final standings")
    expect(public.page.locator("tbody tr")).to_have_count(7)
    public.follow("Crosstable")
    public.sees("Byes: U pairing-allocated")

    arbiter.follow("Go to the report")
    arbiter.click("Generate the report")
    arbiter.sees("✓ Fit for rating")
    arbiter.page.get_by_label("The signed scoresheets are kept").check()
    arbiter.click("Submit to BEL")
    arbiter.sees("The report is submitted to the federation")
    officer.page.reload()
    officer.follow("Lantern Weekend")
    officer.sees("“Åberg, Kim” is written as “Aberg, Kim”")
    officer.click("Accept the report")
    officer.sees("The report is accepted")
    check_the_file(*officer.download("Download the report"))


def register(arrive):
    organiser, start = arrive(), timezone.localdate() + timedelta(days=40)
    organiser.follow("Create an event")
    organiser.sign_up("Olga")
    choose_kind(organiser)
    for label, value in {
        "Event name": "Lantern Weekend",
        "City": "Ghent",
        "Host federation": "Belgium (BEL)",
        "Time control": "15+10",
    }.items():
        organiser.fill(label, value)
    organiser.sees("25 minutes for 60 moves: FIDE rapid")
    organiser.sees("does not qualify for FIDE standard")
    for label, value in {
        "Time control": "40/90+30, 30+30",
        "First day": str(start),
        "Last day": str(start),
        "Rounds": "3",
    }.items():
        organiser.fill(label, value)
    organiser.sees("add up to 900 minutes of play")
    organiser.fill("Last day", str(start + timedelta(days=1)))
    organiser.click("Add a deputy")
    for place, (name, title) in enumerate((("Weigh, Wilma", "IA"), ("Help, Hanna", "NA"))):
        row = organiser.page.locator("#officials > fieldset").nth(place)
        particulars = {
            "Name": name,
            "Title": title,
            "FIDE ID": f"9000090{place}",
            "FIDE licence": "Licensed, active",
        }
        for label, value in particulars.items():
            organiser.fill(label, value, row)
    organiser.page.get_by_text("Tie-breaks, scoring and other settings").first.click()
    organiser.fill("Top seed's colour in round 1", "White")
    organiser.sees("The checks found nothing that prevents rating")
    organiser.click("Save as draft")
    organiser.click("Apply to BEL")
    organiser.sees("You have applied")
    return organiser


def enter_players(organiser):
    organiser.follow("Players")
    for number, name in enumerate(NAMES, 1):
        particulars = {
            "Surname": name,
            "Given name": "Kim",
            "Rating": str(2200 - 50 * number),
            "Sex": "Female",
        }
        for label, value in (particulars | {"FIDE ID": f"9000000{number}", "Born": "1990-04-23"}).items():
            organiser.fill(label, value)
        organiser.page.keyboard.press("Enter")
        expect(organiser.page.locator("tbody tr")).to_have_count(number)
    organiser.sees("7 entered")


def invite_the_arbiter(organiser, arrive):
    organiser.follow("Staff")
    organiser.click("Make the invitation")
    organiser.sees("Copy the link below")
    arbiter = arrive(organiser.page.locator("input[readonly]").input_value(), width=390)
    arbiter.follow("Create an account")
    arbiter.sign_up("Wilma")
    arbiter.click("Accept the invitation")
    arbiter.follow("Pair round 1")
    return arbiter


def set_absence(arbiter, name, label, choice):
    arbiter.follow("Players")
    arbiter.follow(f"{name}, Kim")
    arbiter.fill(label, choice)
    arbiter.sees("Byes and withdrawal")
    arbiter.click("Save the player")
    arbiter.sees("is saved")
    arbiter.follow("Pairings")


def play(arbiter):
    arbiter.pair_and_publish(1)
    for board, result in enumerate(("White wins", "Draw", "White wins by forfeit"), 1):
        arbiter.enter_result(board, result)
    arbiter.click("Pair round 2")  # It asks first about the player who forfeited.
    arbiter.decide("Fischer", "Keep")
    arbiter.click("Pair round 2")
    arbiter.sees("Draft: only arbiters see it")
    set_absence(arbiter, "Brandt", "Round 2", "Half-point bye")
    arbiter.sees("Pair the round again before you publish it")
    arbiter.click("Pair again")
    arbiter.click("Publish round 2")
    for board in (1, 2, 3):
        arbiter.enter_result(board, "Black wins")
    set_absence(arbiter, "Fischer", "Withdrawal", "Withdrawn from round 3")
    arbiter.pair_and_publish(3)
    for board in (1, 2, 3):
        arbiter.enter_result(board, "Draw")


def check_the_file(filename, data):
    lines = data.decode("ascii").split("\r\n")
    cells = [[line[at : at + 8] for at in (91, 101, 111)] for line in lines if line.startswith("001")]
    assert filename == "lantern-weekend-v1.trf"
    assert {
        "102 IA Weigh, Wilma (90000900)",
        "112 NA Help, Hanna (90000901)",
        "222 40/5400+30:1800+30",
    } <= set(lines)
    # Round 1 sets the top half against the bottom half, and the last player has the bye.
    assert [row[0] for row in cells] == [
        *("   4 w 1", "   5 b =", "   6 w +", "   1 b 0", "   2 w =", "   3 b -", "0000 - U")
    ]
    assert (cells[1][1], cells[5][2]) == ("0000 - H", "0000 - Z")
    assert (validate(data).fit_for_rating, validate(data).played_games) == (True, 8)
    assert sum(game["rated"] for game in read_by_gacrux(data)["gameList"]) == 8
