"""Amounts, dates, ages and time controls, as people type them in their own language."""

from decimal import Decimal

import pytest
from django import forms
from django.utils import translation

from config.core.collation import alphabetical
from config.core.forms import MoneyField
from config.core.sheet_import import habitual_order
from config.core.sheets.reading import open_sheet
from config.core.sheets.values import DateOrder
from ratings.fields import TimeControlField, typed_birth
from ratings.people_sheet import NAME_COLUMNS, read_people
from tournaments.hall.category_form import AgeField
from tournaments.prizes.models import PrizeGroup
from tournaments.prizes.views import GroupForm


@pytest.mark.parametrize(
    ("language", "typed", "amount"),
    [
        ("nl", "1.000", "1000"),
        ("nl", "€ 1.250,50", "1250.50"),
        ("nl", "1.000,-", "1000"),
        ("nl", "7.50", "7.50"),
        ("fr", "1\u202f500 €", "1500"),
        ("tr", "10.000 TL", "10000"),
    ],
)
def test_an_amount_may_have_the_readers_thousands(language, typed, amount):
    with translation.override(language):
        assert MoneyField().clean(typed) == Decimal(amount)


@pytest.mark.parametrize(
    ("typed", "cents"),
    [("1.000; 250,50; € 100,-", [100000, 25050, 10000]), ("1.250,50", [125050]), ("300 200", None)],
)
def test_prizes_in_dutch(typed, cents):
    with translation.override("nl"):
        form = GroupForm({"name": "Algemeen", "amounts": typed})
        form.is_valid()
    assert form.cleaned_data.get("amounts") == cents


@pytest.mark.parametrize(("language", "shown"), [("en-gb", "300, 87.50"), ("nl", "300; 87,50")])
def test_a_list_of_amounts_is_not_confused_by_decimal_commas(language, shown):
    with translation.override(language):
        assert PrizeGroup(cents=[30000, 8750]).written_amounts == shown


@pytest.mark.parametrize(
    ("language", "typed", "group"), [("nl", "O14", "U14"), ("nl", "onder 12", "U12"), ("en-gb", "O50", "50+")]
)
def test_o_before_an_age_is_under_in_dutch_and_over_in_english(language, typed, group):
    with translation.override(language):
        assert AgeField().clean(typed) == group


def test_the_day_comes_first_except_in_english():
    with translation.override("nl"):
        assert typed_birth("03-04-1975") == (1975, 4, 3)
    with pytest.raises(forms.ValidationError, match="which number is the month"):
        typed_birth("03-04-1975")


@pytest.mark.parametrize(
    ("language", "heading", "cells", "order"),
    [
        ("nl", "Geboren", ["03-04-1975"], DateOrder.DAY_FIRST),
        ("nl", "Geboren", ["03/04/1975", "07/21/2009"], DateOrder.UNKNOWN),
        ("nl", "Geboren", ["03/04/1975", "07/21/2009", "21/07/2009"], DateOrder.UNKNOWN),
        ("nl", "Born (MM/DD/YYYY)", ["03/04/1975"], DateOrder.UNKNOWN),
        ("nl", "Geboren", ["1975-04-03"], DateOrder.UNKNOWN),
        ("en-gb", "Born", ["03-04-1975"], DateOrder.UNKNOWN),
    ],
)
def test_a_preview_proposes_an_order_only_where_the_sheet_shows_none(language, heading, cells, order):
    with translation.override(language):
        assert habitual_order([(heading, cells)]) is order


@pytest.mark.parametrize(
    ("typed", "notation"),
    [
        ("1 uur 20 min + 1 min per zet", "80+60"),
        ("90 minuten + 30 seconden per zet", "90+30"),
        ("1h30 + 30s/coup", "90+30"),
        ("1,5 uur", "90"),
        ("2 timer + 30 sek. pr. træk", "120+30"),
        ("15 dk + 10 sn", "15+10"),
        ("2,5+1", "2.5+1"),
        ("40/2 hours, 30", "40/120, 30"),
        ("40/90,5", "40/90, 5"),
    ],
)
def test_a_time_control_in_words(typed, notation):
    assert TimeControlField().clean(typed).notation == notation


@pytest.mark.parametrize("typed", ["90,30", "uur", "1.333 uur", "11 uur", "90 + 10 min", "2h + 1h", "2h+1h"])
def test_what_is_no_time_control_in_any_language(typed):
    with pytest.raises(forms.ValidationError):
        TimeControlField().clean(typed)


@pytest.mark.parametrize("surname", ["’t Hart", "v.d. Meer", "uit de Bosch"])
def test_a_dutch_particle_belongs_to_the_surname(surname):
    grid = open_sheet(f"Naam\nEls {surname}".encode(), NAME_COLUMNS)
    (record,) = read_people(grid, NAME_COLUMNS, ["name"]).records
    assert (record.values["family_name"], record.values["given_name"]) == (surname, "Els")


def test_dutch_files_a_person_under_the_surname_without_its_prefix():
    names = ["van der Berg, Jan", "De Clerck, Wout", "de Pion", "’t Hart, Els", "Smit, Bo", "de Vries, An"]
    with translation.override("nl"):
        assert sorted(set(names), key=alphabetical) == names
    assert min(names, key=alphabetical) == "De Clerck, Wout"
