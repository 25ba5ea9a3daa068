"""What organisers owe, by the month in which their events end."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db import transaction
from django.db.models import Q

from config.core.changelog import differences
from config.core.collation import alphabetical
from config.core.errors import Refused
from config.core.models import User
from config.core.notices import notify
from config.core.roles import Action, Role
from config.core.sheets.writing import Cell, Sheet
from config.core.text import Text, _, p_, plain_numeral
from ratings.federations.models import Federation
from ratings.rules.deadlines import months_after
from tournaments.access import people_of
from tournaments.changes import lock, record_for_desk
from tournaments.models import Membership, Tournament
from tournaments.snapshot import snapshot_of
from trf.desk.charges import Assessment
from trf.desk.dockets import catch_up, refresh, stale
from trf.desk.models import Dossier

_ALL = 10**6
_CHANGED = ("fee_lines", "currency", "charged_for")


@dataclass(frozen=True)
class Bill:
    organiser: User | None  # None: the event was imported, or the only one has deleted their account.
    currency: str
    dossiers: list[Dossier]

    @property
    def name(self) -> str:
        return self.organiser.name if self.organiser else str(_("Events without an organiser"))

    @property
    def email(self) -> str:
        return self.organiser.email if self.organiser else ""

    @property
    def fee(self) -> Decimal:
        return sum((each.fee for each in self.dossiers), Decimal(0))

    @property
    def owed(self) -> Decimal:
        return sum((each.unpaid for each in self.dossiers), Decimal("0.00"))

    @property
    def credit(self) -> Decimal:
        return sum((each.overpaid for each in self.dossiers), Decimal(0))


def bills_of(federation: Federation, month: date) -> list[Bill]:
    """An event is billed to the first of its organisers."""
    ending = Tournament.objects.filter(
        event__federation=federation,
        first_approved_at__isnull=False,
        end_date__gte=month,
        end_date__lt=months_after(month, 1),
    )
    catch_up(ending, _ALL)
    organisers = Membership.objects.filter(event__tournaments__in=ending, role=Role.ORGANISER).select_related(
        "user"
    )
    first = {each.event_id: each.user for each in organisers.order_by("-id")}
    bills: dict[tuple[User | None, str], Bill] = {}
    dossiers = Dossier.objects.filter(
        Q(fee__gt=0) | Q(paid__gt=0) | ~Q(before_change={}), tournament__in=ending
    )
    for each in dossiers.select_related("tournament__event").order_by("tournament__end_date", "pk"):
        key = first.get(each.tournament.event_id), each.currency
        bills.setdefault(key, Bill(*key, [])).dossiers.append(each)
    return sorted(bills.values(), key=lambda bill: (alphabetical(bill.name), bill.email))


def sheet_of(bills: Sequence[Bill]) -> Sheet:
    rows: list[list[Cell]] = []
    for bill in bills:
        who = [bill.name, bill.email]
        for each in bill.dossiers:
            working = "; ".join(f"{what}: {amount}" for what, amount in each.lines)
            state = _("unpaid") if each.owed > 0 else _("overpaid") if each.overpaid else _("paid")
            event = [str(each.tournament), str(each.tournament.end_date), working]
            amounts: list[Cell] = [bill.currency, each.fee, each.paid, each.unpaid]
            rows.append([*who, *event, *amounts, str(state), str(each.paid_on or "")])
        paid = sum(each.paid for each in bill.dossiers)
        rows.append([*who, str(_("Total")), "", "", bill.currency, bill.fee, paid, bill.owed, "", ""])
        if bill.credit:
            rows.append([*who, str(_("Credit")), "", "", bill.currency, "", "", -bill.credit, "", ""])
    columns = [
        _("Organiser"),
        _("E-mail"),
        _("Event"),
        _("Last day"),
        p_("calculation", "Working"),
        _("Currency"),
    ]
    return Sheet(_("Fees"), [*columns, _("Fee"), _("Paid"), _("Owed"), _("Status"), _("Paid on")], rows)


@transaction.atomic
def record_payment(*, actor: User, tournament: Tournament, amount: Decimal) -> None:
    """`amount` is all that has been paid: 0 takes a payment back.

    If the fee grows later, the rest is owed.
    """
    tournament = lock(tournament, actor, Action.REVIEW)
    dossier = _dossier_now(tournament)
    if amount and not dossier.fee and not dossier.paid and not tournament.first_approved_at:
        raise Refused(_("No fee has been calculated for %(name)s.", name=tournament))
    if not (
        changes := differences(
            {_("Paid"): plain_numeral(f"{dossier.paid:.2f}")}, {_("Paid"): plain_numeral(f"{amount:.2f}")}
        )
    ):
        return
    dossier.paid, dossier.paid_on = amount, tournament.event.today if amount else None
    dossier.save(update_fields=["paid", "paid_on"])
    if amount and dossier.proposed_fee is None:
        charge_for_today(tournament)
    tournament.is_fee_paid = bool(amount)
    tournament.save(update_fields=["is_fee_paid"])
    summary = _("Recorded the payment of the fee") if amount else _("Undid the payment of the fee")
    record_for_desk(actor, tournament, summary, changes=changes)


@contextmanager
def following_report(tournament: Tournament) -> Iterator[None]:
    """Around a decision that changes which report is accepted. Call it with the tournament locked."""
    is_lower_proposed = _dossier_now(tournament).proposed_fee is not None
    yield
    # An uploaded report's players are the officer's to accept. Entries that were removed here are not in it.
    if not tournament.is_paired_here or not is_lower_proposed:
        charge_for_today(tournament)
    Dossier.objects.filter(tournament=tournament).update(is_finished=False, before_change={})


def fees_around_amendment(tournament: Tournament) -> tuple[Dossier, Dossier]:
    """As it is, and as it would be after the approval. Neither is for saving."""
    before = _dossier_now(tournament)
    after = copy(before)
    Assessment(tournament, snapshot_of(tournament).table, tournament.proposal).update(after, is_frozen=False)
    return before, after


def charge_for_today(tournament: Tournament) -> None:
    counts = Assessment(tournament, snapshot_of(tournament).table).counts
    Dossier.objects.filter(tournament=tournament).update(charged_for=counts.to_json())


@transaction.atomic
def change_fee(*, actor: User, tournament: Tournament, amount: Decimal) -> None:
    """To the proposed `amount` that the officer saw."""
    tournament = lock(tournament, actor, Action.REVIEW)
    dossier = _dossier_now(tournament)
    assessment = Assessment(tournament, snapshot_of(tournament).table)
    if dossier.proposed_fee != amount or assessment.fee().total != amount:
        raise _changed_meanwhile(tournament)
    before = dossier.fee
    dossier.before_change = {name: getattr(dossier, name) for name in _CHANGED} | {"fee": str(before)}
    dossier.set_fee(assessment.fee())
    dossier.charged_for = assessment.counts.to_json()
    _save_change(actor, tournament, dossier, before, _("Changed the fee"))


@transaction.atomic
def take_back_fee_change(*, actor: User, tournament: Tournament, amount: Decimal) -> None:
    """`amount` is the fee that the officer saw."""
    tournament = lock(tournament, actor, Action.REVIEW)
    dossier = _dossier_now(tournament)
    if not dossier.before_change or dossier.fee != amount:
        raise _changed_meanwhile(tournament)
    for name in _CHANGED:
        setattr(dossier, name, dossier.before_change[name])
    dossier.fee, dossier.before_change = Decimal(dossier.before_change["fee"]), {}
    _save_change(actor, tournament, dossier, amount, _("Undid the change of the fee"))


def _save_change(
    actor: User, tournament: Tournament, dossier: Dossier, before: Decimal, summary: Text
) -> None:
    dossier.save()
    record_for_desk(
        actor, tournament, summary, changes=differences({_("Fee"): before}, {_("Fee"): dossier.fee})
    )
    news = _(
        "The fee of %(name)s is now %(fee)s %(currency)s.",
        name=tournament,
        fee=dossier.fee,
        currency=dossier.currency,
    )
    notify(people_of(tournament.event, Role.ORGANISER), news, tournament.get_absolute_url(), but=actor)


def _dossier_now(tournament: Tournament) -> Dossier:
    if stale(Tournament.objects.filter(pk=tournament.pk)).exists():
        refresh(tournament)
    return Dossier.objects.get(tournament=tournament)


def _changed_meanwhile(tournament: Tournament) -> Refused:
    return Refused(
        _("The fee of %(name)s changed while you were reading it. Look at it again.", name=tournament)
    )
