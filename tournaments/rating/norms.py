"""Puts each player of a tournament to the norm rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from ratings.rules.federation_codes import FEDERATIONS, NO_FEDERATION
from ratings.rules.norms.search import Assessment, assess
from ratings.rules.norms.terms import DEMANDS, TITLE_HOLDERS, Attempt, NormRound, Opponent, Status
from ratings.rules.titles import is_worth_seeking
from tournaments.crosstable import Crosstable, Player, System
from tournaments.pairing.berger import pair_berger
from tournaments.rating.forecast import SCORES
from tournaments.results import Outcome

_MISSES = {Outcome.FORFEIT_LOSS, Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE}
_CANDIDATES_SHORTLISTED = 30  # Of each kind: more than any event has rounds to come that matter.


class ForeignField(NamedTuple):
    """The counts of 1.4.3d, each in the round where it was lowest."""

    rated: int
    federations: int
    titled: int

    @property
    def exempts(self) -> bool:
        return self.rated >= 20 and self.federations >= 3 and self.titled >= 10


@dataclass(frozen=True)
class NormEvent:
    table: Crosstable  # With the corrections for rating.

    def titles_open_to(self, player: Player) -> list[str]:
        return [title for title in DEMANDS if is_worth_seeking(title, player.title, player.sex)]

    def assess(self, player: Player, title: str) -> Assessment:
        table, details = self.table, self.table.details
        federation = _federation(player)
        exemption = details.norm_kind.exemption(is_host_player=federation == details.federation)
        attempt = Attempt(
            title=title,
            federation=federation,
            rounds=tuple(self._rounds(player)),
            is_predetermined=not table.system.is_swiss,
            is_double_round_robin=table.system
            in (System.DOUBLE_ROUND_ROBIN, System.DOUBLE_ROUND_ROBIN_SWAPPED),
            kind=details.norm_kind,
        )
        met = {player.number, *(each.opponent.number for each in attempt.rounds if each.opponent)}
        field = [each for each in self._best_to_meet if each.number not in met]
        plain = assess(attempt, field)
        # A title needs one norm without an exemption (1.4.3e), so one is claimed only where it helps.
        exemption = exemption or ("1.4.3d" if table.system.is_swiss and self.foreign_field.exempts else "")
        if plain.has_norm or not exemption:
            return plain
        return assess(replace(attempt, exemption=exemption), field)

    def _rounds(self, player: Player) -> Iterator[NormRound]:
        table = self.table
        for number in range(1, table.planned_rounds + 1):
            met = table.encounter(player.number, number)
            other = (
                met.opponent
                if number <= table.paired_rounds
                else self._scheduled.get((player.number, number))
            )
            opponent = _opponent(table.by_number[other], number) if other else None
            if number > table.paired_rounds:
                plays = player.number in self._available[number] and (opponent or table.system.is_swiss)
                status = Status.TO_COME if plays else Status.FORFEITED if opponent else Status.MISSED
            elif met.outcome in (Outcome.FORFEIT_WIN, Outcome.PAIRING_BYE):
                status = Status.GIVEN
            elif met.outcome is Outcome.FORFEIT_LOSS:
                status = Status.FORFEITED
            elif met.outcome in (Outcome.PENDING, Outcome.ADJOURNED):
                status = Status.TO_COME
            else:
                status = (
                    Status.PLAYED if met.outcome in SCORES and other not in self._left_out else Status.MISSED
                )
            yield NormRound(number, opponent, SCORES.get(met.outcome, Decimal(0)), status)

    @cached_property
    def _available(self) -> dict[int, set[int]]:
        coming = range(self.table.paired_rounds + 1, self.table.planned_rounds + 1)
        return {number: {player.number for player in self.table.available(number)} for number in coming}

    @cached_property
    def _scheduled(self) -> dict[tuple[int, int], int]:
        """A round robin's opponents to come, by player and round."""
        found: dict[tuple[int, int], int] = {}
        if not self.table.system.is_swiss and len(self.table.players) > 1:
            for number in self._available:
                for white, black in pair_berger(self.table, number).boards:
                    found |= {(white, number): black, (black, number): white}
        return found

    @cached_property
    def _left_out(self) -> set[int]:
        """1.4.2a-b: those outside FIDE, and in a round robin the unrated with no points off the rated."""
        table = self.table
        left_out = {
            p.number for p in table.players if _federation(p) not in (*FEDERATIONS, NO_FEDERATION, "")
        }
        if not table.system.is_swiss and table.is_finished:
            for player in table.players:
                games = (
                    table.encounter(player.number, number) for number in range(1, table.paired_rounds + 1)
                )
                scored = any(
                    SCORES.get(g.outcome) and g.opponent and table.by_number[g.opponent].rating for g in games
                )
                if not player.rating and not scored:
                    left_out.add(player.number)
        return left_out

    @cached_property
    def _best_to_meet(self) -> list[Opponent]:
        """The strongest, the titled, and one of each federation: all that the kindest pairings could use."""
        present = sorted(
            (p for p in self.table.players if not p.withdrawn_from), key=lambda p: -(p.rating or 0)
        )
        taken: Counter[str] = Counter()
        shortlist = []
        for place, player in enumerate(present):
            kinds = {player.title: _CANDIDATES_SHORTLISTED} if player.title in TITLE_HOLDERS else {}
            kinds[f"from {_federation(player)}"] = 1
            if place < _CANDIDATES_SHORTLISTED or any(taken[kind] < limit for kind, limit in kinds.items()):
                taken.update(kinds.keys())
                shortlist.append(_opponent(player, self.table.planned_rounds))
        return shortlist

    @cached_property
    def _regulars_by_round(self) -> list[list[Player]]:
        """1.4.3d counts those who miss at most one round; the pairing's bye is no miss."""
        table, rounds = self.table, range(1, self.table.paired_rounds + 1)
        missed = {
            p.number: {n for n in rounds if table.encounter(p.number, n).outcome in _MISSES}
            for p in table.players
        }
        regulars = [player for player in table.players if len(missed[player.number]) <= 1]
        return [
            [player for player in regulars if number not in missed[player.number]] for number in rounds
        ] or [regulars]

    @cached_property
    def foreign_field(self) -> ForeignField:
        home = (self.table.details.federation, NO_FEDERATION, "")
        rounds = [
            [p for p in players if p.rating and _federation(p) not in home]
            for players in self._regulars_by_round
        ]
        return ForeignField(
            rated=min(map(len, rounds)),
            federations=min(len(set(map(_federation, players))) for players in rounds),
            titled=min(sum(player.title in DEMANDS for player in players) for players in rounds),
        )

    @property
    def is_large_swiss(self) -> bool:
        """1.5.6a, which a title needs of one norm. Our reading: any 40 of the rated may make the average."""
        best = (
            sorted((p.rating for p in players if p.rating), reverse=True)[:40]
            for players in self._regulars_by_round
        )
        return self.table.system.is_swiss and all(
            len(ratings) == 40 and sum(ratings) >= 40 * 2000 for ratings in best
        )

    @property
    def rounds_by_day(self) -> list[int]:
        return [
            count for _day, count in sorted(Counter(filter(None, self.table.details.round_dates)).items())
        ]


def _federation(player: Player) -> str:
    return player.norm_federation or player.federation


def _opponent(player: Player, round_number: int) -> Opponent:
    listed = player.listed_in(round_number)
    return Opponent(player.number, listed.rating, listed.title, _federation(player))
