"""The lists of a tournament as plain rows. Paper, projector, CSV and XLSX all show the same ones."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from config.core.collation import alphabetical
from config.core.sheets.writing import Cell, Sheet
from config.core.templatetags.colours import colour_letters
from config.core.text import Text, _, dated
from tournaments.crosstable import Colour, Crosstable, Game, Player
from tournaments.hall.cached import standings_of
from tournaments.hall.forms import SelectionForm
from tournaments.hall.marks import legend_of, mark_in, mark_of, written
from tournaments.models import Tournament
from tournaments.results import BYE_LABELS, Outcome, Result
from tournaments.standings.categories import within
from tournaments.standings.ranking import notes_on
from tournaments.standings.scores import (
    FREE_ROUND,
    is_free_round,
    points_after,
    points_so_far,
    standings_round,
    struck_out_notes,
)
from tournaments.systems import SYSTEMS
from tournaments.team_table import Team, TeamTable

POINTS = _("Pts")
# Paper and the projector write the columns with these headings as 1½.
POINTS_HEADINGS = (POINTS, _("MP"), _("GP"))
NO_OPPONENT = _("No opponent on this board")
COLOUR_NAMES = {Colour.WHITE: _("White"), Colour.BLACK: _("Black")}


@dataclass(frozen=True)
class SheetWithNotes(Sheet):
    notes: Sequence[Text]  # For paper and the projector.
    legend: Sequence[Text] = ()
    shows_date_and_place: bool = False
    heads: Collection[int] = ()  # The rows that head a group, such as a match and its boards.
    rounds_a_page: int = 0  # For a crosstable that may be too wide for paper.

    @property
    def pages(self) -> list[Sheet]:
        """Each has some of the rounds, and all other columns. Without any, it is printed whole."""
        rounds = [at for row in self.rows[:1] for at, cell in enumerate(row) if isinstance(cell, RoundCell)]
        pages: list[Sheet] = []
        for start in range(0, len(rounds), self.rounds_a_page) if self.rounds_a_page else ():
            left_out = {*rounds} - {*rounds[start : start + self.rounds_a_page]}
            kept = [at for at in range(len(self.columns)) if at not in left_out]
            rows = [[row[at] for at in kept] for row in self.rows]
            pages.append(replace(self, columns=[self.columns[at] for at in kept], rows=rows))
        return pages


class RoundCell(str):
    """One round of a crosstable. Paper gives each part its own place, so that a missing one moves nothing."""

    parts: tuple[str, str, str]  # The opponent, the colour and the result.

    @classmethod
    def of(cls, opponent: str, colour: str, mark: str) -> "RoundCell":
        parts = opponent, colour_letters(colour), mark
        cell = cls("".join(parts))
        cell.parts = parts
        return cell


class Meeting(NamedTuple):
    """The match of a player's team."""

    table: int
    home: str
    away: str


class Seat(NamedTuple):
    """Where one player is in one round. In a team, `board` counts within the match."""

    player: Player
    board: int | None
    colour: Text | None
    opponent: Player | None
    mark: str
    bye: Text | None
    postponed_to: date | None = None
    bye_points: Decimal | None = None
    team: Team | None = None
    meeting: Meeting | None = None
    is_undecided: bool = False  # Their team has a match, and its line-up is not public.

    @property
    def bye_count(self) -> int:
        """For the plural form: half a point is written like one."""
        return ceil(self.bye_points or 0)


def seat_of(table: Crosstable, number: int, round_number: int) -> Seat:
    if table.teams:
        return _seat_in_team(table, table.teams, table.by_number[number], round_number)
    met, player = table.encounter(number, round_number), table.by_number[number]
    if met.opponent and met.colour:
        opponent, mark = table.by_number[met.opponent], mark_of(table, met.outcome)
        return Seat(player, met.board, COLOUR_NAMES[met.colour], opponent, mark, None, met.postponed_to)
    if is_free_round(table, number, round_number):
        return Seat(player, None, None, None, "", FREE_ROUND)
    bye = _("Not paired") if met.outcome is Outcome.ZERO_BYE else BYE_LABELS.get(met.outcome)
    points = table.scoring.points(met.outcome)
    if (system := SYSTEMS[table.system]).ranks_by_values:  # What it earns changes with every round.
        why = system.absence_label(table, number, round_number)
        return Seat(player, None, None, None, mark_of(table, met.outcome), why or bye)
    return Seat(player, None, None, None, mark_of(table, met.outcome), bye, bye_points=points)


