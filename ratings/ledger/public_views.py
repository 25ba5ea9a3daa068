"""The published lists, which anyone may see."""

from collections.abc import Callable
from datetime import date
from functools import wraps

from django import forms
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy, pgettext_lazy

from config.core.downloads import sheet_download
from config.core.pages import is_within_limit, paged, search_text
from config.core.sheets.writing import WITH_MARK, Cell, Sheet
from config.core.sport_words import in_words_of
from config.core.text import Text, _, p_
from ratings.charts import line_chart
from ratings.federations.access import is_officer
from ratings.ledger.filing import filing_order
from ratings.ledger.games import corrected_since, restated_by
from ratings.ledger.history import rating_history
from ratings.ledger.merging import records_of
from ratings.ledger.models import Batch, Edition, Person, RatingList, Row
from ratings.ledger.rows import line_from
from ratings.rules.names import name_key
from ratings.rules.national.method import Listing

BOOKLET_ROWS = 8000
_COLUMNS: dict[str, tuple[Text, Callable[[Row], Cell]]] = {
    "rank": (_("Rank"), lambda row: row.rank),
    "national_id": (_("National ID"), lambda row: row.national_id),
    "name": (_("Name"), lambda row: row.name),
    "club": (_("Club"), lambda row: row.club),
    "rating": (_("Rating"), lambda row: row.rating),
    "letter": (_("Letter"), lambda row: row.letter),
    "games": (_("Games"), lambda row: row.games),
    "period_games": (_("Games this period"), lambda row: row.period_games),
    "change": (p_("rating change", "Change"), lambda row: row.change),
    "member": (_("Member"), lambda row: "yes" if row.is_member else "no"),
}


class DownloadForm(forms.Form):
    columns = forms.MultipleChoiceField(
        label=gettext_lazy("Columns"),
        widget=forms.CheckboxSelectMultiple,
        initial=[name for name in _COLUMNS if name not in ("letter", "member")],
        choices=lambda: [(name, str(label)) for name, (label, _value) in _COLUMNS.items()],
    )
    separator = forms.ChoiceField(
        label=gettext_lazy("Separator, for CSV"),
        choices=[(",", ","), (";", ";"), ("tab", pgettext_lazy("separator", "Tab"))],
    )
    encoding = forms.ChoiceField(
        label=gettext_lazy("Encoding, for CSV"),
        choices=[
            (WITH_MARK, gettext_lazy("UTF-8, for Excel")),
            ("utf-8", "UTF-8"),
            ("cp1252", "Windows-1252"),
            ("ascii", "ASCII"),
        ],
    )


def index(request: HttpRequest) -> HttpResponse:
    lists = (
        RatingList.objects.filter(editions__published_at__isnull=False)
        .distinct()
        .select_related("federation")
    )
    return render(
        request, "ratings/rating_lists.html", {"lists": [(each, each.published.last()) for each in lists]}
    )


def _edition(request: HttpRequest, code: str) -> Edition:
    """An officer can also ask for the preview."""
    rating_list = get_object_or_404(RatingList.objects.select_related("federation"), code=code)
    editions = list(rating_list.published)
    if "preview" in request.GET and is_officer(request.user, rating_list.federation):
        editions = list(rating_list.editions.filter(published_at=None).exclude(digest=""))
    elif day := request.GET.get("day"):
        editions = [each for each in editions if str(each.day) == day]
    if not editions:
        raise Http404
    return editions[-1]


