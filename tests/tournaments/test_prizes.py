"""Every expected sum is worked out on paper, beside its case."""

import random
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.builders import signed_in
from tournaments.crosstable import Birth, Player
from tournaments.prizes.awards import Prize, Sharing, award_prizes
from tournaments.prizes.views import GroupForm
from tournaments.standings.categories import Category
from tournaments.standings.ranking import Place

OVERALL, JUNIOR, WOMEN = Category(), Category(age="U18"), Category(sex="w")
UNDER_1800 = Category(rating_to=1799)


def standings(*rows, ranks=None):
    """Each row is the points, with j for a junior and w for a woman."""
    return [
        Place(
            ranks[number - 1] if ranks else number,
            Player(
                number,
                f"P{number}",
                sex="w" if "w" in row else "m",
                birth=Birth(2012 if "j" in row else 1980),
            ),
            Decimal(row.rstrip("jw")),
            (),
        )
        for number, row in enumerate(rows, 1)
    ]


def fund(**groups):
    categories = {"overall": OVERALL, "junior": JUNIOR, "women": WOMEN, "under": UNDER_1800}
    return [
        Prize(name, categories[name], place, 100 * amount)
        for name, amounts in groups.items()
        for place, amount in enumerate(amounts, 1)
    ]


def won(places, prizes, sharing):
    return {
        each.place.player.number: str(each.amount)
        for each in award_prizes(places, prizes, Sharing(sharing), 2026)
    }


def test_one_prize_each_and_the_most_valuable_first():
    # The junior in second place takes the junior's 120, so the second prize goes to the third.
    found = won(
        standings("6", "5j", "5", "4jw", "3w"),
        fund(overall=[200, 100], junior=[120, 30], women=[50]),
        "tiebreak",
    )
    assert found == {1: "200.00", 2: "120.00", 3: "100.00", 4: "50.00"}


def test_those_whom_no_tie_break_separates_share():
    assert won(standings("5", "5", "5", ranks=[1, 1, 3]), fund(overall=[90, 50, 10]), "tiebreak") == {
        1: "70.00",
        2: "70.00",
        3: "10.00",
    }


def test_an_equal_share_is_exact_to_the_cent():
    assert won(standings("5", "5", "5", "4"), fund(overall=[60, 40]), "equal") == {
        1: "33.34",
        2: "33.33",
        3: "33.33",
    }


def test_hort():
    # Half of 28,000 among four is 3,500 each, on top of half of one's own.
    found = won(standings("7", "7", "7", "7"), fund(overall=[10_000, 8000, 6000, 4000]), "hort")
    assert found == {1: "8500.00", 2: "7500.00", 3: "6500.00", 4: "5500.00"}


def test_a_hort_tie_that_reaches_into_a_category_prize():
    # Three tie for 300, 200 and the junior's 60: 560, of which half among three is 93.33 and a third each.
    # The junior gets 30 + 93.33, which beats 60. The next junior takes the second junior prize.
    found = won(standings("7", "6", "6", "6j", "5j"), fund(overall=[500, 300, 200], junior=[60, 20]), "hort")
    assert found == {1: "500.00", 2: "243.34", 3: "193.33", 4: "123.33", 5: "20.00"}


def test_a_category_prize_stays_out_of_a_tie_that_would_pay_its_winner_less():
    # Pooled, the junior is last by tie-break, and would get 130 / 8 = 16.25, which is under 30.
    # So three share the 100: 50 + 16.67, 16.67 and 16.66.
    found = won(standings("6", "6", "6", "6j"), fund(overall=[100], junior=[30]), "hort")
    assert found == {1: "66.67", 2: "16.67", 3: "16.66", 4: "30.00"}


def test_a_category_prize_is_shared_within_its_category_alone():
    assert won(standings("6", "4", "4j", "4j"), fund(overall=[100], junior=[45]), "equal") == {
        1: "100.00",
        3: "22.50",
        4: "22.50",
    }


@given(
    rows=st.lists(
        st.tuples(st.integers(0, 3), st.sampled_from(["", "j", "w", "jw"])), min_size=1, max_size=12
    ),
    amounts=st.lists(st.lists(st.integers(1, 500), max_size=4), min_size=3, max_size=3),
    sharing=st.sampled_from(Sharing),
)
def test_exactly_the_prizes_that_are_won_are_paid_out(rows, amounts, sharing):
    places = standings(*(f"{points}{kind}" for points, kind in sorted(rows, reverse=True)))
    prizes = fund(
        **{
            name: sorted(each, reverse=True)
            for name, each in zip(("overall", "junior", "women"), amounts, strict=True)
        }
    )
    awards = award_prizes(places, prizes, sharing, 2026)
    given_out = {prize for each in awards for prize in each.prizes}
    assert sum(each.cents for each in awards) == sum(prize.cents for prize in given_out)
    assert len({each.place.player.number for each in awards}) == len(awards) >= len(given_out)


