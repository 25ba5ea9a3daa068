"""An open title and a women's title, from FIDE's list to the certificate."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.test import Client

from ratings.federations.policies import policy_for
from ratings.lists.models import ListedPlayer
from ratings.rules.policy.fees import Payer, fee_for
from ratings.rules.titles import titles_reached
from tests import fide_lists
from tests.builders import person, signed_in, table_of
from tests.fide_lists import Listed, imported
from tests.tournaments.test_entries import opened
from tests.tournaments.test_forecasts import assessed, drawn_round_robin, masters, with_player
from tournaments import crosstable
from tournaments.crosstable import Player, System
from tournaments.data.player_queries import entries_of
from tournaments.entries.models import Signup
from tournaments.events.plans import Slot
from tournaments.forecasts.queries import norm_snapshot
from tournaments.players import refresh
from tournaments.players.person import Person
from tournaments.rating.norms import NormEvent
from tournaments.rating.outline import outline_of
from tournaments.results import Result
from tournaments.transfer.exporting import event_file
from tournaments.transfer.importing import import_event

BOTH = Listed(90_000_001, "Player1, Pat", standard=2290, k=20, title="FM", sex="F", women_title="WIM")


def list_for_start(tmp_path, tournament, *people):
    assert imported(tmp_path, list(people), tournament.start_date.replace(day=1)).state == "done"


@pytest.mark.parametrize(
    "layout",
    [fide_lists.combined_text, fide_lists.xml, lambda people: fide_lists.single_text(people, "DEC26")],
)
def test_every_layout_of_the_list_gives_both(db, tmp_path, layout):
    written = [("FM", "WIM"), ("WFM", "WFM"), ("", "WCM"), ("f", "wg"), ("GM", ""), ("CM", "AFM")]
    people = [
        BOTH._replace(fide_id=number, title=title, women_title=second)
        for number, (title, second) in enumerate(written, 1)
    ]
    assert imported(tmp_path, layout(people), name="standard").state == "done"
    assert list(ListedPlayer.objects.order_by("fide_id").values_list("title", "women_title")) == [
        *(("FM", "WIM"), ("WFM", ""), ("WCM", ""), ("FM", "WGM"), ("GM", ""), ("CM", "")),
    ]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [(("", "WIM"), ("WIM", "")), (("WFM", "WIM"), ("WIM", "")), (("CM", "WFM"), ("CM", "WFM"))],
)
def test_a_women_s_title_is_second_only_beside_an_open_one(typed, stored):
    made = Person("Berg", title=typed[0], women_title=typed[1])
    assert (made.title, made.women_title) == stored


@pytest.mark.parametrize(
    ("titles", "sex", "offered"),
    [
        (("FM", ""), "w", ["GM", "IM", "WGM", "WIM"]),
        (("FM", "WIM"), "w", ["GM", "IM", "WGM"]),
        (("IM", "WGM"), "w", ["GM"]),
        (("WFM", ""), "", ["GM", "IM", "WGM", "WIM"]),
        (("FM", ""), "", ["GM", "IM"]),
    ],
)
def test_nobody_is_offered_a_title_that_they_hold(titles, sex, offered):
    player = Player(1, "Berg", title=titles[0], women_title=titles[1], sex=sex)
    assert NormEvent(masters(2)).titles_open_to(player) == offered


def test_nor_a_title_by_rating():
    assert list(titles_reached(2150, "CM", "w")) == [("WFM", 2100)]
    assert list(titles_reached(2150, "CM", "w", "WFM")) == []


def field_of(**titles):
    table = drawn_round_robin(masters(10, rounds=9, system=System.ROUND_ROBIN), 9)
    for number in range(2, 11):
        table = with_player(table, number, **titles)
    return table


def test_an_opponent_s_second_title_counts_for_each_quota():
    def articles(sought, **held):
        return [each.article for each in assessed(field_of(**held), sought).failures]

    assert articles("WIM", title="FM") == ["1.4.5b-e"]
    assert articles("WIM", title="FM", women_title="WIM") == []
    assert articles("WGM", title="FM", women_title="WIM") == ["1.4.5b-e"]
    assert articles("WIM", title="CM") == ["1.4.5a", "1.4.5b-e"]
    assert articles("WIM", title="CM", women_title="WFM") == ["1.4.5b-e"]


def test_and_among_the_ten_titled_foreigners():
    assert NormEvent(field_of(title="FM", women_title="WIM")).foreign_field.titled == 9
    assert NormEvent(field_of(title="FM", women_title="WFM")).foreign_field.titled == 0


def test_and_from_a_long_event_s_later_list():
    later = (crosstable.Listed(7, 2450, "FM", "WIM"),)
    assert assessed(field_of(title="FM", later_lists=later), "WIM").judgement.qualifying == 3


def test_a_later_list_is_read_with_both(cast, tmp_path):
    plain = cast.tournament()
    days = [plain.start_date + timedelta(days=35 * each) for each in range(3)]
    slots = tuple(map(Slot, days))
    tournament = cast.tournament(4, system="round-robin", end_date=days[-1], schedule=slots)
    cast.play(tournament, 1, 2)
    imported(tmp_path, [BOTH], days[1].replace(day=1))
    player = norm_snapshot(tournament)[0].table.by_number[1]
    assert [player.listed_in(number).women_title for number in (1, 2)] == ["", "WIM"]


def test_the_search_the_form_the_api_and_an_event_file_keep_both(cast, tmp_path):
    tournament, client = opened(cast), signed_in(cast.organiser)
    list_for_start(tmp_path, tournament, BOTH)
    url = f"/tournaments/{tournament.pk}/players/"
    [match] = client.get(f"{url}search/", {"q": "player1"}).json()["matches"]
    assert "FM/WIM" in client.post(url, {k: v for k, v in match.items() if v}, follow=True).text
    [item] = Client().get(f"/api/v1/tournaments/{tournament.pk}/players").json()["items"]
    assert (item["title"], item["women_title"]) == ("FM", "WIM")
    copy, _notes = import_event(actor=cast.organiser, data=event_file(tournament.event))
    assert table_of(copy.tournaments.get()).players[0].titles == ("FM", "WIM")


def test_a_sign_up_and_a_sheet_keep_both(cast, tmp_path):
    tournament = opened(cast)
    list_for_start(tmp_path, tournament, BOTH)
    typed = {"section": tournament.pk, "email": "pat@example.org"}
    Client().post(f"/events/{tournament.event_id}/enter/?id={BOTH.fide_id}", typed)
    assert Signup.objects.get().person.women_title == "WIM"
    url = f"/events/{tournament.event_id}/entries/import/"
    cast.import_sheet(signed_in(cast.organiser), url, f"Name;FIDE ID\n{BOTH.name};{BOTH.fide_id}")
    assert tournament.entries.get().women_title == "WIM"


def test_a_refresh_adds_the_second_title_and_an_old_list_takes_none_away(cast, tmp_path):
    tournament = cast.tournament(1)
    cast.enter(tournament, person(2, title="FM", women_title="WFM"))
    list_for_start(tmp_path, tournament, BOTH, Listed(90_000_002, "Player2, Pat", standard=2100, title="FM"))
    updates = refresh.updates_for(tournament, entries_of(tournament))
    refresh.apply_updates(actor=cast.organiser, tournament=tournament, seen=refresh.digest_of(updates))
    assert [each.titles for each in table_of(tournament).players] == [("FM", "WIM"), ("FM", "WFM")]


def test_the_higher_of_two_titles_orders_equal_ratings(cast):
    tournament = cast.tournament()
    cast.enter(tournament, person(1, rating=2300, title="FM"))
    cast.enter(tournament, person(2, rating=2300, title="FM", women_title="WGM"))
    assert [each.women_title for each in table_of(tournament).players] == ["WGM", ""]


def test_a_second_title_frees_from_the_federation_s_share(cast):
    policy = replace(
        policy_for(cast.federation, date(2026, 1, 1)), fee_percent=Decimal(10), free_titles=("WIM",)
    )
    event = outline_of(table_of(cast.tournament()))
    totals = [fee_for(policy, event, [Payer(Decimal(50), "FM", 2300, each)]).total for each in ("", "WIM")]
    assert totals[0] - totals[1] == 5


@pytest.mark.long
def test_the_certificate_shows_both_also_where_only_the_list_has_the_second(cast, tmp_path):
    """Nine draws against 2290 are a WIM norm, if three opponents are WIM."""
    tournament = cast.tournament(rounds=9, system="round-robin", norms=True)
    for number in range(1, 11):
        code, second = ("GER", "FRA", "ESP")[number % 3], "WIM" if number in (2, 3) else ""
        cast.enter(
            tournament, person(number, rating=2290, sex="w", title="FM", women_title=second, federation=code)
        )
    for number in range(1, 10):
        for game in cast.publish(tournament, number):
            cast.score(game, Result.DRAW)
    client, entry = signed_in(cast.arbiter), tournament.entries.get(fide_id=90_000_005)
    url = f"/tournaments/{tournament.pk}/norms/"
    assert "Nobody has a norm" in client.get(url).text
    list_for_start(tmp_path, tournament, BOTH)
    achieved = client.get(url).context["achieved"]
    assert {(each.player.fide_id % 100, each.title) for each in achieved} == {
        (n, "WIM") for n in range(4, 11)
    }
    certificate = client.get(f"{url}{entry.pk}/WIM/")
    assert certificate.text.count("FM/WIM") == 3
    assert dict(certificate.context["titles"]).items() >= {("WIM", 3), ("FM", 6)}
