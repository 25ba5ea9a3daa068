"""The picture, PDF and sponsors of an event's page."""

import random
import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from config.backups.reading import open_backup
from config.backups.restoring import restore_backup
from config.backups.writing import write_backup
from config.core.errors import Refused
from config.core.storage import used_by
from tests.builders import signed_in
from tournaments.attachments.models import Attachment, Sponsor
from tournaments.events.copying import repeat_event
from tournaments.events.services import delete_event, make_public
from tournaments.models import Event, Hidden
from tournaments.transfer.exporting import event_file
from tournaments.transfer.importing import import_event

PDF = b"%PDF-1.4\nRules\n%%EOF\n"


def photo(size=(60, 40)):
    """Noise, which compresses worst, with a note from the camera."""
    image, exif = (
        Image.frombytes("RGB", size, random.Random(1).randbytes(size[0] * size[1] * 3)),
        Image.Exif(),
    )
    exif[0x010E] = "Taken at home"
    image.save(file := BytesIO(), "JPEG", exif=exif)
    return file.getvalue()


@pytest.fixture
def event(cast):
    made = cast.tournament(days_ahead=0).event
    make_public(actor=cast.organiser, event=made)
    return made


@pytest.fixture
def send(cast, event):
    client = signed_in(cast.organiser)

    def post(route, *more, **values):
        files = {name: SimpleUploadedFile(name, data) for name, data in values.items() if type(data) is bytes}
        return client.post(reverse(route, args=[event.pk, *more]), values | files)

    return post


def addresses(event):
    page = Client().get(event.get_absolute_url()).text
    return re.findall(r'(/events/\d+/(?:pictures/\w+/|regulations.pdf))"', page)


def test_a_photo_is_served_light_and_without_its_notes_and_is_the_link_preview(event, send):
    send("edit_page", logo=photo((1500, 1000)))
    preview, shown = (Client().get(each) for each in addresses(event))
    assert (shown["Content-Type"], len(shown.content) <= 20_000) == ("image/webp", True)
    assert (preview["Content-Type"], Image.open(BytesIO(preview.content)).size) == ("image/jpeg", (1200, 800))
    assert b"Taken at home" not in preview.content + shown.content
    page = Client().get(event.get_absolute_url()).text
    tags = dict(re.findall(r'<meta property="og:(\w+)"\s+content="([^"]*)"', page))
    assert (tags["title"], tags["url"]) == ("Lantern Weekend", f"http://testserver/events/{event.pk}/")
    assert tags["image"] == f"http://testserver{addresses(event)[0]}"
    assert tags["description"].endswith(" · Ghent")


def test_files_stay_until_they_are_removed(event, send):
    send("edit_page", logo=photo(), pdf=PDF)
    send("edit_page", contact="Ask at the desk")
    pdf = Client().get(addresses(event)[-1])
    assert (pdf.content, pdf["X-Content-Type-Options"]) == (PDF, "nosniff")
    assert pdf["Content-Disposition"] == 'attachment; filename="lantern-weekend-regulations.pdf"'
    send("edit_page", remove_logo="on")
    assert len(addresses(event)) == 1
    send("edit_page", remove_pdf="on")
    assert not Attachment.objects.exists()


@pytest.mark.parametrize(
    ("field", "make", "words"),
    [
        ("logo", lambda: b"<svg/>", "not a PNG"),
        ("logo", lambda: photo() + bytes(15 * 1024**2), "15 MB and"),
        ("pdf", lambda: b"<html>Rules", "not a PDF"),
        ("pdf", lambda: PDF[:12], "cut off"),
        ("pdf", lambda: PDF + bytes(15 * 1024**2), "15 MB at most"),
    ],
)
def test_a_bad_file_saves_nothing_and_keeps_what_was_typed(send, field, make, words):
    page = send("edit_page", regulations="Typed rules", **{"logo": photo(), "pdf": PDF, field: make()}).text
    assert (words in page, "Typed rules" in page, "Choose your files again" in page) == (True, True, True)
    assert (Attachment.objects.exists(), Event.objects.get().regulations) == (False, "")


