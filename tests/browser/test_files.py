import pytest
from playwright.sync_api import expect

from tests.browser.importing import as_file, importer
from tests.browser.steps import choose_kind
from tests.outside import case_path
from tests.samples import changed, games_by_column, player, read_by_gacrux, trf
from trf.format.validator import validate

pytestmark = pytest.mark.browser


@pytest.mark.long
def test_a_real_event_is_imported_carried_on_and_exported(arrive):
    original = case_path("trf/javafo-gros-2010-after-round4.trf")
    arbiter = importer(arrive, "Gros", original)
    arbiter.sees("Players 52 · rounds 4 · played games 89")
    arbiter.fill("Time control", "90+30")
    arbiter.click("Import the tournament")
    arbiter.sees("The tournament is imported")
    expect(arbiter.page.locator("#replay .notice")).to_contain_text("rules")
    arbiter.sees("Player 6")
    arbiter.follow("Pair round 5")
    arbiter.sees("Forfeited round 4")
    for keep in arbiter.page.get_by_label("Keep").all():
        keep.check()
    arbiter.pair_and_publish(5)
    expect(arbiter.page.locator("#desk [id^=board-]")).to_have_count(24)
    expect(arbiter.page.locator(".unpaired li", has_text="Pairing-allocated bye")).to_contain_text("No. 47")
    for board in range(1, 25):
        arbiter.enter_result(board, "Draw")
    arbiter.follow("Report")
    arbiter.click("Generate the report")
    arbiter.sees("Exchange file: not fit for rating")
    expect(arbiter.page.locator(".findings .error", has_text="has no FIDE ID")).to_contain_text("Player 6,")

    filename, data = arbiter.download("Download the exchange file")
    before, after = games_by_column(original.read_bytes()), games_by_column(data)
    assert "NOT-FIT-FOR-RATING" in filename
    assert before <= after
    assert [(game[0], game[4]) for game in after - before] == [(5, "=")] * 48
    assert validate(data).document.players[5].fide_id is None
    assert b"\r\n132" not in data  # The original has no dates of rounds, and none are invented.
    assert len(read_by_gacrux(data)["competitors"]) == 52


@pytest.mark.long
def test_no_legal_pairing_and_the_way_out(arrive):
    arbiter = importer(arrive, "Duo", as_file(trf("142 3", players=[player(1, "2 w 1"), player(2, "1 b 0")])))
    arbiter.click("Import the tournament")
    arbiter.follow("Pair round 2")
    arbiter.click("Pair round 2")
    arbiter.sees("Round 2 has no legal pairing")
    arbiter.fill("Reason", "Only two players came")
    arbiter.click("End the tournament")
    arbiter.sees("All 1 played")


def test_anyone_can_drop_a_file_on_the_checker(arrive):
    visitor = arrive(width=390)
    visitor.follow("Check a TRF")
    visitor.sees("the file is not kept")
    visitor.page.wait_for_load_state()
    dropped = visitor.page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'event.trf')); return d }",
        changed("1 b 0", "1 b 1").decode(),
    )
    visitor.page.dispatch_event("form.drop", "drop", {"dataTransfer": dropped})
    visitor.sees("The results disagree in round 1")
    expect(visitor.page.locator("mark.error")).to_have_text("3 w 1")
    expect(visitor.page.locator("table tbody tr")).to_have_count(5)


@pytest.mark.long
def test_a_festival_s_second_section_follows_its_system(arrive):
    organiser = arrive("/events/new/", width=390)
    organiser.follow("sign up")
    organiser.sign_up("Festival")
    choose_kind(organiser)
    organiser.sees("No time control is given")
    for label, value in {
        "Event name": "Festival",
        "City": "Akureyri",
        "Host federation": "Iceland (ISL)",
        "First day": "2060-05-01",
        "Last day": "2060-05-05",
    }.items():
        organiser.fill(label, value)
    organiser.click("Add a section")
    organiser.fill("Section name", "Open")
    second = organiser.page.locator("#sections > fieldset").nth(1)
    for label, value in {"Section name": "Closed", "System": "Round robin (Berger)", "Rounds": "9"}.items():
        organiser.fill(label, value, second)
    organiser.click("Save as draft")
    organiser.follow("Closed")
    organiser.sees("Direct encounter, Number of wins, Sonneborn-Berger")
    expect(organiser.page.locator(".facts dd").last).to_contain_text("5 May 2060")
    organiser.click("It is registered elsewhere")
    organiser.sees("✓ Registered elsewhere")
