"""The ways to the desk's pages, and what the home page says of them."""

import re
from collections import defaultdict

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from config.core.models import User
from tests.builders import person, signed_in, spaced
from tests.tournaments.test_claims import confirmed
from tests.trf.desk import host
from tests.trf.test_complaints import report
from trf.desk.services import decide_on_report


def ambiguous_links(page):
    """Without the buttons that every event's own row has."""
    page = re.sub(r'(?s)<span class="chips.*?</span>|<div class="tasks">.*?</div>', "", page)
    targets = defaultdict(set)
    for attributes, text in re.findall(r"(?s)<a\b([^>]*)>(.*?)</a>", page):
        label = re.search(r'aria-label="([^"]*)"', attributes)
        name = spaced(label[1] if label else strip_tags(text))
        targets[name] |= set(re.findall(r'href="([^"]*)"', attributes))
    return {name: urls for name, urls in targets.items() if len(urls) > 1 and name != "Open the control page"}


def test_links_of_one_name_on_the_home_page_go_to_one_place(cast):
    for name in ("Spring Open", "Harbour Cup"):
        tournament = cast.tournament(4, event={"name": name}, system="round-robin", days_ahead=0)
        cast.approve(tournament, "In time")
        cast.publish(tournament, 1)
    for client in (Client(), *map(signed_in, (cast.organiser, cast.arbiter, cast.officer))):
        assert "Harbour Cup" in (page := client.get("/").text)
        assert not ambiguous_links(page)


def test_the_desk_of_all_federations_leads_to_the_pages_of_each(cast):
    both = [cast.federation, host(cast, "FRA")]
    officer = signed_in(cast.officer)
    page = officer.get("/desk/").text
    for each in both:
        assert f'action="{reverse("report_imports", args=[each.pk])}"' in page
        assert all(reverse(name, args=[each.pk]) in page for name in ("rated_people", "statistics"))
    assert len(ids := re.findall(r' id="([^"]+)"', page)) == len(set(ids))
    own = officer.get("/desk/", {"federation": both[1].pk}).text
    claims = f"/claims/?federation={both[1].pk}"
    assert f'href="{claims}"' in own
    for url in (claims, f"/wrong-games/?federation={both[1].pk}"):
        assert reverse("statistics", args=[both[1].pk]) in officer.get(url).text
    assert "/desk/" not in signed_in(cast.organiser).get(claims).text


def test_the_officer_is_told_of_a_wrong_game_and_its_page_keeps_the_old_result(cast):
    tournament, parent = (
        cast.tournament(rounds=1, system="round-robin"),
        User.objects.create_user("p@x.org", "P"),
    )
    for number in (1, 2):
        cast.enter(tournament, person(number, rating=2000))
    cast.approve(tournament)
    [game] = cast.play(tournament, 1)
    decide_on_report(actor=cast.officer, report=cast.submit(tournament), accept=True)
    confirmed(parent, game.black.person, cast.officer)
    url = report(signed_in(parent), game.black.person, game, "1-0", has_wrong_colour="on").url
    officer = signed_in(cast.officer)
    home = spaced(strip_tags(officer.get("/").text))
    assert "Wrong games reported 1" in home
    officer.post(url, {"uphold": "", "seen": officer.get(url).context["case"].stamp})
    page = spaced(strip_tags(officer.get(url).text)).replace("–", "-")
    assert f"Recorded before {game.white.name} 1-0 {game.black.name}" in page
    assert f"It is now rated as {game.black.name} 1-0 {game.white.name}" in page
