"""An unrated open, from its settings to the cash box at the door."""

from decimal import Decimal

import pytest
from django import forms
from django.test import Client
from django.urls import reverse

from config.core.forms import MoneyField
from ratings.federations.models import no_federation
from tests.builders import person, section, signed_in, spaced
from tests.fide_lists import Listed, imported
from tests.tournaments.test_entries import opened
from tests.writes.browsing import open_form
from tournaments.entries import admission, questions
from tournaments.entries.models import Signup
from tournaments.entries.templatetags.entry_fees import entry_payment
from tournaments.events.services import create_event
from tournaments.hall.category_form import AgeField
from tournaments.models import UNRATED, Event
from tournaments.prizes.views import GroupForm

ANN = {"given_name": "Ann", "family_name": "Abel", "email": "a@example.org", "birth": "1990", "sex": "w"}


def unrated_open(cast, **settings):
    plans = (section(name=name, rating_list=UNRATED, **settings) for name in ("Open", "Minor"))
    event = create_event(actor=cast.organiser, plan=cast.plan(*plans, federation=no_federation("chess")))
    return list(event.tournaments.all())


def test_no_federation_is_chosen_for_the_player(cast):
    top = opened(cast, unrated_open(cast)[0])
    url, typed = reverse("enter", args=[top.event_id]) + "?new", ANN | {"section": top.pk}
    form = Client().get(url).context["form"]
    assert (form.fields["federation"].choices[0][0], form.fields["federation"].required) == ("", False)
    questions.set_standard_questions(
        actor=cast.organiser, event=top.event, choices={"federation": "required"}
    )
    form = Client().post(url, typed).context["form"]
    assert (form.fields["federation"].choices[0][0], set(form.errors)) == ("", {"federation"})


def test_an_unlisted_player_gives_a_rating_unless_fide_rates_the_event(cast, tmp_path):
    imported(tmp_path, [Listed(90_000_001, "Sterk, Sam", standard=2150)])
    top, rated = opened(cast, unrated_open(cast)[0]), opened(cast)
    url = reverse("enter", args=[top.event_id])
    page = Client().get(url).text
    assert ("Find your name in FIDE’s rating list" in page, "I am not in FIDE’s list" in page) == (True, True)
    Client().post(f"{url}?new", ANN | {"section": top.pk, "federation": "BEL", "rating": 1540})
    assert Signup.objects.get().person.rating == 1540
    for other in (f"{url}?id=90000001", reverse("enter", args=[rated.event_id]) + "?new"):
        assert "rating" not in Client().get(other).context["form"].fields


def test_the_tap_in_a_row_records_cash(cast):
    top = unrated_open(cast, entry_fee=Decimal(30))[0]
    entry, staff = cast.enter(top, person(1)), signed_in(cast.organiser)
    url = reverse("grid_entry", args=[top.event_id, entry.pk])
    row = staff.post(url, {"paid": "yes"}, headers={"HX-Request": "true"}).text
    assert dict(staff.get(reverse("payments", args=[top.event_id])).context["methods"]) == {"Cash": 30}
    assert "✓ Paid in cash" in spaced(row)
    assert "Record cash" in staff.post(url, {"paid": "no"}, headers={"HX-Request": "true"}).text
    assert not entry.payments.exists()


def test_a_free_event_asks_nobody_to_pay(cast):
    top = unrated_open(cast)[0]
    cast.enter(top, person(1))
    page = signed_in(cast.organiser).get(reverse("entries", args=[top.event_id])).text
    assert ("Player1" in page, 'name="paid"' in page, "Not paid" in page) == (True, False, False)


def test_the_next_steps_lead_to_opening_every_section(cast):
    (top, minor), staff = unrated_open(cast), signed_in(cast.organiser)
    opened(cast, minor, is_open=False, rating_to=1599)
    url, page = reverse("entry_terms", args=[top.pk]), staff.get(top.event.get_absolute_url()).text
    assert (url in page, "Registration for rating" in page) == (True, True)
    ticks = {"is_open": "on", "confirms_automatically": "on", "capacity": "40"}
    open_form(staff, url, "capacity").send(ticks)
    assert not admission.terms_of(minor).is_open
    open_form(staff, url, "capacity").send({"for_all_sections": "on"})
    terms = admission.terms_of(minor)
    assert (terms.is_open, terms.confirms_automatically, terms.rating_to, terms.capacity) == (
        True,
        True,
        1599,
        None,
    )
    assert url not in staff.get(top.event.get_absolute_url()).text


def test_the_settings_have_the_currency_and_lead_to_the_rest(cast):
    (top, minor), staff = unrated_open(cast), signed_in(cast.organiser)
    event, url = top.event, reverse("edit_event", args=[top.event_id])
    page = staff.get(url).text
    links = [reverse(name, args=[event.pk]) for name in ("edit_page", "sponsors", "entry_questions")]
    links += [reverse("payment_details", args=[event.pk]), reverse("entry_terms", args=[minor.pk])]
    assert [each for each in links if each not in page] == []
    assert ("players under 20" in page, "also in an unrated event" in page) == (True, True)
    open_form(staff, url, "city").send({"currency": "EUR", "sections-0-youth_fee": "€15"})
    assert Event.objects.get().currency == "EUR"
    for shown in (event, top):
        assert "15.00 EUR for youth under 20" in spaced(staff.get(shown.get_absolute_url()).text)


@pytest.mark.parametrize("typed", ["€30", "30 €", "£ 30.00", "EUR 30", "30 euros", "30,-", "R$ 30", "30 kr."])
def test_an_amount_may_name_its_currency(typed):
    assert MoneyField().clean(typed) == 30
    form = GroupForm({"name": "Overall", "amounts": f"{typed}; 20"})
    assert (form.is_valid(), form.cleaned_data.get("amounts")) == (True, [3000, 2000])


@pytest.mark.parametrize("typed", ["€", "30k", "€-30", "30 or 40", "€1,000", "NaN"])
def test_an_unclear_amount_is_refused(typed):
    with pytest.raises(forms.ValidationError):
        MoneyField(required=False).clean(typed)


@pytest.mark.parametrize(
    ("typed", "group"),
    [
        ("under 11", "U11"),
        ("Under-08", "U8"),
        ("over 60", "60+"),
        ("65 and over", "65+"),
        ("13 to 17", "13-17"),
    ],
)
def test_an_age_group_may_be_typed_in_words(typed, group):
    assert AgeField().clean(typed) == group


def test_the_bank_reference_keeps_the_given_name(cast):
    top = unrated_open(cast, entry_fee=Decimal(30))[0]
    entry = cast.enter(top, person(1, family_name="Wolfe" * 20, given_name="Maximiliane"))
    reference = entry_payment(entry)["reference"]
    assert reference.endswith(", Maximiliane - Lantern Weekend")
    assert len(reference) <= 140  # The most that a SEPA transfer carries.
