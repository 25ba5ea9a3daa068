"""Table ranges, the hall's pages, announcements and embedded pages."""

from django.urls import reverse

from tests.subjects import BOTH

ALLOWED = {"table_numbers": BOTH}


def stages(cast, user):
    yield user, [reverse("table_numbers", args=[cast.tournament(4).event_id])]
