"""The lists of a section of teams. They take the place of the players' lists of the same kind."""

from collections.abc import Iterator, Mapping

from config.core.sheets.writing import Cell, Sheet
from config.core.templatetags.colours import IN_LEGEND
from config.core.text import Text, _, dated, p_
from tournaments.crosstable import Crosstable
from tournaments.hall.board_lists import board_lists
from tournaments.hall.cached import Published, published, team_standings_of
from tournaments.hall.forms import SelectionForm
from tournaments.hall.matches import BoardLine, MatchCard, Sitter, fixtures_of, match_cards, unmatched_in
from tournaments.hall.sheets import (
    POINTS,
    SHEETS,
    Builder,
    RoundCell,
    SheetWithNotes,
    round_selected,
    seats_by_name,
    titled,
)
from tournaments.hall.squads import members_of
from tournaments.hall.team_tables import SCORE_HEADINGS, Met, cross_of, own_columns, table_notes, team_rows
from tournaments.match_scores import teams_of
from tournaments.models import Tournament
from tournaments.team_rules import Score
from tournaments.team_table import Team

HOME, AWAY = p_("team", "Home"), p_("team", "Away")
FIRST_TEAM, SECOND_TEAM = _("First team"), _("Second team")
_Rows = list[list[Cell]]


def sheets_of(section: Tournament) -> Mapping[str, tuple[Text, Builder]]:
    return TEAM_SHEETS if section.has_teams else SHEETS


def _sides(state: Published) -> tuple[Text, Text]:
    return (HOME, AWAY) if state.facts.league.is_league else (FIRST_TEAM, SECOND_TEAM)


def _when(card: MatchCard) -> str:
    day, starts = card.day, card.particulars.starts
    parts = dated(day) if day else "", dated(starts, "time") if starts else ""
    return " ".join(parts).strip()


def _round_notes(cards: list[MatchCard]) -> list[Text]:
    notes = []
    for card in cards:
        about = [" ".join(map(str, (*card.notes, card.particulars.reason)))] if card.notes else []
        about += [f"{board.award_note} {board.reason}" for board in card.boards if board.awarded]
        notes += [_("Match %(match)s: %(note)s", match=card.match.table, note=each.strip()) for each in about]
    return notes


def _matches(section: Tournament, table: Crosstable, selection: SelectionForm) -> Sheet:
    state, number = published(section), round_selected(table, selection)
    cards, (home, away) = match_cards(section, number, state), _sides(state)
    columns = [_("Match"), home, _("Result"), away]
    rows: _Rows = [[card.match.table, card.home.team.name, card.score, card.away.team.name] for card in cards]
    if state.facts.league.is_league:
        columns += [_("Date"), _("Venue")]
        rows = [[*row, _when(card), card.particulars.venue] for row, card in zip(rows, cards, strict=True)]
    for each in unmatched_in(state, number):
        rows.append([None, each.team.name, None, str(each.why), *[None] * (len(columns) - 4)])
    return Sheet(_("Round %(round)s, by match", round=number), columns, rows)


def _by_board(section: Tournament, table: Crosstable, selection: SelectionForm) -> Sheet:
    state, number = published(section), round_selected(table, selection)
    cards, (home, away) = match_cards(section, number, state), _sides(state)

    def side(sitter: Sitter | None) -> list[Cell]:
        return [titled(sitter.player), sitter.player.rating] if sitter else [str(_("No player")), None]

    def line(board: BoardLine) -> list[Cell]:
        colour = _("White") if board.home_is_white else _("Black")
        return [None, board.number, str(colour), *side(board.home), board.result, *side(board.away)]

    rows: _Rows = []
    heads = set()
    for card in cards:
        heads.add(len(rows))
        names = card.home.team.name, None, card.score, card.away.team.name, None
        rows += [[card.match.table, None, None, *names], *map(line, card.boards)]
    for each in unmatched_in(state, number):
        heads.add(len(rows))
        rows.append([None, None, None, each.team.name, None, None, str(each.why), None])
    columns = (_("Match"), _("Board"), _("Colour"), home, _("Rating"), _("Result"), away, _("Rating"))
    title = _("Round %(round)s, by board", round=number)
    notes = [_("The colour is that of the player on the left.")]
    return SheetWithNotes(title, columns, rows, notes, _round_notes(cards), heads=heads)


def _by_name(_section: Tournament, table: Crosstable, selection: SelectionForm) -> Sheet:
    number = round_selected(table, selection)
    rows: _Rows = [
        [
            seat.player.name,
            seat.team.name if seat.team else None,
            seat.meeting.table if seat.meeting else None,
            seat.board,
            str(seat.colour or ""),
            seat.opponent.name if seat.opponent else str(seat.bye),
        ]
        for seat in seats_by_name(table, number)
    ]
    columns = [_("Name"), _("Team"), _("Match"), _("Board"), _("Colour"), _("Opponent")]
    return Sheet(_("Round %(round)s, by name", round=number), columns, rows)


