"""Entry fees: what is due and received, the totals, and how a player learns to pay."""

from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from config.core.errors import Refused
from tests.builders import person, signed_in, spaced
from tests.tournaments.test_entries import festival, opened, sign_up
from tournaments.crosstable import Birth
from tournaments.entries import grid, payments, services, signups
from tournaments.entries.accounts import account_of
from tournaments.entries.bank import validate_iban
from tournaments.models import Event, Tournament

IBAN = "GB82WEST12345698765432"


def state(entry):
    entry.refresh_from_db()
    account = account_of(entry)
    return account.due, account.received, account.owed, entry.is_paid


def pay(cast, entry, amount, method="cash", **more):
    payments.record_payment(actor=cast.organiser, entry=entry, amount=Decimal(amount), method=method, **more)


@pytest.mark.parametrize("iban", ["GB82WEST12345698765423", "GB83WEST12345698765432", "GB82", "82" + IBAN])
def test_a_mistyped_iban_is_refused(iban):
    validate_iban(IBAN)
    with pytest.raises(ValidationError):
        validate_iban(iban)


def test_the_mark_and_the_grid_follow_the_amounts(cast):
    section = cast.tournament(entry_fee=Decimal(30), youth_fee=Decimal("12.50"))
    adult = cast.enter(section, person(1))
    child = cast.enter(section, person(2, birth=Birth(section.start_date.year - 10)))
    event, staff = section.event, signed_in(cast.organiser)
    assert (state(adult), state(child)) == ((30, 0, 30, False), (12.5, 0, 12.5, False))

    def stamp():
        return grid.rows_of(grid.sections_of(event), adult.pk)[0].stamp

    before = stamp()
    pay(cast, adult, "10", "transfer")
    assert stamp() != before
    page = spaced(staff.get(reverse("entries", args=[event.pk])).text)
    assert ("10 of 30" in page, "0 of 12.50" in page) == (True, True)
    payments.set_discount(actor=cast.organiser, entry=adult, amount=Decimal(5))
    assert state(adult) == (25, 10, 15, False)
    pay(cast, adult, "15")
    assert state(adult) == (25, 25, 0, True)
    with pytest.raises(Refused, match="cannot be more"):
        pay(cast, adult, "25.01", is_refund=True)
    pay(cast, adult, "2", is_refund=True)
    assert state(adult) == (25, 23, 2, False)

    staff.post(reverse("entries", args=[event.pk]), {"action": "paid-cash", "entry": child.pk})
    totals = staff.get(reverse("payments", args=[event.pk])).context
    assert (totals["due"], totals["received"], totals["owed"]) == (37.5, 35.5, 2)
    assert dict(totals["methods"]) == {"Cash": 25.5, "Bank transfer": 10}
    services.set_paid(actor=cast.organiser, event=event, entry_ids=[child.pk], is_paid=False)
    assert state(child) == (12.5, 0, 12.5, False)


def test_money_follows_a_move_and_outlasts_the_entry(cast):
    cheap, dear = festival(cast)
    for section, fee in ((cheap, 10), (dear, 25)):
        Tournament.objects.filter(pk=section.pk).update(entry_fee=fee)
    signup, event = sign_up(cheap, 1), cheap.event
    services.confirm(actor=cast.organiser, event=event, signup_ids=[signup.pk])
    pay(cast, cheap.entries.get(), "10")
    warnings = services.move(actor=cast.organiser, to=dear, entry_ids=[cheap.entries.get().pk])
    assert "still owes 15.00" in " ".join(map(str, warnings))
    signup.refresh_from_db()
    signups.withdraw(signup=signup)
    totals = signed_in(cast.organiser).get(reverse("payments", args=[event.pk])).context
    assert (totals["received"], [held for _payment, held in totals["former"]]) == (10, [10])


def test_only_a_confirmed_player_who_owes_is_told_how_to_pay(cast):
    section = opened(cast, cast.tournament(entry_fee=Decimal(20)))
    Event.objects.update(currency="EUR")
    details = {"link": "https://pay.example.org/x", "iban": IBAN, "holder": "Lantern Club"}
    payments.set_details(actor=cast.organiser, event=section.event, details=details)
    signup = sign_up(section, 1)

    def ways(url):
        page = Client().get(url).text
        return [each in page for each in ("pay.example.org", "GB82 WEST", "QR code for the bank transfer")]

    assert not any(ways(signup.get_absolute_url()))
    services.confirm(actor=cast.organiser, event=section.event, signup_ids=[signup.pk])
    assert all(ways(signup.get_absolute_url()))
    assert not any(ways(section.event.get_absolute_url()))
    pay(cast, section.entries.get(), "20")
    assert not any(ways(signup.get_absolute_url()))


def test_a_youth_fee_alone_is_public(cast):
    section = opened(cast, cast.tournament(youth_fee=Decimal(7)))
    Event.objects.update(currency="EUR")
    for url in (section.get_absolute_url(), section.event.get_absolute_url()):
        assert "7.00 EUR for youth" in spaced(Client().get(url).text)
