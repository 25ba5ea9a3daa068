"""The manual inside the program."""

import re
import tomllib
from pathlib import Path

import pytest
from django.urls import get_resolver

from config.help.guides import all_guides, read_guide
from config.help.search import search
from config.help.sections import SECTIONS, help_address

ROOT = Path(__file__).parents[2]


def places():
    pages = {f"/help/{name}/": guide for name, guide in all_guides().items()}
    return {*pages, *(f"{page}#{each.anchor}" for page, guide in pages.items() for each in guide.sections)}


def test_each_page_leads_to_a_section_that_exists():
    routes, known = get_resolver(), places()
    assert {route for route in SECTIONS if route not in routes.reverse_dict} == {"api:docs"}
    assert [section for route, section in SECTIONS.items() if help_address(route) not in known] == []


def test_each_link_and_image_in_the_guides_exists(client):
    known, broken = places(), []
    for name, guide in all_guides().items():
        for link in re.findall(r'<a href="(?!https?://)([^"]*)"', guide.html):
            if (f"/help/{name}/{link}" if link.startswith("#") else link) not in known:
                broken.append((name, link))
        images = re.findall(r'<img src="([^"]*)"', guide.html)
        broken += [(name, image) for image in images if client.get(image).status_code != 200]
    assert broken == []


def test_anchors_are_githubs():
    text = "# FIDE's list\n## Who played?\n## Byes & `TRF`\n## Tie-breaks\n## Who played\n```\n# No\n```"
    anchors = [each.anchor for each in read_guide("x", text).sections]
    assert anchors == ["fides-list", "who-played", "byes--trf", "tie-breaks", "who-played-1"]


def test_a_guide_has_tables_links_and_images_but_no_markup_of_its_own(client):
    text = "# T\n| A |\n|--:|\n| [b](teams.md#cards) |\n\n![Desk](images/desk.png) <script>"
    html = read_guide("x", text).html
    assert '<td class="text-end"><a href="/help/teams/#cards">b</a></td>' in html
    assert "style=" not in html
    assert "<script" not in html
    image = client.get(re.search(r'src="([^"]+)"', html)[1])
    assert image.getvalue() == (ROOT / "docs/images/desk.png").read_bytes()


@pytest.mark.parametrize(
    ("question", "first"),
    [
        ("BAKU", "/help/arbiter/#baku-acceleration"),
        ("How do I merge two records?", "/help/officer/#merging-two-records"),
        ("baku xyzzy", "/help/arbiter/#baku-acceleration"),
    ],
)
def test_search_puts_the_section_about_it_first(question, first):
    assert search(question)[0].address == first


def test_search_ignores_hyphens_and_marks_the_word():
    marked = {word.lower() for hit in search("tiebreaks") for word in hit.snippet[1::2]}
    assert "tie-break" in marked


def test_a_visitor_reads_and_searches(db, client):
    assert 'href="/help/organiser/#plan"' in client.get("/planner/").text
    listed = re.findall(r'<h2><a href="/help/(\w+)/"', client.get("/help/").text)
    assert listed == ["player", "organiser", "arbiter", "teams", "clubs", "officer", "administrator"]
    assert '<h2 id="plan">Plan</h2>' in client.get("/help/organiser/").text
    assert "<mark>Keizer</mark>" in client.get("/help/", {"q": "keizer"}).text
    for question in ("xyzzy", "(*[\\", "\0", "<xyzzyxyz>" * 500):
        page = client.get("/help/", {"q": question}).text
        assert "Nothing was found" in page
        assert "<xyzzy" not in page
    assert client.get("/help/nothing/").status_code == 404


def test_the_switcher_leads_to_correcting_a_translation(db, client):
    place = "/help/languages/#correct-a-translation"
    assert place in places()
    assert f'href="{place}"' in client.get("/language/").text


def test_the_wheel_and_the_image_carry_the_guides():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert wheel["force-include"]["docs"] == "config/_bundled/docs"
    assert "!docs" in (ROOT / ".dockerignore").read_text().split()
