"""The organiser's pages for entry fees."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Prefetch, prefetch_related_objects
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone

from config.core.collation import alphabetical
from config.core.downloads import sheet_download
from config.core.pages import matches, paged, refusal_shown_on, search_text
from config.core.roles import Action
from config.core.sheets.writing import Cell, Sheet
from config.core.text import _, p_
from config.core.writes.edits import edit_form
from tournaments.data.players import Entry
from tournaments.entries import bank, payments
from tournaments.entries.accounts import ZERO, Account, account_of, accounts_of, total
from tournaments.entries.models import Payment, PaymentDetails
from tournaments.entries.payment_forms import DetailsForm, DiscountForm, PaymentForm, RefundForm
from tournaments.models import Event
from tournaments.pages import EventPage, event_view

_SHOWN_FIELDS = (
    *("tournament", "family_name", "given_name", "club", "is_paid", "withdrawn_from"),
    *("birth_year", "birth_month", "birth_day"),
)


def _accounts(event: Event) -> list[Account]:
    sections = [each for each in event.tournaments.all() if each.is_paired_here]
    entries = Entry.objects.only(*_SHOWN_FIELDS)
    prefetch_related_objects(sections, Prefetch("entries", entries))  # Each entry then knows its section.
    found = accounts_of(sections, [entry for each in sections for entry in each.entries.all()])
    return sorted(found.values(), key=lambda each: alphabetical(each.entry.name))


def _former(recorded: Sequence[Payment]) -> list[list[Payment]]:
    """The payments of each who is no longer entered."""
    by_name = defaultdict(list)
    for each in recorded:
        if not each.entry_id:
            by_name[each.payer].append(each)
    return list(by_name.values())


def _accounts_sheet(accounts: Sequence[Account]) -> Sheet:
    rows: list[list[Cell]] = [
        [
            *(each.entry.name, each.entry.tournament.name, each.fee),
            *((each.discount.amount, each.discount.reason) if each.discount else (None, None)),
            *(each.due, each.received, each.owed, each.overpaid),
        ]
        for each in accounts
    ]
    columns = [_("Name"), _("Section"), _("Entry fee"), _("Discount"), _("Reason")]
    columns += [p_("money owed", "Due"), _("Received")]
    return Sheet(_("Entry fees"), [*columns, _("Still to pay"), _("Paid too much")], rows)


def _payments_sheet(event: Event, recorded: Sequence[Payment]) -> Sheet:
    rows: list[list[Cell]] = [
        [
            f"{timezone.localtime(each.recorded_at):%Y-%m-%d %H:%M}",
            each.entry.name if each.entry else each.payer,
            *(each.get_method_display(), each.signed_amount, event.currency, each.note),
        ]
        for each in recorded
    ]
    return Sheet(
        _("Payments"), [_("Time"), _("Name"), _("Method"), _("Amount"), _("Currency"), _("Note")], rows
    )


@event_view(Action.MANAGE_PLAYERS)
def overview(page: EventPage) -> HttpResponse:
    request, event = page.request, page.event
    accounts, recorded = _accounts(event), list(event.payments.select_related("entry"))
    if ending := request.GET.get("as"):
        if "payments" in request.GET:
            return sheet_download(_payments_sheet(event, recorded), f"{event.name[:70]} payments", ending)
        return sheet_download(_accounts_sheet(accounts), f"{event.name[:70]} entry fees", ending)
    by_method = {way: total(each for each in recorded if each.method == way) for way in Payment.Method}
    by_method[Payment.Method.UNSTATED] += sum(each.unrecorded for each in accounts)
    search = search_text(request)
    shown = [
        each
        for each in accounts
        if matches(search, each.entry.name, each.entry.club, each.entry.tournament.name)
        and ("open" not in request.GET or each.owed or each.overpaid)
    ]
    return page.render(
        "tournaments/entries/payments.html",
        accounts=paged(request, shown, 100),
        search=search,
        due=sum((each.due for each in accounts), ZERO),
        owed=sum((each.owed for each in accounts), ZERO),
        received=sum(by_method.values()),
        methods=[(way.label, amount) for way, amount in by_method.items() if amount or way == way.CASH],
        former=[(each[0], total(each)) for each in _former(recorded)],
    )


@event_view(Action.MANAGE_PLAYERS)
def player_payments(page: EventPage, entry_id: int) -> HttpResponse:
    request, entry = page.request, Entry.objects.get(tournament__event=page.event, pk=entry_id)
    account, is_discount = account_of(entry), "discount" in request.POST
    given = (
        {"discount": account.discount.amount, "reason": account.discount.reason} if account.discount else {}
    )
    discount = edit_form(request, lambda data: DiscountForm(data, initial=given), is_sent=is_discount)
    usual = {"amount": account.owed or account.overpaid or None}
    form = PaymentForm(None if is_discount else request.POST or None, initial=usual)
    if discount.is_valid():
        with refusal_shown_on(discount):
            amount, reason = discount.cleaned_data["discount"], discount.cleaned_data["reason"]
            payments.set_discount(actor=page.actor, entry=entry, amount=amount, reason=reason)
            return page.done(_("The discount is saved."), request.path)
    if form.is_valid():
        with refusal_shown_on(form):
            is_refund = "refund" in request.POST
            payments.record_payment(actor=page.actor, entry=entry, is_refund=is_refund, **form.cleaned_data)
            return page.done(
                _("The refund is recorded.") if is_refund else _("The payment is recorded."), request.path
            )
    return page.render(
        "tournaments/entries/player_payments.html", account=account, form=form, discount=discount
    )


@event_view(Action.MANAGE_PLAYERS)
def former_payments(page: EventPage, payment_id: int) -> HttpResponse:
    former = page.event.payments.filter(entry=None)
    own = list(former.filter(payer=former.get(pk=payment_id).payer))
    form = RefundForm(page.request.POST or None, initial={"amount": total(own)})
    if form.is_valid():
        with refusal_shown_on(form):
            payments.refund_former(
                actor=page.actor, event=page.event, payment_id=payment_id, **form.cleaned_data
            )
            return page.done(_("The refund is recorded."), reverse("payments", args=[page.event.pk]))
    return page.render("tournaments/entries/former_payments.html", form=form, payments=own, held=total(own))


@event_view(Action.MANAGE_PLAYERS, post_only=True)
def remove_payment(page: EventPage, payment_id: int) -> HttpResponse:
    entry_id = page.event.payments.filter(pk=payment_id).values_list("entry", flat=True).first()
    payments.remove_payment(actor=page.actor, event=page.event, payment_id=payment_id)
    route, more = ("player_payments", [entry_id]) if entry_id else ("payments", [])
    return page.done(_("The record is removed."), reverse(route, args=[page.event.pk, *more]))


@event_view(Action.ORGANISE)
def details(page: EventPage) -> HttpResponse:
    stored = PaymentDetails.objects.filter(event=page.event).first() or PaymentDetails()
    form = edit_form(page.request, lambda data: DetailsForm(data, initial=vars(stored)))
    if form.is_valid():
        payments.set_details(actor=page.actor, event=page.event, details=form.cleaned_data)
        return page.done(_("The ways to pay are saved."), reverse("payments", args=[page.event.pk]))
    return page.render(
        "tournaments/entries/payment_details.html", form=form, is_euro=bank.is_euro(page.event.currency)
    )
