"""In Turkish the capital of ı is I, and that of i is İ. Capitals must not make another club."""

from types import SimpleNamespace

import pytest

from tournaments.pairing.clubmates import clubmate_bars
from tournaments.standings.categories import Category


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Işık SK", "IŞIK  SK", True),
        ("İzmir", "İZMİR", True),
        ("izmir", "İzmir", True),
        ("Çan", "Can", False),
    ],
)
def test_clubs_in_either_case(one, other, is_same):
    clubs = enumerate((one, other), 1)
    players = [SimpleNamespace(number=number, club=club, sex="", rating=0) for number, club in clubs]
    assert bool(clubmate_bars(players, [1])) == is_same
    assert Category(club=one).includes(players[1], 2027) == is_same
