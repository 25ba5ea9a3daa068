"""What an event's page opens on, its regulations, and what it costs."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from config.core.markup import as_html
from tests.builders import person, section, signed_in, spaced
from tournaments.data.players import Entry
from tournaments.data.rounds import Game, Round
from tournaments.entries.models import EntryTerms
from tournaments.events.services import create_event, make_public
from tournaments.hall.cached import kept_for
from tournaments.models import Play
from tournaments.results import Result


def page_of(event):
    return spaced(Client().get(event.get_absolute_url()).text)


def test_before_play_it_opens_on_entering(cast):
    tournament = cast.tournament(3)
    make_public(actor=cast.organiser, event=tournament.event)
    EntryTerms.objects.create(tournament=tournament, is_open=True, capacity=10)
    page = page_of(tournament.event)
    assert page.index("Enter this event") < page.index("7 places left") < page.index("enter by")
    assert "Find my board" not in page


def test_during_play_it_opens_on_the_round_and_the_leaders_and_then_on_the_winners(cast):
    tournament = cast.tournament(4, days_ahead=0)
    event = tournament.event
    [top, second] = cast.publish(tournament, 1)
    cast.score(top, Result.WHITE_WINS)
    page = page_of(event)
    assert ("Round 1 of 3" in page, "Results: 1 of 2" in page, "Leaders" in page) == (True, True, False)
    assert reverse("event_hall", args=[event.pk]) in page

    cast.score(second, Result.DRAW)
    cast.pair(tournament, 2)  # A draft is not public.
    page = page_of(event)
    assert page.index("Round 1 of 3") < page.index("Leaders after round 1") < page.index(top.white.name)
    assert page.index(top.white.name) < page.index(second.white.name) < page.index("Venue and contact")
    assert top.black.name not in page


def test_after_play_it_opens_on_the_winners(cast):
    tournament = cast.tournament(4, system="round-robin")
    for number in (1, 2, 3):
        games = Game.objects.filter(round__tournament=tournament, round__number=number)
        for game in list(games) or cast.publish(tournament, number):  # The lower start number wins.
            cast.score(game, Result("1-0" if game.white.start_number < game.black.start_number else "0-1"))
    page, names = page_of(tournament.event), [each.name for each in tournament.entries.all()]
    assert page.index("Winners") < page.index(names[0]) < page.index(names[1]) < page.index(names[2])
    assert (names[3] in page, "Find my board" in page) == (False, False)


def festival(cast, sections, is_running):
    plans = [section(name=f"Group {number}", days_ahead=0) for number in range(sections)]
    event = create_event(actor=cast.organiser, plan=cast.plan(*plans))
    make_public(actor=cast.organiser, event=event)
    event.sponsors.create(name="Lantern Bakery")
    for each in event.tournaments.all():
        EntryTerms.objects.create(tournament=each, is_open=True, capacity=20)
        each.prize_groups.create(name="Overall", cents=[5000])
        if is_running:
            white, black = (
                Entry.objects.create(tournament=each, start_number=n, family_name=person(n).family_name)
                for n in (1, 2)
            )
            each.rounds.filter(number=1).update(state=Round.State.PUBLISHED)
            Game.objects.create(round=each.rounds.first(), board=1, white=white, black=black, result="1-0")
    event.tournaments.update(play=Play.RUNNING if is_running else Play.ENTRIES)
    return event


def queries(client, event):
    kept_for.cache_clear()  # As if every section had just changed.
    with CaptureQueriesContext(connection) as captured:
        page = client.get(event.get_absolute_url())
    assert page.text.count("Leaders after round 1") == event.tournaments.filter(play=Play.RUNNING).count()
    return len(captured)


@pytest.mark.parametrize("is_running", [False, True])
def test_thirty_sections_take_no_more_queries_than_two(cast, is_running):
    small, large = festival(cast, 2, is_running), festival(cast, 30, is_running)
    for client in (Client(), signed_in(cast.organiser)):
        assert queries(client, small) == queries(client, large) < 30


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("# Prizes\n### Youth", "<h3>Prizes</h3>\n<h4>Youth</h4>"),
        ("- **Be** on time", "<li><strong>Be</strong> on time</li>"),
        ("[Map](https://example.org/m)", '<a href="https://example.org/m" rel="nofollow">Map</a>'),
        ("| A | B |\n|--:|---|\n| 1 | 2 |", "<td>1</td>"),
        # Plain text, as release 1 took it.
        ("Pay by Friday.\r\nBring a pen.", "<p>Pay by Friday.<br>\nBring a pen.</p>"),
        ("    Indented", "<p>Indented</p>"),
        ("Be on time.\n-----", "<p>Be on time.</p>"),
        ("1. Clocks\n4. Phones", '<li value="4">Phones</li>'),
        ("[1]: https://example.org", "[1]: <a"),
        ("See www.example.org.", ' rel="nofollow">www.example.org</a>.'),
        ("Ask jo_ann_b@example.org", 'href="mailto:jo_ann_b@example.org"'),
        ("Rated <1600 & <b>young</b>", "Rated &lt;1600 &amp; &lt;b&gt;young&lt;/b&gt;"),
    ],
)
def test_regulations_are_formatted(typed, shown):
    assert shown in as_html(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "[a](javascript:alert(1))",
        "<javascript:a>",
        "[a](data:image/png;base64,AA)",
        "[a](/accounts/logout/)",
        "<img src=x>",
        "![a](x.png)",
    ],
)
def test_regulations_hold_no_other_links_and_no_pictures(typed):
    assert re.findall("<[^>]*>", as_html(typed)) == ["<p>", "</p>"]


def test_nobody_leads_without_a_point(cast):
    tournament = cast.tournament(4, system="round-robin", days_ahead=0)
    game = cast.publish(tournament, 1)[0]
    cast.score(game, Result.WHITE_WINS)
    page = page_of(tournament.event)
    assert [each.name for each in tournament.entries.all() if each.name in page] == [game.white.name]


def test_the_players_and_the_places_left_add_up(cast):
    tournament = cast.tournament(3)
    make_public(actor=cast.organiser, event=tournament.event)
    EntryTerms.objects.create(tournament=tournament, is_open=True, capacity=10)
    assert "unconfirmed" not in page_of(tournament.event)
    for state in ("pending", "pending", "declined"):
        tournament.signups.create(state=state, particulars={})
    tournament.entries.filter(start_number=3).update(withdrawn_from=1)
    page = page_of(tournament.event)
    assert ("6 places left" in page, "3 / 10" in page) == (True, True)
    assert "2 unconfirmed entries also hold places." in page
    assert "1 player has withdrawn and holds no place." in page


def test_the_leaders_card_counts_those_on_the_same_score_that_it_leaves_out(cast):
    tournament = cast.tournament(14, days_ahead=0)
    for game in cast.publish(tournament, 1):
        cast.score(game, Result.WHITE_WINS)
    page = page_of(tournament.event)  # Seven winners, whom nothing separates. Five fit.
    assert ("2 more players have the same score." in page, "Tie-breaks decide" in page) == (True, False)


def test_the_leaders_card_says_when_tie_breaks_chose_the_leaders(cast):
    tournament = cast.tournament(8, days_ahead=0)
    tournament.tiebreaks = ["ARO"]  # Each winner beat an opponent with a different rating.
    tournament.save()
    for game in cast.publish(tournament, 1):
        cast.score(game, Result.WHITE_WINS)
    page = page_of(tournament.event)
    assert "1 more player has the same score. Tie-breaks decide the order." in page
