"""The Swiss system for teams (C.04.6) through gacrux.

Its two slow steps are replaced by ones that give the same answers. They lean on the inner workings of the
pinned version: read it afresh before moving the pin.
"""

from typing import Any

from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingfideteam import pairing_fideteam

from config.core.text import _
from tournaments.crosstable import Crosstable
from tournaments.match_scores import teams_of
from tournaments.pairing.blossom import Graph, solve
from tournaments.pairing.gacrux_weights import Record
from tournaments.pairing.matching import cheapest_matching
from tournaments.pairing.pairing import NoLegalPairing, Pairing
from tournaments.pairing.team_input import gacrux_teams


class QuickTeams(pairing_fideteam):  # type: ignore[misc]  # gacrux has no types.
    def compute_hamilton(self, nodes: list[Record], edges: list[Record]) -> Any:
        """gacrux would try every set of upfloaters before it gave up."""
        if not self.can_be_paired(nodes, edges):
            raise GacruxNoLegalPairing("The teams cannot all be paired.")
        return super().compute_hamilton(nodes, edges)

    def can_be_paired(self, nodes: list[Record], edges: list[Record]) -> bool:
        if len(nodes) % 2:
            return False
        graph = _graph(nodes, edges, weighted=False)
        fewest = min(map(len, graph.values()), default=0)
        # If each can meet half of the others, all can be paired (Dirac's theorem).
        return 2 * fewest >= len(nodes) or (fewest > 0 and solve(graph) is not None)

    def pair_teams(self, scorelevel: int, nodes: list[Record], edges: list[Record]) -> Any:
        """gacrux's weights spell out the order of 3.6, so only one matching is the cheapest."""
        if first := self._halves(nodes):
            return first
        if not edges or not self.can_be_paired(nodes, edges):
            return None
        self.crosstable.update_bracket(scorelevel, nodes, edges)
        if cheapest := cheapest_matching(_graph(nodes, edges, weighted=True)):
            return [self.opponents[one][other] for one, other in sorted(cheapest.pairs)]
        return super().pair_teams(scorelevel, nodes, edges)

    def _halves(self, nodes: list[Record]) -> list[Record]:
        """The top half against the bottom half comes first in that order. If it has no fault, it stands."""
        ids = [node["cid"] for node in sorted(nodes, key=lambda node: node["tpn"])]
        pairs = [self.opponents[one][other] for one, other in zip(ids, ids[len(ids) // 2 :], strict=False)]
        for pair in pairs:
            quality = self.crosstable.get_edge_quality(pair)["quality"]
            if len(ids) % 2 or not pair["canmeet"] or quality["QC8"] or quality["QC9"] or quality["QC10"]:
                return []
        return pairs


def _graph(nodes: list[Record], edges: list[Record], *, weighted: bool) -> Graph:
    graph: Graph = {node["cid"]: {} for node in nodes}
    for edge in edges:
        one, other = edge["ca"], edge["cb"]
        graph[one][other] = graph[other][one] = 2 * edge["weight"] if weighted else 0
    return graph


def pair_team_swiss(table: Crosstable, round_number: int, engine: Any = QuickTeams) -> Pairing:
    """Its `boards` are matches: the home team's number, then the away team's."""
    job = engine(gacrux_teams(table, round_number - 1), round_number, {"experimental": [], "verbose": 0})
    try:
        pairs = [pair for bracket in job.compute_pairing(False) for pair in bracket["pairs"]]
    except GacruxNoLegalPairing:
        raise NoLegalPairing(
            _(
                "Round %(round)s has no legal pairing: every choice repeats a match or a bye, or pairs "
                "barred teams (C.04.6 3.3). Pair the round by hand, bring back a team that withdrew, cancel "
                "or give a bye, or end the tournament after the last round played.",
                round=round_number,
            )
        ) from None
    numbers = [team.number for team in teams_of(table).teams]
    pairs.sort(key=lambda pair: pair["board"])
    return Pairing(
        round_number,
        tuple((numbers[pair["w"] - 1], numbers[pair["b"] - 1]) for pair in pairs if pair["b"]),
        next((numbers[pair["w"] - 1] for pair in pairs if not pair["b"]), None),
    )
