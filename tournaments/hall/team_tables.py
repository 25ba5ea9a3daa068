"""The rows of the team table and of the team crosstable. Pages and sheets share them."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from config.core.templatetags.colours import IN_LEGEND
from config.core.templatetags.touchmove import score
from config.core.text import Text, _
from tournaments.crosstable import Crosstable
from tournaments.data.team_queries import League
from tournaments.hall.cached import Published, by_table, team_standings_of
from tournaments.hall.marks import MARKS
from tournaments.hall.matches import adjustment_note
from tournaments.hall.medals import Medal, medals_for
from tournaments.match_scores import TeamRound, team_rounds, teams_of, total_of
from tournaments.matches.standings import TeamPlace, TeamStandings
from tournaments.matches.tiebreaks import TeamTiebreak
from tournaments.models import Tournament
from tournaments.results import Outcome
from tournaments.standings.categories import TeamAsPlayer
from tournaments.standings.ranking import Place
from tournaments.systems import SYSTEMS
from tournaments.team_rules import Points, Score
from tournaments.team_table import Team

SCORE_HEADINGS = {Score.MATCH: _("MP"), Score.GAME: _("GP")}
_LARGEST_GRID = 20
_TONES = {
    Outcome.WIN: "won",
    Outcome.FORFEIT_WIN: "won",
    Outcome.DRAW: "drawn",
    Outcome.LOSS: "lost",
    Outcome.FORFEIT_LOSS: "lost",
}


class Zone(NamedTuple):
    tone: str  # Its CSS class.
    label: Text


class TeamRow(NamedTuple):
    rank: int
    pk: int
    name: str
    has_withdrawn: bool
    medal: Medal | None
    zone: Zone | None
    record: tuple[int, int, int, int]  # Matches, won, drawn and lost.
    primary: Decimal
    secondary: Decimal
    tiebreaks: tuple[Decimal | None, ...]  # Those of `own_columns`.
    is_adjusted: bool


def is_final(table: Crosstable, ranked: TeamStandings) -> bool:
    return table.is_finished and ranked.after_round == table.planned_rounds


def own_columns(ranked: TeamStandings) -> dict[int, TeamTiebreak]:
    """By their place in the list. Both scores have a column anyway."""
    listed = enumerate(ranked.tiebreaks if ranked.after_round else ())
    return {at: each for at, each in listed if each.base not in ("MPVGP", "MPTS", "GPTS")}


def team_rows(state: Published, ranked: TeamStandings) -> list[TeamRow]:
    primary, columns = teams_of(state.table).rules.primary, own_columns(ranked)
    ranks = [place.rank for place in ranked.places]
    medals = medals_for(ranks, is_final(state.table, ranked)) if ranked.after_round else {}
    zones = _zones(state.facts.league, ranked) if ranked.after_round else {}

    def row(place: TeamPlace) -> TeamRow:
        tones = Counter(_TONES[each.outcome] for each in place.rounds if each.outcome in _TONES)
        return TeamRow(
            place.rank,
            state.teams[place.team.number].pk,
            place.team.name,
            bool(place.team.withdrawn_from),
            medals.get(place.rank),
            zones.get(place.rank),
            (tones.total(), tones["won"], tones["drawn"], tones["lost"]),
            place.points.of(primary),
            place.points.of(primary.other),
            tuple(place.tiebreaks[at] for at in columns),
            bool(place.adjustments),
        )

    return list(map(row, ranked.places))


def _zones(league: League, ranked: TeamStandings) -> dict[int, Zone]:
    """By rank. A team that was removed fills a place at the bottom."""
    last_safe, zones = len(ranked.places) + len(ranked.removed) - league.places_down, {}
    for rank, sharing in Counter(place.rank for place in ranked.places).items():
        lowest = rank + sharing - 1
        if lowest <= league.places_up:
            zones[rank] = Zone("success", _("Promotion"))
        elif rank > last_safe:
            zones[rank] = Zone("error", _("Relegation"))
        elif rank <= league.places_up:
            zones[rank] = Zone("warning", _("Tied for promotion"))
        elif lowest > last_safe:
            zones[rank] = Zone("warning", _("Tied for relegation"))
    return zones


def table_notes(table: Crosstable, ranked: TeamStandings) -> list[Text]:
    adjustments = (each for place in ranked.places for each in place.adjustments)
    return [*ranked.notes, *(adjustment_note(table, each) for each in adjustments)]


def teams_as_places(section: Tournament, state: Published) -> list[Place]:
    """For what goes by places and needs nothing else: leaders, prizes and diplomas."""
    table, teams, ranked = state.table, teams_of(state.table), team_standings_of(section, state.table)

    def place(each: TeamPlace) -> Place:
        number = each.team.number
        matches = filter(None, (teams.match_of(number, n) for n in range(1, ranked.after_round + 1)))
        fielded = dict.fromkeys(player for match in matches for player in match.line_up(number) if player)
        members = tuple(table.by_number[player] for player in fielded or each.team.members())
        team = TeamAsPlayer.of(number, each.team.name, state.teams[number].club, members)
        return Place(each.rank, team, each.points.of(teams.rules.primary), each.tiebreaks)

    return by_table(section, "team places", table, lambda: list(map(place, ranked.places)))


class Met(NamedTuple):
    """One round in a crosstable."""

    opponent: int | None
    colour: str  # On board 1.
    mark: str
    tone: str = ""
    match_id: int | None = None


class CrossRow(NamedTuple):
    number: int  # What the other rows call it.
    rank: int | None
    pk: int
    name: str
    points: Points
    cells: tuple[tuple[Met, ...], ...]


class Cross(NamedTuple):
    is_grid: bool  # A column for each opponent, and not for each round.
    columns: range
    rows: list[CrossRow]

    @property
    def legend(self) -> list[Text]:
        if self.is_grid:
            cell = _(
                "Each cell shows the game points of the team in that row against the team of that column."
            )
        else:
            cell = _(
                "Each round shows the opponent’s number, the colour on board 1 "
                "(%(white)s for White, %(black)s for Black) and the game points.",
                **IN_LEGEND,
            )
        marks = {met.mark[-1:] for row in self.rows for cell in row.cells for met in cell}
        meanings = {
            "+": _("+ is a match won without play."),
            "−": _("− is a match lost without play."),
            "U": _("U is a pairing-allocated bye."),
            "F": _("F is a full-point bye."),
            "H": _("H is a half-point bye."),
        }
        return [cell, *(meaning for sign, meaning in meanings.items() if sign in marks)]


def cross_of(section: Tournament, state: Published) -> Cross:
    return by_table(
        section, "cross", state.table, lambda: _cross(state, team_standings_of(section, state.table))
    )


def _cross(state: Published, ranked: TeamStandings) -> Cross:
    table, teams = state.table, teams_of(state.table)
    rounds, places = team_rounds(table, table.paired_rounds), {p.team.number: p for p in ranked.places}
    is_live = SYSTEMS[table.system].is_predetermined
    is_grid = is_live and len(teams.teams) <= _LARGEST_GRID
    listed = [*(place.team for place in ranked.places), *ranked.removed] if is_grid else teams.teams
    removed = {team.number for team in ranked.removed}

    def met(team: int, number: int, own: TeamRound) -> Met:
        if not own.opponent:
            return Met(None, "", "" if own.outcome is Outcome.ZERO_BYE else MARKS[own.outcome])
        sign = {Outcome.FORFEIT_WIN: "+", Outcome.FORFEIT_LOSS: "−"}.get(own.outcome, "")
        mark = "" if own.outcome is Outcome.PENDING else score(own.points.game) + sign
        is_struck_out = bool(mark and removed & {team, own.opponent})
        return Met(
            own.opponent,
            "w" if own.is_home == teams.rules.home_is_white(1) else "b",
            f"({mark})" if is_struck_out else mark,
            "struck-out" if is_struck_out else _TONES.get(own.outcome, ""),
            state.facts.matches[number, team if own.is_home else own.opponent].pk,
        )

    def cells(team: Team) -> Iterator[tuple[Met, ...]]:
        own = [met(team.number, number, each) for number, each in enumerate(rounds[team.number], 1)]
        if not is_grid:
            return ((each,) for each in own)
        return (tuple(m for m in own if m.opponent == other.number and m.mark) for other in listed)

    def row(position: int, team: Team) -> CrossRow:
        place = places.get(team.number)
        later = () if is_live else rounds[team.number][ranked.after_round :]
        points = total_of(each for each in later if each.outcome is not Outcome.PENDING)
        return CrossRow(
            position if is_grid else team.number,
            place.rank if place and ranked.after_round else None,
            state.teams[team.number].pk,
            team.name,
            place.points.plus(points) if place else Points(),
            tuple(cells(team)),
        )

    columns = range(1, (len(listed) if is_grid else table.paired_rounds) + 1)
    return Cross(is_grid, columns, [row(*each) for each in enumerate(listed, 1)])
