"""A federation's yearly figures. Each expected one is counted by hand from the games below."""

from datetime import date
from decimal import Decimal

import pytest
from django.urls import reverse

from config.core.sheets.workbooks import read_workbook
from ratings.charts import bar_chart
from ratings.ledger.corrections import Change, correct_game
from ratings.ledger.models import Batch, LedgerGame, Person
from ratings.ledger.people import merge_people, separate_people
from ratings.ledger.recording import Played, Source, file_history, record_games
from ratings.ledger.services import create_list
from ratings.ledger.versions import Outcome
from tests.builders import signed_in, spaced
from tests.ratings.keeper import Keeper
from tests.trf.desk import host
from trf.statistics.counting import statistics_of

SHEET = """ID;Name;Rating;Born;Sex;Club
1;Aal, An;1500;2010;F;Rook
2;Bol, Bo;1500;1960;M;ROOK
3;Cok, Co;;2014;M;=Pawn
"""


@pytest.fixture
def club(cast):
    keeper = Keeper(
        cast, create_list(actor=cast.officer, federation=cast.federation, name="Club", method_code="k-factor")
    )
    keeper.load(SHEET)
    keeper.record("spring", "2024-04-01", (1, 2, 1), (1, 3, 0.5))
    keeper.record("autumn", "2025-10-01", (1, 3, 1), (4, 3, 0))
    keeper.record("winter", "2025-12-01", (1, 5, 1))
    return keeper


def totals(club):
    """Players, newcomers, games and events."""
    return {number: tuple(year.total) for number, year in statistics_of(club.federation).years.items()}


def member(number):
    return Person.objects.get(national_id=str(number), merged_into=None)


def test_each_year_has_its_players_newcomers_games_and_events(club):
    assert totals(club) == {2024: (3, 1, 2, 1), 2025: (4, 2, 3, 2)}


def test_the_groups_go_by_the_age_reached_that_year_and_by_sex_and_club(club):
    found = statistics_of(club.federation)

    def filled(groups):
        return {str(label): tuple(figures) for label, figures in groups if figures.players}

    first, second = found.years.values()
    assert filled(found.by_age(first)) == {
        "Up to 10": (1, 1, 1, 1),
        "11 to 14": (1, 0, 2, 1),
        "50 to 64": (1, 0, 1, 1),
    }
    assert filled(found.by_age(second)) == {
        "11 to 14": (1, 0, 2, 1),
        "15 to 18": (1, 0, 2, 2),
        "Not known": (2, 2, 2, 2),
    }
    assert filled(found.by_sex(first)) == {"Female": (1, 0, 2, 1), "Male": (2, 1, 2, 1)}
    assert filled(found.by_club(first)) == {"Rook": (2, 0, 3, 1), "=Pawn": (1, 1, 1, 1)}


def test_merged_people_count_once_until_they_are_separated(club):
    duplicate = member(4)
    merge_people(actor=club.actor, kept=member(2), duplicate=duplicate)
    merge_people(actor=club.actor, kept=member(3), duplicate=member(5))
    assert totals(club)[2025] == (3, 0, 3, 2)
    separate_people(actor=club.actor, duplicate=duplicate)
    assert totals(club)[2025] == (3, 1, 3, 2)


def test_replaced_and_voided_games_are_left_out_and_a_single_game_is_no_event(club):
    club.record("autumn", "2025-10-01", (1, 3, 0))
    assert totals(club)[2025] == (3, 1, 2, 2)
    voided = Change.voiding(LedgerGame.objects.get(batch__source="winter"))
    added = Change.adding(club.rating_list, date(2025, 5, 1), Outcome(member(1).pk, member(2).pk, 2, 0))
    for change in (voided, added):
        correct_game(actor=club.actor, federation=club.federation, change=change, reason="The sheets say so.")
    assert totals(club)[2025] == (3, 0, 2, 1)


def test_a_game_on_two_lists_counts_once_and_history_counts_too(club):
    def game(day):
        return [member(1), member(5)], [Played(day, 0, 1, Decimal(1), Decimal(0))]

    day, old = date(2025, 12, 1), date(2019, 1, 1)
    record_games(
        club.actor, club.federation, "fide-standard", Source("winter", "W", "", "national", day), *game(day)
    )
    file_history(club.actor, club.federation, Source("old:1", "Old", "", "national", old), *game(old))
    assert totals(club) == {2019: (2, 1, 1, 1), 2024: (3, 1, 2, 1), 2025: (4, 1, 3, 2)}


def test_an_earlier_list_says_who_was_there_before(club):
    batch = club.federation.batches.create(kind=Batch.Kind.PAST_LIST)
    for number, day in ((4, date(2025, 1, 1)), (2, date(2024, 7, 1))):
        batch.past_ratings.create(rating_list=club.rating_list, person=member(number), day=day, rating=1400)
    assert totals(club) == {2024: (3, 2, 2, 1), 2025: (4, 1, 3, 2)}


@pytest.mark.parametrize(
    ("code", "rating", "newcomers"),
    [("fide-standard", 1900, 1), ("ffe-rapid", 1900, 1), ("ffe-rapid", 1199, 2)],
)
def test_someone_who_came_with_a_rating_is_no_newcomer(cast, code, rating, newcomers):
    """1199 is the FFE's estimate for an adult without a rating."""
    if code == "ffe-rapid":
        host(cast, "FRA")
    for month, ratings in ((3, (rating, None)), (10, (1900, 1650))):  # The second has a rating by autumn.
        day = date(2025, month, 1)
        players = [Person(name=f"Player {number}", fide_id=90_000_000 + number) for number in (1, 2)]
        source, game = Source(str(month), "Open", "", "national", day), Played(day, 0, 1, 1, 0, *ratings)
        record_games(cast.officer, cast.federation, code, source, players, [game])
    assert statistics_of(cast.federation).years[2025].total[:2] == (2, newcomers)


def test_the_queries_do_not_grow(club, django_assert_num_queries):
    for year in range(2010, 2020):
        club.record(f"open{year}", f"{year}-01-01", (year, year + 1, 1))
    with django_assert_num_queries(9):
        found = statistics_of(club.federation)
        assert [len(found.by_club(year)) for year in found.years.values()][-2:] == [2, 3]


def test_the_page_and_its_downloads(club):
    client, url = signed_in(club.actor), reverse("statistics", args=[club.federation.pk])
    assert url in client.get(reverse("own_lists", args=[club.federation.pk])).text
    assert 'aria-label="Games. 2024: 2. 2025: 3. "' in spaced(client.get(url).text)
    assert "Statistics of 2024" in client.get(url, {"year": 2024}).text
    assert "Statistics of 2025" in client.get(url, {"year": "soon"}).text
    lines = client.get(url, {"as": "csv"}).content.decode("utf-8-sig").splitlines()
    assert lines[:2] == ["Year,Grouped by,Group,Active players,Newcomers,Games,Events", "2024,Total,,3,1,2,1"]
    assert "2025,Club,'=Pawn,1,0,2,1" in lines
    [rows] = read_workbook(client.get(url, {"as": "xlsx"}).content).values()
    assert ["2025", "Club", "=Pawn", "1", "0", "2", "1"] in rows


def test_an_empty_page_says_how_it_fills(cast):
    assert (
        "the first report that you accept"
        in signed_in(cast.officer).get(reverse("statistics", args=[cast.federation.pk])).text
    )


def test_bars_are_in_proportion():
    empty, half, whole = bar_chart([0, 50, 100], "abc")
    assert (empty.height, 2 * half.height) == (0, whole.height)
    assert bar_chart([0], "a")[0].height == 0
