"""Times the desk's board with 5,000 events of one federation, none of them finished.

    .venv/bin/python -m tests.tools.board_benchmark

It calls the whole application without a socket. Exits with 1 if a median misses its target.
"""

import random
import sys
from datetime import timedelta

from tests.tools.scratch import meets, milliseconds, scratch_installation

EVENTS, RUNS, MAX_MS = 5000, 15, 300


def add_events(cast):
    from django.db import transaction
    from django.utils import timezone

    from tournaments.models import Event, ReportingPeriod, Tournament
    from trf.desk.dockets import catch_up

    chance = random.Random(6)
    with transaction.atomic():
        for number in range(EVENTS):
            day = timezone.localdate() + timedelta(days=chance.randrange(-300, 300))
            tournament = Tournament.objects.create(
                event=Event.objects.create(name=f"Open {number}", city="Ghent", federation=cast.federation),
                system="dutch",
                start_date=day,
                end_date=day,
                rating_lists=["fide-standard"],
                registration=chance.choices(("approved", "applied", "returned"), (90, 5, 5))[0],
            )
            ReportingPeriod.objects.create(tournament=tournament, first_day=day, last_day=day)
        catch_up(Tournament.objects.all(), EVENTS)


def main():
    with scratch_installation():
        from tests.builders import Cast, signed_in

        cast = Cast()
        add_events(cast)
        officer = signed_in(cast.officer)
        assert f"of {EVENTS}" in officer.get("/desk/").text
        pages = {"The board": "", "Its last page": "page=100", "A search": "q=open+4&who=officer"}
        met = [
            meets(name, [milliseconds(officer.get, f"/desk/?{query}") for _run in range(RUNS)], MAX_MS)
            for name, query in pages.items()
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
