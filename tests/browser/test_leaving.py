"""A poll that is told to go to another page stops, however long that page takes."""

import pytest
from django.templatetags.static import static

pytestmark = [pytest.mark.browser, pytest.mark.long]

POLL = """() => {
  const poll = Object.assign(document.createElement("div"), { id: "poll" });
  poll.setAttribute("hx-get", "/progress/");
  poll.setAttribute("hx-trigger", "every 30ms");
  poll.addEventListener("htmx:beforeRequest", () => console.log("due"));
  document.querySelector("main").append(poll);
  htmx.process(poll);
}"""


def test_a_slow_page_is_requested_once(arrive):
    page, held = arrive("/").page, []
    page.add_script_tag(url=static("django_htmx/htmx-2.min.js"))
    page.route("**/progress/", lambda route: route.fulfill(headers={"HX-Redirect": "/slow/"}))
    page.route("**/slow/", lambda route: held.append(route))
    with page.expect_request("**/slow/"):
        page.evaluate(POLL)
    turns = 0
    while turns < 20:  # Counted from when the slow page is held.
        page.wait_for_event("console", lambda line: line.text == "due")
        turns += bool(held)
    assert len(held) == 1
    held[0].fulfill(body="Done")
