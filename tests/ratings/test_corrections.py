"""Single games and history, on the club list of `test_ledger`."""

from datetime import date
from decimal import Decimal

import pytest
from django.test import Client

from config.core.errors import Refused
from config.core.models import LogEntry
from ratings.ledger.corrections import Change, correct_game, find_game, preview_change, undo_correction
from ratings.ledger.models import GameCorrection, LedgerGame, Person
from ratings.ledger.recording import Played, Source, file_history
from ratings.ledger.versions import Outcome
from tests.builders import signed_in
from tests.ratings.keeper import ratings_in
from tests.ratings.test_ledger import club, member, today, two_lists  # noqa: F401
from tests.ratings.test_merging import moves
from tests.writes.browsing import forms_in

# ruff: noqa: F811


def in_force():
    games = LedgerGame.objects.filter(batch__replaced_by=None).order_by("pk")
    return [(int(each.white.national_id), int(each.black.national_id), each.white_halves) for each in games]


def save(page, url):
    form = next(each for each in forms_in(page) if "seen" in each.values)
    assert [form.send({"save": ""}, action=url).status_code for _twice in range(2)] == [302, 302]


def test_a_game_is_corrected_and_added_through_the_pages_and_undone(club):
    lists = list(two_lists(club))
    ann, bob, officer = member(club, 1), member(club, 2), signed_in(club.actor)
    desk, public = f"/federations/{club.federation.pk}", f"/ratings/{club.rating_list.code}/players/{ann.pk}/"
    url = f"{desk}/games/{find_game('winter', ann.pk, bob.pk).pk}/"
    assert url in officer.get(f"{desk}/people/{ann.pk}/").text
    typed = {"white": ann.pk, "black": bob.pk, "result": "02", "reason": "The sheets say so."}
    page = officer.post(url, typed | {"save": ""})
    assert moves(page) == {"1": (1500, 1480), "2": (1490, 1510)}
    assert not GameCorrection.objects.exists()
    save(page, url)
    assert "changed meanwhile" in officer.post(url, typed | {"result": "11"}).text
    assert LogEntry.objects.get(reason=typed["reason"]).changes == [
        ["Game", "Àlpha, Ann – Beta, Bob 1–0", "Àlpha, Ann – Beta, Bob 0–1"]
    ]
    assert [each[2:] for each in Client().get(public).context["corrected_since"]] == [(bob, 1, 0)]
    lists.append(club.publish("2027-04-01"))
    assert ratings_in(lists[-1]) == {1: 1480, 2: 1510, 3: 1510}
    page = Client().get(public)
    assert [each[2:] for each in page.context["restated"]] == [(bob, 1, 0)]
    assert ("Winter" in page.text, "No games counted" in page.text) == (True, False)

    url = f"{desk}/corrections/{GameCorrection.objects.get().pk}/"
    assert moves(officer.get(url)) == {"1": (1480, 1500), "2": (1510, 1490)}
    assert [officer.post(url).status_code for _twice in range(2)] == [302, 200]

    url = f"{desk}/people/{ann.pk}/add-game/"
    typed = {"event": f"list-{club.rating_list.code}", "day": "2027-04-05", "colour": "black", "result": "02"}
    assert "Several players match" in officer.post(url, typed | {"opponent": "a", "reason": "Late."}).text
    page = officer.post(url, typed | {"opponent": "2", "reason": "Played late."})
    assert moves(page) == {"1": (1500, 1510), "2": (1490, 1480)}
    save(page, url)
    lists.append(club.publish("2027-05-01"))
    assert ratings_in(lists[-1]) == {1: 1510, 2: 1480, 3: 1510}
    assert all(club.reproduce(each).result["agrees"] for each in lists)


def test_corrections_outlive_a_corrected_report_until_it_changes_the_same_game(club):
    def report(*games):
        return club.record("winter", "2027-01-20", *games)

    def correct(change):
        return correct_game(actor=club.actor, federation=club.federation, change=change, reason="Checked.")

    ann, bob, gil = (member(club, number).pk for number in (1, 2, 3))
    report((1, 2, 1), (2, 3, 1))
    drawn = correct(Change.of_result(find_game("winter", ann, bob), 1, 1))
    correct(Change.voiding(find_game("winter", bob, gil)))
    correct(Change.adding(find_game("winter", ann, bob).batch, date(2027, 1, 20), Outcome(gil, ann, 2, 0)))
    with pytest.raises(Refused, match="like that already"):
        preview_change(club.federation, Change.of_result(find_game("winter", ann, bob), 1, 1))
    later = correct(Change.of_result(find_game("winter", ann, bob), 0, 2))
    with pytest.raises(Refused, match="Undo that one first"):
        undo_correction(actor=club.actor, correction=drawn)
    undo_correction(actor=club.actor, correction=later)
    assert in_force() == [(1, 2, 1), (3, 1, 2)]
    report()  # The acceptance is taken back.
    assert in_force() == []
    report((1, 2, 1), (2, 3, 1), (3, 2, 0))
    assert in_force() == [(1, 2, 1), (3, 2, 0), (3, 1, 2)]
    report((1, 2, 0), (2, 3, 1), (3, 1, 1))
    assert in_force() == [(1, 2, 0), (3, 1, 2)]
    applied = GameCorrection.objects.order_by("pk").values_list("is_applied", flat=True)
    assert list(applied) == [False, True, False, False]


def test_history_is_shown_and_never_rated(club):
    two_lists(club)
    officer, url, ann = signed_in(club.actor), club.url("past_lists"), member(club, 1)
    preview, registered = club.preview("2027-04-01"), list(club.federation.people.values())
    sheet = "ID;Name;Rating;Club\n1;Maiden, Ann;1200;Other\n7;Gone, Guy;1700;Other"
    assert (
        "Choose a day before 2027-02-01" in club.cast.import_sheet(officer, url, sheet, day="2027-02-01").text
    )
    for rating, day in (("1100", "2020-01-01"), ("1200", "2020-01-01"), ("1300", "2021-01-01")):
        assert club.cast.import_sheet(officer, url, sheet.replace("1200", rating), day=day).status_code == 302
    day, players = (
        date(2020, 5, 1),
        [Person(name="Ann", national_id="1"), Person(name="Guy", national_id="7")],
    )
    source, games = (
        Source("old:1", "Old Open", "", "national", day),
        [Played(day, 0, 1, Decimal(1), Decimal(0))],
    )
    file_history(club.actor, club.federation, source, players, games)
    assert "Old Open" in officer.get(f"/federations/{club.federation.pk}/people/{ann.pk}/").text
    public = f"/ratings/{club.rating_list.code}/players/{ann.pk}/"
    page = Client().get(public)
    assert [each.rating for each in page.context["history"]] == [1500, 1510, 1300, 1200]
    assert len(page.context["chart"].points) == 4
    assert list(club.federation.people.filter(is_registered=True).values()) == registered
    assert club.preview("2027-04-01").digest == preview.digest
    officer.post(url, {"remove": officer.get(url).context["loaded"][0].pk})
    assert [each.rating for each in Client().get(public).context["past"]] == [1200]


def test_the_officer_leaves_someone_out_of_the_public_search(club):
    club.publish("2027-02-01")
    url = f"/federations/{club.federation.pk}/people/{member(club, 3).pk}/"
    assert "Gamma, Gil" in Client().get("/people/", {"q": "gamma"}).text
    form = next(each for each in forms_in(signed_in(club.actor).get(url)) if "is_searchable" in each.values)
    assert form.send({"is_searchable": []}, action=url).status_code == 302
    assert "Gamma, Gil" not in Client().get("/people/", {"q": "gamma"}).text
