from datetime import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from config.core.jobs import run_queued_jobs
from config.core.models import Job
from ratings.federations.models import Federation, NationalLicence, Officer
from ratings.federations.policies import policy_for
from ratings.lists.tasks import lists_folder
from ratings.rules.time_control import parse_time_control
from tests.builders import person, signed_in, spaced
from tests.trf.imports import zipped
from tests.trf.papi import access_file, players_in
from trf.reports.models import PapiFile

pytestmark = pytest.mark.long


def member(ref, name, **changes):
    plain = {"Ref": ref, "NrFFE": f"Z{ref:05}", "Nom": name.ljust(20), "Prenom": "Zoé  ", "Sexe": "F"}
    plain |= {"NeLe": datetime.fromisoformat("2012-05-17"), "Cat": "MinF", "Federation": "FRA", "ClubRef": 7}
    plain |= {"Elo": 1299, "Fide": "E", "Rapide": 1540, "RapideFide": "N", "FideCode": "0", "AffType": "B"}
    return plain | changes


def base(*members):
    return access_file(JOUEUR=list(members), CLUB=[{"Ref": 7, "Nom": "La Tour Penchée ", "Ligue": "BRE"}])


@pytest.fixture
def send(cast):
    cast.federation = Federation.objects.get(code="FRA")
    Officer.objects.create(federation=cast.federation, user=cast.officer)
    client, url = signed_in(cast.officer), reverse("import_player_base", args=[cast.federation.pk])
    today = timezone.localdate()

    def send(data, seasons_ahead=0):
        season = policy_for(cast.federation, today).season_of(today) + seasons_ahead
        before = set(lists_folder().iterdir())
        answer = client.post(url, {"season": season, "file": SimpleUploadedFile("PapiData.zip", data)})
        assert answer.status_code == 302
        run_queued_jobs()
        assert set(lists_folder().iterdir()) <= before
        return spaced(client.get(url).text)

    return send


def test_the_base_fills_the_register_the_search_and_the_papi_file(cast, send, tmp_path):
    data = base(
        member(11, "LE GOÉLAND"),
        member(12, "LE GOFF", AffType="N", ClubRef=99, FideCode="00900123  "),
        member(13, "SANS NUMÉRO", NrFFE="      "),
        member(14, "DOUBLON", NrFFE="Z00011", AffType="N"),
    )
    page = send(zipped({"Data.mdb": data}))
    assert "not been tried on the FFE’s real file" in page
    assert ": 2. Rows left out" in page
    assert list(
        NationalLicence.objects.order_by("number").values_list("name", "kind", "club", "fide_id")
    ) == [
        ("LE GOÉLAND, Zoé", "B", "La Tour Penchée", None),
        ("LE GOFF, Zoé", "N", "", 900123),
    ]
    tournament = cast.tournament(rating_list="ffe-rapid", time_control=parse_time_control("15+5"))
    client = signed_in(cast.arbiter)

    def search(text):
        return client.get(reverse("search_players", args=[tournament.pk]), {"q": text}).json()["matches"]

    assert search("le go") == []  # Anyone can make an event.
    cast.approve(tournament, "In time")
    assert [each["national_id"] for each in search("le go")] == ["Z00011", "Z00012"]
    assert search("zoe le goel") == search("z00011")
    (found,) = search("z00011")
    assert (found["rating"], found["letter"], found["birth"], found["sex"]) == (1540, "N", 2012, "w")

    cast.enter(tournament, person(1, national_id="Z00011", club="La Tour Penchée"))
    cast.report(tournament, "papi")
    (path := tmp_path / "out.papi").write_bytes(PapiFile.objects.get().data)
    row = players_in(path)["PLAYER1, Pat"]
    assert [row[each] for each in ("RefFFE", "AffType", "ClubRef", "Ligue")] == ["11", "B", "7", "BRE"]

    send(base(member(12, "LE GOFF")), seasons_ahead=1)
    assert [each["national_id"] for each in search("le go")] == ["Z00012"]
    assert sorted(NationalLicence.objects.values_list("number", "kind")) == [("Z00011", "B"), ("Z00012", "B")]


def test_a_wrong_file_is_named_and_changes_nothing(send):
    for data, says in (
        (b"Nom;NrFFE", "Choose PapiData.zip"),
        (zipped({"notes.txt": b"x"}), "Choose PapiData.zip"),
        (zipped({"Data.mdb": base(member(1, "COUPÉ"))[:9000]}), "it is damaged"),
        (access_file(JOUEUR=[member(1, "SANS CLUB")]), "it has no CLUB"),
        (base(member(1, "SANS NUMÉRO", NrFFE="?")), "No player in this file"),
    ):
        assert says in send(data)
    assert not NationalLicence.objects.exists()


def test_another_federation_cannot_start_it(cast):
    client, url = signed_in(cast.officer), reverse("import_player_base", args=[cast.federation.pk])
    today = timezone.localdate()
    season = policy_for(cast.federation, today).season_of(today)
    page = client.post(url, {"season": season, "file": SimpleUploadedFile("Data.mdb", b"x")})
    assert "Only the French federation" in page.text
    assert not Job.objects.exists()
