"""Our faster steps inside gacrux's engine, held against the steps that they replace."""

import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest
from gacrux.pairingdutch import pairing_dutch

from tournaments.crosstable import Barred, Bye, Colour, Crosstable, Game, Player, System
from tournaments.pairing import dutch, gacrux_engine
from tournaments.pairing.blossom import Solution
from tournaments.pairing.gacrux_engine import QuickDutch, ties_are_harmless
from tournaments.pairing.matching import cheapest_matching, proved
from tournaments.pairing.pairing import NoLegalPairing
from tournaments.results import Outcome, Result, Scoring

FORFEITS = (Result.WHITE_BY_FORFEIT, Result.BLACK_BY_FORFEIT, Result.DOUBLE_FORFEIT)
REQUESTED_BYES = (Outcome.ZERO_BYE, Outcome.HALF_BYE, Outcome.FULL_BYE)
SCORINGS = (Scoring(), Scoring(win=Decimal(3), draw=Decimal(1)), Scoring(pairing_bye=Decimal("0.5")))


def field(count, rounds, **more):
    players = tuple(Player(number, f"P{number}", 2800 - number) for number in range(1, count + 1))
    return Crosstable(rounds, players, initial_colour=Colour.WHITE, **more)


def paired_by(engine, table):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dutch, "QuickDutch", engine)
        try:
            return dutch.pair_dutch(table, table.paired_rounds + 1)
        except NoLegalPairing:
            return None


def random_rounds(seed, count, rounds, draws=0.3):
    """The table before each round of an untidy event, and how bare gacrux pairs it."""
    chance = random.Random(seed)

    def result():
        if chance.random() < 0.08:
            return chance.choice(FORFEITS)
        decided = chance.choice((Result.WHITE_WINS, Result.BLACK_WINS))
        return Result.DRAW if chance.random() < draws else decided

    table = field(
        count,
        rounds,
        system=System.DUTCH if seed % 4 else System.DUTCH_BAKU,
        scoring=SCORINGS[seed % 3],
        barred=(Barred(tuple(chance.sample(range(1, count + 1), 3))),),
    )
    for number in range(1, rounds + 1):
        absent = chance.sample(range(1, count + 1), chance.randrange(3))
        byes = tuple(Bye(number, player, chance.choice(REQUESTED_BYES)) for player in absent)
        table = replace(table, byes=table.byes + byes)
        pairing = paired_by(pairing_dutch, table)
        yield table, pairing
        if pairing is None:
            return
        games = tuple(Game(number, white, black, result()) for white, black in pairing.boards)
        byes = (Bye(number, pairing.bye, Outcome.PAIRING_BYE),) if pairing.bye else ()
        table = replace(table, games=table.games + games, byes=table.byes + byes)


def watched(sizes):
    """Our engine, noting the size of each matching by who made it and in which step."""

    class Slow(pairing_dutch):
        def pair_weighted_round(self, *arguments):
            return list(super().pair_weighted_round(*arguments))

    class Watched(QuickDutch, Slow):
        def pair_weighted_round(self, bracket, nodes, edges, mode, *more):
            pairs = super().pair_weighted_round(bracket, nodes, edges, mode, *more)
            sizes["gacrux" if isinstance(pairs, list) else mode] += len(pairs)
            return pairs

    return Watched


def graph_of(costs):
    graph = {}
    for (one, other), cost in costs.items():
        graph.setdefault(one, {})[other] = graph.setdefault(other, {})[one] = cost
    return graph


def perfect_matchings(graph, vertices):
    if not vertices:
        yield frozenset()
        return
    first = min(vertices)
    for other in vertices & graph[first].keys():
        yield from (rest | {(first, other)} for rest in perfect_matchings(graph, vertices - {first, other}))


@pytest.mark.parametrize("seed", range(10))
def test_small_untidy_events_are_paired_as_by_bare_gacrux(seed):
    sizes = Counter()
    for table, expected in random_rounds(seed, count=9 + 2 * seed, rounds=7):
        assert paired_by(watched(sizes), table) == expected
    assert min(sizes["HE"], sizes["HO"]) > 10 * sizes["gacrux"]


def test_a_small_group_of_draws_between_two_large_ones():
    sizes = Counter()
    _first, (table, expected) = random_rounds(1, count=70, rounds=2, draws=0.03)
    assert paired_by(watched(sizes), table) == expected
    assert (sizes["HO"] > 30, sizes["gacrux"]) == (True, 0)


