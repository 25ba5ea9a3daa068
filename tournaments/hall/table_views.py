"""Standings, crosstable and each player's board, which anyone may see."""

from collections.abc import Iterable
from functools import partial
from itertools import compress

from django.core.paginator import Page
from django.http import HttpResponse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from config.core.pages import matches, paged, search_text
from config.core.templatetags.colours import colour_letters
from tournaments.crosstable import Crosstable, Player
from tournaments.hall import team_table_views
from tournaments.hall.cached import published, settled_stamp, standings_of
from tournaments.hall.finding import round_in_play, seats_matching
from tournaments.hall.forms import SelectionForm
from tournaments.hall.marks import mark_in, meanings_of
from tournaments.hall.medals import medals_for
from tournaments.hall.sheets import Seat
from tournaments.hall.standings_rows import columns_of, rounds_shown, rows_of, with_tiebreaks
from tournaments.live_pages import live_view
from tournaments.pages import TournamentPage
from tournaments.standings.categories import Category, within
from tournaments.standings.ranking import Place, notes_on
from tournaments.standings.scores import standings_round, struck_out_notes
from tournaments.systems import SYSTEMS


@live_view(lambda page: settled_stamp(page.tournament))
def standings(page: TournamentPage) -> HttpResponse:
    tournament = page.tournament
    if tournament.has_teams:
        return team_table_views.standings(page)
    selection = SelectionForm(page.request.GET)
    search = search_text(page.request)
    state = published(tournament)
    table, ranked = state.table, standings_of(tournament, state.table, selection.round_number)
    category, year = selection.category, tournament.start_date.year
    places = ranked.places if category == Category() else within(category, ranked.places, year)
    shown = paged(page.request, _matching(search, places) if search else places, 100)
    is_final = table.is_finished and ranked.after_round == table.planned_rounds
    medals = medals_for((place.rank for place in places), is_final) if ranked.after_round else {}
    rows = rows_of(state, ranked, shown, medals)
    columns = columns_of(ranked, rows)
    return page.render(
        "tournaments/hall/standings.html",
        standings=ranked,
        places=shown,
        rows=with_tiebreaks(ranked, rows, columns),
        columns=columns,
        tiebreaks=list(compress(ranked.tiebreaks, columns.tiebreaks)),
        rounds=rounds_shown(table, ranked.after_round),
        legend=meanings_of({mark for row in rows for mark, _tone in row.rounds}),
        selection=selection,
        clubs=sorted({player.club for player in table.players} - {""}),
        completed=range(1, standings_round(table) + 1),
        notes=notes_on(table, ranked),
        is_final=is_final,
        search=search,
    )


def _matching(search: str, places: Iterable[Place]) -> list[Place]:
    return [
        each for each in places if matches(search, each.player.name, each.player.federation, each.player.club)
    ]


@live_view()
def crosstable(page: TournamentPage) -> HttpResponse:
    if page.tournament.has_teams and not team_table_views.wants_players(page):
        return team_table_views.crosstable(page)
    state, search = published(page.tournament), search_text(page.request)
    table = state.table
    rounds = range(1, table.paired_rounds + 1)
    players = paged(page.request, [p for p in table.players if matches(search, p.name, p.federation)], 200)
    struck_out = frozenset(SYSTEMS[table.system].struck_out(table))

    def row(player: Player) -> tuple[object, ...]:
        number, met = player.number, tuple(table.encounters(player.number, len(rounds)))
        basis = met, struck_out, table.system, table.details.sport, bool(table.teams)
        cells = partial(_cells, table, number, struck_out)  # Called only if the row was not rendered before.
        return player, state.entry_ids[number], state.points[number], cells, basis

    return page.render(
        "tournaments/hall/crosstable.html",
        rounds=rounds,
        players=players,
        rows=list(map(row, players)),
        search=search,
        notes=struck_out_notes(table),
    )


def _cells(table: Crosstable, player: int, struck_out: frozenset[int]) -> SafeString:
    """In a template, these take most of the page's time."""
    cells = []
    for number, met in enumerate(table.encounters(player, table.paired_rounds), 1):
        if not met.opponent:
            cell = "<b>{mark}</b>"
        elif struck_out & {player, met.opponent}:
            cell = "<s>({opponent}<i>{colour}</i>{mark})</s>"
        else:
            cell = "{opponent}<i>{colour}</i><b>{mark}</b>"
        colour, mark = colour_letters(met.colour), mark_in(table, player, number)
        cells.append([format_html(cell, opponent=met.opponent, colour=colour, mark=mark)])
    return format_html_join("\n", '<td class="number">{}</td>', cells)


def _seats_found(page: TournamentPage, table: Crosstable) -> "Page[Seat]":
    found = seats_matching(page.tournament, table, search_text(page.request)) if table.paired_rounds else []
    return paged(page.request, found, 100)


def _seats_stamp(page: TournamentPage) -> str:
    table = published(page.tournament).table
    seats = [(seat.board, seat.mark) for seat in _seats_found(page, table)]
    return settled_stamp(page.tournament, (round_in_play(page.tournament, table), seats))


@live_view(_seats_stamp)
def find_board(page: TournamentPage) -> HttpResponse:
    """Always of the round in play, so that a phone left on it shows the next one by itself."""
    state, search = published(page.tournament), search_text(page.request)
    number, seats = round_in_play(page.tournament, state.table), _seats_found(page, state.table)
    rows = [(seat, state.entry_ids[seat.player.number]) for seat in seats]
    return page.render(
        "tournaments/rounds/find_board.html", number=number, seats=seats, rows=rows, search=search
    )
