"""Finds the table in a file, says what each column is, and reads its rows."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from config.core.errors import Refused
from config.core.sheets import plain_text
from config.core.sheets.values import (
    AmbiguousDate,
    BadValue,
    DateOrder,
    order_shown_by,
    read_day,
    tidy,
    words_of,
)
from config.core.sheets.workbooks import Rows, is_workbook, read_workbook
from config.core.text import Text, _

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024**2
_HEADING_WITHIN = 40  # rows
_TOTALS = re.compile(r"(sub ?)?(total|totals|totaal|totaux|gesamt|summe|sum|i alt|toplam|count|aantal)\b")


@dataclass(frozen=True)
class Column:
    key: str
    label: Text
    headings: str  # A pattern for its heading in lower-case ASCII, without blanks or punctuation.
    read: Callable[[str], object] | None  # None: a date.
    looks_like: str = ""  # A pattern for its cells, which decides where there are no headings.
    vague_headings: str = ""  # These count only if the cells look right.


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

    @property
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

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.is_error]

    @property
    def errors_first(self) -> list[Problem]:
        return sorted(self.problems, key=lambda problem: (not problem.is_error, problem.row or 0))

    def complain(self, code: str, row: int, key: str, what: object, *, is_error: bool = True) -> None:
        column = self.keys.index(key) if key and key in self.keys else None
        text = (
            _("Row %(row)s: %(what)s", row=row, what=what)
            if column is None
            else _(
                "Row %(row)s, column %(name)s: %(what)s", row=row, name=self.grid.name_of(column), what=what
            )
        )
        self.problems.append(Problem(code, is_error, text, row, None if column is None else column + 1))


def open_sheet(data: bytes, columns: Sequence[Column]) -> Grid:
    if len(data) > MAX_BYTES:
        raise Refused(_("A sheet may be %(limit)s MB at most.", limit=MAX_MEGABYTES))
    rows, notes = _from_workbook(data, columns) if is_workbook(data) else _from_text(data, columns)
    rows = [[tidy(cell) for cell in row] for row in rows]
    for row in rows:
        while row and not row[-1]:
            row.pop()
    if not any(rows):
        raise Refused(_("The sheet is empty."))
    return Grid(rows, _best_heading(rows, columns)[1], notes)


def _plain_forms(heading: str) -> tuple[str, str]:
    """With and without a remark in brackets."""
    return words_of(heading).replace(" ", ""), words_of(re.sub(r"[(\[].*", "", heading[:200])).replace(
        " ", ""
    )


def _key_of(heading: str, columns: Sequence[Column]) -> str:
    forms = filter(None, _plain_forms(heading))
    return next((each.key for form in forms for each in columns if re.fullmatch(each.headings, form)), "")


def _best_heading(rows: Rows, columns: Sequence[Column]) -> tuple[int, int]:
    """How many columns the likeliest row of headings names, and its number."""
    best = (0, 0)
    for number, row in enumerate(rows[:_HEADING_WITHIN], 1):
        filled = [cell for cell in row if cell.strip()]
        count = len({_key_of(cell, columns) for cell in filled} - {""})
        # One known word among figures is a player's row: Ad is a Dutch name, and Turkish for "name".
        if count > best[0] and (count > 1 or not re.search(r"\d", "".join(filled))):
            best = (count, number)
    return best


def _from_workbook(data: bytes, columns: Sequence[Column]) -> tuple[Rows, list[Problem]]:
    sheets = {name: rows for name, rows in read_workbook(data).items() if any(map(any, rows))}
    if len(sheets) < 2:
        return next(iter(sheets.values()), []), []
    chosen = max(sheets, key=lambda name: min(_best_heading(sheets[name], columns)[0], 2))
    others = ", ".join(name for name in sheets if name != chosen)
    note = _("Only the sheet “%(name)s” is read, and not: %(others)s.", name=chosen, others=others)
    return sheets[chosen], [Problem("other-sheets", False, note)]


def _from_text(data: bytes, columns: Sequence[Column]) -> tuple[Rows, list[Problem]]:
    text, guessed = plain_text.decode(data)
    samples = {
        each: plain_text.split(text[:100_000], each, _HEADING_WITHIN) for each in plain_text.SEPARATORS
    }

    def merit(separator: str) -> tuple[int, bool]:
        (count, number), rows = (
            _best_heading(samples[separator], columns),
            list(filter(None, samples[separator])),
        )
        if number:
            return count, len(samples[separator][number - 1]) > 1
        # Without headings, a single comma more likely stands in a name.
        split = [
            row
            for row in rows
            if len(row) > 2 or (row[1:] and (separator != "," or row[1].strip().isdigit()))
        ]
        return 0, 2 * len(split) > len(rows)

    note = _("The file does not name its encoding, and is read as %(name)s. Check the accents.", name=guessed)
    notes = [Problem("encoding-guessed", False, note)] if guessed else []
    return plain_text.split(text, max(samples, key=merit)), notes


def guess_keys(grid: Grid, columns: Sequence[Column]) -> list[str]:
    """Of two columns for one thing, the first is used."""
    keys: list[str] = []
    for place, heading in enumerate(grid.headings):
        cells, plain = list(islice(grid.cells(place), 50)), _plain_forms(heading)[0]
        fitting = (
            [key]
            if (key := _key_of(heading, columns))
            else [
                column.key
                for column in columns
                if (not grid.heading_row or (plain and re.fullmatch(column.vague_headings, plain)))
                and 2 * sum(bool(re.fullmatch(column.looks_like, cell[:100])) for cell in cells) > len(cells)
            ]
        )
        keys.append(next((key for key in fitting if key not in keys), ""))
    return keys


def read_records(
    grid: Grid, columns: Sequence[Column], keys: Sequence[str], order: DateOrder = DateOrder.UNKNOWN
) -> Reading:
    reading, by_key = (
        Reading(grid, list(keys), problems=list(grid.notes)),
        {each.key: each for each in columns},
    )
    used = [(place, by_key[key]) for place, key in enumerate(keys) if key]
    orders = {place: order or order_shown_by(grid.cells(place)) for place, each in used if not each.read}
    for number, row in _rows_of_table(reading):
        values = {}
        for place, column in used:
            if place < len(row) and (cell := row[place]):
                try:
                    values[column.key] = column.read(cell) if column.read else read_day(cell, orders[place])
                except BadValue as error:
                    code = "date-ambiguous" if isinstance(error, AmbiguousDate) else "cell-unreadable"
                    what = _("“%(cell)s” cannot be read. %(how)s", cell=cell[:60], how=error.args[0])
                    reading.complain(code, number, column.key, what)
        if values:
            reading.records.append(Record(number, values))
    return reading


def _rows_of_table(reading: Reading) -> Iterator[tuple[int, list[str]]]:
    """Without empty rows, repeated headings, totals and remarks."""
    grid = reading.grid
    headings = grid.rows[grid.heading_row - 1] if grid.heading_row else []
    for number, row in enumerate(grid.rows[grid.heading_row :], grid.heading_row + 1):
        first = next(filter(None, row), "")
        if not re.search(r"\w", "".join(row)) or row == headings:
            continue
        if re.match(r"#\s*[^\W\d]|// ", first) or ("," not in first and _TOTALS.match(words_of(first))):
            what = _("“%(cell)s” is taken for a total or a remark, and left out.", cell=first[:60])
            reading.complain("row-skipped", number, "", what, is_error=False)
            continue
        if headings and len(row) > len(headings):
            what = _("It has more cells than there are headings. Check that its columns have not shifted.")
            reading.complain("row-too-long", number, "", what, is_error=False)
        yield number, row
