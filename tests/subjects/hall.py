"""Table ranges, the hall's pages, announcements and embedded pages."""

from django.urls import reverse

from tests.subjects import BOTH, EVERYONE
from tournaments.models import Announcement

_PUBLIC = ("event_hall", "event_projector", "event_poster", "embed", "embed_standings", "embed_pairings")
_WRITES = ("table_numbers", "announcements", "edit_announcement", "remove_announcement")
ALLOWED = dict.fromkeys(_PUBLIC, EVERYONE) | dict.fromkeys(_WRITES, BOTH)
WRITE_NOTHING = set(_PUBLIC)


def objects(cast, known):
    return {"announcement_id": Announcement.objects.create(event_id=known["event_id"], text="Lunch").pk}


def stages(cast, user):
    event = cast.tournament(4).event
    announcement = event.announcements.create(text="Lunch")
    pages = [reverse(name, args=[event.pk]) for name in ("table_numbers", "announcements")]
    yield user, [*pages, reverse("edit_announcement", args=[event.pk, announcement.pk])]


def fill(filling):
    filling.fill("announcements", "text")
    filling.objects["announcement_id"] = Announcement.objects.first().pk
