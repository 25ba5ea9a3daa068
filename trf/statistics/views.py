from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from config.core.downloads import sheet_download
from config.core.pages import numbers_in
from config.core.sheets.writing import Cell, Sheet
from config.core.text import Text, _
from ratings.charts import bar_chart
from ratings.federations.access import federation_view
from ratings.federations.models import Federation
from trf.statistics.counting import Breakdown, Figures, Statistics, Year, statistics_of

MEASURES = (_("Active players"), _("Newcomers"), _("Games"), _("Events"))  # As in `Figures`.
YEARS_IN_A_CHART = 6


def _breakdowns(statistics: Statistics, year: Year) -> dict[Text, Breakdown]:
    return {
        _("Age"): statistics.by_age(year),
        _("Sex"): statistics.by_sex(year),
        _("Club"): statistics.by_club(year),
    }


def sheet_of(statistics: Statistics) -> Sheet:
    """Every year, in one table that a spreadsheet can filter."""
    rows: list[list[Cell]] = []
    for year in statistics.years.values():
        rows.append([year.number, str(_("Total")), None, *year.total])
        for title, groups in _breakdowns(statistics, year).items():
            rows += [[year.number, str(title), str(label), *figures] for label, figures in groups]
    return Sheet(_("Statistics"), (_("Year"), _("Grouped by"), _("Group"), *MEASURES), rows)


@federation_view
def yearly(request: HttpRequest, federation: Federation) -> HttpResponse:
    statistics = statistics_of(federation)
    if ending := request.GET.get("as"):
        return sheet_download(sheet_of(statistics), f"statistics {federation.code}", ending)
    context: dict[str, object] = {"federation": federation, "years": list(statistics.years)}
    if years := statistics.years:
        year = next(
            (years[each] for each in numbers_in(request.GET, "year") if each in years), years[max(years)]
        )
        shown = range(max(min(years), year.number - YEARS_IN_A_CHART + 1), year.number + 1)
        totals = [years[each].total if each in years else Figures() for each in shown]
        context |= {
            "year": year.number,
            "is_running": year.number >= timezone.localdate().year,
            "measures": MEASURES,
            "charts": [
                (title, values[-1], bar_chart(values, list(map(str, shown))))
                for title, values in zip(MEASURES, zip(*totals, strict=True), strict=True)
            ],
            "breakdowns": [
                (title, groups, max(figures.players for _label, figures in groups))
                for title, groups in _breakdowns(statistics, year).items()
            ],
        }
    return render(request, "trf/statistics/yearly.html", context)