def _of_edition(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def found(request: HttpRequest, code: str, **more: int) -> HttpResponse:
        edition = _edition(request, code)
        with in_words_of(edition.rating_list.federation.sport):
            return view(request, edition, **more)

    return found


def _rows(edition: Edition, *, by_name: bool) -> QuerySet[Row]:
    rows = edition.rows.defer("state", "facts", "lines", "working")
    alphabet = filing_order(edition.rating_list)
    if by_name:
        return rows.exclude(listing=Listing.NONE).order_by(alphabet, "name_key", "id")
    return rows.filter(rank__isnull=False).order_by("rank", alphabet, "name_key", "id")


@_of_edition
def rating_list(request: HttpRequest, edition: Edition) -> HttpResponse:
    search = search_text(request)
    by_name = request.GET.get("by") == "name" or bool(search)
    rows = _rows(edition, by_name=by_name)
    form = DownloadForm(request.GET if "as" in request.GET else None)
    if form.is_valid():
        return _download(request, edition, rows, form)
    clubs = list(edition.rows.order_by().values_list("club", flat=True).distinct()) if search else []
    for word in name_key(search).split():
        named = [each for each in clubs if word in name_key(each)]  # The database knows no accents.
        rows = rows.filter(Q(name_key__contains=word) | Q(national_id=word.upper()) | Q(club__in=named))
    shown = paged(request, rows, 100)
    anonymised = Person.objects.filter(pk__in=[row.person_id for row in shown], is_anonymised=True)
    context = {
        "edition": edition,
        "rating_list": edition.rating_list,
        "editions": edition.rating_list.published.reverse(),
        "rows": shown,
        "anonymised": set(anonymised.values_list("pk", flat=True)),
        "by_name": by_name,
        "search": search,
        "form": form,
    }
    return render(request, "ratings/rating_list.html", context)


def _download(
    request: HttpRequest, edition: Edition, rows: QuerySet[Row], form: DownloadForm
) -> HttpResponse:
    if not is_within_limit(request, "whole_list"):
        return render(request, "429.html", status=429)
    labels, values = zip(
        *(_COLUMNS[name] for name in _COLUMNS if name in form.cleaned_data["columns"]), strict=True
    )
    sheet = Sheet(
        Text(edition.rating_list.name),
        labels,
        [[value(row) for value in values] for row in rows.iterator(2000)],
    )
    is_estimate = edition.rating_list.method.is_computed and not edition.is_confirmed
    name = f"{edition.rating_list.code} {edition.day} {'unofficial' if is_estimate else ''}"
    separator = form.cleaned_data["separator"].replace("tab", "\t")
    return sheet_download(sheet, name, request.GET["as"], separator, form.cleaned_data["encoding"])


@_of_edition
def booklet(request: HttpRequest, edition: Edition) -> HttpResponse:
    if not is_within_limit(request, "whole_list"):
        return render(request, "429.html", status=429)
    by_name = paged(request, _rows(edition, by_name=True), BOOKLET_ROWS)
    start = (by_name.number - 1) * BOOKLET_ROWS
    context = {"edition": edition, "rating_list": edition.rating_list, "by_name": by_name}
    return render(
        request,
        "ratings/booklet.html",
        context | {"ranking": _rows(edition, by_name=False)[start : start + BOOKLET_ROWS]},
    )


@_of_edition
def player(request: HttpRequest, edition: Edition, person_id: int) -> HttpResponse:
    rating_list = edition.rating_list
    person = get_object_or_404(rating_list.federation.people, pk=person_id)
    row = edition.rows.filter(person=person).first()
    if row is None:
        # On this list they may stand under another of their merged records.
        other = edition.rows.filter(person__in=records_of(person.survivor)).first()
        if other is None:
            raise Http404
        address = reverse("rated_player", args=[rating_list.code, other.person_id])
        return redirect(f"{address}?{request.GET.urlencode()}".removesuffix("?"))
    lines, history = list(map(line_from, row.lines)), rating_history(rating_list, records_of(person.survivor))
    opponents = Person.objects.in_bulk({line.opponent for line in lines})
    events = Batch.objects.defer("moves").in_bulk({line.event for line in lines})
    points: list[tuple[date | None, int]] = [(each.day, each.rating) for each in history if each.rating]
    first = person.rows.filter(edition=history[0].edition).first() if history else None
    if first and first.previous:
        points.insert(0, (None, first.previous))
    context = {
        "edition": edition,
        "rating_list": rating_list,
        "row": row,
        "lines": [(line, opponents[line.opponent], events[line.event]) for line in lines],
        "restated": restated_by(edition, person),
        "corrected_since": corrected_since(edition, person),
        "history": history[::-1],
        "past": [each for each in reversed(history) if not each.edition],
        "chart": line_chart(
            [rating for _day, rating in points],
            [f"{day:%m/%y}" if day else "" for day, _rating in points],
            most_labels=6,
        )
        if len(points) > 1
        else None,
    }
    return render(request, "ratings/rated_player.html", context)
