"""The steps that every import of a sheet shares: choose it, check its columns, then import all or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.code_pages import CodePageChoice, chosen_code_page
from config.core.errors import Refused
from config.core.forms import readers_date_order
from config.core.jobs import chore
from config.core.models import KeptSheet
from config.core.pages import actor_of, count_upload, numbers_in
from config.core.sheets.reading import MAX_BYTES, MAX_MEGABYTES, Column, Grid, guess_keys, open_sheet
from config.core.sheets.values import BadValue, DateOrder, order_named_in, order_shown_by, read_day
from config.core.storage import keep_once
from config.core.wording import filled_later

KEPT_FOR = timedelta(hours=6)


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        required=False,
        max_length=255,
        allow_empty_file=True,
        help_text=filled_later(_("CSV, XLSX, XLS or ODS, up to %(limit)s MB."), {"limit": MAX_MEGABYTES}),
        widget=forms.FileInput({"data-max-bytes": MAX_BYTES}),
    )
    pasted = forms.CharField(
        label=_("Or paste the rows"), required=False, strip=False, widget=forms.Textarea({"rows": 6})
    )

    def contents(self) -> bytes:
        file = self.cleaned_data["file"]
        return bytes(file.read(MAX_BYTES + 1) if file else self.cleaned_data["pasted"].encode())


class ColumnsForm(forms.Form):
    date_order = forms.ChoiceField(
        label=_("Order of day and month in dates such as 03/04/2009"),
        required=False,
        choices=[
            (DateOrder.UNKNOWN.value, _("As the other dates show")),
            (DateOrder.DAY_FIRST.value, _("The day comes first")),
            (DateOrder.MONTH_FIRST.value, _("The month comes first")),
        ],
    )
    surname_first = forms.BooleanField(
        label=_("Names without a comma begin with the surname"), required=False
    )
    given_name_first = forms.BooleanField(
        label=_("Names without a comma begin with the given name, even with two spaces"), required=False
    )

    def __init__(self, data: Any, grid: Grid, columns: Sequence[Column]) -> None:
        super().__init__(data)
        self.grid = grid
        choices = [("", str(_("Not used"))), *((column.key, str(column.label)) for column in columns)]
        for place in range(len(grid.headings)):
            self.fields[f"column_{place}"] = forms.ChoiceField(
                label=grid.name_of(place),
                choices=choices,
                required=False,
            )

    def columns(self) -> list[tuple[forms.BoundField, str]]:
        """Each with its first value."""
        return [
            (self[f"column_{place}"], next(self.grid.cells(place), "")[:40])
            for place in range(len(self.grid.headings))
        ]

    def keys(self) -> list[str]:
        return [self.cleaned_data.get(f"column_{place}", "") for place in range(len(self.grid.headings))]

    def clean(self) -> None:
        if self.cleaned_data.get("surname_first") and self.cleaned_data.get("given_name_first"):
            self.add_error("given_name_first", _("Choose only one order for the names."))


@dataclass(frozen=True)
class Preview:
    kept: KeptSheet
    form: ColumnsForm
    seen: str
    wants_import: bool
    columns: Sequence[Column] = ()
    kept_rows: Sequence[int] = ()
    code_page: CodePageChoice | None = None  # For a text that is not Unicode.
    guessed: str = ""  # The columns as they were guessed.
    page: str = ""  # Of the rows.
    is_outdated: bool = False  # Import was clicked, but with other choices than the preview had.

    @property
    def asks_date_order(self) -> bool:
        dates = _date_columns(self.form.grid, self.columns, self.form.keys())
        cells = (cell for _heading, column in dates for cell in column)
        return bool(self.form["date_order"].value()) or any(map(_has_two_readings, cells))

    @property
    def choices(self) -> dict[str, Any]:
        """As `read_people` takes them."""
        data = self.form.cleaned_data
        return {
            "keys": self.form.keys(),
            "order": DateOrder(data.get("date_order", "")),
            "surname_first": data["surname_first"],
            "given_name_first": data["given_name_first"],
            "kept_rows": set(self.kept_rows),
        }


def _date_columns(grid: Grid, columns: Sequence[Column], keys: Sequence[str]) -> list[tuple[str, list[str]]]:
    """The heading and cells of each."""
    dates = {each.key for each in columns if not each.read and not each.reader_for}
    return [(grid.headings[place], list(grid.cells(place))) for place, key in enumerate(keys) if key in dates]


def habitual_order(dates: Sequence[tuple[str, list[str]]]) -> DateOrder:
    """The reader's own, if one is needed and nothing in the sheet speaks against it."""
    cells = [cell for _heading, column in dates for cell in column]
    signs = {order_named_in(heading) for heading, _cells in dates}
    signs |= {order_shown_by([each]) for each in cells}
    is_open = DateOrder.MONTH_FIRST not in signs and any(map(_has_two_readings, cells))
    return readers_date_order() if is_open else DateOrder.UNKNOWN


def _has_two_readings(cell: str) -> bool:
    try:
        return read_day(cell, DateOrder.DAY_FIRST) != read_day(cell, DateOrder.MONTH_FIRST)
    except BadValue:
        return False


def preview_sheet(request: HttpRequest, columns: Sequence[Column]) -> tuple[SourceForm, Preview | None]:
    """A click on Import counts only if the choices are as they were previewed."""
    posted, user = request.POST, actor_of(request)
    if request.method != "POST":
        return SourceForm(), None
    source = SourceForm(posted, request.FILES)
    if not source.is_valid():
        return source, None
    try:
        count_upload(request)
        is_new, encoding = "kept" not in posted, chosen_code_page(request)
        kept = None if is_new else KeptSheet.objects.get(pk=posted["kept"], user=user)
        data = bytes(kept.data) if kept else source.contents()
        grid = open_sheet(data, columns, encoding)
        kept = kept or keep_once(KeptSheet, user=user, data=data, path=request.path[:200])
    except Refused as refusal:
        source.add_error(None, str(refusal.args[0]))
        return source, None
    except (KeptSheet.DoesNotExist, ValidationError):
        source.add_error(None, _("That sheet was imported already, or has expired. Choose it again."))
        return source, None
    keys, choices = guess_keys(grid, columns), {} if is_new else posted.dict()
    guessed = ",".join(keys)
    if is_new or posted.get("guessed", guessed) != guessed:  # Another code page can give other headings.
        choices |= {f"column_{place}": key for place, key in enumerate(keys)}
    if is_new:
        choices["date_order"] = habitual_order(_date_columns(grid, columns, keys)).value
    form, kept_rows = ColumnsForm(choices, grid, columns), sorted(numbers_in(posted, "keep"))
    seen = repr((sorted(form.cleaned_data.items()), kept_rows, grid.code_page)) if form.is_valid() else ""
    wants_import = "import" in posted and form.is_valid() and posted.get("seen") == seen
    return source, Preview(
        kept,
        form,
        seen,
        wants_import,
        columns,
        kept_rows,
        CodePageChoice(data, encoding) if grid.code_page else None,
        guessed,
        posted.get("page", ""),
        is_outdated="import" in posted and not wants_import,
    )


@chore(every=timedelta(minutes=10))
def forget_old_sheets() -> None:
    """They may hold addresses."""
    KeptSheet.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
