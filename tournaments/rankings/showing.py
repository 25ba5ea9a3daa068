"""The page, printout and embed of a table that is made from standings: a ranking or a series."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from config.core.downloads import sheet_download
from config.core.languages import active_language, first_offered
from config.core.pages import paged
from config.core.sheets.writing import Sheet
from tournaments.hall.embed_views import frame_code

_ROWS = 100


@dataclass(frozen=True)
class Shown:
    """`address` is that of its page. The printout and the embed are below it."""

    request: HttpRequest
    title: str
    above: str  # What it belongs to.
    address: str
    template: str  # Of the table. It gets `table` and `rows`.
    table: Any  # With `notes` and `sheet`.
    rows: Sequence[object]
    query: str = ""  # What the printout and the embed must keep.

    @property
    def context(self) -> dict[str, object]:
        return {"shown": self, "table": self.table, "rows": paged(self.request, self.rows, _ROWS)}

    @property
    def embed_code(self) -> str:
        address = self.request.build_absolute_uri(f"{self.address}embed/") + (self.query and f"?{self.query}")
        return frame_code(address, _("Standings"))

    def embedded(self) -> HttpResponse:
        return render(self.request, "tournaments/rankings/embed.html", self.context)

    def printed(self, language: str = "") -> HttpResponse:
        """All rows, or with `?as=` a file."""
        if ending := self.request.GET.get("as"):
            sheet: Sheet = self.table.sheet
            return sheet_download(sheet, self.title, ending)
        paper = {"rows": self.rows, "paper_language": first_offered(language) or active_language()}
        return render(self.request, "tournaments/rankings/printout.html", self.context | paper)
