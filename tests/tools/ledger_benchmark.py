"""Times the preview of a period of 200,000 games among 50,000 players, by each method.

    .venv/bin/python -m tests.tools.ledger_benchmark

It is the officer's whole job: reading the ledger, rating, and storing every row with its working. Exits with
1 if one takes over a minute, or if the preview of a merge keeps its request waiting for over a second.
"""

import random
import sys
import time
from datetime import date

from tests.tools.scratch import scratch_installation

PLAYERS, EVENTS, GAMES_IN_EACH, MAX_SECONDS = 50_000, 2000, 100, 60
PLAYED, LIST_DAYS = date(2026, 5, 10), {"kndb": "2026-06-30", "ffe-rapid": "2026-06-01"}


def fill(rating_list):
    """A tenth of the players are unrated."""
    from ratings.ledger.models import Batch, LedgerGame, Person, StartingRating
    from ratings.rules.national.method import State

    dice, federation = random.Random(1), rating_list.federation
    people = Person.objects.bulk_create(
        Person(federation=federation, name=f"Member, No {n}", name_key=f"member no {n}", national_id=str(n))
        for n in range(PLAYERS)
    )
    loaded = federation.batches.create(kind=Batch.Kind.RATINGS, list_code=rating_list.code)
    StartingRating.objects.bulk_create(
        StartingRating(batch=loaded, person=each, state=State(dice.randrange(900, 2000), games=50))
        for each in people[PLAYERS // 10 :]
    )
    dice.shuffle(people)
    size = PLAYERS // EVENTS
    for event in range(EVENTS):
        batch = federation.batches.create(kind=Batch.Kind.GAMES, list_code=rating_list.code, last_day=PLAYED)
        field = people[event * size : (event + 1) * size]
        games = [(*dice.sample(field, 2), dice.randrange(3)) for _game in range(GAMES_IN_EACH)]
        LedgerGame.objects.bulk_create(
            LedgerGame(
                batch=batch, day=PLAYED, white=white, black=black, white_halves=won, black_halves=2 - won
            )
            for white, black, won in games
        )


def merge_is_quick(rating_list):
    from ratings.ledger.effects import effect_from, preview_merge
    from tests.ratings.keeper import finished

    kept, duplicate = rating_list.federation.people.filter(national_id__in=("20000", "30000"))
    start = time.perf_counter()
    [effect] = preview_merge(kept, duplicate, {})
    asked = time.perf_counter()
    assert len(effect_from(finished(effect.job)).moves) > 1
    print(
        f"  A merge's preview: {asked - start:.2f} s, target 1; its job {time.perf_counter() - asked:.1f} s"
    )
    return asked - start <= 1


def measure():
    from django.db import transaction

    from ratings.ledger.models import RatingList
    from tests.builders import Cast
    from tests.ratings.keeper import Keeper

    cast = Cast()
    for code, day in LIST_DAYS.items():
        rating_list = RatingList.objects.get(code=code)
        rating_list.federation.officers.create(user=cast.officer)
        with transaction.atomic():
            fill(rating_list)
        start = time.perf_counter()
        edition = Keeper(cast, rating_list).preview(day)
        seconds = time.perf_counter() - start
        lines = sum(map(len, edition.rows.values_list("lines", flat=True)))
        assert (edition.rows.count() > 0.99 * PLAYERS, lines) == (True, 2 * EVENTS * GAMES_IN_EACH)
        print(f"{rating_list}: {seconds:.1f} s, target {MAX_SECONDS}")
        yield seconds <= MAX_SECONDS
        yield merge_is_quick(rating_list)


def main():
    with scratch_installation():
        met = list(measure())
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
