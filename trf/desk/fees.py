"""What organisers owe, by the month in which their events end."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.db import transaction
from django.db.models import Q

from config.core.changelog import differences
from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action, Role
from config.core.sheets.writing import Cell, Sheet
from config.core.text import _
from ratings.federations.models import Federation
from ratings.rules.deadlines import months_after
from tournaments.changes import lock, record_for_desk
from tournaments.models import Membership, Tournament
from trf.desk.dockets import catch_up
from trf.desk.models import Dossier

_ALL = 10**6


@dataclass(frozen=True)
class Bill:
    organiser: User
    currency: str
    dossiers: list[Dossier]

    @property
    def fee(self) -> Decimal:
        return sum((each.fee for each in self.dossiers), Decimal(0))

    @property
    def owed(self) -> Decimal:
        return sum((each.owed for each in self.dossiers), Decimal(0))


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
    bills: dict[tuple[User, str], Bill] = {}
    dossiers = Dossier.objects.filter(Q(fee__gt=0) | Q(paid__gt=0), tournament__in=ending)
    for each in dossiers.select_related("tournament__event").order_by("tournament__end_date", "pk"):
        key = first[each.tournament.event_id], each.currency
        bills.setdefault(key, Bill(*key, [])).dossiers.append(each)
    return sorted(bills.values(), key=lambda bill: (bill.organiser.name.casefold(), bill.organiser.pk))


def sheet_of(bills: Sequence[Bill]) -> Sheet:
    rows: list[list[Cell]] = []
    for bill in bills:
        who = [bill.organiser.name, bill.organiser.email]
        for each in bill.dossiers:
            working = "; ".join(f"{what}: {amount}" for what, amount in each.lines)
            state = _("unpaid") if each.owed > 0 else _("paid")
            event = [str(each.tournament), str(each.tournament.end_date), working]
            rows.append(
                [
                    *who,
                    *event,
                    bill.currency,
                    each.fee,
                    each.paid,
                    each.owed,
                    str(state),
                    str(each.paid_on or ""),
                ]
            )
        rows.append(
            [*who, str(_("Total")), "", "", bill.currency, bill.fee, bill.fee - bill.owed, bill.owed, "", ""]
        )
    columns = [_("Organiser"), _("E-mail"), _("Event"), _("Last day"), _("Working"), _("Currency")]
    return Sheet(_("Fees"), [*columns, _("Fee"), _("Paid"), _("Owed"), _("State"), _("Paid on")], rows)


@transaction.atomic
def record_payment(*, actor: User, tournament: Tournament, amount: Decimal) -> None:
    """`amount` is all that has been paid: 0 takes a payment back.

    If the fee grows later, the rest is owed.
    """
    tournament = lock(tournament, actor, Action.REVIEW)
    dossier = Dossier.objects.filter(tournament=tournament).first()
    if dossier is None:
        raise Refused(_("No fee has been worked out for %(name)s.", name=tournament))
    changes = differences({_("Paid"): dossier.paid}, {_("Paid"): amount})
    dossier.paid, dossier.paid_on = amount, tournament.event.today if amount else None
    dossier.save(update_fields=["paid", "paid_on"])
    record_for_desk(actor, tournament, _("Recorded the payment of the fee"), changes=changes)
