"""On phones: a rated player, a newcomer, a foreigner without an ID, and one too many."""

import subprocess
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.browser.steps import choose_kind, fill_in
from tests.fide_lists import Listed, combined_text
from tests.servers import TOUCHMOVE, clean_environment

pytestmark = pytest.mark.browser


@pytest.mark.long
def test_players_enter_themselves(server, arrive, tmp_path):
    (tmp_path / "list.txt").write_text(
        combined_text([Listed(90_000_001, "Sterk, Sam", standard=2150, k=20)]), newline=""
    )
    command = [*TOUCHMOVE, "import-list", tmp_path / "list.txt", "--month", f"{timezone.localdate():%Y-%m}"]
    subprocess.run([*command, "--data", server.log.parent / "data"], check=True, env=clean_environment())
    organiser = open_the_entries(arrive)

    rated = arrive(width=390)
    rated.sees("Calendar")
    rated.follow("Lantern Open")
    rated.follow("Enter this event")
    rated.fill("Find your name in FIDE’s rating list", "sterk")
    rated.click("Search")
    rated.follow("Sterk, Sam")
    rated.fill("E-mail address", "sam@example.org")
    rated.page.get_by_label("2", exact=True).check()
    rated.sees("Places left: 2")
    rated.click("Enter")
    rated.sees("The organiser still has to confirm it")

    newcomer = enter_as_new(arrive, "Nieuw", "Germany")
    newcomer.sees("Only your own federation, GER, can issue yours")
    newcomer.fill("Federation", "Belgium")
    newcomer.click("Enter")
    newcomer.sees("The organiser still has to confirm it")
    late = enter_as_new(arrive, "Laat", "Belgium")
    late.sees("On the waiting list: number 1")

    organiser.page.reload()
    for name in ("Sterk, Sam", "Nieuw, Noor"):
        organiser.page.get_by_label(name).check()
    organiser.sees("Round 2: Half-point bye")
    organiser.click("Confirm as paid")
    organiser.sees("2 entered, 2 paid")
    rated.page.reload()
    rated.sees("Confirmed · Paid")
    rated.page.on("dialog", lambda dialog: dialog.accept())
    rated.click("Withdraw")
    rated.sees("Withdrawn")
    late.page.reload()
    late.sees("The organiser still has to confirm it")

    organiser.follow("Import a sheet")
    organiser.fill("Or paste the rows", "Nom\tPrénom\tNé le\nBlanc\tLéa\t03/04/2009\n")
    organiser.click("Preview")
    organiser.sees("Does the day or the month come first?")
    organiser.fill("Order of day and month in dates such as 03/04/2009", "The day comes first")
    organiser.click("Preview again")
    organiser.sees("2009-04-03")
    organiser.click("Import")
    organiser.sees("Players entered: 1.")


def open_the_entries(arrive):
    organiser, day = (
        arrive("/accounts/signup/?next=/events/new/"),
        str(timezone.localdate() + timedelta(days=40)),
    )
    organiser.sign_up("Olga")
    choose_kind(organiser)
    fill_in(organiser, {"Event name": "Lantern Open", "City": "Ghent", "Host federation": "Belgium (BEL)"})
    fill_in(organiser, {"Time control": "90+30", "First day": day, "Last day": day, "Rounds": "3"})
    organiser.click("Save as draft")
    organiser.follow("Lantern Open")
    organiser.click("Make the event public now")
    organiser.follow("Players")
    organiser.follow("Terms of entry")
    organiser.page.get_by_label("Players can enter themselves").check()
    organiser.fill("Places", "2")
    organiser.click("Save the terms")
    organiser.sees("Open until")
    return organiser


def enter_as_new(arrive, surname, federation):
    player = arrive("/events/1/enter/", width=390)
    player.follow("I am not in FIDE’s list")
    fill_in(
        player, {"Given name": "Noor", "Surname": surname, "Date of birth": "2012-05-17", "Sex": "Female"}
    )
    fill_in(player, {"Federation": federation, "E-mail address": f"{surname}@example.org"})
    player.click("Enter")
    return player
