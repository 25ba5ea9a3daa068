"""Printouts and downloads."""

from django.http import Http404, HttpResponse

from config.core.downloads import attachment, sheet_download
from config.core.roles import Action
from config.core.sheets.writing import Sheet
from ratings.rules.names import name_key
from tournaments.hall.cached import published
from tournaments.hall.event_views import render_poster
from tournaments.hall.forms import SelectionForm
from tournaments.hall.matches import cards_to_sign
from tournaments.hall.paper import Paper, on_paper
from tournaments.hall.pgn import PGN_TYPE, as_pgn
from tournaments.hall.sheets import points_columns, round_selected, slips_of
from tournaments.hall.team_sheets import sheets_of
from tournaments.pages import TournamentPage, tournament_view


def _sheet(page: TournamentPage, kind: str) -> Sheet:
    sheets = sheets_of(page.tournament)
    if kind not in sheets:
        raise Http404
    return sheets[kind][1](page.tournament, published(page.tournament).table, SelectionForm(page.request.GET))


def _filename(page: TournamentPage, what: str) -> str:
    return f"{name_key(str(page.tournament))[:70]} {what}"


@tournament_view(Action.VIEW)
def overview(page: TournamentPage) -> HttpResponse:
    table = published(page.tournament).table
    return page.render(
        "tournaments/hall/hall.html",
        sheets=[(kind, title) for kind, (title, _builder) in sheets_of(page.tournament).items()],
        number=round_selected(table, SelectionForm(page.request.GET)),
        paired=range(1, table.paired_rounds + 1),
    )


@tournament_view(Action.VIEW)
@on_paper
def printout(page: TournamentPage, kind: str) -> Paper:
    sheet = _sheet(page, kind)
    context = {"sheet": sheet, "kind": kind, "points_columns": points_columns(sheet)}
    return Paper("tournaments/hall/printout.html", context)


@tournament_view(Action.VIEW)
def download(page: TournamentPage, kind: str, ending: str) -> HttpResponse:
    return sheet_download(_sheet(page, kind), _filename(page, kind), ending)


@tournament_view(Action.VIEW)
def pgn(page: TournamentPage) -> HttpResponse:
    table = published(page.tournament).table
    number = round_selected(table, SelectionForm(page.request.GET))
    return attachment(as_pgn(table, number), _filename(page, f"round {number}"), "pgn", PGN_TYPE)


@tournament_view(Action.VIEW)
@on_paper
def slips(page: TournamentPage) -> Paper:
    table, selection = published(page.tournament).table, SelectionForm(page.request.GET)
    number = round_selected(table, selection)
    if table.teams:
        cards = cards_to_sign(page.tournament, number, selection.match_number)
        return Paper("tournaments/hall/slips.html", {"cards": cards})
    return Paper("tournaments/hall/slips.html", {"number": number, "slips": slips_of(table, number)})


@tournament_view(Action.VIEW)
def poster(page: TournamentPage) -> HttpResponse:
    return render_poster(page)
