"""Times the backup and restore of a full player list, and the move of a large event.

python -m tests.tools.backup_benchmark [--people 1900000] [--players 1000]
"""

import argparse
import os
import random
import subprocess
import time

from django.db import transaction

from config import installation
from config.backups import tables
from config.core.columns import columns_of
from tests.servers import TOUCHMOVE
from tests.tools.scratch import scratch_installation

ROUNDS = 9


def add_people(count):
    from ratings.lists.models import STILL_VALID, ListedPlayer, SearchKey

    chance = random.Random(1)

    def people(first):
        for fide_id in range(first, min(first + 10_000, count)):
            name, rating = (
                f"{chance.getrandbits(40):x}, {chance.getrandbits(20):x}",
                chance.randint(1400, 2500),
            )
            yield fide_id, 1, STILL_VALID, name, "NED", "m", "", "", "", 1990, rating, 20, 0, 0, 0, 0

    with transaction.atomic():
        for first in range(0, count, 10_000):
            batch = list(people(first))
            keys = [(key, row[0]) for row in batch for key in (row[3], row[3][::-1])]
            tables.insert(ListedPlayer, columns_of(ListedPlayer), [batch])
            tables.insert(SearchKey, columns_of(SearchKey), [keys])


def add_event(players):
    """With a log entry for each player and each result."""
    from config.core.changelog import log
    from config.core.text import Text
    from tests.builders import Cast
    from tournaments.data.players import Entry, EntryRating
    from tournaments.data.rounds import Game

    cast = Cast()
    section = cast.tournament(rounds=ROUNDS)
    entries = Entry.objects.bulk_create(
        Entry(tournament=section, start_number=n, family_name=f"Player{n}") for n in range(1, players + 1)
    )
    EntryRating.objects.bulk_create(
        EntryRating(entry=e, rating_list="fide-standard", value=2000) for e in entries
    )
    for each in section.rounds.all():
        random.Random(each.number).shuffle(entries)
        pairs = enumerate(zip(entries[::2], entries[1::2], strict=False), 1)
        Game.objects.bulk_create(
            Game(round=each, board=n, white=w, black=b, result="1-0") for n, (w, b) in pairs
        )
    section.rounds.update(state="published")
    with transaction.atomic():
        for number in range(players + ROUNDS * players // 2):
            log(cast.arbiter, section.event, Text(f"Result {number}"), changes=[("Result", "", "1-0")])
    return section.event_id, cast.arbiter.email


def timed(file, *arguments):
    start = time.perf_counter()
    _pid, status, usage = os.wait4(subprocess.Popen([*TOUCHMOVE, *arguments]).pid, 0)
    assert status == 0
    seconds, size = time.perf_counter() - start, file.stat().st_size
    print(
        f"{arguments[0]}: {seconds:.1f} s, {usage.ru_maxrss // 1024} MB of memory, file {size / 2**20:.1f} MB"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=1_900_000)
    parser.add_argument("--players", type=int, default=1000)
    options = parser.parse_args()
    with scratch_installation():
        backup, event = installation.data_folder() / "backup", installation.data_folder() / "event"
        add_people(options.people)
        number, owner = add_event(options.players)
        timed(event, "export-event", str(number), event)
        timed(event, "import-event", event, "--owner", owner)
        timed(backup, "backup", backup)
        timed(backup, "restore", backup, "--replace")
