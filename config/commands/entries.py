"""`touchmove entries`."""

import json
import sys
from argparse import Namespace
from typing import Any

from config.commands import Problem
from config.commands.files import code_page_option, read_input, with_option
from config.core.errors import Refused
from config.core.sheets.reading import MAX_BYTES, Grid, Reading, guess_keys, open_sheet
from config.core.sheets.values import DateOrder
from config.core.text import _
from ratings.people_sheet import full_name, read_people
from tournaments.crosstable import Birth
from tournaments.entries.sheet import ENTRY_COLUMNS

_PLAIN_KEYS = (
    "sex",
    "title",
    "federation",
    "national_id",
    "club",
    "email",
    "women_title",
    "phone",
    "section",
    "national_rating",
)


def entries(options: Namespace) -> int:
    try:
        reading = _read(options)
    except OSError as error:
        raise Problem(f"{options.file} cannot be opened: {error.strerror}.") from None
    except Refused as refusal:
        raise Problem(f"{options.file}: {refusal.args[0]}") from None
    players = [_player(record.values) for record in reading.records]
    columns = {reading.grid.name_of(place): key or None for place, key in enumerate(reading.keys)}
    findings = [
        {
            "code": each.code,
            "severity": "error" if each.is_error else "warning",
            "line": each.row,
            "column": each.column,
            "message": with_option(each.code, each.text),
        }
        for each in reading.problems
    ]
    if options.json:
        print(
            json.dumps(
                {
                    "players": players,
                    "findings": findings,
                    "columns": columns,
                    "unused_columns": reading.unused_columns,
                }
            )
        )
        return 0
    print("Columns:", "; ".join(f"{name}: {key}" for name, key in columns.items() if key))
    print("Columns not used:", "; ".join(reading.unused_columns) or "none")
    print(f"{'Row':>5} {'Name':<33} {'FIDE ID':>10} {'Rating':>6}  {'Born':<10}  Also")
    for record, player in zip(reading.records, players, strict=True):
        shown = {"row": record.row} | {key: "-" if value is None else value for key, value in player.items()}
        line = "{row:>5} {name:<33} {fide_id:>10} {rating:>6}  {birth_date:<10}".format_map(shown)
        others = (key for key in (*_PLAIN_KEYS, "byes", "is_paid") if player[key] not in (None, []))
        print(line, "; ".join(f"{key}: {player[key]}" for key in others), sep="  ")
    for finding in findings:
        print("{severity}: {message}".format_map(finding), file=sys.stderr)
    if any(each.code == "date-ambiguous" for each in reading.problems):
        print("Give --dates dmy or --dates mdy.", file=sys.stderr)
    if any(each.code == "row-skipped" for each in reading.problems):
        print("If a row that is left out is a player, give --keep-row and its number.", file=sys.stderr)
    return 0


def _read(options: Namespace) -> Reading:
    encoding = code_page_option(options.encoding)
    grid = open_sheet(read_input(options.file, MAX_BYTES), ENTRY_COLUMNS, encoding)
    try:
        reading = _read_people(grid, options)
    except Refused:
        for note in grid.notes:  # The wrong code page can hide the headings.
            print(f"warning: {with_option(note.code, note.text)}", file=sys.stderr)
        raise
    if not grid.heading_row:
        what = _("There are no headings, so the columns are guessed from their cells.")
        reading.complain("columns-guessed", 1, "", what, is_error=False)
    holders: dict[int, int] = {}
    for record in reading.records:
        fide_id = record.values.get("fide_id")
        if fide_id and holders.setdefault(fide_id, record.row) != record.row:
            what = _("Row %(other)s has the same ID.", other=holders[fide_id])
            reading.complain("id-repeated", record.row, "fide_id", what, is_error=False)
    return reading


def _read_people(grid: Grid, options: Namespace) -> Reading:
    keys = guess_keys(grid, ENTRY_COLUMNS)
    if not grid.heading_row and len(set(keys) - {""}) < 2:
        raise Refused(
            _("No row of headings was found. Give the columns headings, such as Name, FIDE ID and Rating.")
        )
    return read_people(
        grid,
        ENTRY_COLUMNS,
        keys,
        DateOrder(options.dates or ""),
        options.surname_first,
        options.given_name_first,
        options.keep_row,
    )


def _player(values: dict[str, Any]) -> dict[str, Any]:
    return {
        "name": full_name(values),
        "fide_id": values.get("fide_id"),
        "rating": values.get("rating") or values.get("national_rating"),
        "birth_date": str(Birth(*values["birth"])) if "birth" in values else None,
        **{key: values.get(key) or None for key in _PLAIN_KEYS},
        "byes": values.get("byes"),
        "is_paid": values.get("is_paid"),
    }
