"""The snapshot put to the rating and norm rules."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest

from ratings.rules.event_conditions import Approval, PlayMode
from ratings.rules.people import Arbiter, Licence
from ratings.rules.time_control import FideList, parse_time_control
from tests.samples import codes
from tournaments.crosstable import Birth, Bye, Crosstable, Details, Game, Listed, Player, System
from tournaments.pairing.berger import pair_berger
from tournaments.rating.forecast import dropped_games, forecast
from tournaments.rating.norms import NormEvent
from tournaments.rating.readiness import check_readiness
from tournaments.results import Outcome, Result

WIN, DRAW = Result.WHITE_WINS, Result.DRAW
DETAILS = Details(
    federation="NED",
    start=date(2026, 11, 14),
    time_control=parse_time_control("90+30"),
    fide_list=FideList.STANDARD,
    arbiters=(Arbiter("Chief", True, "IA", 900, Licence.ACTIVE),),
)


def event(ratings, *games, rounds=3, system=System.DUTCH, **details):
    players = tuple(Player(n, f"P{n}", rating, fide_id=n) for n, rating in enumerate(ratings, 1))
    return Crosstable(rounds, players, games, system=system, details=replace(DETAILS, **details))


def with_player(table, number, **changes):
    return replace(
        table, players=tuple(replace(p, **changes) if p.number == number else p for p in table.players)
    )


def reasons(table, number=1):
    return [str(line.why_not or "counts") for line in forecast(table, FideList.STANDARD)[number - 1].lines]


def test_only_the_games_of_those_rated_too_high_drop_out():
    table = event(
        [2400, 2000, 2399, 1900],
        Game(1, 1, 2, WIN),
        Game(1, 3, 4, WIN),
        time_control=parse_time_control("60+30"),
    )
    forecasts = forecast(table, FideList.STANDARD)
    assert [len(each.counted) for each in forecasts] == [0, 0, 1, 1]
    assert [(player.number, line.opponent.number) for player, line in dropped_games(forecasts)] == [(1, 2)]
    approved = replace(table, details=replace(table.details, approvals=frozenset([Approval.FAST_CONTROL])))
    assert reasons(approved) == ["counts"]


def test_each_game_that_does_not_count_says_why():
    results = (Result.WHITE_BY_FORFEIT, Result.WHITE_WINS_UNRATED, Result.ADJOURNED)
    games = (
        *(Game(n, 1, 2, result) for n, result in enumerate(results, 1)),
        Game(4, 1, 3, WIN),
        Game(5, 2, 3, WIN),
    )
    table = replace(event([2000, 2000, None], *games), byes=(Bye(5, 1, Outcome.HALF_BYE),))
    for reason, words in zip(
        reasons(table), ("forfeit", "never moved", "No result", "unrated", "Half-point"), strict=True
    ):
        assert words in reason
    assert reasons(table, 3)[3:] == ["counts", "counts"]


def test_k_is_the_list_s_or_else_estimated():
    table = event([2000, 2000, 2400, 2000], Game(1, 1, 2, WIN))
    table = with_player(with_player(table, 1, k_factor=10), 2, birth=Birth(2008))
    assert [(each.change.k, each.change.change) for each in forecast(table, FideList.STANDARD)] == [
        (10, 5),
        (40, -20),
        (10, 0),
        (20, 0),
    ]


def test_a_match_is_not_rated_once_it_is_won_nor_with_an_unrated_player():
    games = [Game(n, 1, 2, result) for n, result in enumerate((WIN, WIN, DRAW, WIN), 1)]
    assert [
        reason == "counts" for reason in reasons(event([2000, 2000], *games, rounds=4, is_match=True))
    ] == [True] * 3 + [False]
    waived = event(
        [2000, 2000], *games, rounds=4, is_match=True, approvals=frozenset([Approval.MATCH_PLAYED_OUT])
    )
    assert set(reasons(waived)) == {"counts"}
    assert "6.1" in reasons(event([None, 2000], *games, rounds=4, is_match=True))[0]


def test_a_long_event_s_games_go_by_the_list_of_their_date():
    table = with_player(
        event([2000, 2000], Game(1, 1, 2, DRAW), Game(2, 2, 1, DRAW)), 2, later_lists=(Listed(2, 2100, ""),)
    )
    assert [line.rated.expected for line in forecast(table, FideList.STANDARD)[0].lines] == [
        Decimal("0.5"),
        Decimal("0.36"),
    ]


def test_a_title_rating_reached_in_mid_event_counts():
    table = event([2290, 2290], Game(1, 1, 2, WIN), Game(2, 2, 1, WIN))
    assert [each.titles for each in forecast(table, FideList.STANDARD)] == [[("FM", 2300)], []]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (event([2000] * 3), []),
        (event([2000] * 3, mode=PlayMode.ONLINE), ["online-play"]),
        (event([2000] * 3, mode=PlayMode.HYBRID), ["hybrid-not-approved"]),
        (event([2000] * 3, mode=PlayMode.HYBRID, approvals={Approval.HYBRID}), ["hybrid-needs-pgn"]),
        (event([2000, None], is_match=True), ["match-with-unrated-player"]),
        (with_player(event([2000] * 3), 2, fide_id=900), ["arbiter-plays"]),
        (with_player(event([2000] * 3, norms=True), 2, fide_id=900), ["arbiter-plays-in-norm-event"]),
        (event([2500] * 10, system=System.ROUND_ROBIN), []),
        (event([2501] * 10, system=System.ROUND_ROBIN), ["chief-arbiter-class"]),
        (
            event([2450], norms=True, time_control=parse_time_control("45+30")),
            ["norms-time-control", "time-control-too-fast-for-player"],
        ),
        (
            event(
                [2450],
                norms=True,
                time_control=parse_time_control("45+30"),
                approvals={Approval.FAST_CONTROL},
            ),
            [],
        ),
        (
            event([1500], time_control=parse_time_control("30+30"), approvals={Approval.FAST_CONTROL}),
            ["fast-control-too-fast"],
        ),
        (
            event([1500], start=date(2027, 1, 9), approvals={Approval.FAST_CONTROL}),
            ["fast-control-other-year"],
        ),
    ],
)
def test_conditions_on_the_event(table, expected):
    assert codes(check_readiness(table, None)) == expected


def masters(count, federations=("GER", "FRA", "ESP"), **more):
    table = event([2450] * count, **more)
    players = tuple(
        replace(p, title="GM", federation=federations[p.number % len(federations)]) for p in table.players
    )
    return with_player(replace(table, players=players), 1, title="FM", federation="NED")


def drawn_round_robin(table, rounds):
    boards = [(n, board) for n in range(1, rounds + 1) for board in pair_berger(table, n).boards]
    return replace(table, games=tuple(Game(n, *board, DRAW) for n, board in boards))


def assessed(table, title="IM"):
    return NormEvent(table).assess(table.players[0], title)


def test_a_round_robin_from_prospect_to_norm():
    table = masters(10, rounds=9, system=System.ROUND_ROBIN)
    assert assessed(drawn_round_robin(table, 7)).routes == ((2, 1, None),)
    assert assessed(drawn_round_robin(table, 9)).has_norm
    assert NormEvent(table).titles_open_to(table.players[0]) == ["GM", "IM"]


def test_an_unrated_player_without_a_point_is_left_out_of_a_round_robin():
    table = drawn_round_robin(
        with_player(masters(10, rounds=9, system=System.ROUND_ROBIN), 10, rating=None), 9
    )
    lost = tuple(
        replace(g, result=WIN if g.black == 10 else Result.BLACK_WINS) if 10 in (g.white, g.black) else g
        for g in table.games
    )
    assert (assessed(table).judgement.games, assessed(replace(table, games=lost)).judgement.games) == (9, 8)


def swiss_against_compatriots(foreigners):
    """Player 1 draws with nine compatriots, while the foreigners play each other."""
    table = masters(10 + foreigners, rounds=9)
    for number in range(2, 11):
        table = with_player(table, number, federation="NED")
    games = [Game(n, 1, n + 1, DRAW) for n in range(1, 10)]
    games += [
        Game(n, white, white + 1, DRAW) for n in range(1, 10) for white in range(11, 10 + foreigners, 2)
    ]
    return replace(table, games=tuple(games))


def test_twenty_foreigners_in_every_round_lift_the_rules_on_federations():
    table = swiss_against_compatriots(20)
    assert (assessed(table).has_norm, assessed(table).judgement.attempt.exemption) == (True, "1.4.3d")
    assert [f.article for f in assessed(swiss_against_compatriots(18)).failures] == ["1.4.3", "1.4.4"]
    assert not assessed(replace(table, games=table.games[:-1])).has_norm
    assert not assessed(with_player(table, 30, federation="FID")).has_norm
    assert assessed(with_player(table, 30, federation="FID", norm_federation="RUS")).has_norm


def test_withdrawing_from_a_round_robin_does_not_secure_a_norm():
    table = with_player(
        drawn_round_robin(masters(12, rounds=11, system=System.ROUND_ROBIN), 9), 1, withdrawn_from=10
    )
    assert [failure.article for failure in assessed(table).failures] == ["1.4.1e"]


def test_a_season_s_games_do_not_lower_k_together():
    days = tuple(date(2026, 1, 5) + timedelta(weeks=week) for week in range(18))
    games = (Game(number, 1, 2, DRAW) for number in range(1, 19))
    season = with_player(
        event([1600, 1600], *games, start=days[0], end=days[-1], round_dates=days), 1, k_factor=40
    )
    weekend = replace(season, details=replace(season.details, end=days[0]))
    assert [forecast(table, FideList.STANDARD)[0].change.k for table in (season, weekend)] == [40, 38]
