"""Weighs a phone's first and second visit to the demo's public pages, through a real browser.

    .venv/bin/python -m tests.tools.visit_benchmark [--site http://127.0.0.1:8000]

It counts what Chromium received, with the headers. Each first visit starts with an empty cache.
"""

import argparse
import re
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import chromium_path, launch
from tests.servers import Visitor, running

TARGET_KB = 80
OF_A_SECTION = ("", "players/", "rounds/", "standings/", "crosstable/", "my-board/")


def public_pages(site):
    """Of the front page's first event, which is one in play."""
    front = Visitor(site).get("/")
    event = re.search(r'href="(/events/\d+/)"', front)[1]
    section = re.search(r'href="(/tournaments/\d+/)', front + Visitor(site).get(event))[1]
    return ["/", "/people/?q=an", event, *(section + each for each in OF_A_SECTION)]


def visit(page, network, address):
    """The bytes of each answer that came over the network."""
    sizes = []

    def count(event):
        sizes.append(event["encodedDataLength"])

    network.on("Network.loadingFinished", count)
    assert page.goto(address, wait_until="networkidle").ok, address
    network.remove_listener("Network.loadingFinished", count)
    return [size for size in sizes if size]


def weigh(browser, address):
    with browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True) as context:
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        first = visit(page, network, address)
        page.goto("about:blank")
        return first, visit(page, network, address)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--site", help="a demo that is already running on this machine")
    site, heaviest = parser.parse_args().site, 0
    with ExitStack() as stack:
        if not site:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            site = stack.enter_context(running(folder, "demo", "--port", "0")).url
        browser = launch(stack.enter_context(sync_playwright()), chromium_path())
        for path in public_pages(site):
            first, second = weigh(browser, site + path)
            heaviest = max(heaviest, sum(first) / 1000)
            print(
                f"{path:32} first {sum(first) / 1000:5.1f} kB in {len(first):2} requests,"
                f" then {sum(second) / 1000:4.1f} kB in {len(second)}"
            )
    print(f"Heaviest first visit: {heaviest:.1f} kB, target {TARGET_KB}")
    return 0 if heaviest <= TARGET_KB else 1


if __name__ == "__main__":
    sys.exit(main())
