from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from tests.team_tables import match, team_event, with_rules, with_teams
from tournaments.crosstable import Bye
from tournaments.matches.line_ups import check_card, check_line_up, check_line_ups, default_line_up
from tournaments.results import Outcome
from tournaments.team_rules import BoardOrder
from tournaments.team_table import Match, SquadPlace

TABLE = team_event(4, [(3, 4, "====")])
OPEN = Match(1, 1, 2, played_on=date(2026, 10, 3))


def found(table, line_up, **more):
    return [(f.code, f.severity.value, f.player) for f in check_line_up(table, OPEN, 1, line_up, **more)]


@pytest.mark.parametrize(
    ("line_up", "expected"),
    [
        ([11, 13, 14, 16], []),
        ([11, 12, None, None], []),
        ([11, 12, 12, 13], [("player-twice-in-round", "error", 12)]),
        ([11, 12, 13, 21], [("player-not-in-squad", "error", 21)]),
        ([11, 12, 13, 31], [("player-twice-in-round", "error", 31), ("player-not-in-squad", "error", 31)]),
        ([11, 12, 13, 14, 15], [("line-up-too-long", "error", None)]),
        ([11, 14, 12, 13], [("board-order", "warning", 12), ("board-order", "warning", 13)]),
        ([11, None, 12, 13], [("empty-board-above", "warning", None)]),
    ],
)
def test_a_line_up_is_checked(line_up, expected):
    assert found(TABLE, line_up) == expected


def test_the_rating_order_has_a_tolerance():
    """Each player is 50 points below the one before."""
    table = with_rules(TABLE, board_order=BoardOrder.RATING, rating_tolerance=100)
    assert found(table, [13, 12, 11, 14]) == []
    assert found(table, [14, 12, 11, 15]) == [("rating-order", "warning", 11)]
    assert found(with_rules(TABLE, board_order=BoardOrder.FREE), [16, 15, 12, 11]) == []


def test_games_for_a_higher_team_bar_a_player_from_the_limit_on():
    line_up, games = [11, 12, 13, 14], {11: 3, 12: 2}
    assert found(TABLE, line_up, games_higher_up=games) == []
    limited = with_rules(TABLE, games_higher_up=3)
    assert found(limited, line_up, games_higher_up=games) == [("played-for-higher-team", "warning", 11)]


def test_the_default_line_up_skips_those_who_cannot_play():
    squad = (SquadPlace(31), SquadPlace(11, last_day=date(2026, 10, 2)), *map(SquadPlace, (12, 13, 14)))
    table = with_teams(TABLE, teams=(replace(TABLE.teams.teams[0], squad=squad), *TABLE.teams.teams[1:]))
    assert default_line_up(replace(table, byes=(Bye(1, 13, Outcome.ZERO_BYE),)), OPEN, 1) == (
        12,
        14,
        None,
        None,
    )
    assert found(table, [11]) == [("player-not-in-squad", "error", 11)]


def test_the_whole_section_is_checked():
    assert list(check_line_ups(TABLE)) == []
    swapped = match(TABLE.teams.rules, 1, 1, 2, "====", [(12, 11, 13, 14), (21, 22, 23, 24)])
    table = with_rules(with_teams(TABLE, matches=(swapped,)), largest_squad=5)
    messages = [str(finding.message) for finding in check_line_ups(table)]
    assert messages[3:] == [
        "The squad of Team 4 has 6 players, and the limit is 5.",
        "In round 1, Player11, Pat of Team 1 plays below Player12, Pat, but comes earlier in the squad.",
    ]


def test_a_card_must_agree_with_its_boards():
    [played] = TABLE.matches
    assert check_card(TABLE, played, Decimal(2), Decimal(2)) == []
    [finding] = check_card(TABLE, played, Decimal("2.5"), Decimal("1.5"))
    assert str(finding.message) == "The card gives the score as 2.5–1.5, but its boards add up to 2–2."
