"""Standings, crosstable and each player's board, which anyone may see."""

from django.http import HttpResponse

from config.core.pages import matches, paged, search_text
from config.core.roles import Action
from tournaments.hall.cached import published, standings_of
from tournaments.hall.forms import SelectionForm
from tournaments.hall.marks import mark_of
from tournaments.hall.sheets import seats_by_name
from tournaments.pages import TournamentPage, tournament_view
from tournaments.standings.categories import within


@tournament_view(Action.VIEW, is_live=True)
def standings(page: TournamentPage) -> HttpResponse:
    tournament, selection, search = (
        page.tournament,
        SelectionForm(page.request.GET),
        search_text(page.request),
    )
    state = published(tournament)
    table, ranked = state.table, standings_of(tournament, state.table, selection.round_number)
    places = within(selection.category, ranked.places, tournament.start_date.year)
    shown = paged(
        page.request,
        [place for place in places if matches(search, place.player.name, place.player.federation)],
        200,
    )
    return page.render(
        "tournaments/standings.html",
        standings=ranked,
        places=shown,
        rows=[(place, state.entry_ids[place.player.number]) for place in shown],
        selection=selection,
        clubs=sorted({player.club for player in table.players} - {""}),
        completed=range(1, table.completed_rounds + 1),
        is_final=table.is_finished and ranked.after_round == table.planned_rounds,
        search=search,
    )


@tournament_view(Action.VIEW, is_live=True)
def crosstable(page: TournamentPage) -> HttpResponse:
    state, search = published(page.tournament), search_text(page.request)
    table = state.table
    rounds = range(1, table.paired_rounds + 1)
    players = paged(page.request, [p for p in table.players if matches(search, p.name, p.federation)], 200)
    rows = [
        (
            player,
            state.entry_ids[player.number],
            [
                (met.opponent, met.colour, mark_of(table, met.outcome))
                for met in (table.encounter(player.number, n) for n in rounds)
            ],
            table.points(player.number),
        )
        for player in players
    ]
    return page.render(
        "tournaments/crosstable.html", rounds=rounds, players=players, rows=rows, search=search
    )


@tournament_view(Action.VIEW, is_live=True)
def find_board(page: TournamentPage) -> HttpResponse:
    """Always of the last published round, so that a phone left on it shows the next one by itself."""
    state, search = published(page.tournament), search_text(page.request)
    number = state.table.paired_rounds
    seats = paged(
        page.request,
        [seat for seat in seats_by_name(state.table, number) if matches(search, seat.player.name)],
        100,
    )
    rows = [(seat, state.entry_ids[seat.player.number]) for seat in seats]
    return page.render("tournaments/find_board.html", number=number, seats=seats, rows=rows, search=search)
