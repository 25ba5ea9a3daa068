import random
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, product

import pytest

from ratings.rules.norms.judgement import Judgement
from ratings.rules.norms.search import assess
from ratings.rules.norms.terms import DEMANDS, Attempt, EventKind, NormRound, Opponent, Status
from tests.outside import CASES, fide_tables, given_case, rating_cases

FEDERATIONS = ("GER", "FRA", "ESP")
STATUS = {"+": Status.GIVEN, "-": Status.FORFEITED, "?": Status.TO_COME}


def attempt(scores, ratings=2450, titles="GM", federations=FEDERATIONS, title="IM", **more):
    """Scores are a string of 1, =, 0, + (forfeit win), - (forfeited) and ? (to come)."""

    def at(values, index):
        return values[index % len(values)] if isinstance(values, tuple | list) else values

    rounds = [
        NormRound(
            index + 1,
            Opponent(index + 1, at(ratings, index), at(titles, index), at(federations, index)),
            Decimal({"1": 1, "=": "0.5"}.get(score, 0)),
            STATUS.get(score, Status.PLAYED),
        )
        for index, score in enumerate(scores)
    ]
    return Attempt(title, "NED", tuple(rounds), **more)


def unpaired(whole):
    return replace(
        whole,
        rounds=tuple(replace(r, opponent=None) if r.status is Status.TO_COME else r for r in whole.rounds),
    )


def articles(assessment):
    return [failure.article for failure in assessment.failures]


def attempt_of(given):
    rounds = given["rounds"]
    return replace(
        attempt(
            ["=" if each["score"] == "0.5" else each["score"] for each in rounds],
            *(
                [each[key] or default for each in rounds]
                for key, default in (("rating", None), ("title", ""), ("federation", ""))
            ),
            title=given["title"],
            exemption=given["federation_exemption"] or "",
            is_predetermined=given["system"] != "swiss",
        ),
        federation=given["applicant_federation"],
    )


@pytest.mark.parametrize("case", rating_cases("norm"))
def test_the_worked_cases(case):
    given, expected = given_case(case)
    whole = attempt_of(given)
    judged = Judgement(
        whole,
        [r for r in whole.rounds if r.status is Status.PLAYED and r.number not in given["ignored_rounds"]],
    )
    assert {
        "games": judged.games,
        "score": judged.score,
        "ra": judged.average,
        "rp": judged.performance,
        "score_required": judged.score_required,
        "title_holders": judged.title_holders,
        "qualifying_titles": judged.qualifying,
        "norm": judged.is_norm,
        "failed_articles": [failure.article for failure in judged.failures],
        "games_credited": judged.games_credited,
    } == expected
    if expected["norm"]:
        assert assess(whole).has_norm


def test_the_search_finds_the_win_that_the_manual_ignores():
    [case] = [
        each.values[0]
        for each in rating_cases("norm")
        if not CASES.is_dir() or "nine opponents" in each.values[0]["title"]
    ]
    found = assess(attempt_of(given_case(case)[0]))
    assert (found.has_norm, found.ignored_rounds, found.judgement.games_credited) == (True, [7], 12)


def test_both_ends_of_every_band_of_the_annex():
    bands = 0
    for games, rows in fide_tables()["norm_annex"]["games"].items():
        for row, title in product(rows, DEMANDS):
            bands += 1
            low, high = row[title]
            for rating in filter(None, (low, high)):
                whole = attempt("0" * int(games), rating, title=title)
                assert Judgement(whole, whole.rounds).score_required == Decimal(str(row["score"]))
            below = attempt("0" * int(games), low - 1, title=title)
            assert Judgement(below, below.rounds).score_required != Decimal(str(row["score"]))
    assert bands == 592


def test_a_swiss_may_be_cut_short_and_a_round_robin_may_not():
    scores = "=" * 9 + "00"
    assert assess(attempt(scores)).ignored_rounds == [10, 11]
    assert articles(assess(attempt(scores, is_predetermined=True))) == ["1.4.8"]
    assert assess(unpaired(attempt("=" * 9 + "??"))).has_norm


def test_a_round_robin_s_whole_field_must_allow_the_norm():
    ratings = [1500, 1500] + [2300] * 9
    assert assess(attempt("11" + "11111====", ratings)).ignored_rounds == [1]
    assert "1.4.8a" in articles(assess(attempt("11" + "11111====", ratings, is_predetermined=True)))


def test_eight_games_need_a_nine_round_event_and_a_game_given_away():
    assert assess(attempt("+" + "=" * 8)).judgement.games_credited == 9
    assert articles(assess(attempt("-" + "=" * 8))) == ["1.4.1"]
    assert articles(assess(attempt("+-" + "=" * 8))) == ["1.4.1"]


def test_a_last_round_forfeit_is_tested_as_a_loss():
    assert assess(attempt("-1=======+")).judgement.games == 9
    assert not assess(attempt("-========+")).has_norm


@pytest.mark.parametrize(
    ("kind", "games", "credited"), [(EventKind.CONTINENTAL_TEAMS, 7, 7), (EventKind.WORLD_CUP, 8, 9)]
)
def test_the_events_with_fewer_games(kind, games, credited):
    scores = "=" * games
    assert assess(attempt(scores, kind=kind)).judgement.games_credited == credited
    assert not assess(attempt(scores)).has_norm


