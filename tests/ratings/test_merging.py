"""Lists with K = 20, as in `test_ledger`."""

from datetime import date
from decimal import Decimal

import pytest
from django.test import Client

from config.core.errors import Refused
from ratings.ledger import services
from ratings.ledger.models import Merge, Person, RatingList
from ratings.ledger.people import Register, change_person, current_people, merge_people, separate_people
from ratings.ledger.queries import ratings_on
from ratings.ledger.recording import Played, Source, record_games
from tests.builders import signed_in
from tests.ratings.keeper import Keeper, ratings_in
from tests.ratings.test_ledger import club, member, today  # noqa: F401
from tests.trf.desk import host
from tests.writes.browsing import forms_in

OPPONENTS = {1: 1160, 2: 1357, 3: 1357, 4: 1357, 5: 1364}


def moves(page):
    return {each.person.national_id: (each.before, each.after) for each in page.context["effects"][0].moves}


@pytest.fixture
def kndb(cast):
    """Three points of five. At 1350 they are due 0.75 + 3 × 0.49 + 0.48, and at 900 0.18 + 4 × 0.08."""
    host(cast, "NED", "draughts")
    keeper = Keeper(cast, RatingList.objects.get(code="kndb"))
    texts = {"bands": "20", "win_points": "1", "gap_cap": "400"}
    services.set_terms(actor=cast.officer, rating_list=keeper.rating_list, texts=texts, is_confirmed=True)
    others = "".join(f"\n{number};Member {number};{rating};" for number, rating in OPPONENTS.items())
    keeper.load(f"ID;Name;Rating;Club\n1004;Dam, Do;1350;Rook{others}")
    keeper.record("autumn", "2026-09-20", *((1004, number, int(number <= 3)) for number in OPPONENTS))
    keeper.first = keeper.publish("2026-10-01")
    assert ratings_in(keeper.first)[1004] == 1356
    keeper.load("ID;Name;Rating;Club;Birth\n9004;Dam, Dorus;900;Pawn;1990")
    return keeper


def test_a_duplicate_that_was_loaded_later_does_not_replace_the_rating(kndb):
    kept = member(kndb, 1004)
    merge_people(actor=kndb.actor, kept=kept, duplicate=member(kndb, 9004))
    assert ratings_on(kndb.rating_list, date(2026, 12, 1), [kept.pk])[kept.pk].value == 1356
    assert ratings_in(kndb.publish("2027-01-01")) == ratings_in(kndb.first)


def test_a_merge_of_release_1_still_gives_the_list_that_was_published(kndb):
    merge_people(actor=kndb.actor, kept=member(kndb, 1004), duplicate=member(kndb, 9004))
    Merge.objects.all().delete()
    faulty = kndb.publish("2027-01-01")
    assert ratings_in(faulty)[1004] == 950
    separate_people(actor=kndb.actor, duplicate=member(kndb, 9004))
    merge_people(actor=kndb.actor, kept=member(kndb, 1004), duplicate=member(kndb, 9004))
    assert ratings_in(kndb.publish("2027-04-01"))[1004] == 1356
    assert kndb.reproduce(faulty).result["agrees"]


def test_the_officer_chooses_sees_the_effect_and_takes_it_all_back(kndb):
    kept, other, officer = member(kndb, 1004), member(kndb, 9004), signed_in(kndb.actor)
    before = list(Person.objects.order_by("pk").values())
    url = f"/federations/{kndb.federation.pk}/people/merge/?person={kept.pk}"
    assert officer.get(url, {"person": kept.pk, "q": "dorus"}).context["others"] == [other]
    url += f"&person={other.pk}"
    page = officer.get(url)
    assert moves(page) == {"1004": (1356, 1356)}
    choices = {"name": "duplicate", "club": "kept", "birth_year": "duplicate", "rating-kndb": "duplicate"}
    page = officer.post(url, choices | {"seen": page.context["seen"], "merge": ""})
    assert "Nothing is merged yet" in page.text
    assert (moves(page)["1004"], moves(page)["1"], len(moves(page))) == ((1356, 950), (1155, 1144), 6)
    form = next(each for each in forms_in(page) if "seen" in each.values)
    assert [form.send({"merge": "", "is_sure": "on"}, action=url).status_code for _twice in range(2)] == [
        302,
        302,
    ]
    kept.refresh_from_db()
    assert (kept.name, kept.club, kept.birth_year, Merge.objects.count()) == ("Dam, Dorus", "Rook", 1990, 1)
    merged = kndb.publish("2027-06-30")
    assert ratings_in(merged)[1004] == 950

    kndb.record("summer", "2027-07-10", (9004, 1, 1))
    separate_people(actor=kndb.actor, duplicate=other)
    assert list(Person.objects.order_by("pk").values()) == before
    apart = kndb.publish("2027-10-01")
    # The later game came with the duplicate's ID: 900 beats 1155, for 20 × 0.81.
    assert (ratings_in(apart)[1004], ratings_in(apart)[9004]) == (1356, 916)
    assert all(kndb.reproduce(each).result["agrees"] for each in (kndb.first, merged, apart))


