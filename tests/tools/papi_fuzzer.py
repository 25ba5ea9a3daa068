"""Bounded fuzzing of Papi files. It exits with 1 on a traceback or a hang.

.venv/bin/python -m tests.tools.papi_fuzzer [--files N] [--values N] [--seed S]

`--files` damages the bytes of the reference files, which the real child process reads. `--values` changes
their cells, which reaches far more of our own code. What can be read is converted both ways.
"""

import argparse
import json
import random
import sys
import time
import traceback
from collections import Counter
from contextlib import suppress
from unittest.mock import patch

from config.core.errors import Refused
from config.core.jet import Tables, read_tables
from tests.trf.papi import CASES, papi_case
from trf.format.conversion import convert_trf
from trf.format.document import Version
from trf.format.papi import reading
from trf.format.papi.conversion import convert_to_papi, validate_for_storing
from trf.format.papi.rows import Extras, Rows
from trf.format.papi.writing import require_writable
from trf.format.snapshot import crosstable_of
from trf.format.validator import validate

HANG = 4 * reading.LIMITS.seconds
PAGE = 4096
WRITE_EVERY = 100  # Building the database takes a second.
ODD_VALUES = (
    *(None, -1, 0, 1, 2, 3, 4, 5, 6, 7, 12, 24, 255, 1001, 32767, 2**31 - 1),
    *("", " ", "B", "N", "F", "R", "0", "1", "24", "²", "EXEMPT", "ToutesRondes", "Manuel", "OUI", "Blitz"),
    *("Z00202", "990000202", "a,b,c", "x" * 255, "ß" * 20, "😀\x00\r\n001", "e\u0301\u0301", "%(name)s"),
    *(
        "0001-01-01",
        "9999-12-31",
        "1900-01-01",
        "2099-02-28",
        "31/12/2099",
        "1/1/1900",
        "30/02/2026",
        "9h59+999",
    ),
)


def damaged(data, chance):
    """Most of a file is empty, so the changes go to the heads and ends of pages."""
    data = bytearray(data)
    for _change in range(chance.choice((1, 3, 10, 40))):
        within = chance.choice(
            (chance.randrange(64), chance.randrange(PAGE), PAGE - 1 - chance.randrange(900))
        )
        data[chance.randrange(len(data) // PAGE) * PAGE + within] = chance.randrange(256)
    return bytes(data[: chance.randrange(len(data))] if chance.random() < 0.05 else data)


def changed(tables, chance):
    rows = {name: list(tables.rows(name)) for name in tables.columns}
    settings = [each for each in rows["INFO"] if each["Value"] or each["Variable"] in ("DateRd1", "Arbitre")]
    for _change in range(chance.choice((1, 1, 2, 5))):
        if chance.random() < 0.3:
            chance.choice(settings)["Value"] = chance.choice(ODD_VALUES)
        elif chance.random() < 0.05:
            del rows["JOUEUR"][chance.randrange(1, len(rows["JOUEUR"]) + 1) :]
        else:
            column = chance.choice(tables.columns["JOUEUR"][:46])  # Up to round 8.
            chance.choice(rows["JOUEUR"])[column] = chance.choice(ODD_VALUES)
    lines = (json.dumps([name, *row.values()], separators=(",", ":")) for name in rows for row in rows[name])
    return Tables(tables.columns, tables.counts, "\n".join(lines).encode())


def exercise(data, *, writes=False):
    """Says what became of the file."""
    verdict = validate(data)
    for finding in verdict.findings:
        assert str(finding.message)
    if verdict.document is None:
        return verdict.findings[0].code
    for version in Version:
        assert validate(convert_trf(verdict, version).data).document, "Our TRF cannot be read."
    assert validate_for_storing(data, "").played_games == verdict.played_games
    if verdict.contradictions:
        return "contradicts itself"
    with suppress(Refused):
        table = crosstable_of(verdict.document)
        require_writable(table)
        Rows(table, Extras())
        if writes:
            convert_to_papi(verdict.document)
        return "written" if writes else "read"
    return "not writable"


def main(arguments=None):
    parser = argparse.ArgumentParser()
    for name, default in (("--files", 150), ("--values", 5000), ("--seed", 1)):
        parser.add_argument(name, type=int, default=default)
    options, outcomes, slowest = parser.parse_args(arguments), Counter(), 0
    files = [papi_case(name) for name in CASES]
    tables = [read_tables(data, reading.WANTED, reading.LIMITS) for data in files]
    for number in range(options.files + options.values):
        chance, started = random.Random(f"{options.seed} {number}"), time.monotonic()
        kind = "files" if number < options.files else "values"
        try:
            if kind == "files":
                outcome = exercise(damaged(chance.choice(files), chance))
            else:
                with patch.object(
                    reading, "read_tables", return_value=changed(chance.choice(tables), chance)
                ):
                    outcome = exercise(files[0], writes=number % WRITE_EVERY == 0)
        except Exception:
            print(f"Input {number}:", traceback.format_exc(), file=sys.stderr)
            outcome = "FAULT"
        slowest = max(slowest, time.monotonic() - started)
        outcomes[kind, outcome] += 1
    for (kind, outcome), count in sorted(outcomes.items()):
        print(f"{kind}: {outcome}: {count}")
    print(f"The slowest input took {slowest:.1f} s.")
    return int(slowest > HANG or any(outcome == "FAULT" for _kind, outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
