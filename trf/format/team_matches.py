"""Puts a round's matches together from its games. A TRF has no record for a match that was played."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from config.core.text import _
from ratings.rules.findings import Finding, Severity
from tournaments.crosstable import Game
from tournaments.results import Result
from tournaments.team_rules import TeamRules
from tournaments.team_table import Board, Forfeit, Match
from trf.format.columns import FORFEITED_MATCH, LINE_UP
from trf.format.document import PlayerLine, Record
from trf.format.repairs import trf_kind

WINS_ALONE = frozenset("+1WUF")  # How programs write a win without an opponent.
FORFEITS = {"-+": Forfeit.HOME, "+-": Forfeit.AWAY, "--": Forfeit.BOTH}

OUTSIDE_MATCHES = trf_kind(
    "game-outside-matches",
    Severity.WARNING,
    _("The game of players %(player)s and %(opponent)s in round %(round)s belongs to no match."),
    _("It is rated, but counts for no team. Check the round of the game, and the teams' players."),
)
STAND_IN = trf_kind(
    "player-counted-for-team",
    Severity.WARNING,
    _("In round %(round)s, player %(player)s is counted for team %(team)s, which does not list them."),
    _("Check the team's players."),
)
RECORD_DISAGREES = trf_kind(
    "match-record-disagrees",
    Severity.WARNING,
    _("Record %(code)s for team %(team)s in round %(round)s disagrees with other lines of the file."),
    _("The games in the player lines are followed. Correct the record or the games."),
)
FORFEIT_WITH_GAMES = trf_kind(
    "forfeited-match-has-games",
    Severity.INFO,
    _("The match of teams %(team)s and %(opponent)s in round %(round)s is forfeited, but games were played."),
    _("The teams get the points of the forfeit. The games are rated as they were played."),
)


class _Pair(NamedTuple):
    """A board whose number is still to be found. The first player is of the meeting's first team."""

    players: tuple[int | None, int | None]
    game: Game | None = None


@dataclass
class Meeting:
    teams: tuple[int, int]
    forfeit: Record | None = None
    pairs: list[_Pair] = field(default_factory=list)


