import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import chromium_path, launch
from tests.browser.person import Person
from tests.outside import lacking
from tests.servers import running


@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    if not path:
        lacking("No Chromium is on the PATH, and TEST_CHROMIUM names none")
    expect.set_options(timeout=60_000)
    # For one module only: while Playwright's event loop runs, Django refuses to use its database.
    with sync_playwright() as playwright:
        yield launch(playwright, path)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with running(tmp_path_factory.mktemp("server"), "serve", "--port", "0") as started:
        started.said("is at")
        yield started


@pytest.fixture
def arrive(browser, server):
    contexts, problems = [], []

    def open_browser(path="/", width=1280, kind=Person, **options):
        viewport = {"width": width, "height": 850}
        contexts.append(
            browser.new_context(
                base_url=server.url, viewport=viewport, timezone_id="Europe/Brussels", **options
            )
        )
        person = kind(contexts[-1], problems)
        person.page.goto(path)
        return person

    yield open_browser
    for context in contexts:
        context.close()
    assert problems == []
