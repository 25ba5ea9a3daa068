"""The table in which an import shows what it will store."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.core.paginator import Paginator
from django.utils.html import format_html_join
from django.utils.translation import gettext as _

from config.core.sheet_import import Preview
from config.core.sheets.reading import Column, Reading

ROWS_ON_A_PAGE = 500

register = template.Library()


@register.filter
def as_cells(values: Iterable[object]) -> str:
    """A template's own loop takes seconds for the cells of a long sheet."""
    return format_html_join("", "<td>{}</td>", ((value,) for value in values))


@register.inclusion_tag("core/sheet_values.html")
def sheet_values(preview: Preview, reading: Reading) -> dict[str, Any]:
    filled = {key for record in reading.records for key in record.values}
    columns = [column for column in preview.columns if column.key in filled]
    page = Paginator(reading.records, ROWS_ON_A_PAGE).get_page(preview.page)
    rows = [(record.row, [_shown(each, record.values.get(each.key)) for each in columns]) for record in page]
    return {"labels": [column.label for column in columns], "rows": rows, "page": page}


def _shown(column: Column, value: object) -> object:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, Sequence) and not isinstance(value, str):
        parts = [part for part in value if part]
        return " ".join(map(str, parts)) if column.read else "-".join(f"{part:02}" for part in parts)
    return "" if value is None else value
