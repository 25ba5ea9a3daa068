import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from config.core.models import KeptSheet
from tests.builders import signed_in
from tests.samples import trf
from trf.reports.models import Report, Upload

MEGABYTE = 1024**2


def claiming(client, url, size, kind="multipart/form-data; boundary=x"):
    """The test client fails if anything reads more than the one byte that is really there."""
    return client.generic("POST", url, b"x", kind, CONTENT_LENGTH=str(size))


@pytest.mark.parametrize(
    ("url", "kind", "limit"),
    [
        ("/check/", "multipart/form-data; boundary=x", 40),
        ("/lists/", "multipart/form-data; boundary=x", 40),
        ("/accounts/login/", "application/x-www-form-urlencoded", 5),
        ("/api/v1/validate", "multipart/form-data; boundary=x", 40),
        ("/api/v1/tournaments/1/games/1/result", "application/json", 5),
    ],
)
def test_a_long_request_is_refused_unread(db, url, kind, limit):
    client = Client(enforce_csrf_checks=True)
    client.cookies["touchmove_csrf"] = "a" * 32
    response = claiming(client, url, limit * MEGABYTE + 1, kind)
    assert (response.status_code, f"{limit} MB at most" in response.text) == (413, True)
    assert (response["Content-Type"] == "application/json") == url.startswith("/api/")


def test_only_those_who_keep_the_lists_may_send_more(cast, settings):
    settings.MAX_UPLOAD_BYTES = 100
    for user, status in ((cast.organiser, 413), (cast.officer, 200)):
        assert signed_in(user).post("/lists/", {"month": "x" * 100}).status_code == status
    assert "400 MB at most" in claiming(signed_in(cast.officer), "/lists/", 400 * MEGABYTE + 1).text


def test_an_account_s_uploads_are_counted_together(cast, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"upload": "3/h/user"}
    client, elsewhere = signed_in(cast.arbiter), cast.tournament(system="elsewhere-team")
    for url, data, kept in 2 * [
        (reverse("import"), trf(), Upload),
        (reverse("import_entries", args=[cast.tournament().event_id]), b"Name\nAda", KeptSheet),
        (reverse("upload_report", args=[elsewhere.pk]), trf(), Report),
    ]:
        is_repeat = kept.objects.exists()
        page = client.post(url, {"file": SimpleUploadedFile("a", data)}, follow=True).text
        assert (kept.objects.count(), "too many files" in page) == (1, is_repeat)
