"""The quick start, and repeating an event."""

from django.urls import reverse

from tests.subjects import EVERYONE

ALLOWED = {"quick_start": EVERYONE, "preview_quick_start": EVERYONE, "repeat_event": {"organiser"}}
WRITE_NOTHING = {"preview_quick_start"}
TYPED = {"players": "Ada Lind\nBo Dijk"}


def stages(cast, user):
    yield user, [reverse("quick_start")]