def rated(places, *ratings):
    return [replace(p, player=replace(p.player, rating=r)) for p, r in zip(places, ratings, strict=True)]


def test_those_who_can_win_nothing_do_not_split_the_others():
    # 80 + 50 between the junior and the woman. The player rated 2000 is in no category.
    places = rated(standings("3.5", "3", "3j", "3w", "2w"), 2200, 2000, 1750, 1700, 1500)
    prizes = fund(overall=[300], under=[80], junior=[50], women=[40])
    assert won(places, prizes, "equal") == {1: "300.00", 3: "65.00", 4: "65.00", 5: "40.00"}


def test_a_prize_that_a_tie_can_win_does_not_pass_to_a_lower_score():
    # 100 and 75 by tie-break, and 87.50 each if shared: the means are 93.75 and 81.25.
    places = rated(standings("3.5", "3", "3j", "3w", "2w"), 2200, 2000, 1750, 1700, 1500)
    prizes = fund(overall=[300], under=[100, 50], women=[75])
    assert won(places, prizes, "hort") == {1: "300.00", 3: "93.75", 4: "81.25", 5: "50.00"}


@pytest.mark.parametrize("sharing", Sharing)
def test_nobody_gets_less_than_a_lower_placed_player_who_is_in_no_other_category(sharing):
    draw = random.Random(13)
    for _event in range(1000):
        scores = sorted((draw.randrange(4) for _ in range(draw.randrange(2, 16))), reverse=True)
        ranks = sorted(draw.choices(range(1, 3 * len(scores)), k=len(scores)))
        places = standings(
            *(f"{score}{draw.choice(['', '', 'j', 'w', 'jw'])}" for score in scores),
            ranks=[rank + 100 * (4 - score) for rank, score in zip(ranks, scores, strict=True)],
        )
        places = rated(places, *draw.choices([1500, 2000], k=len(places)))
        top = draw.choice([3, 300])  # Small sums make the cents matter.
        prizes = fund(
            **{
                name: sorted(draw.choices(range(1, top), k=draw.randrange(4)), reverse=True)
                for name in ("overall", "junior", "women", "under")
            }
        )
        awards = award_prizes(places, prizes, sharing, 2026)
        paid = dict.fromkeys(places, 0) | {each.place: each.cents for each in awards}
        claims = {p: {each for each in prizes if each.category.includes(p.player, 2026)} for p in places}
        for higher, lower in combinations(places, 2):
            assert paid[higher] >= paid[lower] or not claims[higher] >= claims[lower]
        assert sum(paid.values()) == sum(prize.cents for prize in {p for each in awards for p in each.prizes})


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("100,50", None),
        ("300, 100,50", None),
        ("100/50,25", None),
        ("100.50", [10050]),
        ("12,50", [1250]),  # As two prizes, the second would be the larger.
        ("100,00", [10000]),
        ("300; 87,50", [30000, 8750]),
        ("100, 50", [10000, 5000]),
    ],
)
def test_a_comma_that_can_be_read_in_two_ways_gets_a_question(typed, cents):
    form = GroupForm({"name": "Overall", "amounts": typed})
    assert ("one prize or two?" in str(form.errors)) == (cents is None)
    assert form.cleaned_data.get("amounts") == cents


def test_the_list_is_provisional_until_the_end_and_adds_up(cast):
    tournament, organiser = cast.tournament(4, system="round-robin"), signed_in(cast.organiser)
    url = f"/tournaments/{tournament.pk}/prizes/"
    form = {
        "sharing": "equal",
        "groups-TOTAL_FORMS": 1,
        "groups-INITIAL_FORMS": 1,
        "groups-0-name": "Overall",
    }
    assert "Type them as" in organiser.post(f"{url}edit/", form | {"groups-0-amounts": "1.000; 500"}).text
    organiser.post(f"{url}edit/", form | {"groups-0-amounts": "100, 50; 12,50"})
    cast.play(tournament, 1)
    assert "Provisional, after round 1" in organiser.get(url).text
    cast.play(tournament, 2, 3)  # White always wins, so players 1 and 2 have two points, and 3 and 4 one.
    assert "Provisional" not in organiser.get(url).text
    amounts = [
        line.split(",")[-2 if "Total" in line else 4]
        for line in organiser.get(url, {"as": "csv"}).text.splitlines()[1:]
    ]
    assert amounts == ["75", "75", "6.25", "6.25", "162.5"]
