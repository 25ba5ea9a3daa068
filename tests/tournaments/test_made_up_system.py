"""A system and a sport that exist only here run through the pages, with no change elsewhere."""

import re
from datetime import timedelta
from decimal import Decimal

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from config.core.jobs import run_queued_jobs
from config.core.text import _
from ratings.federations.models import Federation
from tests.builders import signed_in
from tests.config.test_permissions import URLS
from tests.writes.browsing import forms_in, open_form
from tournaments.data.rounds import Game
from tournaments.models import Tournament
from tournaments.pairing.pairing import Pairing
from tournaments.results import Scoring
from tournaments.sports import SPORTS, Sport
from tournaments.systems import SYSTEMS
from tournaments.systems.base import PairingSystem

SHOGI = Sport(
    "shogi",
    _("Create a shogi event"),
    _("It is a shogi event"),
    Scoring(*map(Decimal, (4, 2, 0, 0, 4))),
    usual_tiebreaks=("VIC",),
    all_play_all_tiebreaks=("VIC",),
    own_tiebreaks=("VIC", "SOL"),
    marks={"1": "○", "0": "●", "½": "△"},
)


class Ladder(PairingSystem):
    """Neighbours in the table meet, again and again. A round's points are multiplied by its number."""

    allows_late_entry = allows_pairing_by_hand = False

    def pair(self, table, number, engine):
        points = self.points_by_round(table, number - 1)
        order = sorted((each.number for each in table.available(number)), key=lambda each: -sum(points[each]))
        boards = tuple(zip(order[1::2], order[::2], strict=False))
        return Pairing(number, boards, order[-1] if len(order) % 2 else None)

    def explain(self, table, number, white, black):
        return [_("The lower of two neighbours has White.")]

    def points_by_round(self, table, after_round):
        plain = super().points_by_round(table, after_round)
        return {player: [n * each for n, each in enumerate(own, 1)] for player, own in plain.items()}


@pytest.fixture
def made_up(monkeypatch):
    monkeypatch.setitem(SPORTS, SHOGI.code, SHOGI)
    monkeypatch.setitem(SYSTEMS, "ladder", Ladder("ladder", _("Ladder")))


def press(client, page, route):
    """The button of that page which leads to that route."""
    forms = forms_in(client.get(page))
    [form] = [form for form in forms if any(action == route for action, _added in form.buttons)]
    assert form.send(action=route).status_code == 302
    run_queued_jobs()


def create_event(client, federation):
    assert "It is a shogi event" in client.get("/events/new/").text
    form, day = (
        open_form(client, "/events/new/?sport=shogi", "city"),
        timezone.localdate() + timedelta(days=9),
    )
    assert form.options["sections-0-tiebreak_1"] == ["", "VIC", "SOL"]
    section = {"system": "ladder", "start_date": day, "end_date": day, "rounds": 2}
    typed = {f"sections-0-{name}": value for name, value in section.items()}
    assert form.send(typed | {"name": "Dragon Cup", "city": "Kyoto", "federation": federation.pk}).url
    return Tournament.objects.get()


def play_round(client, tournament, number):
    """White wins every game."""
    page = reverse("round", args=[tournament.pk, number])
    assert "Pair by hand" not in client.get(page).text
    for route in ("pair", "publish_round"):
        press(client, page, reverse(route, args=[tournament.pk, number]))
    games = Game.objects.filter(round__number=number)
    for game in games:
        open_form(client, reverse("game", args=[tournament.pk, game.pk]), "result").send({"result": "1-0"})
    return [(game.white.family_name, game.black.family_name) for game in games]


@pytest.mark.long
def test_a_made_up_system_and_sport_run_through_the_pages(cast, made_up):
    client = signed_in(cast.organiser)
    tournament = create_event(client, Federation.objects.create(code="JPN", name="JSA", sport="shogi"))
    players = reverse("players", args=[tournament.pk])
    for name, rating in {"Aoki": 1900, "Baba": 1800, "Chiba": 1700, "Doi": 1600}.items():
        form = open_form(client, players, "family_name")
        assert "fide_id" not in form.values
        form.send({"family_name": name, "rating": rating})

    assert play_round(client, tournament, 1) == [("Baba", "Aoki"), ("Doi", "Chiba")]
    assert "Add the player" not in client.get(players).text
    assert play_round(client, tournament, 2) == [("Doi", "Baba"), ("Chiba", "Aoki")]

    # A win is worth 4 in round 1, and 8 in round 2.
    rows = Client().get(f"/api/v1/tournaments/{tournament.pk}/standings").json()["items"]
    assert [(row["player"]["name"], row["points"]) for row in rows] == [
        ("Doi", "12"),
        ("Chiba", "8"),
        ("Baba", "4"),
        ("Aoki", "0"),
    ]
    doi = tournament.entries.get(family_name="Doi")
    assert "Points: 12." in Client().get(reverse("player_card", args=[tournament.pk, doi.pk])).text
    crosstable = Client().get(reverse("crosstable", args=[tournament.pk])).text
    assert re.findall(r"<strong>(\d+)</strong>", crosstable) == ["0", "4", "8", "12"]
    printed = Client().get(reverse("printout", args=[tournament.pk, "crosstable"])).context["sheet"]
    assert [row[3] for row in printed.rows] == [0, 4, 8, 12]
    assert "○–●" in Client().get(reverse("round", args=[tournament.pk, 2])).text
    assert (
        "The lower of two neighbours" in Client().get(reverse("why_paired", args=[tournament.pk, 2, 1])).text
    )

    objects = {"event_id": tournament.event_id, "tournament_id": tournament.pk, "number": 1, "board": 1}
    objects |= {"entry_id": tournament.entries.first().pk, "kind": "crosstable", "ending": "csv"}
    names = [
        name for name, needs in URLS.items() if needs and {*needs} <= {*objects} and {*needs} != {"kind"}
    ]
    pages = {
        name: client.get(reverse(name, kwargs={key: objects[key] for key in URLS[name]})) for name in names
    }
    shown = {name for name, page in pages.items() if page.status_code == 200}
    assert shown >= {"event", "tournament", "standings", "crosstable", "player_card", "projector", "printout"}
    assert shown >= {"edit_event", "find_board", "slips", "prizes", "exchange_file", "event_file"}
