"""The public checker, and reports of tournaments that were paired elsewhere."""

from datetime import date

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from config.core.errors import Refused
from config.core.jobs import run_queued_jobs
from tests.builders import signed_in, spaced
from tests.outside import trf_case
from tests.samples import HEADERS, changed, codes, text, trf
from tournaments.events import decisions, registration
from tournaments.events.plans import Slot
from trf.reports.submitting import submit_report
from trf.reports.uploading import upload_report

TEAMS = (f"013 {'Rooks':32}   1    2", f"013 {'Pawns':32}   3    4    5")


def file_of(data, name="report.trf"):
    return {"file": SimpleUploadedFile(name, data)}


def checked(client, data):
    return client.post("/check/", file_of(data)).text


def test_the_checker_marks_the_faulty_columns_and_keeps_nothing(client, db):
    rows = {model: model.objects.count() for model in apps.get_models()}
    page = checked(client, changed("1 b 0", "1 b 1").replace(b"Player2", b"<b>hi</"))
    assert "Not fit for rating" in page
    assert ">   3 w 1</mark>" in page
    assert 'href="#line-8"' in page
    assert "<b>hi" not in page
    assert {model: model.objects.count() for model in rows} == rows


def test_138_missing_ids_are_one_group(client, db):
    page = checked(client, trf_case("fide-example-karl-mala-2005-original"))
    assert "Error × 138" in spaced(page)
    assert page.count("One missing ID prevents") == 1


@pytest.mark.parametrize(
    ("data", "words"), [(trf(), "✓ Fit for rating"), (b"%PDF-1.4", "a PDF"), (b"", "is empty")]
)
def test_the_checker_s_verdicts(client, db, data, words):
    assert words in checked(client, data)


def test_the_checker_is_rate_limited(client, db):
    assert [client.post("/check/", file_of(b"x")).status_code for _try in range(21)] == [200] * 20 + [429]
    assert client.get("/check/").status_code == 200


def elsewhere(cast, system="elsewhere", **settings):
    days = (date(2026, 11, 14), date(2026, 11, 14), date(2026, 11, 15))
    dates = {"start_date": days[0], "end_date": days[-1], "schedule": tuple(map(Slot, days))}
    tournament = cast.tournament(system=system, **dates | settings)
    registration.apply(actor=cast.organiser, tournament=tournament)
    decisions.approve(actor=cast.officer, tournament=tournament, seen_revision=1, reason="In time")
    return tournament


def uploaded(cast, tournament, data):
    return upload_report(actor=cast.arbiter, tournament=tournament, data=data, filename="theirs.txt")


@pytest.mark.parametrize(("system", "more"), [("elsewhere", ()), ("elsewhere-team", TEAMS)])
def test_an_uploaded_report_takes_the_same_path_as_our_own(cast, system, more):
    tournament, data = elsewhere(cast, system), text("222 5400+30", *more).encode("utf-16")
    signed_in(cast.arbiter).post(f"/tournaments/{tournament.pk}/reports/upload/", file_of(data))
    report = tournament.reports.get()
    between_team_mates = ["game-outside-matches"] * (2 if more else 0)  # Both games of round 3.
    assert (report.is_fit, codes(report.findings)) == (True, ["encoding", *between_team_mates])
    submit_report(actor=cast.arbiter, keeps_scoresheets=True, report=report)
    officer, url = signed_in(cast.officer), f"{report.get_absolute_url()}download/"
    assert officer.get(url).content == data
    assert officer.get(url, {"as": "trf16"}).content.startswith(b"012 Lantern Weekend\r\n")


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (changed("042 2026/11/14", "042 2026/11/13"), "differs-from-registration", "First day"),
        (trf().replace(b"26/11/", b"26/12/"), "not-the-registered-event", "First day"),
        (trf().replace(b"26/11/14  26/11/15", b"26/11/15  26/11/15"), "differs-from-registration", "round 2"),
        (trf("222 5400+20"), "differs-from-registration", "90+20"),
        (trf("222 900+10"), "not-the-registered-event", "15+10"),
        (changed("(90000900)", "(90000901)"), "differs-from-registration", "Chief arbiter"),
        (trf("112 Help, Hanna"), "differs-from-registration", "Deputy"),
        (
            trf(headers=[*HEADERS[:3], "042 07/03/2026", "052 08/03/2026", HEADERS[5]]),
            "not-the-registered-event",
            " or ",
        ),
        (trf(*TEAMS), "not-the-registered-event", "team event"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_is_compared_with_the_registration(cast, data, code, words):
    report = uploaded(cast, elsewhere(cast), data)
    assert any(finding.code == code and words in str(finding.message) for finding in report.findings)
    assert report.is_fit is (code == "differs-from-registration")


def test_rounds_are_compared_and_an_arbiter_s_name_may_be_in_either_order(cast):
    tournament = elsewhere(cast, schedule=(Slot(date(2026, 11, 14)),) * 2)
    report = uploaded(cast, tournament, changed("IA Weigh, Wilma (90000900)", "Wilma WEIGH"))
    assert [str(finding.message) for finding in report.findings] == [
        "Rounds: the file has 3, but 2 was registered."
    ]


def test_its_pairings_are_replayed_as_a_separate_job(cast):
    report = uploaded(cast, elsewhere(cast), trf())
    client = signed_in(cast.officer)
    assert "Comparing the file" in client.get(report.get_absolute_url()).text
    run_queued_jobs()
    assert "would pair these rounds of the file differently" in client.get(report.get_absolute_url()).text


def test_an_unreadable_upload_is_explained_and_not_stored(cast):
    tournament = elsewhere(cast)
    page = signed_in(cast.arbiter).post(
        f"/tournaments/{tournament.pk}/reports/upload/", file_of(b"PK\x03\x04")
    )
    assert "a workbook" in page.text
    assert not tournament.reports.exists()


def test_a_section_paired_here_takes_no_upload(cast):
    with pytest.raises(Refused, match="generated here"):
        uploaded(cast, cast.tournament(), trf())
