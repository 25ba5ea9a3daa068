"""A club list with K = 20, as in `test_ledger`."""

import pytest

from ratings.ledger import services
from ratings.ledger.people import merge_people
from tests.ratings.keeper import Keeper, ratings_in
from tests.trf.desk import at


@pytest.fixture
def club(cast, time_machine):
    time_machine.move_to(at("2027-11-10"))
    made = services.create_list(
        actor=cast.officer, federation=cast.federation, name="Club", method_code="k-factor"
    )
    return Keeper(cast, made)


def member(keeper, national_id):
    return keeper.federation.people.get(national_id=str(national_id))


@pytest.fixture
def leader(club):
    """A lead of 29 expects 0.54, so three points from five games gain 20 × (3 − 2.70) = 6."""
    others = "".join(f"\n{number};Member {number};1321;" for number in range(1, 6))
    club.load(f"ID;Name;Rating;Club\n1004;Dam, Do;1350;Rook{others}")
    club.record("winter", "2027-01-20", *((1004, number, int(number <= 3)) for number in range(1, 6)))
    february = club.publish("2027-02-01")
    assert ratings_in(february) == {1004: 1356, 1: 1312, 2: 1312, 3: 1312, 4: 1332, 5: 1332}
    club.load("ID;Name;Rating;Club;Birth\n9004;Dam, Dorus;900;Pawn;1990")
    return february


def test_a_duplicate_that_was_loaded_later_does_not_replace_the_rating(club, leader):
    merge_people(actor=club.actor, kept=member(club, 1004), duplicate=member(club, 9004))
    assert ratings_in(club.publish("2027-03-01")) == ratings_in(leader)
