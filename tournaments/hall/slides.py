"""What the projector and the embedded pages show: a sheet without its empty columns, ready to be laid out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from config.core.sheets.writing import Cell
from config.core.templatetags.touchmove import score
from config.core.text import Text, _
from tournaments.hall.cached import published
from tournaments.hall.finding import round_in_play
from tournaments.hall.forms import SelectionForm
from tournaments.hall.fractions import writer_for
from tournaments.hall.medals import Medal, medals_for
from tournaments.hall.sheets import POINTS, SHEETS
from tournaments.models import Tournament
from tournaments.standings.scores import standings_round

LEADERS = 30  # In the usual rotation, so that long standings do not keep the pairings waiting.
# CSS classes by heading. Only the names give way when the screen is too narrow.
_STYLES: list[tuple[str, list[Text]]] = [
    ("name", [_("Name"), _("White"), _("Black"), _("Opponent"), _("Club")]),
    ("number key", [_("Board")]),
    ("number points", [POINTS]),
    ("number minor", [_("Rating")]),
    ("minor", [_("Fed.")]),
    ("outcome", [_("Result")]),
]


class Row(NamedTuple):
    cells: tuple[tuple[str, str], ...]  # Each text, and its CSS classes.
    medal: Medal | None = None


@dataclass(frozen=True)
class Slide:
    section: Tournament
    kind: str
    title: Text
    notes: Sequence[Text]
    columns: list[tuple[Text | str, str]]  # Each heading, and its CSS classes.
    rows: list[Row]


def slide_of(section: Tournament, kind: str, selection: SelectionForm) -> Slide:
    table = published(section).table
    sheet = SHEETS[kind][1](section, table, selection)
    styles = [_style(heading, is_figure) for heading, is_figure in sheet.headings]
    shown = [
        at
        for at, style in enumerate(styles)
        if style == "outcome" or any(row[at] not in (None, "") for row in sheet.rows)
    ]
    writers = {
        at: score if "points" in styles[at] else writer_for(row[at] for row in sheet.rows) for at in shown
    }
    medals = {}
    if kind == "standings" and standings_round(table):
        medals = medals_for((row[0] for row in sheet.rows if isinstance(row[0], int)), table.is_finished)
    rows = [
        Row(
            tuple((_text(row[at], writers[at]), styles[at]) for at in shown),
            medals.get(row[0]) if isinstance(row[0], int) else None,
        )
        for row in sheet.rows
    ]
    columns = [(sheet.columns[at], styles[at]) for at in shown]
    return Slide(section, kind, sheet.title, getattr(sheet, "notes", ()), columns, rows)


def usual_slides(sections: Sequence[Tournament], today: date) -> list[Slide]:
    """Each section's round in play and its leaders, or its players before round 1.

    While some sections have begun, those of a later day wait.
    """
    everyone, slides = SelectionForm({}), []
    has_begun = any(published(each).table.games for each in sections)
    for section in sections:
        table = published(section).table
        if round_in_play(section, table) and not table.is_finished:
            slides.append(slide_of(section, "boards", everyone))
        if standings_round(table):
            standings = slide_of(section, "standings", everyone)
            slides.append(
                standings if table.is_finished else replace(standings, rows=standings.rows[:LEADERS])
            )
        if table.players and not table.games and (section.start_date <= today or not has_begun):
            slides.append(slide_of(section, "players", everyone))
    return slides


def _style(heading: Text | str, is_figure: bool) -> str:
    named = (style for style, headings in _STYLES if heading in headings)
    return next(named, "number" if is_figure else "")


def _text(value: Cell, write: Callable[[Decimal], str]) -> str:
    if isinstance(value, Decimal):
        return write(value)
    return "" if value is None else str(value)
