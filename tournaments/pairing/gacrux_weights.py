"""gacrux's weights for one bracket, without the kilobytes of explanation that it keeps for each pair."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from tournaments.pairing.blossom import Graph

Record = dict[str, Any]  # gacrux's bracket, player ("node") or possible pair ("edge").


def heterogeneous_costs(crosstable: Any, bracket: Record, nodes: list[Record], edges: list[Record]) -> Graph:
    """Twice gacrux's weights for pairing the moved-down players."""
    level = bracket["scorelevel"]

    def has_moved_down(edge: Record) -> bool:
        return bool(edge["sa"] > level or edge["sb"] > level)

    crosstable.update_hetrogenious(level, nodes, list(filter(has_moved_down, edges)), bracket["bsne"])
    return _costs(crosstable, edges, "HE0", lambda edge: edge["heweight"] if has_moved_down(edge) else 0)


def homogeneous_costs(
    crosstable: Any, level: int, places: dict[int, int], edges: list[Record], pair_count: int
) -> Graph:
    """Twice gacrux's weights for pairing the residents, less an amount that it adds to every edge."""
    crosstable.update_homogenious(level, [], places, pair_count)  # With no edges, this only sets the units.
    unit = crosstable.weight
    exchange_costs = {
        place: (place - 1) * unit["HO2"]
        + (
            unit["HO3"][pair_count - place]
            if place <= pair_count
            else unit["HO1"] - unit["HO4"][place - pair_count - 1]
        )
        for place in range(1, len(places))
    }

    def order_cost(edge: Record) -> int:
        if not edge["sa"] == edge["sb"] == level:
            return 0
        higher, lower = sorted((places[edge["ca"]], places[edge["cb"]]))
        return int(exchange_costs[higher] + (lower - higher) * unit["HO5"][higher - 1])

    return _costs(crosstable, edges, "HO0", order_cost)


def _costs(crosstable: Any, edges: list[Record], unit: str, order_cost: Callable[[Record], int]) -> Graph:
    """gacrux rates the quality (C6-C21) of one pair for all those whose players look the same to it."""
    kinds: dict[tuple[object, ...], int] = {}
    kind_of = [kinds.setdefault(_traits(player), len(kinds)) for player in crosstable.competitors]
    quality_costs: dict[tuple[int, int, int], int] = {}
    graph: Graph = defaultdict(dict)
    for edge in edges:
        one, other = edge["ca"], edge["cb"]
        key = kind_of[one], kind_of[other], edge["played"]
        # Level 0 is the bye and -1 stands for all lower brackets. Such an edge is rated by itself, since
        # gacrux also reads the player's unplayed games and keeps the first answer that it got.
        if key not in quality_costs or edge["sa"] <= 0 or edge["sb"] <= 0:
            quality_costs[key] = 2 * crosstable.get_edge_quality(edge)["qcweight"] * crosstable.weight[unit]
        order = order_cost(edge)
        # Adding 0 would copy a number of thousands of bits.
        graph[one][other] = graph[other][one] = (
            quality_costs[key] + 2 * order if order else quality_costs[key]
        )
    return dict(graph)


def _traits(player: Record) -> tuple[object, ...]:
    """All that `crosstable_dutch.update_edge` reads about either of two real players."""
    return *(player[key] for key in ("scorelevel", "acc", "cop", "cod", "top", "flt")), player["csq"][-2:]
