"""Recording entry fees. `Entry.is_paid` follows each change of a player's payments or discount."""

from collections.abc import Mapping
from decimal import Decimal

from django.db import transaction

from config.core.changelog import differences, log
from config.core.errors import Refused
from config.core.languages import in_english
from config.core.models import User
from config.core.roles import Action
from config.core.text import Text, _, plain_numeral
from tournaments.changes import lock_sections
from tournaments.data.players import Entry
from tournaments.entries.accounts import Account, account_of, total
from tournaments.entries.models import Discount, Payment, PaymentDetails
from tournaments.models import Event


def _locked_account(actor: User, entry: Entry) -> Account:
    lock_sections(entry.tournament.event, actor, Action.MANAGE_PLAYERS)
    if not (now := Entry.objects.filter(pk=entry.pk).first()):
        raise Refused(_("%(name)s was moved or removed meanwhile. Nothing was changed.", name=entry.name))
    return account_of(now)


def _store(entry: Entry, amount: Decimal, method: str, **more: object) -> Payment:
    event = entry.tournament.event
    return entry.payments.create(event=event, payer=entry.name, amount=amount, method=method, **more)


def _set_flag(entry: Entry, is_paid: bool) -> None:
    entry.is_paid = is_paid
    entry.save(update_fields=["is_paid"])


def _follow_amounts(entry: Entry) -> None:
    account = account_of(entry)
    received = total(account.payments)
    _set_flag(entry, received >= account.price and bool(received or account.fee))


@in_english()
def _described(payment: Payment) -> dict[Text, object]:
    return {
        _("Amount"): plain_numeral(f"{payment.signed_amount:.2f}"),
        _("Method"): Payment.Method(payment.method).label,
        _("Note"): payment.note or None,
    }


@transaction.atomic
def record_payment(
    *, actor: User, entry: Entry, amount: Decimal, method: str, is_refund: bool = False, note: str = ""
) -> Payment:
    account = _locked_account(actor, entry)
    entry = account.entry
    if amount <= 0:
        raise Refused(_("The amount must be more than 0."))
    if is_refund and amount > account.received:
        raise Refused(
            _(
                "%(name)s has paid %(received)s, so the refund cannot be more than that.",
                name=entry.name,
                received=account.received,
            )
        )
    if account.unrecorded:
        _store(entry, account.unrecorded, Payment.Method.UNSTATED, is_from_mark=True)
    payment = _store(entry, amount, method, is_refund=is_refund, note=note)
    if is_refund or not entry.is_paid:
        _follow_amounts(entry)
    summary = (
        _("Recorded a refund to %(name)s", name=entry.name)
        if is_refund
        else _("Recorded a payment by %(name)s", name=entry.name)
    )
    log(actor, payment.event, summary, part=entry.tournament, changes=differences({}, _described(payment)))
    return payment


@transaction.atomic
def remove_payment(*, actor: User, event: Event, payment_id: int) -> None:
    """For one that was recorded by mistake. The log keeps it."""
    lock_sections(event, actor, Action.MANAGE_PLAYERS)
    if not (payment := event.payments.filter(pk=payment_id).first()):
        raise Refused(_("That payment has been removed already."))
    others = event.payments.filter(entry=payment.entry).exclude(pk=payment.pk)
    if total(others if payment.entry else others.filter(payer=payment.payer)) < 0:
        raise Refused(_("This payment was refunded. Remove the refund first."))
    payment.delete()
    if payment.entry:
        _follow_amounts(payment.entry)
    summary = _("Removed a payment or refund of %(name)s", name=payment.payer)
    log(actor, event, summary, changes=differences(_described(payment), {}))


