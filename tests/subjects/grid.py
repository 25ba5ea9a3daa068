"""The players grid."""

from django.urls import reverse

from tests.builders import section
from tests.subjects import BOTH
from tournaments.events.services import create_event

ALLOWED = ALLOWED_TO_POST = dict.fromkeys(
    ("grid_changes", "grid_entry", "grid_signup", "grid_byes", "event_check_in"), BOTH
)
WRITE_NOTHING = {"grid_changes"}
OTHER_WRITES = dict.fromkeys(
    ("check_in", "check_in_list"), "Release 1 had forms for them. The grid has its own."
)


def stages(cast, user):
    event = create_event(actor=cast.organiser, plan=cast.plan(section(name="Open"), section(name="Minor")))
    first = event.tournaments.first()
    first.signups.create(state="pending", particulars={"family_name": "Laat", "email": "laat@example.org"})
    entry = first.entries.create(start_number=1, family_name="Vroeg")
    yield (
        cast.organiser,
        [
            reverse("entries", args=[event.pk]),
            reverse("grid_entry", args=[event.pk, entry.pk]) + "?move",
            reverse("grid_byes", args=[event.pk, entry.pk]),
        ],
    )
