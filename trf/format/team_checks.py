"""Checks the team records against the player lines."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from config.core.text import _
from ratings.rules.findings import Finding, Severity
from trf.format.columns import FORFEITED_MATCH, LINE_UP, TEAM, TEAM_BYES, UNUSUAL_POINTS
from trf.format.document import Document, Record, points_by_letter
from trf.format.repairs import trf_kind

ERROR, WARNING, INFO = Severity
_CORRECT = _("Correct the team's line.")

TEAM_REPEATED = trf_kind(
    "team-number-repeated", ERROR, _("Team number %(team)s is on line %(other)s too."), _CORRECT
)
TEAM_INCOMPLETE = trf_kind("team-incomplete", ERROR, _("Team %(team)s has no %(what)s."), _CORRECT)
UNKNOWN_MEMBER = trf_kind(
    "team-member-unknown",
    ERROR,
    _("Team %(team)s lists number %(player)s, who has no player line."),
    _CORRECT,
)
TWO_TEAMS = trf_kind(
    "player-in-two-teams",
    ERROR,
    _("Player %(player)s is in team %(other)s and in team %(team)s."),
    _CORRECT,
)
NO_TEAM = trf_kind(
    "player-in-no-team", WARNING, _("Player %(player)s has games but is in no team."), _CORRECT
)
STANDING_DIFFERS = trf_kind(
    "team-points-differ",
    WARNING,
    _("Team %(team)s is given %(declared)s %(what)s, but its players' results make %(total)s."),
    _("Points are not rated, but the difference may point to a wrong result."),
)
UNKNOWN_REFERENCE = trf_kind(
    "record-names-stranger",
    WARNING,
    _("Record %(code)s names number %(number)s, which is not in the file."),
    _("Correct it if the event is to be paired or ranked from this file."),
)
_MATCH_POINTS = {"TW": Decimal(2), "TD": Decimal(1), "TL": Decimal(0)}


def check_teams(document: Document) -> Iterator[Finding]:
    yield from _check_references(document)
    if not document.teams:
        return
    numbers = {player.number for player in document.players}
    team_lines: dict[int, int | None] = {}
    team_of: dict[int, int] = {}
    for team in document.teams:
        if (other := team_lines.setdefault(team.number, team.line)) != team.line:
            yield TEAM_REPEATED(line=team.line, columns=TEAM.columns["number"], team=team.number, other=other)
        for value, what in ((team.name, _("name")), (team.members, _("players"))):
            if not value:
                yield TEAM_INCOMPLETE(line=team.line, team=team.number, what=what)
        if team.rank is None and "310" in document.header_lines:
            yield TEAM_INCOMPLETE(
                line=team.line, columns=TEAM.columns["rank"], team=team.number, what=_("rank")
            )
        for member in team.members:
            if member not in numbers:
                yield UNKNOWN_MEMBER(line=team.line, player=member, team=team.number)
            elif team_of.setdefault(member, team.number) != team.number:
                yield TWO_TEAMS(line=team.line, player=member, team=team.number, other=team_of[member])
    for player in document.players:
        if player.number not in team_of and any(cell.opponent for cell in player.cells):
            yield NO_TEAM(line=player.line, player=player.number)
    yield from _check_standings(document, team_of)


def _named_by(record: Record) -> list[int]:
    """The teams, or in an individual event the players, that a record names."""
    named = [record.whole(name) for name in ("team", "opponent", "first_id", "last_id")]
    return [number for number in (*named, *(() if record.code == LINE_UP else record.ids)) if number]


def _check_references(document: Document) -> Iterator[Finding]:
    players = {player.number for player in document.players}
    known = {team.number for team in document.teams} or players
    for record in document.records:
        strangers = [number for number in _named_by(record) if number not in known]
        if record.code == LINE_UP:
            strangers += [number for number in record.ids if number and number not in players]
        if strangers:
            yield UNKNOWN_REFERENCE(line=record.line, code=record.code, number=strangers[0])


def _check_standings(document: Document, team_of: dict[int, int]) -> Iterator[Finding]:
    """Teams with a bye, a forfeited match or unusual points are left out: programs differ there."""
    if document.records_of(UNUSUAL_POINTS):
        return
    special = {who for _round, who in document.announced_byes}
    for record in document.records:
        if record.code in (TEAM_BYES, FORFEITED_MATCH):
            special.update(_named_by(record))
    worth, for_match = points_by_letter(document.scoring), _MATCH_POINTS | document.match_scoring
    scores: dict[tuple[int, int], Decimal] = defaultdict(Decimal)
    opponents: dict[int, dict[int, int]] = defaultdict(dict)
    for player in document.players:
        team = team_of.get(player.number, 0)
        for index, cell in enumerate(player.cells):
            scores[team, index] += worth[cell.result]
            if cell.opponent:
                opponents[team][index] = team_of.get(cell.opponent, 0)
            if cell.result in ("", "?", "U", "F", "H"):
                special.add(team)
    for each in document.teams:
        own = each.number
        margins = [scores[own, index] - scores[other, index] for index, other in opponents[own].items()]
        match_points = [for_match["TW" if margin > 0 else "TL" if margin < 0 else "TD"] for margin in margins]
        game_points = [scores[own, index] for index in range(document.paired_rounds)]
        for name, what, parts in (
            ("match_points", _("match points"), match_points),
            ("game_points", _("game points"), game_points),
        ):
            declared, total = getattr(each, name), sum(parts, Decimal(0))
            if own not in special and declared not in (None, total):
                place = TEAM.columns[name]
                yield STANDING_DIFFERS(
                    line=each.line, columns=place, team=own, what=what, declared=declared, total=total
                )