@transaction.atomic
def refund_former(*, actor: User, event: Event, payment_id: int, amount: Decimal, method: str) -> None:
    """To whoever made that payment, and is no longer entered."""
    lock_sections(event, actor, Action.MANAGE_PLAYERS)
    former = event.payments.filter(entry=None)
    paid = former.filter(pk=payment_id).first()
    held = total(former.filter(payer=paid.payer)) if paid else 0
    if not paid or not 0 < amount <= held:
        raise Refused(_("The refund must be more than 0, and at most %(received)s.", received=held))
    refund = event.payments.create(payer=paid.payer, amount=amount, method=method, is_refund=True)
    summary = _("Recorded a refund to %(name)s", name=paid.payer)
    log(actor, event, summary, changes=differences({}, _described(refund)))


@transaction.atomic
def set_discount(*, actor: User, entry: Entry, amount: Decimal, reason: str = "") -> None:
    """0 removes it."""
    account = _locked_account(actor, entry)
    entry, old = account.entry, account.discount
    if not 0 <= amount <= account.fee:
        raise Refused(_("The discount cannot be more than the fee of %(fee)s.", fee=account.fee))
    before = (
        {_("Discount"): plain_numeral(f"{old.amount:.2f}"), _("Reason"): old.reason or None} if old else {}
    )
    after = {_("Discount"): plain_numeral(f"{amount:.2f}"), _("Reason"): reason or None} if amount else {}
    if before == after:
        return
    Discount.objects.filter(entry=entry).delete()
    if amount:
        Discount.objects.create(entry=entry, amount=amount, reason=reason)
    if not account.unrecorded:
        _follow_amounts(entry)
    summary = _("Changed the discount of %(name)s", name=entry.name)
    log(actor, entry.tournament.event, summary, part=entry.tournament, changes=differences(before, after))


def mark(actor: User, entry: Entry, is_paid: bool, method: str) -> None:
    """The mark "Paid" records what was still owed, and removing it takes that back. Call it with the lock."""
    account = account_of(entry)
    if is_paid:
        made = [_store(entry, account.owed, method, is_from_mark=True)] if account.owed else []
        changes = differences({}, _described(made[0]) if made else {})
    else:
        marks = [each for each in account.payments if each.is_from_mark]
        left = total(account.payments) - total(marks)
        if left < 0 or (left and left >= account.due):
            raise Refused(
                _(
                    "Amounts are recorded for %(name)s. Under Payments, record a refund or remove them.",
                    name=entry.name,
                )
            )
        entry.payments.filter(is_from_mark=True).delete()
        changes = differences({_("Amount"): total(marks)} if marks else {}, {})
    _set_flag(entry, is_paid)
    summary = (
        _("%(name)s has paid", name=entry.name) if is_paid else _("%(name)s has not paid", name=entry.name)
    )
    log(actor, entry.tournament.event, summary, part=entry.tournament, changes=changes)


def carry_over(old: Entry, new: Entry) -> list[Text]:
    """To a player's entry in another section. Says so if they now owe more."""
    before = account_of(old)
    old.payments.update(entry=new)
    Discount.objects.filter(entry=old).update(entry=new)
    _set_flag(new, old.is_paid)
    if not old.is_paid and not before.payments:
        return []
    if not before.unrecorded and account_of(new).fee != before.fee:
        _follow_amounts(new)
    if old.is_paid and not new.is_paid and (owed := account_of(new).owed):
        return [_("This section costs more, so %(name)s still owes %(owed)s.", name=new.name, owed=owed)]
    return []


@transaction.atomic
def set_details(*, actor: User, event: Event, details: Mapping[str, str]) -> None:
    """Where the money goes is for the organiser alone."""
    lock_sections(event, actor, Action.ORGANISE)
    before = PaymentDetails.objects.filter(event=event).first() or PaymentDetails()
    after = PaymentDetails.objects.update_or_create(event=event, defaults=dict(details))[0]
    old, new = (
        {
            _("Payment link"): each.link or None,
            _("IBAN"): each.iban or None,
            _("Account holder"): each.holder or None,
            _("Instructions"): each.instructions or None,
        }
        for each in (before, after)
    )
    if changes := differences(old, new):
        log(actor, event, _("Changed how entrants pay"), changes=changes)
