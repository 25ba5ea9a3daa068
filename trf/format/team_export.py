"""The team records of a document that is written."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from tournaments.crosstable import Crosstable
from tournaments.match_scores import TeamRound, forfeit_of, score_bye, score_match, teams_of
from tournaments.matches.standings import rank_teams
from tournaments.results import Outcome
from tournaments.sports import SPORTS
from tournaments.systems import SYSTEMS
from tournaments.team_rules import Points, TeamRules
from tournaments.team_table import Forfeit, Match, TeamBye, TeamTable
from trf.format import document as trf
from trf.format.columns import FOR_THE_TABLE_ONLY, FORFEITED_MATCH, LINE_UP, TEAM_BYES, UNUSUAL_POINTS, Value
from trf.format.document import LETTERS, Document, Record
from trf.format.ranking_order import with_hand_order
from trf.format.team_headers import MATCH_SYMBOLS, team_ranking_order, team_system_names
from trf.format.team_matches import FORFEITS
from trf.format.team_snapshot import UNUSUAL_KINDS
from trf.format.team_withdrawals import withdrawal_notes

_FORFEIT_KINDS = {forfeit: kind for kind, forfeit in FORFEITS.items()}


def with_teams(document: Document, table: Crosstable, *, is_exchange: bool) -> Document:
    """A rating report names only the teams, their players and their ranks."""
    teams, standings = teams_of(table), rank_teams(table, table.paired_rounds)
    places, squads = {place.team.number: place for place in standings.places}, _squads(teams)
    lines = []
    for team in (each for each in teams.teams if squads[each.number] or is_exchange):
        place = places.get(team.number)
        match, game = place.points if place and is_exchange else (None, None)
        rank = place.rank if place else len(places) + 1
        lines.append(
            trf.Team(team.number, team.name, squads[team.number], team.short_name, "", match, game, rank)
        )
    code, words = team_system_names(table.system, teams.rules, SPORTS[table.details.sport])
    document = replace(
        document,
        teams=lines,
        system_code=code,
        event_type=words,
        ranking_order=with_hand_order(
            team_ranking_order(standings.tiebreaks, teams.rules.primary, table.system), standings.by_hand
        ),
    )
    if not is_exchange:
        return document
    records = _Records(table, squads, {team.number for team in standings.removed})
    points_for = {symbol: getattr(teams.rules, name) for symbol, name in MATCH_SYMBOLS.items()}
    is_usual = all(points_for[symbol] == getattr(TeamRules(), n) for symbol, n in MATCH_SYMBOLS.items())
    return replace(
        document,
        board_colours=teams.rules.colours_in_full,
        match_scoring={} if is_usual else points_for,
        announced_byes=records.requested_byes(),
        notes=withdrawal_notes(teams),
        records=sorted([*document.records, *records.all()], key=lambda record: record.code),
    )


def _squads(teams: TeamTable) -> dict[int, tuple[int, ...]]:
    """A TRF lists a player once. Record 300 says when they sat for another team."""
    listed: set[int] = set()
    squads = {}
    for team in teams.teams:
        squads[team.number] = tuple(each for each in dict.fromkeys(team.members()) if each not in listed)
        listed.update(squads[team.number])
    for number, players in stand_ins(teams).items():
        squads[number] += tuple(players)
    return squads


def stand_ins(teams: TeamTable) -> dict[int, list[int]]:
    """The players who sat at a board but are in no squad, by the first team that they sat for."""
    listed = {player for team in teams.teams for player in team.members()}
    found: dict[int, list[int]] = {}
    for seats in teams.seats.values():
        for player in sorted(seats.keys() - listed):
            found.setdefault(min(seats[player]), []).append(player)
            listed.add(player)
    return found


class _Records:
    """Where a reader would score a round differently from our rules, record 299 gives our score."""

    def __init__(self, table: Crosstable, squads: dict[int, tuple[int, ...]], removed: set[int]) -> None:
        self.table, self.teams, self.squads, self.removed = table, teams_of(table), squads, removed
        rules = self.teams.rules
        self.bye = score_bye(TeamBye(0, 0, Outcome.PAIRING_BYE), rules, table.scoring).points
        self.plain = TeamRules(
            rules.boards,
            win=rules.win,
            draw=rules.draw,
            loss=rules.loss,
            bye_match_points=self.bye.match,
            bye_game_points=self.bye.game,
        )
        # Record 320 has room for one team a round. Any other is written as a requested bye.
        self.paired_byes = {b.round: b.team for b in self.teams.byes if b.kind is Outcome.PAIRING_BYE}

    def all(self) -> Iterator[Record]:
        for match in self.teams.matches:
            yield from self._of_match(match)
        for bye in self.teams.byes:
            ours = score_bye(bye, self.teams.rules, self.table.scoring)
            plain = score_bye(TeamBye(bye.round, bye.team, self._kind(bye)), self.plain, self.table.scoring)
            if ours.points != plain.points:
                yield _unusual(UNUSUAL_KINDS.get(plain.outcome, "F"), ours.points, bye.round, bye.team)
        for each in self.teams.adjustments:
            number = each.round if each.counts_for_pairing else FOR_THE_TABLE_ONLY
            yield from (_unusual("", part, number, each.team) for part in _in_parts(each.points))
        if SYSTEMS[self.table.system].gives_pairing_bye or self.paired_byes:
            rounds = range(1, max(self.paired_byes, default=0) + 1)
            values: dict[str, Value] = {"match_points": self.bye.match, "points": self.bye.game}
            yield Record(TEAM_BYES, values, tuple(self.paired_byes.get(number, 0) for number in rounds))

    def requested_byes(self) -> dict[tuple[int, int], str]:
        """With every absence from a Swiss round, and the rounds after a withdrawal."""
        table, has_byes = self.table, SYSTEMS[self.table.system].gives_pairing_bye
        kinds = {
            (number, team.number): Outcome.ZERO_BYE
            for team in self.teams.teams
            for number in range(1, table.planned_rounds + 1)
            if not self.teams.match_of(team.number, number)
            and (has_byes if number <= table.paired_rounds else team.has_withdrawn_by(number))
        }
        kinds |= {(bye.round, bye.team): self._kind(bye) for bye in self.teams.byes}
        return {key: LETTERS[kind] for key, kind in kinds.items() if kind is not Outcome.PAIRING_BYE}

    def _kind(self, bye: TeamBye) -> Outcome:
        is_extra = bye.kind is Outcome.PAIRING_BYE and self.paired_byes[bye.round] != bye.team
        return Outcome.FULL_BYE if is_extra else bye.kind

    def _of_match(self, match: Match) -> Iterator[Record]:
        ours = score_match(match, self.teams.rules, self.table.scoring)
        forfeit = forfeit_of(match, self.teams.rules) or self._forfeit_at_the_boards(match)
        sides = (match.home, match.away), (match.away, match.home)
        values: list[dict[str, Value]] = [{"round": match.round, "team": a, "opponent": b} for a, b in sides]
        if forfeit:
            yield Record(FORFEITED_MATCH, {"kind": _FORFEIT_KINDS[forfeit], **values[0]})
        if not self._follows_squads(match) and (match.boards or not forfeit):
            for (team, _other), named in zip(sides, values, strict=True):
                seats = match.line_up(team) or (None,) * self.plain.boards
                yield Record(LINE_UP, named, tuple(player or 0 for player in seats))
        boards = tuple(replace(board, awarded=None) for board in match.boards)
        as_read = Match(match.round, match.home, match.away, boards, forfeit)
        plain = score_match(as_read, self.plain, self.table.scoring)
        if self.removed & {match.home, match.away}:
            ours = ours[0]._replace(points=Points()), ours[1]._replace(points=Points())
        if ours[0].outcome is not Outcome.PENDING and _scores(ours) != _scores(plain):
            for (team, _other), own in zip(sides, ours, strict=True):
                yield _unusual(UNUSUAL_KINDS[own.outcome], own.points, match.round, team)

    def _forfeit_at_the_boards(self, match: Match) -> Forfeit:
        """If one team lost every board by forfeit and the other won them all, or nobody came."""
        outcomes = {board.by_side(board.result) for board in match.boards}
        if len(outcomes) != 1:
            return Forfeit.NOBODY
        return Forfeit.of(*(each is Outcome.FORFEIT_LOSS for each in outcomes.pop()))

    def _follows_squads(self, match: Match) -> bool:
        for team in (match.home, match.away):
            line_up = match.line_up(team)
            if not line_up or line_up != tuple(each for each in self.squads[team] if each in line_up):
                return False
        return True


def _scores(sides: tuple[TeamRound, TeamRound]) -> list[tuple[Outcome, Points]]:
    return [(side.outcome, side.points) for side in sides]


def _unusual(kind: str, points: Points, number: int, team: int) -> Record:
    values: dict[str, Value] = {"kind": kind, "match_points": points.match, "points": points.game}
    return Record(UNUSUAL_POINTS, values | {"round": number or None}, (team,))


def _in_parts(points: Points) -> list[Points]:
    """The four columns hold -9.5 and -10, but not -10.5."""
    if min(points) > -10:
        return [points]
    whole = Points(*(Decimal(int(each)) for each in points))
    return [
        part for part in (whole, Points(points.match - whole.match, points.game - whole.game)) if any(part)
    ]
