"""A French rapid goes from an imported Papi file, through one more round, to a downloaded Papi file."""

import pytest
from playwright.sync_api import expect

from tests.browser.importing import importer
from tests.outside import case_path
from tests.trf.papi import expected, has_private_details, players_in, settings_in, summary_of

pytestmark = [pytest.mark.browser, pytest.mark.long]

NAME = "swiss-running.papi"


def test_a_french_rapid(arrive, tmp_path):
    source, before = case_path(f"papi/{NAME}"), expected(NAME)
    arbiter = importer(arrive, "Jeanne", source)
    arbiter.sees("Players 12 · rounds 3 · played games 14")
    arbiter.sees("Papi's pairing method “Haley”")
    arbiter.click("Import the tournament")
    arbiter.sees("The tournament is imported")
    arbiter.follow("Pairings")
    draw_open_games(arbiter, 2)
    arbiter.page.goto("/tournaments/1/")
    arbiter.follow("Pair round 4")
    for keep in arbiter.page.get_by_label("Keep").all():
        keep.check()
    arbiter.pair_and_publish(4)
    boards = arbiter.page.locator("#desk [id^=board-]").count()
    draw_open_games(arbiter, boards)
    arbiter.follow("Report")
    expect(arbiter.page.get_by_label("Papi and TRF26")).to_be_checked()
    arbiter.fill("Homologation number", "70123")
    arbiter.click("Generate the report")
    arbiter.sees("Nobody has yet opened a Papi file from Touchmove in Papi, or sent one to the FFE")

    filename, data = arbiter.download("Download the Papi file")
    (path := tmp_path / filename).write_bytes(data)
    after, settings = summary_of(path), settings_in(path)
    assert (filename, settings["Homologation"], settings["ClassElo"]) == (
        "rapide-dorsignac-v1.papi",
        "70123",
        "Rapide",
    )
    assert (after["paired_rounds"], after["played_games"]) == (4, before["played_games"] + 2 + boards)
    assert boards >= 5
    ours = players_in(path)
    for name, theirs in players_in(source).items():
        was_open = theirs["Rd03Cl"] in "BN" and theirs["Rd03Res"] == "0"
        in_round_4 = {"": 0, "1": 3}.get(ours[name]["Rd04Adv"], 1)  # Absent, the bye, or a draw.
        assert after["points"][name] == before["points"][name] + was_open + in_round_4
        assert (ours[name]["NrFFE"], ours[name]["Club"]) == (theirs["NrFFE"], theirs["Club"])
    assert not has_private_details(data)


def draw_open_games(arbiter, count):
    boards = arbiter.page.locator("#desk [id^=board-]")
    expect(boards.first).to_be_visible()
    waiting = [
        number for number, board in enumerate(boards.all(), 1) if not board.locator(".shown").text_content()
    ]
    assert len(waiting) == count
    for number in waiting:
        arbiter.enter_result(number, "Draw")
