"""Edmonds' search for a cheapest perfect matching, growing one tree at a time.

Nothing found here is taken on trust: `matching.py` checks it against the prices that come with it.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

# Each edge's cost, under both of its ends. Costs are even, so that halves are exact.
Graph = dict[int, dict[int, int]]
Edge = tuple[int, int]

# A blossom's side of the tree is also the rate at which its prices move with the clock.
_OUTER, _FREE, _INNER = 1, 0, -1
# Of simultaneous events, the one that ends the search comes first.
_AUGMENT, _SHRINK, _GROW, _EXPAND = range(4)


class Solution(NamedTuple):
    mates: dict[int, int]
    prices: dict[int, int]  # A vertex's own, plus those of the odd sets around it.
    odd_sets: list[tuple[list[int], int]]  # Vertices and price.


@dataclass(eq=False, slots=True)
class _Blossom:
    """One vertex, or an odd ring of blossoms in which `links[i]` leads from `ring[i]` to the next."""

    vertices: list[int]
    ring: list["_Blossom"] = field(default_factory=list)
    links: list[Edge] = field(default_factory=list)
    price: int = 0
    side: int = _FREE
    # Both lead outwards. The pairs inside a ring follow from `matched`, and are set when it is opened.
    matched: Edge | None = None
    to_parent: Edge = (0, 0)


def solve(graph: Graph) -> Solution | None:
    """None if there is no perfect matching."""
    search = _Search(graph)
    # Any order is right. Begun from the top players, the search pairs them together only to part them again.
    for vertex in reversed(graph):
        if not search.top[vertex].matched and not search.match(vertex):
            return None
    return search.solution()


class _Search:
    """Prices are stored as they would be at clock 0, so that advancing the clock costs nothing."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.prices = {vertex: min(costs.values()) // 2 for vertex, costs in graph.items()}
        self.top = {vertex: _Blossom([vertex]) for vertex in graph}
        self.clock = 0
        self.events: dict[int, tuple[int, int, int, int]] = {}  # A vertex's next: time, kind, edge.

    def match(self, root: int) -> bool:
        self._turn(self.top[root], _OUTER)
        self._watch_from(root)
        while self.events:
            self.clock, kind, near, far = min(self.events.values())
            if kind == _AUGMENT:
                self._augment(near, far)
                return True
            if kind == _GROW:
                self._grow(near, far)
            elif kind == _EXPAND:
                self._expand(self.top[near])
            elif self.top[near] is self.top[far]:
                self._watch_from(near)  # The edge it waited for has been swallowed by a blossom.
            else:
                self._shrink(near, far)
        return False

    def solution(self) -> Solution:
        mates, odd_sets = {}, []
        closed = list(dict.fromkeys(self.top.values()))
        while closed:
            blossom = closed.pop()
            assert blossom.matched
            mates[blossom.matched[0]] = blossom.matched[1]
            if blossom.ring:
                odd_sets.append((blossom.vertices, blossom.price))
                closed += self._open(blossom)[0]
        return Solution(mates, self.prices, odd_sets)

    def _turn(self, blossom: _Blossom, side: int) -> None:
        shift = (blossom.side - side) * self.clock
        blossom.side = side
        blossom.price += shift
        for vertex in blossom.vertices:
            self.prices[vertex] += shift

    def _make_inner(self, blossom: _Blossom, to_parent: Edge) -> None:
        self._turn(blossom, _INNER)
        blossom.to_parent = to_parent
        for vertex in blossom.vertices:
            self.events.pop(vertex, None)
        if blossom.ring:
            vertex = blossom.vertices[0]
            self.events[vertex] = (blossom.price, _EXPAND, vertex, vertex)

    def _watch_from(self, outer: int) -> None:
        """Note when the edges of an outer vertex become tight. Nearly all the time is spent here."""
        top, prices, events = self.top, self.prices, self.events
        own, price = top[outer], prices[outer]
        nearest, least = outer, None
        for vertex, cost in self.graph[outer].items():
            other = top[vertex]
            if other.side == _FREE:
                time = cost - price - prices[vertex]
                if vertex not in events or time < events[vertex][0]:
                    events[vertex] = (time, _GROW if other.matched else _AUGMENT, outer, vertex)
            elif other.side == _OUTER and other is not own:
                gap = cost - prices[vertex]
                if least is None or gap < least:
                    nearest, least = vertex, gap
        if least is None:
            events.pop(outer, None)
        else:
            events[outer] = ((least - price) // 2, _SHRINK, outer, nearest)

    def _watch_freed(self, vertex: int) -> None:
        arrivals = [
            (cost - self.prices[outer] - self.prices[vertex], _GROW, outer, vertex)
            for outer, cost in self.graph[vertex].items()
            if self.top[outer].side == _OUTER
        ]
        if arrivals:
            self.events[vertex] = min(arrivals)

    def _grow(self, outer: int, reached: int) -> None:
        inner = self.top[reached]
        assert inner.matched
        self._make_inner(inner, (reached, outer))
        partner = self.top[inner.matched[1]]
        self._turn(partner, _OUTER)
        for vertex in partner.vertices:
            self._watch_from(vertex)

    def _way_to_root(self, vertex: int) -> list[tuple[_Blossom, Edge]]:
        """Each blossom below the root, with the edge that leads up from it."""
        way, blossom = [], self.top[vertex]
        while edge := blossom.matched if blossom.side == _OUTER else blossom.to_parent:
            way.append((blossom, edge))
            blossom = self.top[edge[1]]
        return way

    def _augment(self, outer: int, unmatched: int) -> None:
        inner_edges = [edge for _blossom, edge in self._way_to_root(outer)[1::2]]
        for one, other in [(outer, unmatched), *inner_edges]:
            self.top[one].matched, self.top[other].matched = (one, other), (other, one)
        for blossom in self.top.values():
            if blossom.side != _FREE:
                self._turn(blossom, _FREE)
        self.clock, self.events = 0, {}

    def _shrink(self, near: int, far: int) -> None:
        down, up = self._way_to_root(near), self._way_to_root(far)
        while down and up and down[-1] == up[-1]:
            del down[-1], up[-1]
        apex = self.top[(down or up)[-1][1][1]]
        down.reverse()
        ring = [apex, *(part for part, _edge in down + up)]
        links = [*(edge[::-1] for _part, edge in down), (near, far), *(edge for _part, edge in up)]
        newly_outer = [vertex for part in ring if part.side == _INNER for vertex in part.vertices]
        for part in ring:
            self._turn(part, _FREE)
        vertices = [vertex for part in ring for vertex in part.vertices]
        blossom = _Blossom(vertices, ring, links, matched=apex.matched)
        self.top.update(dict.fromkeys(vertices, blossom))
        self._turn(blossom, _OUTER)
        for vertex in newly_outer:
            self._watch_from(vertex)

    def _open(self, blossom: _Blossom) -> tuple[list[_Blossom], list[Edge]]:
        """Its ring and links, starting from the part that is matched to the outside."""
        assert blossom.matched
        for part in blossom.ring:
            self.top.update(dict.fromkeys(part.vertices, part))
        start = blossom.ring.index(self.top[blossom.matched[0]])
        ring = blossom.ring[start:] + blossom.ring[:start]
        links = blossom.links[start:] + blossom.links[:start]
        ring[0].matched = blossom.matched
        for one, other in links[1::2]:
            self.top[one].matched, self.top[other].matched = (one, other), (other, one)
        return ring, links

    def _expand(self, blossom: _Blossom) -> None:
        """The even way round the ring, from the parent to the mate, stays in the tree."""
        del self.events[blossom.vertices[0]]
        self._turn(blossom, _FREE)
        ring, links = self._open(blossom)
        entry = ring.index(self.top[blossom.to_parent[0]])
        if entry % 2:
            outer_parts, to_parents = ring[entry + 1 :: 2], [link[::-1] for link in links[entry + 1 :: 2]]
        else:
            outer_parts, to_parents = ring[1:entry:2], links[0:entry:2]
        for edge in [blossom.to_parent, *to_parents]:
            self._make_inner(self.top[edge[0]], edge)
        for part in outer_parts:
            self._turn(part, _OUTER)
        for vertex in blossom.vertices:
            if self.top[vertex].side == _OUTER:
                self._watch_from(vertex)
            elif self.top[vertex].side == _FREE:
                self._watch_freed(vertex)
