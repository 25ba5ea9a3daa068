"""The projector shows every row of every section in turn. The test moves the browser's clock."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.test_control import SECTIONS, create_festival
from tests.servers import Visitor

pytestmark = [pytest.mark.browser, pytest.mark.long]

A_TURN = 10_000  # Milliseconds.
LATE_ENTRIES = 24


def shown(page):
    """The section's name, and the rows on the screen."""
    slide = page.locator(".slide:visible")
    assert slide.locator(".rows-box").evaluate(
        "box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight"
    )
    return slide.locator(".section-name").text_content(), slide.locator("tbody tr:visible").all_inner_texts()


def test_it_goes_round_the_sections_and_keeps_its_place_when_they_change(server, arrive):
    ada = Visitor(server.url)
    ada.become_administrator(server.setup_link)
    create_festival(ada)
    for number in range(LATE_ENTRIES):
        ada.post("/tournaments/1/players/", family_name=f"Late{number}", given_name="Lee")
    ada.post("/events/1/publish/")
    page = arrive().page
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.clock.install(time=datetime(2027, 1, 2, 13, 0, tzinfo=UTC))
    page.clock.pause_at(datetime(2027, 1, 2, 13, 59, 55, tzinfo=UTC))
    page.goto("/events/1/hall/projector/")
    expect(page.locator("#clock")).to_have_text("13:59")  # The event's time zone, and not the browser's.

    screens = [shown(page)]
    page.clock.run_for(A_TURN - 1)
    assert shown(page) == screens[0]
    expect(page.locator("#clock")).to_have_text("14:00")
    page.clock.run_for(1)
    while (screen := shown(page)) != screens[0]:
        screens.append(screen)
        assert len(screens) < 10
        page.clock.run_for(A_TURN)
    names = [name for name, _rows in screens]
    assert (list(dict.fromkeys(names)), names[:2]) == (list(SECTIONS), ["Open", "Open"])
    rows = [row for _name, some in screens for row in some]
    assert len(rows) == len(set(rows)) == LATE_ENTRIES + sum(count for _system, count in SECTIONS.values())

    page.keyboard.press("ArrowLeft")
    assert shown(page) == screens[-1]
    short_list = page.locator(".slide:visible table")
    assert short_list.bounding_box()["height"] > 1080 / 2
    assert short_list.evaluate("table => parseFloat(table.style.fontSize)") > 100

    advice = page.get_by_text("Phones cannot use a QR code")
    expect(advice).to_be_hidden()
    page.mouse.move(300, 300)
    expect(advice).to_be_visible()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    assert shown(page) == screens[1]

    ada.post("/tournaments/2/players/", family_name="Newcomer", given_name="Nia")
    for _poll in range(60):  # An arrow key restarts the turn, so only the update can move the page.
        page.keyboard.press("ArrowLeft")
        page.clock.run_for(A_TURN // 2)
        page.keyboard.press("ArrowRight")
        page.clock.run_for(A_TURN // 2)
        if page.get_by_text("Newcomer").count():
            break
        page.wait_for_timeout(500)
    expect(page.get_by_text("Newcomer")).to_have_count(1)
    assert shown(page) == screens[1]
    page.clock.run_for(2 * A_TURN)
    expect(advice).to_be_hidden()
