"""Imports a generated list while results are entered, then times searches and eleven further months.

    .venv/bin/python -m tests.tools.list_benchmark [--xml] [--people N] [--months N]

It uses a scratch SQLite database, or the empty PostgreSQL database in BENCHMARK_DATABASE_URL. Exits with 1
if a target is missed. It needs Linux, where it can read a child's peak memory.
"""

import argparse
import io
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from datetime import date
from itertools import accumulate
from pathlib import Path

from config.commands.startup import start_django

MAX_SECONDS, MAX_MEGABYTES, MAX_SEARCH_MS, MAX_RESULT_MS, MAX_GROWTH = 120, 300, 100, 1000, 4
SYLLABLES = [c + v + e for c in "bcdfghjklmnprstvz" for v in "aeiou" for e in ("", "n", "r", "l", "s")]
CHANGING_EACH_MONTH = 10  # percent of everyone, rated or not


def people(count, month):
    """In no order of ID, as in FIDE's file. A few surnames are very common, and most are rare."""
    from tests.fide_lists import Listed

    chance = random.Random(1)
    words = [
        "".join(chance.choices(SYLLABLES, k=chance.choice((2, 2, 3)))).title() for _word in range(300_000)
    ]
    weights = list(accumulate(1 / (place + 10) for place in range(len(words))))
    for start in range(0, count, 10_000):
        names = zip(
            chance.choices(words, cum_weights=weights, k=10_000),
            chance.choices(words[:5000], k=10_000),
            strict=True,
        )
        for number, (surname, given) in zip(range(start, count), names, strict=False):
            name = f"{surname} {words[number % 9999]}, {given}" if number % 7 == 0 else f"{surname}, {given}"
            changes = (month + number % CHANGING_EACH_MONTH) // (100 // CHANGING_EACH_MONTH)
            rating = 1400 + number * 37 % 1100 + changes
            fide_id = 100_000 + number * 7_919_777 % 599_999_993
            yield Listed(
                fide_id, name, "IND", rating, 20, born=1940 + number % 80, rapid=rating if number % 3 else 0
            )


def write_list(path, count, month, as_xml):
    from tests.fide_lists import COMBINED_HEADER, text_row, xml_row

    head, row, tail = (
        ("<playerslist>\n", xml_row, "</playerslist>\n")
        if as_xml
        else (COMBINED_HEADER + "\r\n", text_row, "")
    )
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("list.xml" if as_xml else "list.txt", "w", force_zip64=True) as member,
        io.TextIOWrapper(member, newline="") as file,
    ):
        file.write(head)
        file.writelines(map(row, people(count, month)))
        file.write(tail)


def timed_import(path, month, enter_result):
    """Seconds, peak megabytes, and how long each result took meanwhile."""
    command = [
        sys.executable,
        "-P",
        "-m",
        "config.cli",
        "import-list",
        path,
        "--month",
        f"2026-{month + 1:02}",
    ]
    started, child, waits, peak = (
        time.perf_counter(),
        subprocess.Popen(command, stderr=subprocess.DEVNULL),
        [],
        0,
    )
    while child.poll() is None:
        high_water = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{child.pid}/status").read_text())
        peak = int(high_water[1]) / 1024 if high_water else peak
        waits.append(milliseconds(enter_result))
        time.sleep(0.2)
    assert child.returncode == 0
    return time.perf_counter() - started, peak, waits


def milliseconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - started)


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def search_times(count):
    from ratings.lists.queries import list_for, search
    from ratings.rules.time_control import FideList

    def find(text):
        assert search(text, list_for(FideList.STANDARD, date(2026, 12, 1))), text

    chance, typed = random.Random(2), []
    for person in people(count, 0):
        if chance.random() < 100 / count:
            surname, given = person.name.split(", ")
            typed += [
                surname[:3],
                surname[:5],
                f"{surname} {given[:2]}",
                f"{given} {surname}",
                str(person.fide_id),
            ]
    return [milliseconds(find, text) for text in typed]


def stored_megabytes():
    from django.db import connection

    on_sqlite = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    with connection.cursor() as cursor:
        cursor.execute(
            on_sqlite if connection.vendor == "sqlite" else "SELECT pg_database_size(current_database())"
        )
        return cursor.fetchone()[0] / 2**20


def measure(folder, options):
    from tests.builders import Cast
    from tournaments.results import Result

    cast, path, missed = Cast(), folder / "players_list.zip", False
    game = cast.publish(cast.tournament(4, system="round-robin"), 1)[0]

    def enter_result():
        cast.score(game, Result.DRAW if game.version % 2 else Result.WHITE_WINS)

    sizes = []
    for month in range(options.months):
        write_list(path, options.people, month, options.xml)
        seconds, peak, waits = timed_import(path, month, enter_result)
        sizes.append(stored_megabytes())
        print(f"  {seconds:.0f} s, {peak:.0f} MB of memory, {sizes[-1]:.0f} MB stored")
        print(f"  a result meanwhile: p95 {p95(waits):.0f} ms, at worst {max(waits):.0f} ms")
        missed |= seconds > MAX_SECONDS or peak > MAX_MEGABYTES or p95(waits) > MAX_RESULT_MS
    searches = search_times(options.people)
    print(
        f"{len(searches)} searches: median {statistics.median(searches):.0f} ms, p95 {p95(searches):.0f} ms"
    )
    print(f"{options.months} months take {sizes[-1] / sizes[0]:.1f} times the space of one")
    return missed or p95(searches) > MAX_SEARCH_MS or sizes[-1] / sizes[0] > MAX_GROWTH


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--xml", action="store_true")
    parser.add_argument("--people", type=int, default=1_900_000)
    parser.add_argument("--months", type=int, default=12, choices=range(1, 13))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            TOUCHMOVE_DATA=folder, DATABASE_URL=os.environ.get("BENCHMARK_DATABASE_URL", ""), REDIS_URL=""
        )
        start_django(migrate=True)  # Whatever needs it is imported afterwards.
        return int(measure(Path(folder), options))


if __name__ == "__main__":
    sys.exit(main())
