import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from config.core.jobs import run_queued_jobs
from config.core.models import Job
from ratings.federations.models import Federation, Officer
from tests.builders import person, signed_in, spaced
from tests.trf.imports import Desk, codes, games
from tests.trf.papi import (
    access_file,
    expected,
    has_private_details,
    papi_case,
    players_in,
    settings_in,
    summary_of,
)
from tests.trf.test_import import imported
from tournaments.data.players import Entry
from tournaments.results import Result
from tournaments.transfer.values import checked
from trf.reports.models import PapiFile, Report

pytestmark = pytest.mark.long


@pytest.fixture
def french(cast):
    cast.federation = Federation.objects.get(code="FRA")
    Officer.objects.create(federation=cast.federation, user=cast.officer)
    return cast


def generate(cast, tournament, **more):
    client = signed_in(cast.arbiter)
    url = reverse("generate_report", args=[tournament.pk])
    answer = client.post(url, {"version": "papi"} | more, follow=True)
    run_queued_jobs()
    return client, answer


@pytest.mark.parametrize("name", ["swiss-running.papi", "swiss-finished.papi"])
def test_an_imported_file_comes_out_with_the_same_players_and_points(french, tmp_path, name):
    source, out = tmp_path / "in.papi", tmp_path / "out.papi"
    source.write_bytes(papi_case(name))
    tournament = imported(french, papi_case(name))
    Job.objects.all().delete()
    assert tournament.main_list == ("ffe-rapid" if "running" in name else "fide-standard")
    client, _answer = generate(french, tournament, homologation="70123")
    report = tournament.reports.get()
    assert "Nobody has yet opened a Papi file" in spaced(client.get(report.get_absolute_url()).text)
    url = reverse("download_report", args=[tournament.pk, report.pk], query={"as": "papi"})
    answer = client.get(url)
    out.write_bytes(answer.content)
    assert answer["Content-Disposition"].endswith('-v1.papi"')
    assert (summary_of(out), settings_in(out)["Homologation"]) == (expected(name), "70123")
    assert not has_private_details(answer.content)
    ours = players_in(out)
    for who, theirs in players_in(source).items():
        same = ["NrFFE", "NeLe", "Club", "Ligue", "AffType", "Elo", "Fide", "Rapide", "RapideFide", "Blitz"]
        same += ["RefFFE"] if len(theirs["RefFFE"]) < 9 else []
        assert [ours[who][each] for each in same] == [theirs[each] for each in same]
    assert tournament.entries.filter(ffe_columns__RefFFE__gt=0).count() > 5
    for entry in tournament.entries.all():  # An event file takes them along.
        assert checked(Entry._meta.get_field("ffe_columns"), entry.ffe_columns)
    french.organiser = french.arbiter  # Who imported it.
    french.change(tournament, event={"city": "Ailleurs"})
    assert "out-of-date.papi" in client.get(url)["Content-Disposition"]


def test_a_result_that_papi_cannot_hold_is_refused_at_once(french, tmp_path):
    tournament = french.tournament()
    french.enter(tournament, person(1, email="secret@example.org", phone="0199000000"))
    french.enter(tournament, person(2))
    (game,) = french.publish(tournament, 1)
    french.score(game, Result.HALF_ZERO)
    _client, answer = generate(french, tournament)
    assert "Player1, Pat – Player2, Pat in round 1: ½–0" in answer.text
    assert not Report.objects.exists()
    french.score(game, Result.DRAW)
    generate(french, tournament)
    data = bytes(PapiFile.objects.get().data)
    assert not has_private_details(data)
    assert "secret".encode("utf-16-le") not in data


def test_only_a_french_event_is_offered_papi(cast):
    tournament = cast.tournament(2)
    _client, answer = generate(cast, tournament)
    assert "version" in answer.context["format_form"].errors


def test_the_checker_reads_papi_and_names_another_database(client, db):
    def check(data):
        return client.post("/check/", {"file": SimpleUploadedFile("file.bin", data)}).text

    page = check(papi_case("swiss-finished.papi"))
    assert "LŒUVRARD, Zoé" in page
    assert not has_private_details(page.encode())
    assert "not a Papi tournament: it has no INFO" in check(access_file(Recipes=[{"Name": "Soup"}]))


def test_an_uploaded_report_is_stored_without_contact_details(french):
    tournament, client = french.tournament(system="elsewhere"), signed_in(french.arbiter)
    file = SimpleUploadedFile("open.papi", papi_case("swiss-finished.papi"))
    page = client.post(reverse("upload_report", args=[tournament.pk]), {"file": file}, follow=True)
    report = tournament.reports.get()
    assert (report.uploaded_as, report.document.played_games) == ("open.papi", 20)
    assert has_private_details(papi_case("swiss-finished.papi"))
    assert not has_private_details(bytes(report.data))
    assert "is stored as a TRF" in page.text


def test_the_desk_imports_a_papi_file_once_and_names_a_damaged_one(french):
    desk, data = Desk(french), papi_case("round-robin.papi")
    drop = desk.drop({"ferme.papi": data, "cut.papi": data[:9000]}, lists="history")
    good, cut = drop.files.order_by("pk")
    assert (good.state, cut.state) == ("ready", "blocked")
    desk.accept_all(drop)
    assert games().count() == 10
    assert codes(desk.drop({"again.papi": data}, lists="history").files.get()) == ["filed"]
