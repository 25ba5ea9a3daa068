"""Drafts and reports store digests. The values here were computed by release 1, and must never change."""

from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

import pytest

from ratings.rules.people import Arbiter, Licence
from ratings.rules.time_control import Period, TimeControl
from tournaments.crosstable import Barred, Birth, Bye, Colour, Crosstable, Details, Game, Player, System
from tournaments.pairing.rounds import pairing_basis
from tournaments.periods import Part
from tournaments.results import Outcome, Result, Scoring
from trf.reports.digests import digest_of

PLAIN = Crosstable(5, tuple(Player(number, f"Player {number}") for number in range(1, 7)))
FULL = Crosstable(
    20,
    (
        Player(1, "Öz, Ada", sex="w", birth=Birth(2001, 2, 3), virtual_points=(Decimal(1), Decimal("0.50"))),
        Player(2, "O'Neil, Bo", federation="IRL", fide_id=90000011, virtual_points=(Decimal("1.0"),)),
        Player(3, "Cole, Cy", withdrawn_from=3),
        Player(4, "Dunn, Di"),
    ),
    (
        *(Game(number, 1, 2, result, board=1) for number, result in enumerate(map(Result, (
            "", "1-0", "1/2-1/2", "0-1", "+/-", "-/+", "-/-", "1/2-0", "0-1/2", "0-0", "1-0u", "1/2-1/2u",
            "0-1u", "adjourned",
        )), 1)),
        Game(1, 3, 4, Result.DRAW, Result.WHITE_WINS, 2, date(2026, 3, 9)),
    ),
    (
        Bye(2, 4, Outcome.PAIRING_BYE),
        Bye(3, 4, Outcome.HALF_BYE),
        Bye(4, 4, Outcome.FULL_BYE),
        Bye(5, 4, Outcome.ZERO_BYE),
        Bye(15, 4, Outcome.HALF_BYE),
    ),
    System.DUTCH_BAKU,
    Scoring(Decimal("3.00"), Decimal(1), Decimal(0), Decimal("0.00"), Decimal(2)),
    Colour.BLACK,
    (Barred((1, 3)), Barred((2, 3, 4), 2, 4)),
    details=Details(
        "Canal Open",
        "Delft",
        round_dates=tuple(date(2026, 3, day) for day in range(1, 21)),
        arbiters=(Arbiter("Visser, Anna", True, "IA", 90000029, Licence.ACTIVE),),
        time_control=TimeControl((Period(5400, 30),)),
    ),
)  # fmt: skip
DRAFTS = [
    (PLAIN, "dedaba05bded60aa0f9a"),
    (FULL, "d9aa03f31916e5a493ea"),
    (replace(FULL, barred=FULL.barred[:1], initial_colour=Colour.WHITE), "be83846be7f25d0032d9"),
    (replace(FULL, system=System.ROUND_ROBIN), "12dd9416c398efb03171"),
    (replace(FULL, system=System.DOUBLE_ROUND_ROBIN), "bdac2edc57d69e1d50b9"),
    (replace(FULL, system=System.DOUBLE_ROUND_ROBIN_SWAPPED), "3f42b728cbead476ecf5"),
]


@pytest.mark.parametrize(("table", "stored"), DRAFTS)
def test_a_draft_of_the_release_is_still_fresh(table, stored):
    assert pairing_basis(table).startswith(stored)


def test_a_new_field_of_the_snapshot_leaves_drafts_fresh():
    @dataclass(frozen=True, slots=True)
    class TeamGame(Game):
        match: int = 7

    games = tuple(TeamGame(*(getattr(game, name) for name in Game.__slots__)) for game in FULL.games)
    assert pairing_basis(replace(FULL, games=games)) == pairing_basis(FULL)


@pytest.mark.parametrize(
    ("games_only", "stored"), [(False, "9c61a8224a56c39abf25"), (True, "f7bbdbda99c510d0efb4")]
)
def test_a_report_of_the_release_is_still_current(games_only, stored):
    assert digest_of(Part(FULL, FULL.games, (15, 16)), games_only=games_only).startswith(stored)
