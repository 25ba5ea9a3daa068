"""Cheapest perfect matchings, each proved so, and what the equally cheap ones have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from tournaments.pairing.blossom import Edge, Graph, Solution, solve


@dataclass(frozen=True, slots=True)
class Cheapest:
    pairs: frozenset[Edge]  # The lower vertex first.
    # The only edges that a cheapest matching can use. Their costs are less the prices of both ends,
    # which changes the total of every perfect matching alike.
    tight: Graph

    def also_minimises(self, tally: Callable[[int, int], int]) -> bool:
        """Whether no equally cheap matching has a lower sum of `tally`, which gives each edge -1, 0 or 1."""
        scale = 2 * len(self.tight)  # So large that the tally only breaks ties.
        rival = cheapest_matching(
            {
                one: {other: scale * cost + 2 * tally(one, other) for other, cost in costs.items()}
                for one, costs in self.tight.items()
            }
        )
        if rival is None:
            return False
        return sum(tally(*pair) for pair in rival.pairs) == sum(tally(*pair) for pair in self.pairs)


def cheapest_matching(graph: Graph) -> Cheapest | None:
    """None unless a perfect matching was found and proved cheapest."""
    solution = solve(graph)
    return proved(graph, solution) if solution else None


def proved(graph: Graph, solution: Solution) -> Cheapest | None:
    """By duality: a perfect matching costs at least `bound` plus the slack of its edges.

    So if no slack is negative, one that costs `bound` is cheapest, and its equals have no slack anywhere.
    """
    mates, prices, odd_sets = solution
    if any(mates.get(vertex) not in graph[vertex] or mates.get(mates[vertex]) != vertex for vertex in graph):
        return None
    odd_sets = [(vertices, price) for vertices, price in odd_sets if price > 0]
    pairs = frozenset((vertex, mates[vertex]) for vertex in graph if vertex < mates[vertex])
    bound = sum(prices[vertex] for vertex in graph)
    bound -= sum(2 * price * (len(vertices) // 2) for vertices, price in odd_sets)
    if sum(graph[one][other] for one, other in pairs) != bound:
        return None

    set_bits = dict.fromkeys(graph, 0)
    for place, (vertices, _price) in enumerate(odd_sets):
        for vertex in vertices:
            set_bits[vertex] |= 1 << place

    @cache
    def tight_cost(shared_bits: int) -> int:
        return -2 * sum(price for place, (_, price) in enumerate(odd_sets) if shared_bits >> place & 1)

    tight: Graph = {vertex: {} for vertex in graph}
    for one, costs in graph.items():
        for other, cost in costs.items():
            if one < other:
                reduced = cost - prices[one] - prices[other]
                least = tight_cost(set_bits[one] & set_bits[other])
                if reduced < least:
                    return None
                if reduced == least:
                    tight[one][other] = tight[other][one] = least
    return Cheapest(pairs, tight)
