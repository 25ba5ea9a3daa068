"""gacrux's Dutch engine, with its two slow steps replaced by ones that give the same answers.

Both lean on the inner workings of the pinned version: read it afresh before moving the pin.
"""

from typing import Any

from gacrux.pairingdutch import pairing_dutch

from tournaments.pairing.gacrux_weights import Record, heterogeneous_costs, homogeneous_costs
from tournaments.pairing.matching import Cheapest, cheapest_matching

_MAX_RETREATS = 40320  # Where gacrux gives up its direct search.


class QuickDutch(pairing_dutch):  # type: ignore[misc]  # gacrux has no types.
    """For `compute_pairing(False)`. Its brackets lack some figures that only gacrux's reports read."""

    def simple_permute(
        self,
        scorelevel: int,
        nodes: list[Record],
        edges: list[Record],
        upper: list[int],
        lower: list[int],
        colours: Record,
        with_floater: bool,
    ) -> list[int]:
        """gacrux's direct search: the same tests in the same order, given up at the same point.

        gacrux finds out who is still free by searching a list once for every player at every step.
        """
        length = len(lower if with_floater else upper)
        free = list(lower)
        chosen: list[int] = []
        places: list[int] = []  # Where in `free` each of them stood.
        start = retreats = 0
        while retreats < _MAX_RETREATS:
            depth = len(chosen)
            for place in range(start, len(free)):
                if depth >= len(upper) or self.canbepared(upper[depth], free[place], colours, chosen):
                    chosen.append(free.pop(place))
                    places.append(place)
                    start = 0
                    if len(chosen) == length and (
                        not with_floater
                        or self.canbecompleted(scorelevel, nodes, edges, upper, lower, chosen)
                    ):
                        return chosen
                    break
            else:
                if not chosen:
                    break
                place = places.pop()
                free.insert(place, chosen.pop())
                start = place + 1
                if depth <= len(upper):
                    self.cannotbepared(upper[depth - 1], free[place], colours, chosen)
                    retreats += 1
        return []

    def pair_weighted_round(
        self,
        bracket: Record,
        nodes: list[Record],
        edges: list[Record],
        mode: str,
        pair_count: int,
        category: int,
    ) -> Any:
        """gacrux asks networkx for a cheapest matching, of all players if they can all be paired.

        Ours has the same weights, and stands only when it is proved cheapest and every equally cheap
        one agrees with it in all that gacrux goes on to use. Then it cannot matter which of them networkx
        would have chosen. Otherwise gacrux does the step itself.
        """
        level, heterogeneous = bracket["scorelevel"], mode == "HE"
        near_nodes, near_edges = self.modify_edges(nodes, None, edges, level, category, "canmeet")
        if near_nodes:
            if heterogeneous:
                graph = heterogeneous_costs(self.crosstable, bracket, near_nodes, near_edges)
            else:
                places = self.update_bsn(level, [node for node in near_nodes if node["scorelevel"] <= level])
                graph = homogeneous_costs(self.crosstable, level, places, near_edges, pair_count)
            levels = {vertex: self.competitors[vertex]["scorelevel"] for vertex in graph}
            cheapest = cheapest_matching(graph)
            if cheapest and ties_are_harmless(cheapest, levels, level, heterogeneous):
                return cheapest.pairs
        return super().pair_weighted_round(bracket, nodes, edges, mode, pair_count, category)


def ties_are_harmless(cheapest: Cheapest, levels: dict[int, int], level: int, heterogeneous: bool) -> bool:
    """Whether all cheapest matchings agree in what gacrux uses. The rest only shows that the round can end.

    It uses the pairs of a moved-down player with a resident, and how many residents float down; or, in
    the second step, the pairs of two residents.
    """
    residents = {vertex for vertex in levels if levels[vertex] == level}
    below = {vertex for vertex in levels if levels[vertex] < level}
    partners = levels.keys() - residents - below if heterogeneous else residents

    def joins_resident(one: int, other: int, group: set[int]) -> bool:
        return (one in residents and other in group) or (other in residents and one in group)

    def agreement(one: int, other: int) -> int:
        """Its sum falls if one of our pairs is dropped, or another is added."""
        if not joins_resident(one, other, partners):
            return 0
        return 1 if (one, other) in cheapest.pairs or (other, one) in cheapest.pairs else -1

    if not cheapest.also_minimises(agreement):
        return False
    return not heterogeneous or (
        cheapest.also_minimises(lambda one, other: joins_resident(one, other, below))
        and cheapest.also_minimises(lambda one, other: -joins_resident(one, other, below))
    )