def _standings(section: Tournament, table: Crosstable, selection: SelectionForm) -> Sheet:
    state, primary = published(section), teams_of(table).rules.primary
    ranked = team_standings_of(section, table, selection.round_number)
    columns: list[Text | str] = ["#", _("Team"), _("Matches"), _("Won"), p_("matches", "Drawn"), _("Lost")]
    columns += [SCORE_HEADINGS[primary], SCORE_HEADINGS[primary.other]]
    columns += [each.code for each in own_columns(ranked).values()]
    listed = team_rows(state, ranked)
    rows: _Rows = [[r.rank, r.name, *r.record, r.primary, r.secondary, *r.tiebreaks] for r in listed]
    if any(each.zone for each in listed):
        columns.append(_("Note"))
        rows = [[*row, str(r.zone.label) if r.zone else None] for row, r in zip(rows, listed, strict=True)]
    return SheetWithNotes(ranked.title, columns, rows, table_notes(table, ranked), _scores_legend())


def _scores_legend() -> list[Text]:
    return [_("MP are match points, and GP are game points.")]


def _crosstable(section: Tournament, table: Crosstable, _selection: SelectionForm) -> Sheet:
    cross = cross_of(section, published(section))

    def cell(met: tuple[Met, ...], is_own: bool) -> str:
        if cross.is_grid:
            return "×" if is_own else " / ".join(each.mark for each in met)
        return RoundCell.of(str(met[0].opponent or ""), met[0].colour, met[0].mark)

    rows: _Rows = [
        [r.number, r.name, *r.points, *(cell(c, at == r.number) for at, c in enumerate(r.cells, 1)), r.rank]
        for r in cross.rows
    ]
    scores = (SCORE_HEADINGS[each] for each in Score)
    columns: list[Text | str] = [_("No."), _("Team"), *scores, *map(str, cross.columns), _("Rank")]
    ranked = team_standings_of(section, table)
    notes = table_notes(table, ranked)
    if 0 < ranked.after_round < table.paired_rounds and not section.pairing_system.is_predetermined:
        notes.append(_("The ranks are those after round %(round)s.", round=ranked.after_round))
    legend = [*_scores_legend(), *cross.legend]
    return SheetWithNotes(_("Crosstable"), columns, rows, notes, legend, shows_date_and_place=True)


def _board_lists(section: Tournament, _table: Crosstable, _selection: SelectionForm) -> Sheet:
    rows: _Rows = []
    heads = set()
    for each in board_lists(section, published(section)):
        heads.add(len(rows))
        rows.append([None, str(each.title), *[None] * 5, str(each.measure.label)])
        for place, percentage, why_not in each.rows:
            figures = place.points, place.games, percentage, place.performance
            rows.append([place.rank, titled(place.player), place.team.name, *figures, str(why_not or "")])
    columns: list[Text | str] = ["#", _("Name"), _("Team"), POINTS, _("Games"), "%", _("Perf."), _("Note")]
    if not section.sport.follows_fide:
        columns, rows = columns[:6] + columns[7:], [row[:6] + row[7:] for row in rows]
    return SheetWithNotes(_("Players by board"), columns, rows, (), heads=heads)


def _teams(section: Tournament, table: Crosstable, _selection: SelectionForm) -> Sheet:
    stored = published(section).teams
    rows: _Rows = [[t.number, t.name, stored[t.number].club, len(t.squad)] for t in teams_of(table).teams]
    return Sheet(_("Teams"), (_("No."), _("Team"), _("Club"), _("Players")), rows)


def _squads(section: Tournament, table: Crosstable, selection: SelectionForm) -> Sheet:
    """Of every team, or of the one that is selected."""
    state, teams = published(section), teams_of(table)
    own = teams.by_number.get(selection.team_number or 0)

    def rows_of(team: Team) -> Iterator[list[Cell]]:
        scores = (
            card.score_for(team.number) if card else "" for _number, card, _why in fixtures_of(state, team)
        )
        yield [None, team.name, None, None, *scores]
        for member in members_of(state, team):
            turns = (
                RoundCell.of(str(turn.board), "w" if turn.is_white else "b", turn.mark) if turn else None
                for turn in member.turns
            )
            points = member.points if member.games else None
            yield [member.position, titled(member.player), member.player.rating, points, *turns]

    rows: _Rows = []
    heads = set()
    for team in [own] if own else teams.teams:
        heads.add(len(rows))
        rows += rows_of(team)
    columns: list[Text | str] = ["#", _("Name"), _("Rating"), POINTS]
    columns += map(str, range(1, table.paired_rounds + 1))
    legend = [
        _(
            "Each round shows the board, the colour (%(white)s for White, %(black)s for Black) "
            "and the result. + and − are forfeits.",
            **IN_LEGEND,
        )
    ]
    return SheetWithNotes(_("Squads"), columns, rows, (), legend if table.paired_rounds else (), heads=heads)


TEAM_SHEETS: dict[str, tuple[Text, Builder]] = {
    "matches": (_("Pairings by match"), _matches),
    "boards": (_("Pairings by board"), _by_board),
    "names": (_("Pairings by name"), _by_name),
    "standings": (_("Standings"), _standings),
    "crosstable": (_("Crosstable"), _crosstable),
    "board-lists": (_("Players by board"), _board_lists),
    "teams": (_("Teams"), _teams),
    "squads": (_("Squads"), _squads),
} | {kind: each for kind, each in SHEETS.items() if kind.startswith("players")}
