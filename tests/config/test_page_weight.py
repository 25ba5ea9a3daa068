"""Compression, and how long browsers may keep static files. `tests.tools.visit_benchmark` weighs a visit."""

import gzip
import re
from pathlib import Path

import pytest
from django.templatetags.static import static
from django.test import Client

from config.core import static_files
from tests.builders import signed_in

GZIP = {"Accept-Encoding": "gzip, deflate, br"}
SITE_CSS = Path(__file__).parents[2] / "static/touchmove/site.css"


def test_a_pages_files_are_compressed_and_kept_for_a_year(db, client):
    addresses = re.findall(r'(?:href|src)="(/static/[^"]+)"', client.get("/about/").text)
    assert len(addresses) > 5
    for address in addresses:
        file = client.get(address, headers=GZIP)
        assert file["Cache-Control"] == "public, max-age=31536000, immutable", address
        assert (file["Content-Encoding"], file["Vary"]) == ("gzip", "Accept-Encoding")
        sent = file.getvalue()
        assert gzip.decompress(sent) == client.get(address).getvalue()
        assert int(file["Content-Length"]) == len(sent)
    assert client.head(static("touchmove/site.js"))["Content-Type"] == 'text/javascript; charset="utf-8"'


@pytest.mark.parametrize("address", ["/static/touchmove/site.css", "/static/0123456789/touchmove/site.css"])
def test_an_older_address_gets_todays_file_for_a_minute(db, client, address):
    file = client.get(address)
    assert (file.getvalue(), file["Cache-Control"]) == (SITE_CSS.read_bytes(), "max-age=60, public")
    assert client.get(address, headers={"If-None-Match": file["ETag"]}).status_code == 304


@pytest.mark.parametrize("name", ["touchmove/none.css", "touchmove/", "../pyproject.toml", "touchmove/%00"])
def test_nothing_else_is_served(db, client, name):
    assert client.get(f"/static/{name}").status_code == 404


def test_a_script_gets_a_new_address_when_one_that_it_imports_changes(settings, tmp_path, request):
    request.addfinalizer(static_files.forget_files)
    (tmp_path / "own").mkdir()
    (tmp_path / "own/main.js").write_text('import "./part.js";')
    settings.STATICFILES_DIRS = [tmp_path]
    addresses = []
    for text in ("one", "two", "one"):
        (tmp_path / "own/part.js").write_text(text)
        static_files.forget_files()
        addresses.append(static("own/main.js"))
    assert addresses[0] == addresses[2] != addresses[1]


def test_a_page_is_compressed_and_a_reload_still_gets_304(db, client):
    page = client.get("/about/", headers=GZIP)
    assert gzip.decompress(page.content) == client.get("/about/").content
    assert "Accept-Encoding" in page["Vary"]
    assert client.get("/about/", headers=GZIP | {"If-None-Match": page["ETag"]}).status_code == 304


@pytest.mark.parametrize("accepted", ["", "identity", "gzip;q=0, br", "br, gzip; q=0.0"])
def test_nothing_is_compressed_for_a_client_that_cannot_read_it(db, client, accepted):
    for address in ("/about/", static("touchmove/site.css")):
        assert "Content-Encoding" not in client.get(address, headers={"Accept-Encoding": accepted})


def test_another_site_cannot_learn_from_the_size_of_a_private_page(cast):
    def page(client, site):
        return client.get("/about/", headers=GZIP | {"Sec-Fetch-Site": site})

    organiser = signed_in(cast.organiser)
    assert "Content-Encoding" not in page(organiser, "cross-site")
    assert "Content-Encoding" not in page(organiser, "same-site")
    assert page(organiser, "same-origin")["Content-Encoding"] == "gzip"
    assert page(Client(), "cross-site")["Content-Encoding"] == "gzip"  # A link in a club's message.
    assert len({len(page(Client(), "none").content) for _each in range(8)}) > 1  # The padding.
