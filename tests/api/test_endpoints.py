import hashlib
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from config.cli import main
from tests.api.calls import caller, operations
from tests.samples import trf
from tournaments.models import Event
from tournaments.results import Result


def enter(client, game, result, seen_version, **more):
    url = f"/api/v1/tournaments/{game.round.tournament_id}/games/{game.pk}/result"
    return client.post(url, {"result": result, "seen_version": seen_version, **more}, "application/json")


@pytest.fixture
def game(cast):
    return cast.publish(cast.tournament(4), 1)[0]


def test_events_are_searched_and_paged_with_few_queries(cast, client, django_assert_num_queries):
    for days, name in enumerate(("Lantern One", "Lantern Two", "Lantern Three", "Canal", "Lantern Draft")):
        cast.tournament(event={"name": name}, days_ahead=60 + days)
    Event.objects.exclude(name="Lantern Draft").update(is_public=True)
    with django_assert_num_queries(3):
        first = client.get("/api/v1/events", {"q": "lantérn", "federation": "bel", "limit": 2}).json()
    second = client.get(first["next"]).json()
    names = [event["name"] for event in first["items"] + second["items"]]
    assert (first["count"], second["next"]) == (3, None)
    assert names == ["Lantern Three", "Lantern Two", "Lantern One"]
    assert client.get("/api/v1/events?federation=FRA").json() == {"count": 0, "next": None, "items": []}


def test_an_unlisted_event_is_reached_by_its_id_only(cast, client):
    event_id = cast.tournament().event_id
    Event.objects.update(is_public=True, is_listed=False)
    assert client.get("/api/v1/events").json()["items"] == []
    assert client.get(f"/api/v1/events/{event_id}").json()["name"] == "Lantern Weekend"


def test_pairings_byes_and_standings(cast, client):
    tournament = cast.tournament(3, tiebreaks=("SB",))
    cast.approve(tournament)
    game = cast.score(cast.publish(tournament, 1)[0], Result.DRAW)
    base = f"/api/v1/tournaments/{tournament.pk}"
    assert [each["is_published"] for each in client.get(base).json()["rounds"]] == [True, False, False]
    (pairing,) = client.get(f"{base}/rounds/1/pairings").json()["items"]
    assert pairing.items() >= {"game_id": game.pk, "result": "1/2-1/2", "version": None}.items()
    assert pairing["white"] == {
        "id": game.white_id,
        "start_number": 1,
        "name": "Player1, Pat",
        "title": None,
        "women_title": None,
        "rating": 2290,
        "federation": "BEL",
        "fide_id": 90_000_001,
        "club": None,
        "withdrawn_from": None,
    }
    (bye,) = client.get(f"{base}/rounds/1/byes").json()["items"]
    assert (bye["player"]["start_number"], bye["kind"], bye["points"]) == (3, "pairing-bye", "1")
    table = client.get(f"{base}/standings").json()
    assert (table["after_round"], table["is_final"], table["tiebreaks"]) == (1, False, ["SB"])
    rows = [(row["rank"], row["points"], row["tiebreaks"]) for row in table["items"][1:]]
    assert rows == [(2, "0.5", ["0.25"])] * 2


def test_a_receipt_makes_a_repeat_harmless(cast, game):
    client = caller(cast.assistant)
    first, repeat = (enter(client, game, "1-0", 1, receipt="1") for _attempt in range(2))
    assert (first.status_code, first.json()["result"], first.json()["version"]) == (200, "1-0", 2)
    assert (repeat.status_code, repeat.json()) == (200, first.json())
    assert enter(caller(cast.arbiter), game, "0-1", 2, receipt="1").status_code == 200
    late = enter(client, game, "1-0", 1, receipt="1")
    assert (late.status_code, late.json()["code"], late.json()["game"]["result"]) == (409, "outdated", "0-1")


def test_a_contradiction_is_a_dispute_until_someone_who_sees_it_chooses(cast, game):
    client = caller(cast.assistant)
    cast.score(game, Result.WHITE_WINS)
    assert enter(client, game, None, 1).json()["code"] == "outdated"
    answer = enter(client, game, "0-1", 1)
    stands, dispute = answer.json()["game"], {"result": "0-1", "entered_by": "Assistant"}
    assert (answer.status_code, answer.json()["code"]) == (409, "disputed")
    assert (stands["result"], stands["dispute"]) == ("1-0", dispute)
    assert enter(client, game, "1/2-1/2", 1).json()["code"] == "refused"
    Event.objects.update(is_public=True)
    url = f"/api/v1/tournaments/{game.round.tournament_id}/rounds/1/pairings"
    assert [each.get(url).json()["items"][0]["dispute"] for each in (client, Client())] == [dispute, None]
    settled = enter(client, game, "0-1", stands["version"])
    assert (settled.status_code, settled.json()["dispute"]) == (200, None)


