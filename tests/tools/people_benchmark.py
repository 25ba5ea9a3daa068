"""Times the search for players and their records, among 200,000 people with two million games.

    .venv/bin/python -m tests.tools.people_benchmark

The very active player has 300 events, of which a third are round robins of 180 games, 40 reported events, and
60 published lists. Their final tables are stored, and no tournament is in a cache. Exits with 1 if a median
misses its target.
"""

import statistics
import sys
import time
from datetime import timedelta

from tests.tools.scratch import meets, milliseconds, scratch_installation

PEOPLE, EVENTS, REPORTS, LISTS, RUNS, MAX_MS = 200_000, 9000, 2200, 60, 9, 200
PLAYERS, ROUNDS, BOARDS = 40, 9, 20
GAMES = ROUNDS * BOARDS
ACTIVE, ORDINARY = 1, 77_777
SYLLABLES = "vandermarsonberlinkovichtanrosgarmulpetnovalejanmeisterwanolu"


def insert(model, count, fixed, **expressions):
    """`count` rows in one statement. Each expression is SQL in `n`, which counts from 0."""
    from django.db import connection

    sample, columns, values, parameters = model(**fixed), [], [], []
    for field in model._meta.concrete_fields:
        columns.append(connection.ops.quote_name(field.column))
        if field.name in expressions or field.name == "id":
            values.append(expressions.get(field.name, "n + 1").replace("%", "%%"))
        else:
            values.append("%s")
            parameters.append(field.get_db_prep_save(getattr(sample, field.attname), connection))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) WITH RECURSIVE numbers(n) AS "
            f"(SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count}) "
            f"SELECT {', '.join(values)} FROM numbers",
            parameters,
        )


def word(person, *divisors):
    return " || ".join(f"substr('{SYLLABLES}', ({person}) / {each} % 20 * 3 + 1, 3)" for each in divisors)


def seat(event, place, every):
    """A person's key. The very active player has the first place in every so many events."""
    other = f"(({event}) * 4099 + ({place}) * 4999) % {PEOPLE - 1} + 2"
    return f"CASE WHEN ({event}) % {every} = 0 AND ({place}) = 0 THEN {ACTIVE} ELSE {other} END"


def sides():
    """The places of White and Black in game `n`."""
    number, board = f"n / {BOARDS} % {ROUNDS}", f"n % {BOARDS}"
    upper, lower = board, f"{BOARDS} + ({board} + {number}) % {BOARDS}"
    return (f"CASE WHEN {number} % 2 = {side} THEN {upper} ELSE {lower} END" for side in (0, 1))


