from datetime import date
from decimal import Decimal

import pytest

from ratings.rules import elo
from ratings.rules.first_rating import PooledEvent, first_rating
from ratings.rules.tables import difference_for, expected_score
from ratings.rules.time_control import FideList
from ratings.rules.titles import titles_reached
from tests.outside import fide_tables, given_case, rating_cases


def score_of(result):
    return None if result in "+-" else Decimal(result)


def test_both_tables_whole():
    tables = fide_tables()
    assert [difference_for(percent) for percent in range(101)] == tables["table_8_1_1"]["dp_by_percent"]
    for row in tables["table_8_1_2"]["rows"]:
        for difference in range(row["d_min"], (row["d_max"] or 1500) + 1):
            percents = (100 * expected_score(difference), 100 * expected_score(-difference))
            assert percents == (row["higher_pct"], row["lower_pct"])


@pytest.mark.parametrize("case", rating_cases("k_factor"))
def test_k(case):
    given, expected = given_case(case)
    listed = elo.k_factor(
        highest_rating=given["highest_published"],
        games_so_far=given["rated_games_so_far"],
        birth_year=given["birth_year"],
        list_year=given["list_year"],
    )
    assert {"base_k": listed, "k": elo.k_for_period(listed, given["games_in_period"])} == expected


@pytest.mark.parametrize("case", rating_cases("rating_change"))
def test_rating_change(case):
    given, expected = given_case(case)
    events = [
        [
            elo.rate_game(
                event["own_rating"],
                rating,
                score_of(result),
                FideList(given["list"]),
                date.fromisoformat(event["start"]),
            )
            for rating, result in event["games"]
        ]
        for event in given["events"]
    ]
    change = elo.rating_change(
        given["previous_rating"], given["base_k"], (game for games in events for game in games)
    )
    surpluses = [
        [game.surplus if isinstance(game, elo.RatedGame) else None for game in games] for games in events
    ]
    assert {
        "delta_per_game": [[None if each is None else str(each) for each in event] for event in surpluses],
        "change_per_event": [f"{change.k * sum(filter(None, event)):.2f}" for event in surpluses],
        "rated_games": len(change.games),
        "k": change.k,
        "change": str(change.change),
        "rounded_change": change.rounded_change,
        "new_rating": change.new_rating,
    } == expected


def test_the_wide_gap_rule_of_rapid_has_its_date():
    def counts(start):
        return isinstance(elo.rate_game(2700, 2100, Decimal(1), FideList.RAPID, start), elo.RatedGame)

    assert (counts(date(2024, 11, 30)), counts(date(2024, 12, 1))) == (True, False)


@pytest.mark.parametrize("case", rating_cases("first_rating"))
def test_first_rating(case):
    given, expected = given_case(case)
    first = first_rating(
        [
            PooledEvent(
                [
                    (rating, Decimal(result))
                    for rating, result in event["games"]
                    if rating and result not in "+-"
                ],
                date.fromisoformat(f"{event['rating_period']}-01"),
            )
            for event in given["events"]
        ]
    )
    assert {
        "games_counted": first.games,
        "ra_rounded": first.average,
        "percent": first.percent,
        "dp": first.difference,
        "ru_before_cap": first.uncapped,
        "published": first.published,
    } == expected


@pytest.mark.parametrize(
    ("peak", "held", "sex", "titles"),
    [
        (2299, "", "m", ["CM"]),
        (2300, "CM", "m", ["FM"]),
        (2100, "", "m", []),
        (2100, "", "w", ["WFM", "WCM"]),
        (1999, "", "w", []),
        (2350, "IM", "w", []),
    ],
)
def test_titles_by_rating(peak, held, sex, titles):
    assert [title for title, _threshold in titles_reached(peak, held, sex)] == titles


def test_pooling_ends_with_the_first_rating():
    """2.5 of 5 against 2000, with the two imaginary draws, averages 1943 at 50 percent."""
    january = PooledEvent([(2000, Decimal("0.5"))] * 5, date(2026, 1, 1))
    first = first_rating([january, PooledEvent([(1500, Decimal(0))] * 3, date(2026, 6, 1))])
    assert (first.published, first.later_events) == (1943, 1)
