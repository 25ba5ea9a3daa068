"""Around the control page: where staff land, the section switcher, pairing by hand, and printouts."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from config.core.roles import Role
from tests.builders import person, signed_in, spaced
from tests.tournaments.test_control import festival, text_of
from tournaments.arbiters.assistant_links import switch_link
from tournaments.arbiters.models import AssistantLink
from tournaments.arbiters.services import invite
from tournaments.crosstable import Birth
from tournaments.prizes.models import PrizeGroup
from tournaments.results import Outcome, Result

TODAY = {"days_ahead": -1}


@pytest.fixture
def two(cast):
    return festival(cast, Open=TODAY, Masters=TODAY | {"system": "round-robin"})


def shown(user, route, *keys, **query):
    return text_of(signed_in(user).get(reverse(route, args=keys), query))


def test_during_play_staff_land_on_their_work(cast, two):
    def lands(user):
        return signed_in(user).get(reverse("after_sign_in"), follow=True).request["PATH_INFO"]

    cast.tournament(2)  # A later event does not count.
    assert lands(cast.assistant) == f"/tournaments/{two[0].pk}/rounds/1/"
    cast.publish(two[1], 1)
    assert lands(cast.assistant) == f"/tournaments/{two[1].pk}/rounds/1/"
    assert lands(cast.arbiter) == f"/events/{two[0].event_id}/control/"
    assert lands(cast.officer) == "/"


def test_someone_who_joins_during_play_lands_on_their_work(cast, two):
    event = two[0].event
    cast.publish(two[1], 1)
    switch_link(actor=cast.arbiter, event=event, is_on=True)
    joined = Client().post(AssistantLink.objects.get().get_absolute_url(), {"name": "Gus"}, follow=True)
    assert "Still to do" in joined.text
    invitation = invite(actor=cast.organiser, event=event, role=Role.ARBITER)
    assert signed_in(cast.officer).post(invitation.get_absolute_url()).url == f"/events/{event.pk}/control/"


def test_an_assistant_who_waits_for_a_round_gets_result_entry(cast, two):
    client, address = signed_in(cast.assistant), reverse("round", args=[two[0].pk, 1])
    stamp = re.search(r'"X-Revision": "([^"]+)"', client.get(address).text)[1]
    headers = {"X-Revision": stamp, "HX-Target": "live", "HX-Request": "true"}
    assert client.get(address, headers=headers).status_code == 204
    cast.publish(two[0], 1)
    assert client.get(address, headers=headers)["HX-Refresh"] == "true"


def test_the_switcher_keeps_the_kind_of_page(cast):
    here, other, elsewhere = festival(cast, Open={"norms": True}, Minor="dutch", Teams="elsewhere")
    game, client = cast.publish(here, 1)[0], signed_in(cast.arbiter)
    for page, twin, if_elsewhere in (
        ("standings/", "standings/", ""),
        ("rounds/1/", "rounds/", ""),
        (f"games/{game.pk}/", "rounds/", ""),
        (f"players/{game.white_id}/", "players/", ""),
        ("hall/print/names/", "hall/print/names/", ""),
        ("norms/", "", ""),
        ("reports/", "reports/", "reports/"),
    ):
        html = spaced(client.get(f"/tournaments/{here.pk}/{page}").text)
        links = re.findall(r'href="([^"]+)"', re.search(r'aria-label="Sections">(.*?)</nav>', html)[1])
        assert links[1:] == [f"/tournaments/{other.pk}/{twin}", f"/tournaments/{elsewhere.pk}/{if_elsewhere}"]
    assert 'aria-label="Sections"' not in client.get(cast.tournament().get_absolute_url()).text


def test_pairing_by_hand_shows_numbers_scores_and_colours(cast):
    tournament = cast.tournament(4)
    first, second = cast.publish(tournament, 1)  # 1–3 and 4–2.
    cast.score(first, Result.DRAW)
    cast.score(second, Result("+/-"))
    signed_in(cast.arbiter).post(reverse("start_by_hand", args=[tournament.pk, 2]))
    text = shown(cast.arbiter, "by_hand", tournament.pk, 2)
    assert "1. Player1, Pat (½) Not paired 2290 · W · prefers Black · has played 3" in text
    assert "4. Player4, Pat (1) Not paired 2260 · – 1. Player1" in text  # A forfeit gives no colour.


def test_print_remembers_what_the_arbiter_wants(cast, two):
    for each in two:
        cast.publish(each, 1)
    client, address = signed_in(cast.arbiter), reverse("event_print_round", args=[two[0].event_id])
    assert text_of(client.get(address)).count("Round 1, by") == 2
    client.get(address, {"part": ["names", "slips"], "remember": ""})
    text = text_of(client.get(reverse("print_round", args=[two[1].pk])))
    assert "Masters · Round 1, by name" in text
    assert (text.count("White’s signature"), "Round 1, by board" in text) == (2, False)


def test_a_draft_is_never_printed(cast, two):
    cast.pair(two[0], 1)
    assert "Player1" not in shown(cast.arbiter, "event_print_round", two[0].event_id)


def test_cards_have_the_hall_s_table_numbers(cast, two):
    client = signed_in(cast.arbiter)
    html = client.get(reverse("event_table_cards", args=[two[0].event_id])).text
    assert re.findall(r'"table-number">(\d+)', html)[::2] == ["1", "2", "11", "12"]
    cast.publish(two[1], 1)
    assert "Pat Player14 BEL 2160 Board 11, Black" in shown(cast.arbiter, "name_cards", two[1].pk)


def test_badges_leave_out_those_who_withdrew(cast, two):
    cast.absent(two[0], 2, withdrawn_from=1)
    names = re.findall(r"Pat Player(\d+)", shown(cast.arbiter, "event_badges", two[0].event_id))
    assert names == ["1", "3", "4", "11", "12", "13", "14"]


def test_diplomas_are_for_the_winners_or_for_everyone(cast):
    tournament = cast.tournament(5, system="round-robin", rounds=5)
    cast.enter(tournament, person(6, birth=Birth(tournament.start_date.year - 9)))
    PrizeGroup.objects.create(tournament=tournament, name="Under 10", age="U10", cents=[1000])
    for number in range(1, 6):
        for game in cast.publish(tournament, number):  # The lower start number wins.
            cast.score(game, Result("1-0" if game.white.start_number < game.black.start_number else "0-1"))
        assert ("Provisional, after round" in shown(cast.arbiter, "diplomas", tournament.pk)) == (number < 5)
    text = shown(cast.arbiter, "event_diplomas", tournament.event_id)
    assert re.findall(r"Pat Player(\d) Place (\d) of 6 Points: (\d)", text) == [
        ("1", "1", "5"),
        ("2", "2", "4"),
        ("3", "3", "3"),
        ("6", "6", "0"),
    ]
    assert text.count("Under 10: place 1") == 1
    assert shown(cast.arbiter, "diplomas", tournament.pk, everyone=1).count("Chief arbiter Weigh, Wilma") == 6


def test_the_printed_crosstable_explains_its_marks_and_keeps_its_columns(cast):
    tournament = cast.tournament(4)
    cast.enter(tournament, person(5, rating=None))
    cast.absent(tournament, 5, {1: Outcome.HALF_BYE})
    cast.score(cast.publish(tournament, 1)[0], Result("+/-"))
    html = spaced(Client().get(reverse("printout", args=[tournament.pk, "crosstable"])).text)
    assert "+ is a win by forfeit. − is a loss by forfeit. H is a half-point bye.</td>" in html
    assert 'Player5, Pat</td> <td class="number"></td>' in html
    assert "<span>2</span><i>w</i><b></b>" in html


def test_a_leader_who_had_only_the_bye_gets_a_diploma(cast):
    tournament = cast.tournament(6)
    cast.absent(tournament, 6, {1: Outcome.ZERO_BYE})
    for game in cast.publish(tournament, 1):
        cast.score(game, Result.DRAW)
    for query in ({}, {"everyone": 1}):
        text = shown(cast.arbiter, "diplomas", tournament.pk, **query)
        assert re.findall(r"Pat Player(\d) Place 1 of", text) == ["5"]
        assert "Player6" not in text


def test_badges_and_diplomas_carry_the_event_s_picture(cast):
    tournament, client = cast.tournament(2, rounds=1), signed_in(cast.organiser)
    cast.play(tournament, 1)
    picture = tournament.event.attachments.create(kind="picture", data=b"", digest="a", width=6, height=4)
    for route in ("badges", "diplomas"):
        html = client.get(reverse(route, args=[tournament.pk])).text
        assert html.count(f'src="{picture.get_absolute_url()}"') == 2
