import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from PIL import Image

from config.backups.reading import open_backup
from config.backups.restoring import restore_backup
from config.backups.writing import write_backup
from config.core.models import Site
from config.core.notices import queue_mail, send_queued_mail
from tests.builders import spaced
from tests.manage.steps import form_at, set_site
from tests.tournaments.test_crowd import clock  # noqa: F401

SETTINGS = "/manage/settings/"


def picture(kind, size=(900, 300), mode="RGB"):
    Image.new(mode, size, "red").save(data := BytesIO(), kind)
    return data.getvalue()


def upload(manager, data, **values):
    return set_site(manager, logo=SimpleUploadedFile("logo.png", data), **values)


def shown_logo():
    return re.search(r'class="brand".*?<img src="([^"]+)"', Client().get("/").text, re.DOTALL)[1]


def test_the_name_is_in_the_header_titles_and_mail(ada, manager, settings, mailoutbox):
    assert "· Touchmove</title>" in Client().get("/").text
    set_site(manager, name="Rook & Pawn")
    page = spaced(Client().get("/about/").text)
    assert "About · Rook &amp; Pawn</title>" in page
    assert "<span>Rook &amp; Pawn</span>" in page
    settings.EMAIL_URL = "memorymail://"
    Client().post("/accounts/password/reset/", {"email": ada.email})
    queue_mail(ada.email, "News", "Text")
    send_queued_mail()
    assert [mail.subject for mail in mailoutbox] == [
        "[Rook & Pawn] Password Reset Email",
        "[Rook & Pawn] News",
    ]
    assert mailoutbox[0].body.startswith("Hello from Rook & Pawn!")
    assert "Name: Touchmove → Rook &amp; Pawn" in manager.get("/manage/log/").text


def test_the_privacy_notice_is_linked_where_people_give_their_details(manager, public):
    pages = ("/", "/accounts/signup/", f"/events/{public.event_id}/enter/?new")

    def links():
        return [Client().get(page).text.count('href="/privacy/"') for page in pages]

    assert links() == [0, 0, 0]
    assert "has no privacy notice" in manager.get("/manage/").text
    set_site(manager, privacy_notice="We keep <b>entries</b>.\n\nAsk us.")
    assert links() == [1, 2, 2]
    assert "<p>We keep &lt;b&gt;entries&lt;/b&gt;.</p>" in Client().get("/privacy/").text
    assert "has no privacy notice" not in manager.get("/manage/").text


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_logo_is_served_as_a_small_new_png(manager, kind):
    upload(manager, picture(kind) + b"<script>")
    served = Client().get(shown_logo())
    assert (served["Content-Type"], served["X-Content-Type-Options"]) == ("image/png", "nosniff")
    assert Image.open(BytesIO(served.content), formats=["PNG"]).size == (312, 104)
    assert b"<script>" not in served.content


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"><script/></svg>', "not a PNG"),
        (lambda: picture("PNG")[:200], "is damaged"),
        (lambda: picture("PNG", (6000, 5000), "1"), "25 million pixels"),
        (lambda: picture("PNG") + bytes(5 * 1024**2), "5 MB and"),
    ],
)
def test_a_bad_logo_changes_nothing_and_keeps_what_was_typed(manager, make, words):
    page = upload(manager, make(), name="Typed name").text
    assert (words in page, 'value="Typed name"' in page, Site.objects.exists()) == (True, True, False)


def test_the_logo_stays_until_it_is_removed_and_is_in_backups(manager, transactional_db, tmp_path):
    upload(manager, picture("PNG"))
    address, stored = shown_logo(), bytes(Site.objects.get().logo)
    set_site(manager, name="Club")
    assert shown_logo() == address
    write_backup(tmp_path / "backup")
    set_site(manager, remove_logo="on")
    assert shown_logo().endswith("/touchmove/mark.svg")
    restore_backup(open_backup(tmp_path / "backup"), replace=True)
    assert (shown_logo(), bytes(Site.objects.get().logo)) == (address, stored)


def test_an_outdated_form_does_not_reopen_sign_up(manager):
    outdated = form_at(manager, SETTINGS, "name").values
    set_site(manager, sign_up="closed")
    manager.post(SETTINGS, outdated | {"name": "Club"})
    assert (Site.current().name, Site.current().sign_up) == ("Club", "closed")


def test_the_settings_cost_a_crowd_no_query(manager, public, clock):  # noqa: F811
    upload(manager, picture("PNG"), name="Club")
    address = shown_logo()
    Client().get(address)
    with CaptureQueriesContext(connection) as queries:
        for page in ("standings/", "crosstable/"):
            clock.now += 100
            assert "· Club</title>" in Client().get(f"/tournaments/{public.pk}/{page}").text
        assert Client().get(address).status_code == 200
    assert queries
    assert not [query for query in queries if "core_site" in query["sql"]]