def test_files_count_against_the_storage_limit(cast, send, settings):
    settings.ACCOUNT_STORAGE_BYTES = 100
    send("edit_page", pdf=PDF)
    assert "no room" in send("edit_page", regulations="New", pdf=PDF + bytes(100)).text
    assert (used_by(cast.organiser), Event.objects.get().regulations) == (len(PDF), "")


@pytest.mark.parametrize("change", [{"hidden": Hidden.ADMINISTRATOR}, {"is_public": False}])
def test_only_staff_get_the_files_of_a_hidden_event(cast, event, send, change):
    send("edit_page", logo=photo(), pdf=PDF)
    send("sponsors", name="Lantern Bakery", logo=photo((400, 200)))
    files, other = addresses(event), cast.tournament().event
    make_public(actor=cast.organiser, event=other)
    Event.objects.filter(pk=event.pk).update(**change)
    staff = signed_in(cast.arbiter)
    assert [Client().get(each).status_code for each in files] == [302] * 4
    assert [staff.get(each)["Cache-Control"].split(",")[0] for each in files] == ["private"] * 4
    borrowed = [each.replace(f"/{event.pk}/", f"/{other.pk}/") for each in files]
    assert [Client().get(each).status_code for each in borrowed] == [404] * 4


def test_a_sponsor_is_added_changed_and_removed(event, send):
    assert "valid URL" in send("sponsors", name="Bad", link="javascript://example.org/%0Aalert(1)").text
    send("sponsors", name="Lantern Bakery", link="example.org/bread", logo=photo())
    assert 'href="https://example.org/bread"' in Client().get(event.get_absolute_url()).text
    sponsor = Sponsor.objects.get()
    send("edit_sponsor", sponsor.pk, name="Lantern Mill")
    assert ("Lantern Mill" in Client().get(event.get_absolute_url()).text, len(addresses(event))) == (True, 1)
    send("remove_sponsor", sponsor.pk)
    assert (Sponsor.objects.exists(), Attachment.objects.exists()) == (False, False)


def test_a_repeated_event_has_its_own_files_and_a_deleted_one_leaves_none(cast, event, send):
    send("edit_page", logo=photo(), pdf=PDF)
    send("sponsors", name="Lantern Bakery", logo=photo((400, 200)))
    before = [Client().get(each).content for each in addresses(event)]
    copy = repeat_event(actor=cast.organiser, event=event)
    make_public(actor=cast.organiser, event=copy)
    delete_event(actor=cast.organiser, event=event)
    assert [Client().get(each).content for each in addresses(copy)] == before
    assert (Attachment.objects.count(), Sponsor.objects.get().event) == (4, copy)


def test_an_event_file_carries_the_sponsors_and_no_files(cast, event, send):
    send("edit_page", logo=photo(), pdf=PDF)
    send("sponsors", name="Lantern Bakery", link="https://example.org/", logo=photo())
    copy, _notes = import_event(actor=cast.arbiter, data=event_file(event))
    assert list(copy.sponsors.values_list("name", "link")) == [("Lantern Bakery", "https://example.org/")]
    assert not copy.attachments.exists()
    Sponsor.objects.update(link="javascript:alert(1)")
    with pytest.raises(Refused, match="link"):
        import_event(actor=cast.arbiter, data=event_file(event))


@pytest.mark.long
def test_a_backup_holds_the_files(event, send, transactional_db, tmp_path):
    send("edit_page", logo=photo(), pdf=PDF)
    before = [Client().get(each).content for each in addresses(event)]
    write_backup(tmp_path / "backup")
    send("edit_page", remove_logo="on", remove_pdf="on")
    restore_backup(open_backup(tmp_path / "backup"), replace=True)
    assert [Client().get(each).content for each in addresses(event)] == before
