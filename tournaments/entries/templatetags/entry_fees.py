from typing import Any

from django import template

from tournaments.data.players import Entry
from tournaments.entries import bank
from tournaments.entries.accounts import Fees, account_of
from tournaments.entries.models import PaymentDetails, Signup
from tournaments.models import Tournament

register = template.Library()
register.filter("iban", bank.in_groups)


@register.filter
def youth_under(section: Tournament) -> int | None:
    tariff = Fees(section).tariff
    return tariff.youth_under if tariff else None


@register.inclusion_tag("tournaments/entries/own_payment.html")
def own_payment(signup: Signup) -> dict[str, Any]:
    """For the private page. Nobody is asked to pay before they have a place."""
    section, event = signup.tournament, signup.tournament.event
    if not signup.is_live or section.is_called_off:
        return {}
    if not signup.entry:
        return {"event": event, "later": Fees(section).of(signup.person.birth)}
    return entry_payment(signup.entry)


@register.inclusion_tag("tournaments/entries/own_payment.html")
def entry_payment(entry: Entry) -> dict[str, Any]:
    if entry.tournament.is_called_off or entry.withdrawn_from:
        return {}
    event, account = entry.tournament.event, account_of(entry)
    details = PaymentDetails.objects.filter(event=event).first() if account.owed else None
    reference, code = bank.transfer_reference(entry.family_name, entry.given_name, event.name), None
    if details and details.iban and bank.is_euro(event.currency):
        code = bank.transfer_code(
            holder=details.holder, iban=details.iban, amount=account.owed, reference=reference
        )
    return {"event": event, "account": account, "details": details, "reference": reference, "code": code}