def test_an_earlier_round_needs_an_arbiter_and_a_reason(cast):
    tournament = cast.tournament(4)
    game, client = cast.play(tournament, 1)[0], caller(cast.arbiter)
    cast.play(tournament, 2)
    assert client.get(f"/api/v1/tournaments/{tournament.pk}/games/{game.pk}").json()["for_rating_only"]
    late = {"for_rating_only": True, "reason": "The slip was misread"}
    assert enter(caller(cast.assistant), game, "0-1", 2, **late).status_code == 403
    assert "reason" in enter(client, game, "0-1", 2, **late | {"reason": " "}).json()["detail"]
    corrected = enter(client, game, "0-1", 2, **late).json()
    assert (corrected["result"], corrected["rating_result"]) == ("1-0", "0-1")


def test_reports_are_listed_and_downloaded(cast):
    tournament, client = cast.finished(), caller(cast.officer)
    cast.report(tournament)
    report, url = cast.submit(tournament), f"/api/v1/tournaments/{tournament.pk}/reports"
    newest = client.get(url).json()["items"][0]
    assert newest.items() >= {"id": report.pk, "state": "submitted", "fit_for_rating": True}.items()
    file = client.get(f"{url}/{report.pk}/file")
    assert hashlib.sha256(file.content).hexdigest() == newest["sha256"]
    assert (report.filename in file["Content-Disposition"], file["Cache-Control"]) == (
        True,
        "private, no-store",
    )


@pytest.mark.parametrize("data", [trf(), trf()[:-20], b"", b"\0\xff"], ids=["fit", "cut", "empty", "binary"])
def test_validate_answers_as_the_command_does(cast, tmp_path, monkeypatch, capsys, data):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.trf").write_bytes(data)
    main(["validate", "a.trf", "--json"])
    answer = caller(cast.arbiter).post("/api/v1/validate", {"file": SimpleUploadedFile("a.trf", data)})
    assert answer.json() == json.loads(capsys.readouterr().out)


def test_validating_is_limited(cast, settings):
    settings.ACCOUNT_RATE_LIMITS = {"check_file_by_token": "1/m/user"}
    client = caller(cast.arbiter)
    answers = [client.post("/api/v1/validate", {"file": SimpleUploadedFile("a", b"x")}) for _each in range(2)]
    assert [answer.status_code for answer in answers] == [200, 429]


def test_bad_input_gets_a_sentence_in_json(cast, game):
    client, base = caller(cast.arbiter), f"/api/v1/tournaments/{game.round.tournament_id}"
    entry = b'{"result": "1-0", "seen_version": 1, "reason": "%s"}'
    bodies = [b"{", b"[]", b"null", b"\xff", b"[" * 100_000, b"", entry % rb"\u0000", entry % rb"\ud800"]
    bodies += [entry % (b"x" * 3_000_000), b'{"result": "2-0", "seen_version": 1}']
    malformed = [
        *(
            client.generic("POST", f"{base}/games/{game.pk}/result", body, "application/json")
            for body in bodies
        ),
        *(client.get(f"/api/v1/events/{text}") for text in ("9" * 30, "9" * 5000, "%00", "-1")),
        *(client.get(f"/api/v1/events?{text}") for text in ("q=%00", f"offset={2**64}", "limit=0")),
        client.generic("POST", "/api/v1/validate", b"x", "multipart/form-data"),
        client.post("/api/v1/validate", {"file": "not a file"}),
    ]
    others = [client.post("/api/v1/nothing"), client.delete(base)]
    others.append(Client(headers={"Authorization": "Bearer \0é"}).get(base))
    assert [answer.status_code for answer in malformed + others] == [400] * len(malformed) + [404, 405, 401]
    assert all(answer.json()["detail"] for answer in malformed + others)


def test_the_reference_has_every_endpoint_and_no_dead_link(client, db):
    page = client.get("/api/v1/", follow=True).text
    assert all(f"{method.upper()} {path}<" in page for method, path in operations().values())
    anchors = {link.partition('"')[0] for link in page.split('href="#')[1:]}
    assert [anchor for anchor in anchors if f'id="{anchor}"' not in page] == []
