"""Imports a zip of finished reports at the desk, while results are saved in another event.

    .venv/bin/python -m tests.tools.import_benchmark [--reports N] [--people N] [--history]

The jobs run in a child process, as in the embedded set-up. Exits with 1 if saving misses its target.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time
from datetime import timedelta

from tests.tools.list_benchmark import milliseconds, p95, people
from tests.tools.scratch import scratch_installation

MAX_RESULT_MS = 1000
PLAYERS, ROUNDS, NEWCOMERS = 40, 7, 2


def report(number, field, chance):
    """Paired as the first rounds of a round robin, with random results."""
    from django.utils import timezone

    from tests.samples import player, trf

    cells, circle = {each: [] for each in range(1, PLAYERS + 1)}, list(range(1, PLAYERS + 1))
    for _round in range(ROUNDS):
        for white, black in zip(circle[: PLAYERS // 2], circle[::-1], strict=False):
            scores = chance.choice(("10", "01", "=="))
            cells[white].append(f"{black} w {scores[0]}")
            cells[black].append(f"{white} b {scores[1]}")
        circle.insert(1, circle.pop())
    days = [timezone.localdate() - timedelta(days=ROUNDS + number % 50 - each) for each in range(ROUNDS)]
    headers = [
        *(f"012 Open {number}", f"022 Town {number % 40}", "032 BEL", "222 5400+30"),
        *(f"042 {days[0]:%Y/%m/%d}", f"052 {days[-1]:%Y/%m/%d}", "102 IA Weigh, Wilma (90000900)"),
        "132" + " " * 88 + "  ".join(f"{day:%y/%m/%d}" for day in days),
    ]
    lines = [
        player(n, *cells[n], name=each.name[:33], fide_id=each.fide_id, birth=f"{each.born}/01/01")
        for n, each in enumerate(field, 1)
    ]
    return trf(headers=headers, players=lines)


def run_meanwhile(drop, save_result):
    """Seconds, and how long each result took."""
    from trf.imports.tasks import import_reports

    job, started, waits = import_reports.latest(drop), time.perf_counter(), []
    with subprocess.Popen([sys.executable, "-P", "-m", "config.cli", "runjob", str(job.pk)]) as child:
        while child.poll() is None:
            waits.append(milliseconds(save_result))
            time.sleep(random.uniform(0.1, 0.3))
    job.refresh_from_db()
    assert job.state == "done", job.text
    return time.perf_counter() - started, waits


def measure(options):
    from ratings.ledger.models import LedgerGame, Person
    from ratings.rules.names import name_key
    from tests.builders import Cast, signed_in
    from tests.trf.imports import zipped
    from tournaments.results import Result
    from trf.imports import services

    cast, chance = Cast(), random.Random(1)
    game = cast.publish(cast.tournament(4, system="round-robin"), 1)[0]

    def save_result():
        cast.score(game, Result.DRAW if game.version % 2 else Result.WHITE_WINS)

    everyone = list(people(options.people + NEWCOMERS * options.reports, 0))
    known, new = everyone[: options.people], everyone[options.people :]
    Person.objects.bulk_create(
        Person(federation=cast.federation, name=p.name, name_key=name_key(p.name), fide_id=p.fide_id)
        for p in known
    )
    files = {
        f"reports/{n}.trf": report(
            n, chance.sample(known, PLAYERS - NEWCOMERS) + new[n :: options.reports], chance
        )
        for n in range(options.reports)
    }
    print(f"A result by itself: p95 {p95([milliseconds(save_result) for _try in range(50)]):.0f} ms")
    drop = services.start_import(
        actor=cast.officer,
        federation=cast.federation,
        dropped=[("reports.zip", zipped(files))],
        lists="history" if options.history else "fide",
        encoding="cp1252",
    )
    runs = {"Checking": run_meanwhile(drop, save_result)}
    client = signed_in(cast.officer)
    shown = statistics.median(milliseconds(client.get, drop.get_absolute_url()) for _try in range(3))
    services.accept_files(actor=cast.officer, drop=drop, keys=list(drop.files.values_list("pk", flat=True)))
    runs["Accepting"] = run_meanwhile(drop, save_result)
    for name, (seconds, waits) in runs.items():
        print(f"{name}: {seconds:.0f} s; {len(waits)} saves: p95 {p95(waits):.0f} ms, worst {max(waits):.0f}")
    accepted = drop.files.filter(state="done").count()
    print(f"{accepted} reports and {LedgerGame.objects.count()} games. The import's page: {shown:.0f} ms")
    return accepted == options.reports and all(
        p95(waits) <= MAX_RESULT_MS for _seconds, waits in runs.values()
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--reports", type=int, default=300)
    parser.add_argument("--people", type=int, default=20_000, help="in the federation's register")
    parser.add_argument("--history", action="store_true")
    options = parser.parse_args()
    with scratch_installation():
        return 0 if measure(options) else 1


if __name__ == "__main__":
    sys.exit(main())
