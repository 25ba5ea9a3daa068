"""Finds the table in a file, says what each column is, and reads its rows."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from typing import Any, NamedTuple

from config.core.decoding import DEFAULT_CODE_PAGE, label_of
from config.core.errors import Refused
from config.core.sheets import plain_text
from config.core.sheets.columns import Column as Column
from config.core.sheets.columns import Fit, Match, Reader, keys_named, match_columns
from config.core.sheets.totals import is_total_or_remark
from config.core.sheets.values import (
    AmbiguousDate,
    BadValue,
    DateOrder,
    Day,
    order_named_in,
    order_shown_by,
    read_day,
    tidy,
)
from config.core.sheets.workbooks import Rows, is_workbook, read_workbook
from config.core.text import Text, _

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024**2
_HEADING_WITHIN = 40  # rows
_SAMPLE = 50  # The cells by which a column is judged.
_GAP = re.compile(r"[ \xa0]{2,}")


class Problem(NamedTuple):
    code: str
    is_error: bool
    text: Text
    row: int | None = None
    column: int | None = None  # From 1, like the row.


@dataclass(frozen=True)
class Grid:
    rows: Rows
    heading_row: int  # From 1. 0: there is none.
    notes: list[Problem]
    code_page: str = ""  # The one assumed, if the file is text but not Unicode.
    # The cells with one run of blanks, by row from 1 and column from 0, each with the text before that run.
    gaps: dict[tuple[int, int], str] = field(default_factory=dict)

    @cached_property
    def headings(self) -> list[str]:
        named = self.rows[self.heading_row - 1] if self.heading_row else []
        return [*named, *[""] * (max(map(len, self.rows[self.heading_row :]), default=0) - len(named))]

    def cells(self, column: int) -> Iterator[str]:
        return (row[column] for row in self.rows[self.heading_row :] if column < len(row) and row[column])

    def name_of(self, column: int) -> str:
        """As a spreadsheet letters it, with its heading."""
        letters = (chr(64 + column // 26) if column >= 26 else "") + chr(65 + column % 26)
        named = self.rows[self.heading_row - 1][column : column + 1] if self.heading_row else []
        return f"{letters} ({named[0][:40]})" if named and named[0] else letters


@dataclass
class Record:
    row: int
    values: dict[str, Any]  # Empty cells are left out.


@dataclass
class Reading:
    grid: Grid
    keys: list[str]  # What each column holds; empty for one that is not used.
    records: list[Record] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    kept_rows: Collection[int] = ()  # Those that the user wants, although they would be left out.
    skipped: list[tuple[int, str]] = field(default_factory=list)  # Totals and remarks, even if kept.

    @property
    def unused_columns(self) -> list[str]:
        """Those with a heading or a value."""
        grid = self.grid
        unused = (place for place, key in enumerate(self.keys) if not key)
        return [grid.name_of(place) for place in unused if grid.headings[place] or any(grid.cells(place))]

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.is_error]

    @property
    def errors_first(self) -> list[Problem]:
        return sorted(self.problems, key=lambda problem: (not problem.is_error, problem.row or 0))

    def complain(
        self, code: str, row: int, key: str, what: object, *, is_error: bool = True, column: int | None = None
    ) -> None:
        """`column`, from 0, says which of several columns with that key."""
        if column is None and key and key in self.keys:
            column = self.keys.index(key)
        text = (
            _("Row %(row)s: %(what)s", row=row, what=what)
            if column is None
            else _(
                "Row %(row)s, column %(name)s: %(what)s", row=row, name=self.grid.name_of(column), what=what
            )
        )
        self.problems.append(Problem(code, is_error, text, row, None if column is None else column + 1))


def open_sheet(data: bytes, columns: Sequence[Column], encoding: str = DEFAULT_CODE_PAGE) -> Grid:
    """`encoding` is the code page of a text that is not Unicode."""
    if len(data) > MAX_BYTES:
        raise Refused(_("A sheet may be %(limit)s MB at most.", limit=MAX_MEGABYTES))
    if is_workbook(data):
        (rows, notes), assumed = _from_workbook(data, columns), ""
    else:
        text, assumed = plain_text.decode(data, encoding)
        rows, notes = _from_text(text, columns), [_code_page_note(assumed)] if assumed else []
    gaps = {
        (number, place): tidy(parts[0])
        for number, row in enumerate(rows, 1)
        for place, cell in enumerate(row)
        if ("  " in cell or "\xa0" in cell) and len(parts := _GAP.split(cell.strip())) == 2
    }
    rows = [[tidy(cell) for cell in row] for row in rows]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    if not any(rows):
        raise Refused(_("The sheet is empty."))
    return Grid(rows, _best_heading(rows, columns)[1], notes, assumed, gaps)


def _code_page_note(code_page: str) -> Problem:
    text = _(
        "The file is not Unicode, so it was read as %(name)s. If the names with accents are wrong, choose "
        "another code page.",
        name=label_of(code_page),
    )
    return Problem("encoding-guessed", False, text)


def _best_heading(rows: Rows, columns: Sequence[Column]) -> tuple[int, int]:
    """How many columns the likeliest row of headings names, and its number."""
    best = (0, 0)
    for number, row in enumerate(rows[:_HEADING_WITHIN], 1):
        filled = [cell for cell in row if cell.strip()]
        named = (next(keys_named(cell, columns), None) for cell in filled)
        # "Berg, Ad" is no compound heading.
        count = len({each[1].key for each in named if each and each[0] < Fit.PART})
        # One known word among figures is a player's row: Ad is a Dutch name, and Turkish for "name".
        if count > best[0] and (count > 1 or not re.search(r"\b\d|\d\d", " ".join(filled))):
            best = (count, number)
    return best


def _from_workbook(data: bytes, columns: Sequence[Column]) -> tuple[Rows, list[Problem]]:
    sheets = {name: rows for name, rows in read_workbook(data).items() if any(map(any, rows))}
    if len(sheets) < 2:
        return next(iter(sheets.values()), []), []
    chosen = max(sheets, key=lambda name: min(_best_heading(sheets[name], columns)[0], 2))
    others = ", ".join(name for name in sheets if name != chosen)
    note = _(
        "Only the sheet “%(name)s” is read. These sheets are not read: %(others)s.",
        name=chosen,
        others=others,
    )
    return sheets[chosen], [Problem("other-sheets", False, note)]


def _from_text(text: str, columns: Sequence[Column]) -> Rows:
    samples = {
        each: plain_text.split(text[:100_000], each, _HEADING_WITHIN) for each in plain_text.SEPARATORS
    }

    def merit(separator: str) -> tuple[int, bool]:
        count, number = _best_heading(samples[separator], columns)
        if number:
            return count, len(samples[separator][number - 1]) > 1
        rows = list(filter(None, samples[separator]))
        # Without headings, a single comma more likely stands in a name.
        split = [
            row
            for row in rows
            if len(row) > 2 or (row[1:] and (separator != "," or row[1].strip().isdigit()))
        ]
        return 0, 2 * len(split) > len(rows)

    return plain_text.split(text, max(samples, key=merit))


def _matches(grid: Grid, columns: Sequence[Column]) -> list[Match]:
    samples = [list(islice(grid.cells(place), _SAMPLE)) for place in range(len(grid.headings))]
    return match_columns([each if grid.heading_row else None for each in grid.headings], samples, columns)


def guess_keys(grid: Grid, columns: Sequence[Column]) -> list[str]:
    """Several columns may have one key: each row then gives whichever is filled."""
    return [match.key for match in _matches(grid, columns)]


def read_records(
    grid: Grid,
    columns: Sequence[Column],
    keys: Sequence[str],
    order: DateOrder = DateOrder.UNKNOWN,
    kept_rows: Collection[int] = (),
) -> Reading:
    reading = Reading(grid, list(keys), problems=list(grid.notes), kept_rows=kept_rows)
    by_key = {each.key: each for each in columns}
    reading.problems += _doubts(reading, by_key)
    used = [
        (place, by_key[key], _reader(grid, place, by_key[key], order))
        for place, key in enumerate(keys)
        if key
    ]
    differing: dict[int, list[int]] = {}
    for number, row in _rows_of_table(reading):
        values: dict[str, Any] = {}
        for place, column, read in used:
            if place >= len(row) or not (cell := row[place]):
                continue
            try:
                if not _add_value(values, column, read(cell)):
                    differing.setdefault(place, []).append(number)
                    if column.must_agree:
                        what = _(
                            "“%(cell)s” differs from another column. Correct one of them.", cell=cell[:60]
                        )
                        reading.complain("columns-differ", number, column.key, what, column=place)
                        del values[column.key]
            except BadValue as error:
                code = "date-ambiguous" if isinstance(error, AmbiguousDate) else "cell-unreadable"
                what = _("“%(cell)s” cannot be read. %(how)s", cell=cell[:60], how=error.args[0])
                reading.complain(code, number, column.key, what, column=place)
        if values:
            reading.records.append(Record(number, values))
    for place, column, _read in used:
        if column.never_like:
            _warn_of_stray_cells(reading, place, column)
    for place, rows in differing.items():
        if not by_key[keys[place]].must_agree:
            what = _(
                "An earlier column has another value, which is used. Rows like this: %(count)s.",
                count=len(rows),
            )
            reading.complain("columns-differ", rows[0], keys[place], what, is_error=False, column=place)
    return reading


def _doubts(reading: Reading, by_key: dict[str, Column]) -> Iterator[Problem]:
    """About columns whose heading says too little, or something else than their cells."""
    grid = reading.grid
    matches = _matches(grid, list(by_key.values()))
    for place, (key, match) in enumerate(zip(reading.keys, matches, strict=False)):
        name = grid.name_of(place)
        if match.contradicted and key in ("", match.contradicted.key):
            text = _(
                "The cells of column %(name)s do not look like “%(label)s”. Check what this column holds.",
                name=name,
                label=match.contradicted.label,
            )
            yield Problem("column-contradicted", False, text, None, place + 1)
        elif match.is_assumed and key == match.key:
            text = _(
                "Column %(name)s is read as “%(label)s”, but its heading does not say so clearly. Check it.",
                name=name,
                label=by_key[key].label,
            )
            yield Problem("column-assumed", False, text, None, place + 1)


def _warn_of_stray_cells(reading: Reading, place: int, column: Column) -> None:
    """Such as one rating among FIDE IDs. `_doubts` speaks of a whole column of them."""
    is_stray, grid = re.compile(column.never_like).fullmatch, reading.grid
    rows = [
        record.row
        for record in reading.records
        if record.values.get(column.key) and is_stray("".join(grid.rows[record.row - 1][place : place + 1]))
    ]
    if rows and not any(
        each.code == "column-contradicted" and each.column == place + 1 for each in reading.problems
    ):
        what = _(
            "“%(cell)s” does not look like “%(label)s”. Cells like this: %(count)s.",
            cell=grid.rows[rows[0] - 1][place][:60],
            label=column.label,
            count=len(rows),
        )
        reading.complain("cell-doubtful", rows[0], column.key, what, is_error=False, column=place)


def _reader(grid: Grid, place: int, column: Column, order: DateOrder) -> Reader:
    heading = grid.headings[place]
    if column.reader_for:
        return column.reader_for(heading, list(grid.cells(place)))
    return column.read or partial(_day, order or order_shown_by(grid.cells(place)) or order_named_in(heading))


def _day(order: DateOrder, cell: str) -> Day | None:
    """Pairing programs write zeros for a date that they lack."""
    return read_day(cell, order) if cell.strip("0./- ") else None


def _add_value(values: dict[str, Any], column: Column, new: Any) -> bool:
    """False if an earlier column has given another value."""
    old = values.get(column.key)
    if new is None and not column.read:
        return True
    if old in (None, ""):
        values[column.key] = new
    elif column.combine:
        values[column.key] = column.combine(old, new)
    elif not column.read and all(a == b or not a or not b for a, b in zip(old, new, strict=True)):
        values[column.key] = max(old, new)  # The whole date, rather than its year.
    else:
        return new in (None, "", old)
    return True


def _rows_of_table(reading: Reading) -> Iterator[tuple[int, list[str]]]:
    """Without empty rows, repeated headings, totals and remarks."""
    grid = reading.grid
    headings = grid.rows[grid.heading_row - 1] if grid.heading_row else []
    name_places = [place for place, key in enumerate(reading.keys) if key.endswith("name")]
    width = max([len(headings), *(place + 1 for place, key in enumerate(reading.keys) if key)])
    for number, row in enumerate(grid.rows[grid.heading_row :], grid.heading_row + 1):
        if not re.search(r"\w", "".join(row)) or row == headings:
            continue
        if is_total_or_remark(row, name_places):
            first = next(filter(None, row))[:60]
            reading.skipped.append((number, first))
            if number not in reading.kept_rows:
                what = _("“%(cell)s” looks like a total or a remark, so it is left out.", cell=first)
                reading.complain("row-skipped", number, "", what, is_error=False)
                continue
        if headings and len(row) > width:
            what = _("It has more cells than there are headings. Check that its columns have not shifted.")
            reading.complain("row-too-long", number, "", what, is_error=False)
        yield number, row
