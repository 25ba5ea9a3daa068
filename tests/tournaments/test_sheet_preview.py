"""The preview of a sheet shows what will be stored, and takes the user's choices."""

import re

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from ratings.fields import typed_birth
from ratings.ledger.models import RatingList
from tests.builders import signed_in
from tests.ratings.keeper import Keeper
from tests.trf.desk import at, host
from tournaments.data.players import Entry
from tournaments.entries.twins import Twins
from tournaments.players.person import Person


@pytest.fixture
def page(cast):
    return signed_in(cast.organiser), f"/events/{cast.tournament().event_id}/entries/import/"


def again(client, url, answer, **changes):
    preview = answer.context["preview"]
    shown = {**preview.form.data, "kept": preview.kept.pk, "seen": preview.seen, "guessed": preview.guessed}
    shown.pop("import", None)
    return client.post(url, shown | changes)


def first_row(answer):
    table = answer.text[answer.text.rindex("<thead>") :]
    labels, cells = (
        re.findall(rf"<{tag}(?: [^>]*)?>(.*?)</{tag}>", table, re.DOTALL) for tag in ("th", "td")
    )
    return dict(zip(labels, map(str.strip, cells), strict=False))


def test_the_preview_of_entries_shows_every_value(page):
    client, url = page
    sheet = "Name;FIDE ID;Member no;Title;Sex;Fed;Club;Email;Phone;Byes;Paid;Diet\n"
    sheet += "Vos, Ida;90000011;A17;FM/WIM;F;NED;<b>Rook;ida@example.org;0612;1-2;owes 15;vegan"
    answer = client.post(url, {"pasted": sheet})
    assert (
        first_row(answer).items()
        >= {
            "FIDE ID": "90000011",
            "National ID": "A17",
            "Title": "FM",
            "Women&#x27;s title": "WIM",
            "Sex": "Female",
            "Federation": "NED",
            "Club": "&lt;b&gt;Rook",
            "E-mail": "ida@example.org",
            "Phone": "0612",
            "Byes": "1, 2",
            "Paid": "Not paid",
        }.items()
    )
    assert "Columns not used: L (Diet)." in answer.text
    again(client, url, answer, **{"import": ""})
    entry = Entry.objects.get()
    assert (entry.title, entry.women_title, entry.is_paid, entry.byes.count()) == ("FM", "WIM", False, 2)


def test_a_total_and_a_namesake_can_be_kept(page):
    client, url = page
    answer = client.post(url, {"pasted": "Name;Elo\nVos, Ida;1500\nVos, Ida;1900\nSum;1700"})
    assert re.findall(r'name="keep"\s+value="(\d)"', answer.text) == ["4", "3"]
    answer = again(client, url, answer, keep=[3, 4], **{"import": ""})
    assert ("Nothing is imported yet" in answer.text, Entry.objects.count()) == (True, 0)
    again(client, url, answer, keep=[3, 4], **{"import": ""})
    assert sorted(Entry.objects.values_list("ratings__value", flat=True)) == [1500, 1700, 1900]


def test_the_same_id_cannot_be_kept_twice(page):
    client, url = page
    answer = client.post(url, {"pasted": "Name;FIDE ID\nVos, Ida;90000011\nVos, Ida;90000011"})
    again(client, url, again(client, url, answer, keep=[3]), keep=[3], **{"import": ""})
    assert Entry.objects.count() == 1


def test_another_code_page_is_previewed_with_the_headings_that_it_gives(page):
    client, url = page
    file = SimpleUploadedFile("list.csv", "Soyadı;Adı;Elo\nIşık;Çağla;1500".encode("cp1254"))
    answer = client.post(url, {"file": file})
    assert ("read as Windows-1252" in answer.text, "Iþýk" in answer.text) == (True, True)
    answer = again(client, url, answer, encoding="cp1254", **{"import": ""})
    assert (first_row(answer)["Name"], Entry.objects.count()) == ("Işık, Çağla", 0)
    again(client, url, answer, **{"import": ""})
    assert Entry.objects.get().name == "Işık, Çağla"


@pytest.fixture
def kndb(cast, time_machine):
    time_machine.move_to(at("2027-11-10"))
    host(cast, "NED", "draughts")
    return Keeper(cast, RatingList.objects.get(code="kndb"))


def test_the_preview_of_ratings_shows_every_value_of_every_row(kndb):
    client, url = signed_in(kndb.actor), kndb.url("load_ratings")
    rows = "".join(f"\n{number};Vos{number}, Ida;1200;2009-07-21;nee;2027-01-05" for number in range(1, 502))
    answer = client.post(url, {"pasted": f"ID;Naam;Rating;Geboren;Lid;Laatste partij{rows}"})
    assert first_row(answer) == {
        "Row": "2",
        "Surname": "Vos1",
        "Given name": "Ida",
        "National ID": "1",
        "Rating": "1200",
        "Last game": "2027-01-05",
        "Born": "2009-07-21",
        "Member": "No",
    }
    assert first_row(again(client, url, answer, page=2))["Surname"] == "Vos501"


def test_a_dutch_list_files_a_name_without_its_prefix(kndb):
    names = [
        "van den Berg, Bo",
        "Dekker, Di",
        "'t Hart, Hy",
        "Ten, Ty",
        "De Vries, Al",
        "Vries, Jo",
        "Wit, Wy",
    ]
    kndb.load("ID;Name;Rating" + "".join(f"\n{at};{name};1000" for at, name in enumerate(sorted(names), 1)))
    url = kndb.publish("2027-10-01").rating_list.get_absolute_url()
    for query in ({"by": "name"}, {}):
        assert [row.name for row in Client().get(url, query).context["rows"]] == names


@pytest.mark.parametrize(
    "typed", ["21/07/2009", "21-7-2009", "7/21/2009", "21 July 2009", "2009-07-21", "21.7.2009"]
)
def test_a_form_takes_a_date_of_birth_as_a_sheet_does(typed):
    assert typed_birth(typed) == (2009, 7, 21)


@pytest.mark.parametrize("typed", ["03/04/2009", "20090", "21/07/29", "31/02/2009", "2099-01-01"])
def test_a_form_refuses_a_date_of_birth_that_is_not_sure(typed):
    with pytest.raises(ValidationError):
        typed_birth(typed)


@pytest.mark.parametrize("number", ["-", "0", "n/a"])
def test_no_membership_number_makes_two_entries_one(number):
    twins, stored = Twins(), Entry(family_name="Vos", national_id=number)
    twins.add(stored, stored)
    assert twins.find(Entry(family_name="Berg", national_id=number)) is None
    assert Person("Berg", national_id=number).national_id == ""
