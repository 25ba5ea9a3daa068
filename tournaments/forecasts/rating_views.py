"""The rating table and each player's card."""

from decimal import Decimal

from django.http import HttpResponse

from config.core.errors import Refused
from config.core.pages import matches, paged, search_text
from config.core.roles import Action
from config.core.text import _
from ratings.charts import line_chart
from ratings.rules.deadlines import list_dates
from ratings.rules.time_control import FideList
from tournaments.forecasts.queries import rating_snapshot, with_other_events
from tournaments.hall.cached import published
from tournaments.hall.corrections import correction_notes
from tournaments.models import ReportingPeriod
from tournaments.pages import TournamentPage, tournament_view
from tournaments.rating.forecast import dropped_games, forecast, forecast_for


def _list_of(page: TournamentPage) -> FideList:
    if not page.tournament.fide_list or not page.tournament.is_paired_here:
        raise Refused(_("Ratings are forecast for rated sections that are paired here."))
    return page.tournament.fide_list


def _month_of(page: TournamentPage) -> ReportingPeriod | None:
    wanted = page.request.GET.get("month")
    return next(
        (each for each in page.tournament.periods.all() if each.month and f"{each.month:%Y-%m}" == wanted),
        None,
    )


@tournament_view(Action.VIEW)
def ratings(page: TournamentPage) -> HttpResponse:
    fide_list, search = _list_of(page), search_text(page.request)
    period = _month_of(page)
    snapshot, lacking = rating_snapshot(page.tournament, period)
    forecasts = forecast(snapshot.table, fide_list)
    shown = paged(page.request, [each for each in forecasts if matches(search, each.player.name)], 200)
    return page.render(
        "tournaments/forecasts/ratings.html",
        forecasts=shown,
        rows=[
            (each, snapshot.entries[each.player.number].pk, month)
            for each, month in zip(
                shown, with_other_events(page.tournament, period, list(shown)), strict=True
            )
        ],
        dropped=list(dropped_games(forecasts)),
        lists=list_dates(period.last_day if period else page.tournament.end_date),
        period=period,
        months=page.tournament.periods.filter(month__isnull=False),
        lacking=lacking,
        search=search,
    )


@tournament_view(Action.VIEW)
def card(page: TournamentPage, entry_id: int) -> HttpResponse:
    number = page.tournament.entries.get(pk=entry_id).start_number
    snapshot, lacking = rating_snapshot(page.tournament, _month_of(page))
    if number not in snapshot.table.by_number:
        raise Refused(_("That player has no game in that month."))
    each = forecast_for(snapshot.table, _list_of(page), snapshot.table.by_number[number])
    return page.render(
        "tournaments/forecasts/rating_card.html",
        forecast=each,
        entry=snapshot.entries[number],
        rows=list(zip(each.lines, each.running_change, strict=True)),
        together=with_other_events(page.tournament, _month_of(page), [each])[0],
        chart=line_chart(
            [each.change.previous + change for change in (Decimal(0), *each.running_change)],
            ["", *(str(line.round) for line in each.lines)],
        )
        if each.change and each.change.games
        else None,
        notes=correction_notes(published(page.tournament).corrected, number),
        lacking=lacking,
    )
