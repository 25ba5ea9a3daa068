"""What the pages of an import let the officer do next."""

import pytest
from django.urls import reverse

from config.core.models import Notice
from ratings.ledger.models import Person
from tests.builders import spaced
from tests.trf.desk import at, dockets, host
from tests.trf.imports import codes, games, report
from tests.trf.test_desk_imports import desk  # noqa: F401
from tournaments.models import Event, Tournament
from trf.desk.reminders import send_reminders
from trf.reports.models import Report

pytestmark = pytest.mark.usefixtures("cast")


def without(data, *records):
    return b"".join(line for line in data.splitlines(keepends=True) if line[:3].decode() not in records)


def test_an_imported_event_is_linked_and_undoing_does_not_say_importing(desk):  # noqa: F811
    desk.accept(drop := desk.drop(report()))
    page = desk.page(drop).text
    assert f'href="{Tournament.objects.get().get_absolute_url()}"' in page
    assert f'href="{Report.objects.get().get_absolute_url()}"' in page
    page = desk.post(drop.files.get(), {"undo": ""}).text
    assert "Checking the files" in page
    assert "Importing" not in page


def test_history_has_a_page_with_its_games(cast, desk):  # noqa: F811
    desk.accept(drop := desk.drop(report(), lists="history"))
    file = drop.files.get()
    assert f'href="{file.get_absolute_url()}"' in desk.page(drop).text
    someone = reverse("rated_person", args=[cast.federation.pk, Person.objects.first().pk])
    assert desk.page(file).text.count(f'href="{someone}"') == 3


def test_the_officer_enters_the_headers_that_a_file_lacks(desk):  # noqa: F811
    data = without(report(), "012", "022", "032", "102")
    file = (drop := desk.drop(data)).files.get()
    values = {"lists": "fide", "encoding": file.encoding, "name": "Lantern Weekend"}
    desk.post(file, values)
    for page in (desk.page(drop).text, desk.page(file).text):
        assert "the city, is missing" in page
        assert "make the file again" not in page
    assert "three-letter" in desk.post(file, values | {"federation": "B1"}).text
    desk.post(file, values | {"city": "Liège", "federation": "bel", "arbiter": "Weigh, Wilma (90000900)"})
    assert (codes(file), file.state) == ([], "ready")
    desk.accept(drop)
    first, second = Report.objects.order_by("version")
    assert (bytes(first.data), second.rewritten_from, second.submission.state) == (data, 1, "accepted")
    assert (second.document.city, second.document.federation, games().count()) == ("Liege", "BEL", 6)
    assert Event.objects.get().city == "Liège"
    assert codes(desk.drop(data).files.get()) == ["imported"]
    desk.post(file, {"undo": ""})
    file.refresh_from_db()
    assert (bytes(file.data), Report.objects.count()) == (data, 0)


def test_a_line_is_linked_and_set_apart_from_the_remedy(desk):  # noqa: F811
    file = (drop := desk.drop(report(city="www.example.org"))).files.get()
    page = spaced(desk.page(drop).text)
    assert f'href="{file.get_absolute_url()}#line-2"' in page
    assert '</a> <br> <span class="muted">' in page
    assert 'id="line-2"' in desk.page(file).text


def test_nobody_is_asked_or_billed_in_place_of_an_organiser(cast, desk, time_machine):  # noqa: F811
    federation = host(cast, "FRA")
    desk.url = reverse("report_imports", args=[federation.pk])
    desk.accept_all(desk.drop(report(ago=4).replace(b"032 BEL", b"032 FRA")))
    [docket] = dockets(Tournament.objects.get())
    assert {duty.role for duty, _task in docket.turns} == {"officer"}
    assert all("officer" in deadline.roles for deadline, _day in docket.deadlines)
    for _deadline, day in docket.deadlines:
        time_machine.move_to(at(day))
        send_reminders()
    assert set(Notice.objects.values_list("user", flat=True)) == {cast.officer.pk}


def test_a_blocked_file_says_how_many_errors_are_not_shown_and_where_to_enter_its_days(desk):  # noqa: F811
    drop = desk.drop({"a.trf": report(fide_id="x"), "b.trf": without(report(group=1), "042", "052", "132")})
    page, summary = spaced(desk.page(drop).text), drop.files.get(name="a.trf").summary
    assert summary["errors"] > len(summary["findings"]) + 1
    assert f"and {summary['errors'] - len(summary['findings'])} more errors" in page
    assert "Enter them on the page of this file." in page
    assert f'href="{drop.files.get(name="b.trf").get_absolute_url()}">Open the page of this file' in page


def test_old_files_become_history_with_one_button_and_clean_ones_do_not(desk):  # noqa: F811
    drop = desk.drop({"a.trf": report("Old Open", ago=400), "b.trf": report(group=1)})
    old, clean = drop.files.order_by("name")
    page, button = desk.page(drop), 'name="check" value="history"'
    assert button in spaced(page.text)
    desk.post(drop, {"check": "history", "doubtful": old.pk, "file": clean.pk, "seen": page.context["seen"]})
    assert [(codes(each), each.is_history) for each in (old, clean)] == [([], True), ([], False)]
    assert button not in spaced(desk.page(drop).text)