def add_events(federation, today):
    from tournaments.data.players import Entry, EntryRating
    from tournaments.data.rounds import Game, Round
    from tournaments.models import Event, Tournament

    insert(Event, EVENTS, {"federation": federation, "is_public": True}, name="'Open ' || n")
    days = {"start_date": today, "end_date": today}
    insert(
        Tournament,
        EVENTS,
        {"rating_lists": ["fide-standard"], "play": "finished", "registration": "approved", **days},
        event="n + 1",
        system="CASE WHEN n % 90 = 0 THEN 'round-robin' ELSE 'dutch' END",
    )
    for week in range(EVENTS // 30):
        days = dict.fromkeys(days, today - timedelta(weeks=week))
        Tournament.objects.filter(pk__range=(30 * week + 1, 30 * week + 30)).update(**days)
    insert(
        Round,
        EVENTS * ROUNDS,
        {"state": "published"},
        tournament=f"n / {ROUNDS} + 1",
        number=f"n % {ROUNDS} + 1",
    )
    person = seat(f"n / {PLAYERS}", f"n % {PLAYERS}", 30)
    insert(
        Entry,
        EVENTS * PLAYERS,
        {},
        tournament=f"n / {PLAYERS} + 1",
        start_number=f"n % {PLAYERS} + 1",
        person=person,
        family_name=word(person, 1, 20, 400),
        given_name=word(person, 8000, 7),
    )
    insert(
        EntryRating, EVENTS * PLAYERS, {"rating_list": "fide-standard"}, entry="n + 1", value="1700 + n % 499"
    )
    white, black = (f"n / {GAMES} * {PLAYERS} + 1 + {side}" for side in sides())
    result = "CASE n % 7 % 3 WHEN 0 THEN '1-0' WHEN 1 THEN '0-1' ELSE '1/2-1/2' END"
    insert(
        Game,
        EVENTS * GAMES,
        {},
        round=f"n / {BOARDS} + 1",
        board=f"n % {BOARDS} + 1",
        white=white,
        black=black,
        result=result,
    )


def add_ledger(federation, today):
    from django.utils import timezone

    from ratings.ledger.models import Batch, Edition, LedgerGame, Row

    rating_list, day = (
        federation.rating_lists.create(code="club", name="Club", method_code="k-factor"),
        today - timedelta(weeks=50),
    )
    batch = {"federation": federation, "kind": "games", "list_code": "club", "last_day": day}
    insert(Batch, REPORTS, batch, source="'file:' || n", title="'Reported ' || n")
    white, black = (seat(f"n / {GAMES}", side, REPORTS // 40) for side in sides())
    halves = {"white_halves": "n % 7 % 3", "black_halves": "2 - n % 7 % 3"}
    insert(
        LedgerGame,
        REPORTS * GAMES,
        {"day": day},
        batch=f"n / {GAMES} + 1",
        white=white,
        black=black,
        **halves,
    )
    editions = [
        Edition.objects.create(
            rating_list=rating_list,
            day=today - timedelta(days=30 * age),
            mark=REPORTS,
            texts={},
            is_interim=False,
            is_confirmed=True,
            published_at=timezone.now(),
        )
        for age in range(LISTS)
    ]
    row = {"is_member": True, "listing": 2, "games": 30, "period_games": 0}
    row |= {key: [] for key in ("state", "facts", "lines", "working")}
    name = f"{word('n + 1', 1, 20, 400)} || ', ' || {word('n + 1', 8000, 7)}"
    insert(
        Row, PEOPLE // 2, row | {"edition": editions[0]}, person="n + 1", name=name, rating="1500 + n % 700"
    )
    for edition in editions[1:]:
        Row.objects.create(
            pk=PEOPLE + edition.pk, edition=edition, person_id=ACTIVE, rating=1500 + edition.pk, **row
        )


def store_final_tables():
    """As the chore does within seconds of a tournament's end. Only for the records that are timed."""
    from tournaments.models import Tournament
    from tournaments.people import tasks

    for tournament in Tournament.objects.filter(entries__person__in=(ACTIVE, ORDINARY)):
        tasks._store(tournament, 0, tasks._placings(tournament))


def fill():
    from django.db import connection, transaction
    from django.utils import timezone

    from ratings.federations.models import Federation
    from ratings.ledger.models import Person

    federation, today = Federation.objects.get(code="BEL"), timezone.localdate()
    family, given = word("n + 1", 1, 20, 400), word("n + 1", 8000, 7)
    # The keys are right by construction, and checking them would take most of the time.
    with connection.constraint_checks_disabled(), transaction.atomic():
        names = {"name": f"{family} || ', ' || {given}", "name_key": f"{family} || ' ' || {given}"}
        insert(Person, PEOPLE, {"federation": federation}, fide_id="n + 90000000", **names)
        add_events(federation, today)
        add_ledger(federation, today)
        store_final_tables()
    if connection.vendor == "postgresql":  # It would soon do so by itself.
        connection.cursor().execute("ANALYZE")


def timed(client, name, address):
    from tournaments.hall.cached import kept_for

    times, spent = [], []
    for _run in range(RUNS):
        kept_for.cache_clear()
        start = time.process_time()
        times.append(milliseconds(client.get, address))
        spent.append(1000 * (time.process_time() - start))
    return meets(f"{name} (processor {statistics.median(spent):.0f} ms)", times, MAX_MS)


def main():
    with scratch_installation():
        from django.test import Client

        from ratings.ledger.models import LedgerGame, Person
        from tournaments.data.rounds import Game

        fill()
        client, name = Client(), Person.objects.get(pk=ORDINARY).name
        print(f"{Person.objects.count()} people, {Game.objects.count() + LedgerGame.objects.count()} games")
        assert client.get(f"/people/{ACTIVE}/").context["total"].games == 340 * ROUNDS
        assert f"/people/{ORDINARY}/" in client.get("/people/", {"q": name}).text
        pages = {
            "Search for a whole name": f"/people/?q={name}",
            "Search for nobody": "/people/?q=zzyzx",
            "Search for a common syllable": "/people/?q=van",
            "Search for one letter": "/people/?q=a",
            "Search on the home page": f"/?q={name}",
            "Search by the API": "/api/v1/people?q=van",
            "An ordinary record": f"/people/{ORDINARY}/",
            "A very active player's record": f"/people/{ACTIVE}/",
            "Its last page": f"/people/{ACTIVE}/?page=34",
            "The same player by the API": f"/api/v1/people/{ACTIVE}",
        }
        met = [timed(client, label, address) for label, address in pages.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
