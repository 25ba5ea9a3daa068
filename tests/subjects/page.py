"""The picture, PDF and sponsors of an event's page."""

from io import BytesIO

from django.urls import reverse
from PIL import Image

from tests.subjects import EVERYONE
from tournaments.attachments import uploads
from tournaments.attachments.models import Sponsor

_PUBLIC = ("event_picture", "event_regulations")
ALLOWED = dict.fromkeys(_PUBLIC, EVERYONE) | {
    name: {"organiser"} for name in ("sponsors", "edit_sponsor", "remove_sponsor")
}
WRITE_NOTHING = set(_PUBLIC)
TYPED = {"link": "https://example.org/other"}
EXEMPT = {"attachments.Attachment.digest"}


def _attach(event_id):
    Image.new("RGB", (8, 8), "teal").save(png := BytesIO(), "PNG")
    files = [*uploads.event_picture(png.getvalue()), *uploads.regulations_pdf(b"%PDF-1.4\n%%EOF\n")]
    for each in files:
        each.event_id = event_id
        each.save()
    return {"digest": files[0].digest}


def objects(cast, known):
    sponsor = Sponsor.objects.create(event_id=known["event_id"], name="Lantern Bakery")
    return {"sponsor_id": sponsor.pk} | _attach(known["event_id"])


def stages(cast, user):
    event = cast.tournament().event
    sponsor = event.sponsors.create(name="Lantern Bakery")
    yield user, [reverse("sponsors", args=[event.pk]), reverse("edit_sponsor", args=[event.pk, sponsor.pk])]


def fill(filling):
    filling.fill("sponsors", "name", link="")
    sponsor = Sponsor.objects.get()
    # The form takes no address with blanks or angle brackets, so this is worse than the pages can meet.
    Sponsor.objects.update(link=f"https://example.org/{sponsor.name}")
    filling.objects |= {"sponsor_id": sponsor.pk} | _attach(sponsor.event_id)
