"""Each team's rounds as the tie-breaks see them, in both scores."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from itertools import zip_longest

from tournaments.crosstable import Colour, Crosstable
from tournaments.match_scores import (
    NO_MATCH,
    TeamRound,
    match_scoring,
    match_table,
    team_rounds,
    teams_of,
    total_of,
)
from tournaments.results import Outcome
from tournaments.standings.records import Records, Round
from tournaments.standings.scores import standings_round
from tournaments.standings.working import ZERO
from tournaments.systems import SYSTEMS
from tournaments.team_rules import Points, Score
from tournaments.team_table import Adjustment


class TeamRecords:
    """A match that still waits for a result adds nothing. Nor does one against a team that is removed."""

    def __init__(self, table: Crosstable, after_round: int | None = None) -> None:
        self.table, self.teams, self.rules = table, teams_of(table), teams_of(table).rules
        matches = match_table(table)
        self.after_round = standings_round(matches) if after_round is None else after_round
        self.removed = SYSTEMS[table.system].struck_out(matches) if self.rules.removes_leavers else set()
        self.rounds = {
            number: list(map(self._counted, own))
            for number, own in team_rounds(table, self.after_round).items()
            if number not in self.removed
        }
        self.adjustments: dict[int, list[Adjustment]] = defaultdict(list)
        for each in self.teams.adjustments:
            # In the latest table, a decision counts at once, even if its round still waits for results.
            if after_round is None or each.round <= after_round:
                self.adjustments[each.team].append(each)
        self.totals = {
            number: total_of([*own, *self.adjustments[number]]) for number, own in self.rounds.items()
        }
        self.by_score = {score: self._records(matches, score) for score in Score}

    def _counted(self, own: TeamRound) -> TeamRound:
        if own.opponent in self.removed:
            return NO_MATCH
        return own._replace(points=Points(), boards=()) if own.outcome is Outcome.PENDING else own

    def _records(self, matches: Crosstable, score: Score) -> Records:
        """With these, the players' tie-breaks work for teams (C.07 13)."""
        at_home = Colour.WHITE if self.rules.home_is_white(1) else Colour.BLACK

        def seen(number: int, own: TeamRound) -> Round:
            colour = (at_home if own.is_home else at_home.opposite) if own.opponent else None
            return Round(number, own.outcome, own.points.of(score), own.opponent, colour)

        rounds = {team: [seen(*each) for each in enumerate(own, 1)] for team, own in self.rounds.items()}
        return Records(replace(matches, scoring=match_scoring(self.table, score)), self.after_round, rounds)

    def board_totals(self, team: int, against: int | None = None) -> list[Decimal]:
        """The game points on each board, in all rounds or in the matches against one team."""
        rounds = [own.boards for own in self.rounds[team] if against in (None, own.opponent)]
        return [
            sum(board, ZERO) for board in zip_longest((ZERO,) * self.rules.boards, *rounds, fillvalue=ZERO)
        ]
