"""The pages that read a TRF which is not Unicode, and what they list of a file full of faults."""

import re

from tests.api.calls import caller
from tests.builders import form_data, signed_in, spaced
from tests.config.test_decoding import trf_of
from tests.samples import PLAYERS, changed, found, player, text
from tests.tools.reader_benchmark import generated
from tests.trf.test_uploads import elsewhere, file_of, uploaded
from tournaments.data.players import Entry
from trf.format import validator
from trf.reports.models import Report

NAME, MISREAD = "Işık, Çağla", "Iþýk, Çaðla"
TURKISH = trf_of(NAME).encode("cp1254")


def shown_names(page):
    return re.search(r"read as (.*?)\. Check.*?<strong>(.*?)</strong>", page.text, re.DOTALL).groups()


def test_the_checker_names_the_code_page_and_offers_the_others(client, db):
    page = client.post("/check/", file_of(TURKISH))
    assert shown_names(page) == ("Windows-1252 (Western European)", MISREAD)
    assert f"Windows-1254 (Turkish): {NAME}" in page.text
    chosen = client.post("/check/", file_of(TURKISH) | {"encoding": "cp1254"})
    by_language = client.post("/check/", file_of(TURKISH), headers={"Accept-Language": "tr-TR,en;q=0.5"})
    assert shown_names(chosen) == ("Windows-1254 (Turkish)", NAME)
    assert re.search(r"Windows-1254 .*?<strong>(.*?)</strong>", by_language.text, re.DOTALL)[1] == NAME
    assert "is not Unicode, so" not in client.post("/check/", file_of(trf_of(NAME).encode())).text


def test_the_api_takes_a_code_page(cast):
    def checked(encoding):
        return caller(cast.arbiter).post(f"/api/v1/validate?encoding={encoding}", file_of(TURKISH))

    assert "read as Windows-1254" in checked("windows-1254").json()["findings"][0]["message"]
    assert (checked("klingon").status_code, "klingon" in checked("klingon").json()["detail"]) == (400, True)


def test_an_import_stores_the_names_as_its_preview_showed_them(cast):
    client = signed_in(cast.organiser)
    url = client.post("/import/", file_of(TURKISH)).url
    assert shown_names(client.get(url))[1] == MISREAD
    page = client.get(url, {"encoding": "cp1254"})
    assert shown_names(page)[1] == NAME
    settings = form_data(page.context["forms"]) | {"time_zone": "UTC"}
    assert client.post(f"{url}?encoding=cp1254", settings).status_code == 302
    assert Entry.objects.get(fide_id=90000001).name == NAME


def test_an_uploaded_report_keeps_its_code_page_and_another_makes_a_new_version(cast):
    tournament, client = elsewhere(cast), signed_in(cast.arbiter)
    url = f"/tournaments/{tournament.pk}/reports/upload/"
    assert shown_names(client.post(url, file_of(TURKISH), follow=True))[1] == MISREAD
    first = Report.objects.get()
    client.post(url, {"same_as": first.pk, "encoding": "cp1252"})
    page = client.post(url, {"same_as": first.pk, "encoding": "cp1254"}, follow=True)
    assert shown_names(page)[1] == NAME
    assert [each.document.players[0].name for each in Report.objects.order_by("version")] == [MISREAD, NAME]
    assert (
        b"Isik, Cagla" in client.get(f"{page.context['report'].get_absolute_url()}download/?as=trf26").content
    )


def test_an_upload_that_was_stored_without_a_code_page_may_mix_encodings(cast):
    report = uploaded(cast, elsewhere(cast), TURKISH)
    second = player(2, "4 b =", "3 w +", "1 b =", name="Müller, Zoë")
    mixed = (
        text(players=[PLAYERS[0], "SECOND", *PLAYERS[2:]])
        .encode()
        .replace(b"SECOND", second.encode("cp1252"))
    )
    Report.objects.update(data=mixed, encoding="")
    report.refresh_from_db()
    assert [each.name for each in report.document.players[:2]] == ["Møller-Šimić, Zoë", "Müller, Zoë"]
    assert "Møller-Šimić" in signed_in(cast.arbiter).get(report.get_absolute_url()).text


def test_a_respelled_date_shows_the_spelling_of_a_trf():
    [finding] = found(changed("2026/11/14", "2026-11-14"), "old-spelling")
    assert str(finding.message).startswith("The date “2026-11-14” is written 2026/11/14 in a TRF")


def test_a_page_lists_few_of_many_findings_and_counts_the_others(client, db, monkeypatch):
    """600 players have 900 games in three rounds, each with both colours and results wrong."""
    monkeypatch.setattr(validator, "MAX_OF_A_KIND", 800)
    page = client.post("/check/", file_of(generated(600, 3, contradicted=True))).text
    assert (spaced(page).count("Error × 900"), page.count("750 more are not listed")) == (2, 2)
    shown = set(re.findall(r'id="line-(\d+)"', page))
    assert set(re.findall(r'href="#line-(\d+)"', page)) == shown
    assert f"Lines left out: {607 - len(shown)}." in page
    assert "Findings left out: 1500." in page
