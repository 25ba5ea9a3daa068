"""`touchmove entries`."""

import json
import sys
from argparse import Namespace
from typing import Any

from config.commands import Problem
from config.commands.files import read_input
from config.core.errors import Refused
from config.core.sheets.reading import MAX_BYTES, Reading, guess_keys, open_sheet
from config.core.sheets.values import DateOrder
from config.core.text import _
from ratings.people_sheet import full_name, read_people
from tournaments.crosstable import Birth
from tournaments.entries.sheet import ENTRY_COLUMNS

_PLAIN_KEYS = ("sex", "title", "federation", "national_id", "club", "email")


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
            "message": str(each.text),
        }
        for each in reading.problems
    ]
    if options.json:
        print(json.dumps({"players": players, "findings": findings, "columns": columns}))
        return 0
    print("Columns:", "; ".join(f"{name}: {key or 'not used'}" for name, key in columns.items()))
    print(f"{'Row':>5} {'Name':<33} {'FIDE ID':>10} {'Rating':>6}  Born")
    for record, player in zip(reading.records, players, strict=True):
        shown = {"row": record.row} | {key: "-" if value is None else value for key, value in player.items()}
        print("{row:>5} {name:<33} {fide_id:>10} {rating:>6}  {birth_date}".format_map(shown))
    for finding in findings:
        print("{severity}: {message}".format_map(finding), file=sys.stderr)
    if any(each.code == "date-ambiguous" for each in reading.problems):
        print("Give --dates dmy or --dates mdy.", file=sys.stderr)
    return 0


def _read(options: Namespace) -> Reading:
    grid = open_sheet(read_input(options.file, MAX_BYTES), ENTRY_COLUMNS)
    keys = guess_keys(grid, ENTRY_COLUMNS)
    if not grid.heading_row and len(set(keys) - {""}) < 2:
        raise Refused(_("No row of headings was found. Head the columns, such as Name, FIDE ID and Rating."))
    reading = read_people(grid, ENTRY_COLUMNS, keys, DateOrder(options.dates or ""), options.surname_first)
    if not grid.heading_row:
        what = _("There are no headings, so the columns are guessed from their cells.")
        reading.complain("columns-guessed", 1, "", what, is_error=False)
    holders: dict[int, int] = {}
    for record in reading.records:
        if (fide_id := record.values.get("fide_id")) and holders.setdefault(
            fide_id, record.row
        ) != record.row:
            what = _("Row %(other)s has the same ID.", other=holders[fide_id])
            reading.complain("id-repeated", record.row, "fide_id", what, is_error=False)
    return reading


def _player(values: dict[str, Any]) -> dict[str, Any]:
    return {
        "name": full_name(values),
        "fide_id": values.get("fide_id"),
        "rating": values.get("rating") or values.get("national_rating"),
        "birth_date": str(Birth(*values["birth"])) if "birth" in values else None,
        **{key: values.get(key) or None for key in _PLAIN_KEYS},
    }