def test_the_weights_are_gacrux_s(monkeypatch):
    compared = Counter()

    class Comparing(QuickDutch):
        def pair_weighted_round(self, bracket, nodes, edges, mode, *more):
            graphs = []
            monkeypatch.setattr(gacrux_engine, "cheapest_matching", graphs.append)  # Finds none.
            pairs = super().pair_weighted_round(bracket, nodes, edges, mode, *more)
            for graph in graphs:
                gaps = [
                    2 * self.opponents[one][other]["weight"] - cost
                    for one in graph
                    for other, cost in graph[one].items()
                    if self.crosstable.BLOB not in (one, other)  # gacrux does not keep these edges.
                ]
                assert len(set(gaps)) <= 1
                compared[mode] += len(gaps)
            return pairs

    for seed in range(3):
        for table, expected in random_rounds(seed, count=15, rounds=9):
            assert paired_by(Comparing, table) == expected
    assert min(compared["HE"], compared["HO"]) > 1000


@pytest.mark.parametrize(("upper", "lower"), [(3, 3), (3, 4), (2, 6), (4, 3), (2, 0), (8, 8)])
@pytest.mark.parametrize("with_floater", [False, True])
def test_the_direct_search_asks_the_same_questions_and_gives_up_at_the_same_point(upper, lower, with_floater):
    def search(engine_class, seed, willingness):
        chance, asked = random.Random(seed), []

        def answer(*question):
            asked.append(question)
            return chance.random() < willingness

        engine = engine_class({"competitors": [], "topColor": "w"}, 1, {"experimental": [], "verbose": 0})
        engine.canbepared = lambda one, other, *_: answer("pair", one, other)
        engine.cannotbepared = lambda one, other, *_: answer("part", one, other)
        engine.canbecompleted = lambda *arguments: answer("complete", *arguments[-1]) and willingness < 1
        halves = list(range(1, upper + 1)), list(range(11, lower + 11))
        return engine.simple_permute(1, [], [], *halves, {}, with_floater), asked

    for seed, willingness in enumerate((0.2, 0.4, 0.5, 0.6, 0.8, 1)):
        found, asked = search(QuickDutch, seed, willingness)
        assert (found, asked) == search(pairing_dutch, seed, willingness)
    if upper == 8 and with_floater:
        assert sum(question[0] == "part" for question in asked) == 40320


def test_matchings_and_their_ties_against_trying_them_all():
    chance, seen = random.Random(1), Counter()
    for _graph in range(400):
        count, spread = chance.choice((5, 6, 8, 10)), chance.choice((2, 5, 2**200))
        edges = [(one, other) for other in range(count) for one in range(other) if chance.random() < 0.6]
        costs = {edge: 2 * chance.randrange(spread) for edge in edges}
        graph = graph_of(costs)
        totals = {pairs: sum(map(costs.get, pairs)) for pairs in perfect_matchings(graph, set(graph))}
        cheapest = cheapest_matching(graph)
        if not totals:
            assert cheapest is None
            seen["none"] += 1
            continue
        least = min(totals.values())
        assert totals[cheapest.pairs] == least
        levels = {vertex: chance.choice((1, 2, 2, 3)) for vertex in graph}
        for heterogeneous in (False, True):
            kept = {2, 3} if heterogeneous else {2}
            uses = {
                (
                    frozenset(pair for pair in pairs if set(map(levels.get, pair)) == kept),
                    sum(levels[one] == levels[other] == 2 for one, other in pairs),
                )
                for pairs, total in totals.items()
                if total == least
            }
            assert ties_are_harmless(cheapest, levels, 2, heterogeneous) == (len(uses) == 1)
            seen[heterogeneous, len(uses) == 1] += 1
    assert len(seen) == 5


def test_large_graphs_with_nested_blossoms_are_solved_with_a_proof():
    chance = random.Random(2)
    for _graph in range(30):
        points = [complex(chance.random(), chance.random()) for _vertex in range(40)]
        edges = [(one, other) for other in range(40) for one in range(other)]
        costs = {(one, other): 2 * int(500 * abs(points[one] - points[other])) for one, other in edges}
        assert cheapest_matching(graph_of(costs))


@pytest.mark.parametrize(
    ("mates", "price"),
    [
        ({1: 3, 3: 1, 2: 4, 4: 2}, 1),
        ({1: 3, 3: 1, 2: 4, 4: 2}, 2),
        ({1: 2, 2: 1}, 1),
        ({1: 4, 4: 1, 2: 3, 3: 2}, 1),
    ],
    ids=["above the bound", "prices too high", "not perfect", "no such edge"],
)
def test_a_wrong_solution_is_not_believed(mates, price):
    graph = graph_of({(1, 2): 2, (3, 4): 2, (1, 3): 4, (2, 4): 4})
    assert proved(graph, Solution({1: 2, 2: 1, 3: 4, 4: 3}, dict.fromkeys(graph, 1), []))
    assert proved(graph, Solution(mates, dict.fromkeys(graph, price), [])) is None


def test_a_tie_that_matters_is_left_to_gacrux(monkeypatch):
    monkeypatch.setattr(gacrux_engine, "ties_are_harmless", lambda *_: False)
    sizes = Counter()
    for table, expected in random_rounds(1, count=11, rounds=5):
        assert paired_by(watched(sizes), table) == expected
    assert set(sizes) == {"gacrux"}