class RoundReader:
    """The games say who met whom. Records 300 and 330 add the boards, and the matches without a game."""

    def __init__(
        self,
        number: int,
        squads: Mapping[int, Sequence[int]],
        lines: Mapping[int, PlayerLine],
        records: Sequence[Record],
        findings: list[Finding],
    ) -> None:
        self.number, self.squads, self.lines, self.findings = number, squads, lines, findings
        self.records = [
            record
            for record in records
            if len({record.whole("team"), record.whole("opponent")} & squads.keys()) == 2
        ]
        self.line_ups: dict[int, Record] = {}
        self.meetings: dict[int, Meeting] = {}  # By each of its teams.
        self.unwritten_wins: set[int] = set()  # The players who have one in this round.
        self.team_of = {player: team for team in reversed(list(squads)) for player in squads[team]}

    def letter(self, player: int) -> str:
        """The result of a player who has no opponent."""
        cell = self.lines[player].cells[self.number - 1]
        return "" if cell.opponent else "+" if player in self.unwritten_wins else cell.result

    def find_meetings(self, games: Sequence[Game]) -> None:
        for record in self.records:
            if record.code == LINE_UP:
                self.line_ups.setdefault(record.whole("team"), record)
        self._follow_line_ups()
        sides = [(self.team_of.get(game.white, 0), self.team_of.get(game.black, 0)) for game in games]
        for (one, other), _count in Counter((min(each), max(each)) for each in sides).most_common():
            if one and one != other:
                self.meet(one, other)
        for record in sorted(self.records, key=lambda record: record.code != FORFEITED_MATCH):
            if not (meeting := self.meet(record.whole("team"), record.whole("opponent"))):
                self._disagrees(record)
                if self.line_ups.get(record.whole("team")) is record:
                    del self.line_ups[record.whole("team")]
            elif record.code == FORFEITED_MATCH:
                meeting.forfeit = record
        strays = []
        for game, teams in zip(games, sides, strict=True):
            if (meeting := self.meetings.get(teams[0])) and set(meeting.teams) == set(teams):
                self._add(meeting, game, game.white, teams[0])
            else:
                strays.append(game)
        for game in strays:
            self._add_stray(game)

    def _follow_line_ups(self) -> None:
        """A line-up may borrow a player. One that names both teams' players is not about its team alone."""
        seats = Counter(player for record in self.line_ups.values() for player in record.ids)
        for team, record in list(self.line_ups.items()):
            players = [player for player in record.ids if player in self.lines]
            opponents = {self.lines[player].cells[self.number - 1].opponent for player in players}
            if opponents.intersection(players) or any(seats[player] > 1 for player in players):
                self._disagrees(self.line_ups.pop(team))
            else:
                self.team_of |= dict.fromkeys(players, team)

    def meet(self, one: int, other: int) -> Meeting | None:
        """None if one of them has another opponent."""
        if one not in self.meetings and other not in self.meetings:
            self.meetings[one] = self.meetings[other] = Meeting((one, other))
        meeting = self.meetings.get(one)
        return meeting if meeting and other in meeting.teams else None

    def _add(self, meeting: Meeting, game: Game, player: int, team: int) -> None:
        opponent = game.white + game.black - player
        meeting.pairs.append(
            _Pair((player, opponent) if team == meeting.teams[0] else (opponent, player), game)
        )

    def _add_stray(self, game: Game) -> None:
        """One player stands in for a team that does not list them. It is the match that lacks a game."""
        known = [
            (len(meeting.pairs), player, meeting)
            for player in (game.white, game.black)
            if (meeting := self.meetings.get(self.team_of.get(player, 0)))
        ]
        known.sort(key=lambda each: each[0])
        fullest = max((len(meeting.pairs) for meeting in self.meetings.values()), default=0)
        is_clear = len(known) == 1 and not (game.white in self.team_of and game.black in self.team_of)
        if not is_clear and not (known and known[0][0] < (known[1][0] if known[1:] else fullest)):
            line = self.lines[game.white]
            self.findings.append(line.finding_in(self.number, OUTSIDE_MATCHES, opponent=game.black))
            return
        _count, player, meeting = known[0]
        self._add(meeting, game, player, team := self.team_of[player])
        stand_in = self.lines[game.white + game.black - player]
        self.findings.append(stand_in.finding_in(self.number, STAND_IN, team=sum(meeting.teams) - team))

    def _disagrees(self, record: Record) -> None:
        self.findings.append(
            RECORD_DISAGREES(line=record.line, round=self.number, code=record.code, team=record.whole("team"))
        )

    def each_meeting(self) -> Iterator[Meeting]:
        return (meeting for team, meeting in self.meetings.items() if team == meeting.teams[0])

    def lone_winners(self, team: int, letters: frozenset[str] = WINS_ALONE) -> list[int]:
        return [p for p in self.squads[team] if self.team_of[p] == team and self.letter(p) in letters]

    def has_room_for(self, player: int, boards: int) -> bool:
        """Whether this player was idle, while their team's match has a board that nothing accounts for."""
        meeting = self.meetings.get(self.team_of[player])
        if not meeting or meeting.forfeit or self.line_ups.keys() & set(meeting.teams):
            return False
        taken = len(meeting.pairs) + sum(len(self.lone_winners(team)) for team in meeting.teams)
        return taken < boards and self.letter(player) in ("-", "Z")

    def boards_seen(self) -> Iterator[int]:
        for meeting in self.each_meeting():
            yield len(meeting.pairs) + sum(len(self.lone_winners(t, frozenset("+"))) for t in meeting.teams)
        for record in self.line_ups.values():
            yield max((board for board, player in enumerate(record.ids, 1) if player), default=0)

    def match_of(self, meeting: Meeting, rules: TeamRules) -> Match:
        placed = self._in_board_order(meeting, rules.boards)
        side = self._home_side(meeting, placed, rules)
        home, away = meeting.teams[side], meeting.teams[1 - side]
        boards = tuple(
            self._board(number, placed.get(number, _Pair((None, None))), side, rules)
            for number in (range(1, max(rules.boards, *placed) + 1) if placed else ())
        )
        record = meeting.forfeit
        match = Match(self.number, home, away, boards)
        if record and match.is_played:
            self.findings.append(
                FORFEIT_WITH_GAMES(line=record.line, round=self.number, team=home, opponent=away)
            )
        return replace(match, forfeit=FORFEITS[str(record.values["kind"])]) if record else match

    def _in_board_order(self, meeting: Meeting, boards: int) -> dict[int, _Pair]:
        """By record 300 of either team, and otherwise in the order of the squads."""
        pair_of = {player: pair for pair in meeting.pairs for player in pair.players}
        placed: dict[int, _Pair] = {}
        for side, team in enumerate(meeting.teams):
            record = self.line_ups.get(team)
            if record and not self._place(record, side, pair_of, placed):
                self._disagrees(record)
        seated = {player for pair in placed.values() for player in pair.players}
        rest = [pair for pair in meeting.pairs if pair.players[0] not in seated]
        places = [{player: at for at, player in enumerate(self.squads[team])} for team in meeting.teams]

        def place(pair: _Pair, side: int) -> int:
            return places[side].get(pair.players[side] or 0, len(places[side]))

        rest.sort(key=lambda pair: (place(pair, 0) + place(pair, 1), place(pair, 0)))
        for side, team in enumerate(meeting.teams):
            for player in () if team in self.line_ups else self.lone_winners(team):
                if player not in seated and len(placed) + len(rest) < boards:
                    alone = _Pair((None, player) if side else (player, None))
                    above = (at for at, pair in enumerate(rest) if pair.players[side])
                    at = next((at for at in above if place(rest[at], side) > place(alone, side)), len(rest))
                    rest.insert(at, alone)
        free = (number for number in range(1, len(placed) + len(rest) + 1) if number not in placed)
        return placed | dict(zip(list(free), rest, strict=False))

    def _place(
        self, record: Record, side: int, pair_of: Mapping[int | None, _Pair], placed: dict[int, _Pair]
    ) -> bool:
        """Whether all of that line-up fits the games, and the boards that are placed already."""
        fits, taken = True, set(placed.values())
        for number, player in enumerate(record.ids, 1):
            if player not in self.lines:
                continue
            there, pair = placed.get(number), pair_of.get(player)
            if pair and not there and pair not in taken:
                placed[number] = pair
            elif not pair and self.letter(player) and not (there and there.game):
                other = there.players[1 - side] if there else None
                placed[number] = _Pair((other, player) if side else (player, other))
            else:
                fits = fits and pair is not None and there == pair
        return fits

    def _home_side(self, meeting: Meeting, placed: Mapping[int, _Pair], rules: TeamRules) -> int:
        """The team with the colours of record 352. Without a game, the one that a record names first."""
        if meeting.forfeit:
            return meeting.teams.index(meeting.forfeit.whole("team"))
        for number, (players, game) in sorted(placed.items()):
            if game and self.lines[game.white].cells[self.number - 1].colour:
                return int((game.white == players[0]) != rules.home_is_white(number))
        return 0

    def _board(self, number: int, pair: _Pair, side: int, rules: TeamRules) -> Board:
        home, away = pair.players[side], pair.players[1 - side]
        if pair.game:
            return Board(number, home, away, pair.game.white == home, pair.game.result)
        board = Board(number, home, away, rules.home_is_white(number))
        # Old files leave out the + of a player whose opponent did not come.
        is_away = [not player or self.letter(player) in "-0L" for player in (board.white, board.black)]
        return replace(board, result=Result.of_absences(*is_away))


def by_round(records: Sequence[Record]) -> Mapping[int, list[Record]]:
    found = defaultdict(list)
    for record in records:
        if record.code in (LINE_UP, FORFEITED_MATCH):
            found[record.whole("round")].append(record)
    return found
