"""From a TRF's teams, games and team records to the snapshot's `TeamTable`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from config.core.text import _
from ratings.rules.findings import Finding, Severity
from tournaments.crosstable import Game
from tournaments.match_scores import TeamRound, score_bye, score_match
from tournaments.results import Outcome, Scoring
from tournaments.standings.working import figure
from tournaments.team_rules import Points, TeamRules
from tournaments.team_table import Adjustment, Forfeit, Match, SquadPlace, Team, TeamBye, TeamTable
from trf.format.columns import FOR_THE_TABLE_ONLY, TEAM_BYES, UNUSUAL_POINTS
from trf.format.document import OUTCOMES, Document, Record, points_by_letter, total_of
from trf.format.repairs import trf_kind
from trf.format.team_headers import team_rules_of
from trf.format.team_matches import WINS_ALONE, RoundReader, by_round

_SAY_SO = _("If that is wrong, add record 320 for a bye, 240 for a requested bye or 330 for a forfeit.")
UNPAIRED = trf_kind(
    "team-without-match",
    Severity.INFO,
    _("Team %(team)s has no match in round %(round)s, and the file does not say why. It scores nothing."),
    _SAY_SO,
)
BYE_ASSUMED = trf_kind(
    "team-bye-assumed",
    Severity.INFO,
    _(
        "In round %(round)s, the players of team %(team)s have points but no opponents. This is taken as a "
        "bye. Match points: %(match)s. Game points: %(game)s."
    ),
    _SAY_SO,
)
FORFEIT_ASSUMED = trf_kind(
    "team-forfeit-assumed",
    Severity.INFO,
    _("In round %(round)s, team %(team)s is taken to have won by forfeit against team %(opponent)s."),
    _SAY_SO,
)
WIN_ASSUMED = trf_kind(
    "empty-board-win-assumed",
    Severity.INFO,
    _("Player %(player)s is taken to have won against an empty board in round %(round)s."),
    _("Only that explains the player's total. If it is wrong, correct the total."),
)
WIN_NOT_PLACED = trf_kind(
    "empty-board-win-not-placed",
    Severity.INFO,
    _("The total of player %(player)s suggests a win against an empty board, but not in which round."),
    _("It does not count for the team. Write “0000 - +” in that round to count it."),
)
BYE_AND_MATCH = trf_kind(
    "team-bye-and-match",
    Severity.WARNING,
    _("Team %(team)s has both a bye and a match in round %(round)s."),
    _("The match is followed. Correct record 240 or 320."),
)
TOO_MANY_BOARDS = trf_kind(
    "match-has-extra-boards",
    Severity.WARNING,
    _("The match of teams %(team)s and %(opponent)s in round %(round)s has more boards than record 352."),
    _("All its games are counted. Correct the record or the games."),
)
_PASSES = 5  # Each win that is placed may leave one choice for another.
# The types of record 299.
UNUSUAL_KINDS = {
    Outcome.WIN: "W",
    Outcome.DRAW: "D",
    Outcome.LOSS: "L",
    Outcome.FORFEIT_WIN: "+",
    Outcome.FORFEIT_LOSS: "-",
    Outcome.FULL_BYE: "F",
    Outcome.HALF_BYE: "H",
    Outcome.ZERO_BYE: "Z",
}


def team_table_of(
    document: Document, games: Sequence[Game], findings: list[Finding], *, unpaired_have_bye: bool = False
) -> TeamTable:
    """With `unpaired_have_bye`, a round's only team without a match or a reason has the pairing's bye."""
    lines = {line.number: line for line in document.players}
    teams = {
        team.number: Team(
            team.number,
            team.name,
            tuple(SquadPlace(player) for player in dict.fromkeys(team.members) if player in lines),
            team.nickname,
        )
        for team in sorted(document.teams, key=lambda team: team.number)
    }
    squads = {number: team.members() for number, team in teams.items()}
    records, games_in = by_round(document.records), defaultdict(list)
    for game in games:
        games_in[game.round].append(game)
    readers = []
    for number in range(1, document.paired_rounds + 1):
        readers.append(reader := RoundReader(number, squads, lines, records.get(number, []), findings))
        reader.find_meetings(games_in[number])
    rules = team_rules_of(document, max((n for reader in readers for n in reader.boards_seen()), default=0))
    findings += _find_unwritten_wins(document, squads, readers, rules.boards)

    stated, awards = _stated_byes(document, set(teams)), _Awards(document, rules)
    matches, byes = [], [bye for bye in stated.values() if bye.round > document.paired_rounds]
    for reader in readers:
        played = [reader.match_of(meeting, rules) for meeting in reader.each_meeting()]
        idle = _Idle(reader, stated, rules, document.scoring)
        matches += played + idle.forfeited_match()
        byes += idle.byes(unpaired_have_bye)
        findings += [
            TOO_MANY_BOARDS(round=match.round, team=match.home, opponent=match.away)
            for match in played
            if len(match.boards) > rules.boards
        ]
    return TeamTable(
        rules,
        tuple(teams.values()),
        tuple(map(awards.for_match, matches)),
        tuple(map(awards.for_bye, sorted(byes, key=lambda bye: (bye.round, bye.team)))),
        tuple(_adjustments(document, set(teams))),
    )


def _find_unwritten_wins(
    document: Document, squads: dict[int, list[int]], readers: list[RoundReader], boards: int
) -> Iterator[Finding]:
    """Swiss-Manager shows a win against an empty board only in the player's total.

    It is placed where only one choice of rounds explains that total.
    """
    worth, win = points_by_letter(document.scoring), document.scoring.win
    extra = {line.number: (line.points or 0) - total_of(line.cells, worth) for line in document.players}
    owed: dict[int, int] = {}
    for team, squad in squads.items():
        own = {each: int(extra[each] / win) for each in squad if win and extra[each] > 0 == extra[each] % win}
        # If most of the team has such points, they are for a bye.
        if 2 * len(own) <= boards or all(team in reader.meetings for reader in readers):
            owed |= own
    for _attempt in range(_PASSES):
        for player, count in list(owed.items()):
            rounds = [reader for reader in readers if reader.has_room_for(player, boards)]
            if len(rounds) == count:
                del owed[player]
                for reader in rounds:
                    reader.unwritten_wins.add(player)
                    yield reader.lines[player].finding_in(reader.number, WIN_ASSUMED)
    for player in owed:
        if any(reader.has_room_for(player, boards) for reader in readers):
            yield readers[0].lines[player].finding_at("points", WIN_NOT_PLACED)


def _stated_byes(document: Document, teams: set[int]) -> dict[tuple[int, int], TeamBye]:
    """By round and team."""
    kinds = {key: OUTCOMES[letter] for key, letter in document.announced_byes.items()}
    for record in document.records_of(TEAM_BYES):
        kinds |= dict.fromkeys(enumerate(record.ids[: document.paired_rounds], 1), Outcome.PAIRING_BYE)
    return {key: TeamBye(*key, kind) for key, kind in kinds.items() if key[1] in teams}


class _Idle:
    """The teams of one round that have no match. TRF16 can only show their points in the player lines."""

    def __init__(
        self, reader: RoundReader, stated: dict[tuple[int, int], TeamBye], rules: TeamRules, scoring: Scoring
    ) -> None:
        self.reader, self.rules, self.scoring, self.number = reader, rules, scoring, reader.number
        self.stated, self.teams = [], []
        for team in reader.squads:
            bye = stated.get((self.number, team))
            if team not in reader.meetings:
                self.stated += [bye] if bye else []
                self.teams += [] if bye else [team]
            elif bye:
                reader.findings.append(BYE_AND_MATCH(round=self.number, team=team))

    def forfeited_match(self) -> list[Match]:
        """Two teams are left, and the players of one have won by forfeit."""
        winners = [team for team in self.teams if self.reader.lone_winners(team, frozenset("+"))]
        if len(self.teams) != 2 or len(winners) != 1 or self._points(sum(self.teams) - winners[0]):
            return []
        home, away = winners[0], sum(self.teams) - winners[0]
        self.teams = []
        self.reader.findings.append(FORFEIT_ASSUMED(round=self.number, team=home, opponent=away))
        return [Match(self.number, home, away, forfeit=Forfeit.AWAY)]

    def byes(self, unpaired_have_bye: bool) -> Iterator[TeamBye]:
        yield from self.stated
        scored = {team: total for team in self.teams if (total := self._points(team))}
        is_bye_open = all(bye.kind is not Outcome.PAIRING_BYE for bye in self.stated)
        rules, half = self.rules, self.scoring.draw * self.rules.boards
        for team in self.teams:
            if team in scored:
                letters = {self.reader.letter(player) for player in self.reader.squads[team]}
                kind = Outcome.FULL_BYE if scored[team] > half else Outcome.HALF_BYE
                if is_bye_open and len(scored) == 1 and not letters & {"F", "H"}:
                    kind = Outcome.PAIRING_BYE
                points = Points(rules.win if scored[team] > half else rules.draw, scored[team])
                match, game = map(figure, points)
                self.reader.findings.append(BYE_ASSUMED(round=self.number, team=team, match=match, game=game))
                yield TeamBye(self.number, team, kind, points)
            elif is_bye_open and len(self.teams) == 1 and unpaired_have_bye:
                yield TeamBye(self.number, team, Outcome.PAIRING_BYE)
            elif is_bye_open and not scored:
                self.reader.findings.append(UNPAIRED(round=self.number, team=team))

    def _points(self, team: int) -> Decimal:
        players = self.reader.lone_winners(team, WINS_ALONE | {"=", "D", "H"})[: self.rules.boards]
        return sum((self.scoring.points(OUTCOMES[self.reader.letter(each)]) for each in players), Decimal(0))


class _Awards:
    """Record 299 with a type: what one team got in one round, or what an outcome is worth."""

    def __init__(self, document: Document, rules: TeamRules) -> None:
        self.rules, self.scoring = rules, document.scoring
        self.records: dict[tuple[int, int, str], Record] = {}
        for record in document.records_of(UNUSUAL_POINTS):
            number, kind = record.whole("round"), str(record.values["kind"])
            for team in (record.ids or (0,)) if kind else ():
                self.records[number, team, "" if number and team else kind] = record

    def for_match(self, match: Match) -> Match:
        if not self.records:
            return match
        home, away = score_match(match, self.rules, self.scoring)
        return replace(
            match,
            home_awarded=self._award(match.round, match.home, home),
            away_awarded=self._award(match.round, match.away, away),
        )

    def for_bye(self, bye: TeamBye) -> TeamBye:
        award = self._award(bye.round, bye.team, score_bye(bye, self.rules, self.scoring))
        return replace(bye, awarded=award or bye.awarded)

    def _award(self, number: int, team: int, own: TeamRound) -> Points | None:
        kind = UNUSUAL_KINDS.get(own.outcome, "?")
        keys = ((number, team, ""), (0, team, kind), (number, 0, kind), (0, 0, kind))
        record = next((self.records[key] for key in keys if key in self.records), None)
        if not record:
            return None
        # Played matches differ in their game points, so only a record for one of them can set those.
        keeps_games = record.values["points"] is None or (kind in "WDL" and keys[0] not in self.records)
        return Points(
            own.points.match if record.values["match_points"] is None else record.points("match_points"),
            own.points.game if keeps_games else record.points("points"),
        )


def _adjustments(document: Document, teams: set[int]) -> Iterator[Adjustment]:
    """Record 299 without a type. Those of one team and round are added up."""
    sums: dict[tuple[int, int], Points] = defaultdict(Points)
    for record in document.records_of(UNUSUAL_POINTS):
        points = Points(record.points("match_points"), record.points("points"))
        for team in () if record.values["kind"] else record.ids or (0,):
            key = record.whole("round"), team
            sums[key] = sums[key].plus(points)
    for (number, named), points in sorted(sums.items()):
        for team in sorted(teams & {named} if named else teams):
            yield Adjustment(team, points, number % FOR_THE_TABLE_ONLY, number != FOR_THE_TABLE_ONLY)