def _seat_in_team(table: Crosstable, teams: TeamTable, player: Player, number: int) -> Seat:
    team = teams.team_of(player.number, number, dict(enumerate(table.details.round_dates, 1)).get(number))
    match = teams.match_of(team.number, number) if team else None
    seat = Seat(player, None, None, None, "", None, team=team)
    if not team or not match:
        return seat._replace(bye=_("The team has no match") if team else _("Not in a team"))
    names = (teams.by_number[each].name for each in (match.home, match.away))
    seat = seat._replace(meeting=Meeting(match.table, *names))
    if match.is_waiting and not match.boards:
        return seat._replace(bye=_("The line-up is not public yet"), is_undecided=True)
    board = next((each for each in match.boards if player.number in (each.home, each.away)), None)
    if not board:
        return seat._replace(bye=_("Not in the line-up"))
    met = table.encounter(player.number, number)
    return seat._replace(
        board=board.number,
        colour=COLOUR_NAMES[Colour.WHITE if board.white == player.number else Colour.BLACK],
        opponent=table.by_number[met.opponent] if met.opponent else None,
        mark=mark_of(table, met.outcome),
        bye=None if met.opponent else NO_OPPONENT,
    )


def seats_by_name(table: Crosstable, round_number: int) -> list[Seat]:
    return sorted(seats_in(table, round_number), key=lambda seat: alphabetical(seat.player.name))


def seats_in(table: Crosstable, round_number: int) -> list[Seat]:
    seats = (seat_of(table, player.number, round_number) for player in table.players if round_number)
    return [seat for seat in seats if seat.opponent or not seat.player.has_withdrawn_by(round_number)]


def round_selected(table: Crosstable, selection: SelectionForm) -> int:
    return min(selection.round_number or SYSTEMS[table.system].round_in_play(table), table.paired_rounds)


def games_of(table: Crosstable, round_number: int) -> list[Game]:
    return [game for game in table.games if game.round == round_number]


def slips_of(table: Crosstable, round_number: int) -> list[tuple[int, Player, Player]]:
    players = table.by_number
    return [(game.board, players[game.white], players[game.black]) for game in games_of(table, round_number)]


def points_columns(sheet: Sheet) -> set[int]:
    return {at for at, heading in enumerate(sheet.columns) if heading in POINTS_HEADINGS}


def titled(player: Player) -> str:
    return f"{player.title} {player.name}".strip()


def _postponed(day: date | None) -> str:
    return str(_("Postponed to %(day)s", day=dated(day, "day_month"))) if day else ""


def _by_board(_tournament: Tournament, table: Crosstable, selection: SelectionForm) -> Sheet:
    number = round_selected(table, selection)
    points = points_after(table, number - 1)

    def side(player: int) -> list[Cell]:
        return [titled(table.by_number[player]), table.by_number[player].rating, points[player]]

    rows: list[list[Cell]] = [
        [
            g.board,
            *side(g.white),
            _postponed(g.postponed_to) or written(table, g.result.notation),
            *side(g.black),
        ]
        for g in games_of(table, number)
    ]
    rows += [
        [None, *side(s.player.number), None, str(s.bye), None, None]
        for s in seats_by_name(table, number)
        if s.bye
    ]
    columns = (_("Board"), _("White"), _("Rating"), POINTS, _("Result"), _("Black"), _("Rating"), POINTS)
    return Sheet(_("Round %(round)s, by board", round=number), columns, rows)


def _by_name(_tournament: Tournament, table: Crosstable, selection: SelectionForm) -> Sheet:
    number = round_selected(table, selection)
    seats = seats_by_name(table, number)
    rows: list[list[Cell]] = [
        [
            seat.player.name,
            seat.board,
            str(seat.colour or ""),
            seat.opponent.name if seat.opponent else str(seat.bye),
        ]
        for seat in seats
    ]
    columns = [_("Name"), _("Board"), _("Colour"), _("Opponent")]
    if any(seat.postponed_to for seat in seats):
        columns.append(_("Note"))
        rows = [[*row, _postponed(seat.postponed_to)] for row, seat in zip(rows, seats, strict=True)]
    return Sheet(_("Round %(round)s, by name", round=number), columns, rows)