def test_at_most_13_games_are_credited():
    assert assess(attempt("1" * 12)).judgement.games_credited == 13


@pytest.mark.parametrize(("masters", "norm"), [(3, True), (2, False)])
def test_a_double_round_robin_goes_by_distinct_opponents(masters, norm):
    cycle = attempt("=" * 5, titles=["IM"] * masters + ["FM"] * (5 - masters)).rounds
    rounds = (*cycle, *(replace(each, number=each.number + 5) for each in cycle))
    assert (
        assess(Attempt("IM", "NED", rounds, is_predetermined=True, is_double_round_robin=True)).has_norm
        is norm
    )


def test_national_exemptions_are_for_the_host_s_players():
    assert [EventKind.NATIONAL_FINAL.exemption(is_host_player=each) for each in (True, False)] == [
        "1.4.3a",
        "",
    ]
    assert EventKind.ZONAL.exemption(is_host_player=False) == "1.4.3c"


def test_what_a_round_robin_player_still_needs():
    """Against 2450 an IM norm takes 4.5 of 9."""
    assert assess(attempt("=======??", is_predetermined=True)).routes == ((2, 1, None),)
    assert articles(assess(attempt("0000===??", is_predetermined=True))) == ["1.4.8"]


def test_what_a_swiss_player_still_needs():
    """With 4 of 8 against 2450, the 9-game bands ask averages of 2493, 2450, 2407 for 4, 4.5, 5."""
    running, field = unpaired(attempt("========?")), [Opponent(n, 2600, "GM", "POL") for n in (50, 51)]
    assert assess(running, field).routes == ((1, Decimal("0.5"), 2446), (1, 1, 2059))
    assert articles(assess(unpaired(attempt("=======??", titles="FM")), field)) == ["1.4.5b-e"]


def random_attempt(chance, scores, **more):
    count = len(scores)
    return attempt(
        scores,
        [chance.choice((None, 1700, 2200, 2350, 2400, 2450, 2500, 2550, 2600)) for _round in range(count)],
        chance.choices(("GM", "IM", "FM", ""), k=count),
        chance.choices(("NED", "GER", "GER", "FRA", "FID"), k=count),
        **more,
    )


def test_the_search_agrees_with_trying_everything():
    chance, found = random.Random(4), []
    for _event in range(250):
        whole = random_attempt(chance, chance.choices("11==0", k=chance.randrange(9, 13)))
        allowed = (
            [each for each in whole.rounds[:length] if each not in omitted]
            for length in range(9, len(whole.rounds) + 1)
            for size in range(length - 8)
            for omitted in combinations([each for each in whole.rounds[:length] if each.score == 1], size)
        )
        found.append(any(Judgement(whole, games).is_norm for games in allowed))
        assert assess(whole).has_norm is found[-1]
    assert 30 < sum(found) < 220


def test_a_round_robin_s_prospect_agrees_with_playing_it_out():
    chance, possible = random.Random(5), 0
    for _event in range(150):
        running = random_attempt(
            chance, [*chance.choices("11==0", k=chance.randrange(7, 10)), "?", "?"], is_predetermined=True
        )
        enough = [
            sum(scores)
            for scores in product(map(Decimal, ("0", "0.5", "1")), repeat=2)
            if assess(
                replace(
                    running,
                    rounds=running.rounds[:-2]
                    + tuple(
                        replace(r, score=s, status=Status.PLAYED)
                        for r, s in zip(running.rounds[-2:], scores, strict=True)
                    ),
                )
            ).has_norm
        ]
        assert [route.points for route in assess(running).routes] == sorted(enough)[:1]
        possible += bool(enough)
    assert 15 < possible < 135


def test_a_round_robin_is_not_cut_short_by_staying_away():
    assert articles(assess(attempt("=" * 9 + "--", is_predetermined=True))) == ["1.4.1e"]
    assert assess(attempt("-" + "=" * 10, is_predetermined=True)).has_norm
    assert assess(attempt("=" * 9 + "--")).has_norm


def test_in_a_longer_swiss_the_ninth_game_may_be_enough():
    field = [Opponent(n, 2450, "FM", "POL") for n in (50, 51, 52)]
    assert assess(unpaired(attempt("1=======???")), field).routes[0] == (1, 0, 2446)


def test_no_swiss_norm_was_ever_called_out_of_reach_and_none_is_undercredited():
    chance, norms = random.Random(6), 0
    for _event in range(300):
        whole = random_attempt(chance, chance.choices("111==0", k=chance.randrange(9, 12)))
        if (final := assess(whole)).has_norm:
            norms += 1
            wins = [each for each in whole.rounds if each.score == 1]
            fewer = (Judgement(whole, [each for each in whole.rounds if each is not win]) for win in wins)
            assert final.judgement.games_credited >= max(each.games_credited or 0 for each in fewer)
            for played in (5, 8):
                coming = [
                    NormRound(each.number, None, status=Status.TO_COME) for each in whole.rounds[played:]
                ]
                field = [each.opponent for each in whole.rounds[played:]]
                assert not assess(replace(whole, rounds=(*whole.rounds[:played], *coming)), field).failures
    assert norms > 50
