"""The ID desk's "Perhaps the same as" can be answered."""

from django.urls import reverse

from tests.builders import person, signed_in
from tests.trf.imports import registered, report
from tests.writes.browsing import forms_in
from trf.desk.newcomers import assign_id, newcomers_of
from trf.reports.uploading import upload_report

HINT = "Perhaps the same as"


def entered(cast, given_name, name):
    tournament = cast.tournament(event={"name": name})
    cast.approve(tournament)
    return cast.enter(tournament, person(1, family_name="Abbink", given_name=given_name, fide_id=None))


def press(client, url, button):
    page = client.get(url)
    form = next(
        each for each in forms_in(page) if ("decision" if button == "forget" else "other") in each.values
    )
    form.send({button: ""}, action=url)
    return client.get(url).text


def test_two_entries_are_compared_for_a_merge_or_kept_apart(cast):
    one, other = entered(cast, "Patrick", "Spring"), entered(cast, "Patrik", "Autumn")
    officer, url = signed_in(cast.officer), reverse("id_desk", args=[cast.federation.pk])
    assert f"merge/?person={one.person_id}&amp;person={other.person_id}" in officer.get(url).text
    assert HINT not in press(officer, url, "apart")
    export = officer.get(reverse("export_newcomers", args=[cast.federation.pk, "csv"])).text
    assert export.count("Patrik") == 1
    assert press(officer, url, "forget").count(HINT) == 2


def test_a_player_of_an_uploaded_file_is_joined_and_gets_the_same_id(cast, monkeypatch):
    monkeypatch.setattr("trf.reports.tasks.replay", lambda table: ())
    entry, tournament = entered(cast, "Pat", "Spring"), registered(cast)
    data = report().replace(b"90000001", b" " * 8).replace(b"Abbink, Pat ", b"Abbinck, Pat")
    upload_report(actor=cast.arbiter, tournament=tournament, data=data, filename="open.trf")
    officer, url = signed_in(cast.officer), reverse("id_desk", args=[cast.federation.pk])
    assert HINT not in press(officer, url, "join")
    assert HINT in press(officer, url, "forget")
    press(officer, url, "join")
    [both] = newcomers_of(cast.federation)
    assign_id(actor=cast.officer, federation=cast.federation, key=both.key, fide_id=90_000_077)
    entry.refresh_from_db()
    assert (entry.fide_id, tournament.reports.first().document.players[0].fide_id) == (90_000_077,) * 2
