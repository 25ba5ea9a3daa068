"""The quick search for norms, against the exhaustive one."""

import random
from dataclasses import replace
from decimal import Decimal

import pytest

from ratings.rules.norms.choices import Effort
from ratings.rules.norms.judgement import average_needed
from ratings.rules.norms.quotas import OUT_OF_REACH, sums_needed
from ratings.rules.norms.search import assess
from ratings.rules.norms.terms import DEMANDS, Attempt, EventKind, NormRound, Opponent, Status
from ratings.rules.tables import nearest
from tests.ratings import exhaustive_norms
from tests.ratings.test_norms import attempt

SYSTEMS = ("swiss", "swiss with repeats", "round robin", "double round robin")


def random_case(chance, system, most_rounds):
    """Near the limits: the titled and the foreigners are often the weakest, so quotas and ratings clash."""
    title, rounds = chance.choice(list(DEMANDS)), chance.randint(8, most_rounds)
    level = DEMANDS[title].performance - chance.randint(50, 400)

    def opponent(number):
        held = chance.choices(("GM", "IM", "FM", ""), (4, 2, 1, 3))[0]
        code = chance.choices(("NED", "GER", "FRA", "ESP", "FID"), mix)[0]
        rating = level + chance.randint(-200, 250) + (150 if not held else 0) + (100 if code == "NED" else 0)
        return Opponent(number, chance.choices((rating, 1700, None), (14, 1, 1))[0], held, code)

    mix = chance.choice(((9, 3, 2, 1, 1), (1, 9, 2, 1, 1), (1, 1, 1, 1, 1)))
    met = [opponent(number) for number in range(rounds)]
    if system == "double round robin":
        met = 2 * met[: max(rounds // 2, 5)]
    elif system == "swiss with repeats":
        met = chance.choices(met, k=rounds)
    played = len(met) - chance.choice((0, 0, 1, 2, 3, 6))
    known = played + chance.randint(0, 1) if system.startswith("swiss") else len(met)
    games = []
    for place, each in enumerate(met):
        status = chance.choices((Status.PLAYED, Status.GIVEN, Status.MISSED), (30, 1, 1))[0]
        score = Decimal(chance.choices(("1", "0.5", "0"), (7, 3, 1))[0])
        if place >= played:
            status, score = Status.TO_COME, Decimal(0)
        games.append(NormRound(place + 1, each if place < known else None, score, status))
    whole = Attempt(
        title,
        "NED",
        tuple(games),
        is_predetermined=system.endswith("robin"),
        is_double_round_robin=system == "double round robin",
        exemption=chance.choice(("", "", "", "1.4.3d")),
        kind=chance.choices(list(EventKind), (9, 0, 0, 0, 1, 1))[0],
    )
    return whole, [opponent(number) for number in range(50, 50 + chance.randint(0, 8))]


def compare(system, cases, most_rounds):
    chance, verdicts = random.Random(system), []
    for _case in range(cases):
        whole, field = random_case(chance, system, most_rounds)
        found = assess(whole, field)
        assert not found.is_undecided
        assert (
            found.judgement.games_credited if found.has_norm else None
        ) == exhaustive_norms.games_credited(whole)
        if not found.has_norm and any(each.status is Status.TO_COME for each in whole.rounds):
            least = {route.games: route.points for route in reversed(found.routes)}
            assert sorted(least.items()) == sorted(exhaustive_norms.points_needed(whole, field).items())[:5]
        verdicts.append("norm" if found.has_norm else "possible" if found.routes else "none")
    assert min(map(verdicts.count, ("norm", "possible", "none"))) > cases / 20


@pytest.mark.parametrize("system", SYSTEMS)
def test_verdicts_credit_and_points_needed_agree_with_the_exhaustive_search(system):
    compare(system, 150, 12)


@pytest.mark.long
@pytest.mark.parametrize("system", SYSTEMS)
def test_they_agree_in_longer_events(system):
    compare(system, 300, 16)


def test_a_norm_that_leaves_out_many_wins_is_found():
    """Of 40 games only the nine draws with grandmasters will do: each win adds an untitled 1400."""
    found = assess(attempt("1" * 31 + "=" * 9, [1400] * 31 + [2450] * 9, [""] * 31 + ["GM"] * 9))
    assert (found.has_norm, len(found.ignored_rounds)) == (True, 31)


@pytest.mark.parametrize("system", SYSTEMS)
def test_long_events_are_decided_within_the_limit(system):
    chance = random.Random(system)
    assert not any(assess(*random_case(chance, system, 120)).is_undecided for _case in range(25))


def test_a_search_that_is_stopped_says_so():
    whole = attempt("11" + "11111====", [1500, 1500] + [2300] * 9)
    assert assess(whole).has_norm
    stopped = assess(whole, effort=Effort(10))
    assert stopped.is_undecided
    assert "not ruled out" in str(stopped.failures[-1].text)


@pytest.mark.parametrize("games", [7, 9, 10, 13, 20, 40])
def test_the_sums_are_the_least_that_round_to_the_average_needed(games):
    demands = DEMANDS["IM"]
    for halves, total in enumerate(sums_needed(demands, games)):
        needed = average_needed(demands, Decimal(halves) / 2, games)
        if needed is None:
            assert total == OUT_OF_REACH
        else:
            assert [nearest(Decimal(each) / games) for each in (total - 1, total)] == [needed - 1, needed]


@pytest.mark.parametrize("code", ["NON", "FID", "", "XYZ", "YUG"])
def test_only_a_member_s_code_is_another_federation(code):
    whole = attempt("=" * 9, federations=("NED", "GER", code))
    assert [failure.article for failure in assess(whole).failures] == ["1.4.3"]
    running = replace(whole, rounds=(*whole.rounds[:8], NormRound(9, None, status=Status.TO_COME)))
    assert not assess(running, [Opponent(50, 2500, "GM", code)]).routes
    assert assess(running, [Opponent(50, 2500, "GM", "POL")]).routes