def _standings(tournament: Tournament, table: Crosstable, selection: SelectionForm) -> Sheet:
    ranked, category = standings_of(tournament, table, selection.round_number), selection.category
    year, points = tournament.start_date.year, points_after(table, ranked.after_round)
    columns: list[Text | str] = ["#", _("Name"), _("Rating"), _("Fed."), POINTS]
    columns += [each.code for each in ranked.tiebreaks]
    if values := SYSTEMS[table.system].place_values(table, ranked.after_round):
        columns.append(_("Value"))
    if ranked.outstanding:
        columns.append(_("Open games"))

    def row(rank: int | None, player: Player, *more: Cell) -> list[Cell]:
        cells = [rank, titled(player), player.rating, player.federation, points[player.number], *more]
        return cells + [None] * (len(columns) - len(cells))

    rows = []
    for place in within(category, ranked.places, year):
        open_games = [place.outstanding] if place.outstanding else []
        value = [values[place.player.number]] if values else []
        rows.append(row(place.rank, place.player, *place.tiebreaks, *value, *open_games))
    rows += [row(None, player) for player, _why in ranked.unranked if category.includes(player, year)]
    title = _("%(title)s %(category)s", title=ranked.title, category=category)
    expelled = [_("%(name)s was expelled.", name=each.name) for each in table.players if each.is_expelled]
    return SheetWithNotes(title, columns, rows, notes_on(table, ranked) + expelled)


def _crosstable_title(table: Crosstable) -> Text:
    system = SYSTEMS[table.system]
    number = standings_round(table) if system.is_predetermined else table.paired_rounds
    if not number:
        return _("Crosstable")
    if any(game.result is Result.PENDING for game in table.games if game.round <= number):
        return _("Crosstable during round %(round)s", round=system.round_in_play(table))
    return _("Crosstable after round %(round)s", round=number)


def _crosstable(tournament: Tournament, table: Crosstable, _selection: SelectionForm) -> Sheet:
    rounds, points = range(1, table.paired_rounds + 1), points_so_far(table)
    struck_out = SYSTEMS[table.system].struck_out(table)

    def cell(player: Player, number: int) -> str:
        met = table.encounter(player.number, number)
        opponent, mark = str(met.opponent or ""), mark_in(table, player.number, number)
        if met.opponent and struck_out & {player.number, met.opponent}:
            opponent, mark = f"({opponent}", f"{mark})"
        return RoundCell.of(opponent, met.colour or "", mark)

    rows: list[list[Cell]] = [
        [p.number, titled(p), p.rating, points[p.number], *(cell(p, number) for number in rounds)]
        for p in table.players
    ]
    columns: list[Text | str] = [_("No."), _("Name"), _("Rating"), POINTS, *map(str, rounds)]
    ranked, notes = standings_of(tournament, table), struck_out_notes(table)
    if ranked.after_round:  # The rank comes last, so the other columns keep their places in downloads.
        ranks = {place.player.number: place.rank for place in ranked.places}
        columns.append(_("Rank"))
        rows = [[*row, ranks.get(player.number)] for row, player in zip(rows, table.players, strict=True)]
        if ranked.after_round < table.paired_rounds and not SYSTEMS[table.system].is_predetermined:
            notes.append(_("The ranks are those after round %(round)s.", round=ranked.after_round))
    title, width = _crosstable_title(table), 12 if SYSTEMS[table.system].is_open_ended else 0
    return SheetWithNotes(
        title, columns, rows, notes, legend_of(table), shows_date_and_place=True, rounds_a_page=width
    )


Builder = Callable[[Tournament, Crosstable, SelectionForm], Sheet]


def _players(title: Text, order: Callable[[Player], tuple[object, ...]]) -> Builder:
    def build(_tournament: Tournament, table: Crosstable, _selection: SelectionForm) -> Sheet:
        rows: list[list[Cell]] = [
            [p.number, titled(p), p.rating, p.federation, p.fide_id, p.club]
            for p in sorted(table.players, key=order)
        ]
        return Sheet(title, (_("No."), _("Name"), _("Rating"), _("Fed."), _("FIDE ID"), _("Club")), rows)

    return build


SHEETS: dict[str, tuple[Text, Builder]] = {
    "boards": (_("Pairings by board"), _by_board),
    "names": (_("Pairings by name"), _by_name),
    "standings": (_("Standings"), _standings),
    "crosstable": (_("Crosstable"), _crosstable),
} | {
    kind: (title, _players(title, order))
    for kind, title, order in (
        ("players", _("Players by start number"), lambda player: (player.number,)),
        ("players-by-name", _("Players by name"), lambda player: (alphabetical(player.name),)),
        ("players-by-rating", _("Players by rating"), lambda player: (-(player.rating or 0),)),
        (
            "players-by-club",
            _("Players by club"),
            lambda player: (alphabetical(player.club), alphabetical(player.name)),
        ),
    )
}