def test_merges_are_undone_in_any_order_and_keep_later_edits(club):  # noqa: F811
    people = club.federation.people
    kept = people.create(name="Delta, D", is_registered=False)
    second = people.create(name="Delta, Di", club="Rook", is_registered=False, is_searchable=False)
    third = people.create(name="Delta, Dina", fide_id=90_000_009)
    for each in (second, third):
        merge_people(actor=club.actor, kept=kept, duplicate=each, from_duplicate={"name": True})
    assert (kept.name, kept.is_registered, kept.is_searchable) == ("Delta, Dina", True, False)
    change_person(actor=club.actor, person=kept, particulars={"club": "Knight"})
    for each in (second, third):
        separate_people(actor=club.actor, duplicate=each)
    fields = ("name", "club", "fide_id", "is_registered", "is_searchable")
    assert people.values_list(*fields).get(pk=kept.pk) == ("Delta, D", "Knight", None, False, True)


def test_the_games_of_a_merged_record_appear_on_the_player_s_page(club):  # noqa: F811
    club.record("winter", "2027-01-20", (99, 2, 1))
    club.publish("2027-02-01")
    merge_people(actor=club.actor, kept=member(club, 1), duplicate=member(club, 99))
    club.publish("2027-03-01")
    page = Client().get(f"/ratings/{club.rating_list.code}/players/{member(club, 1).pk}/")
    assert [(each.opponent.name, each.before, each.after) for each in page.context["restated"]] == [
        ("Beta, Bob", None, 1)
    ]
    assert "No games counted" not in page.text
    assert Client().get(f"/people/{member(club, 2).pk}/").status_code == 200
    assert f'href="/people/{member(club, 2).pk}/"' in page.text


def test_the_register_suggests_by_name_and_takes_the_officer_s_matches(club):  # noqa: F811
    federation, day = club.federation, date(2027, 1, 20)
    entered = federation.people.create(name="Gamma, Gil", name_key="gamma gil", is_registered=False)
    newcomer = federation.people.create(name="New, N", fide_id=90_000_005, is_registered=False)

    def seen():
        return [
            Person(name="Alpha, Ann", fide_id=90_000_001),
            Person(name="Beta, Bob", fide_id=2),  # The national ID, in the wrong column.
            Person(name="Gamma, Gil", pk=entered.pk),
            Person(name="New, Nina", fide_id=90_000_005),
            Person(name="Nameless, Nora"),
        ]

    players = seen()
    found = Register(federation, players).look_up_all(players)
    assert [each.person for each in found] == [None] * 5
    assert [each.likely for each in found] == [*(member(club, number) for number in (1, 2, 3)), None, None]
    assert [each.is_new for each in found] == [False, False, False, True, True]
    games = [Played(day, place, place + 1, Decimal(1), Decimal(0)) for place in range(4)]
    arguments = (club.actor, federation, club.rating_list.code, Source("open", "Open", "", "national", day))
    with pytest.raises(Refused, match="not in this federation"):
        record_games(*arguments, seen(), games, {0: 10**9})
    record_games(*arguments, seen(), games, {place: found[place].likely.pk for place in range(3)})
    record_games(*arguments, seen(), games)  # A corrected report needs no second decision.
    assert list(current_people(federation).order_by("pk").values_list("name", "fide_id")) == [
        ("Àlpha, Ann", 90_000_001),
        ("Beta, Bob", None),
        ("Gamma, Gil", None),
        ("New, Nina", 90_000_005),
        ("Nameless, Nora", None),
    ]
    assert current_people(federation).get(name="New, Nina") == newcomer
    ratings = dict(
        club.publish("2027-02-01").rows.exclude(national_id="").values_list("national_id", "rating")
    )
    assert ratings == {"1": 1510, "2": 1500, "3": 1490}
