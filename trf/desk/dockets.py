"""Works out each tournament's duties, deadlines and fee again whenever its `desk_revision` has moved."""

import logging
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse

from config.core.jobs import chore
from ratings.federations.access import rules_changed
from ratings.federations.models import Federation
from ratings.federations.policies import policy_for
from ratings.rules.findings import errors
from ratings.rules.names import name_key
from ratings.rules.policy.dates import Reporting, notice_for, reporting_for
from ratings.rules.policy.fees import Fee
from ratings.rules.policy.terms import Policy
from tournaments.crosstable import Crosstable, Player
from tournaments.events.federation_rules import fee_of
from tournaments.events.registration import application_findings, notice_matters
from tournaments.models import Registration, ReportingPeriod, Tournament
from tournaments.periods import part_of
from tournaments.rating.outline import outline_of
from tournaments.snapshot import snapshot_of
from trf.desk.duties import Deadline, Duty
from trf.desk.models import Docket, Dossier
from trf.format.snapshot import players_of
from trf.reports.models import Submission

logger = logging.getLogger(__name__)

_FOR_A_PAGE, _FOR_A_CHORE = 10, 300
_State = Submission.State
_BY_REGISTRATION: dict[str, Duty] = {
    Registration.DRAFT: Duty.APPLY,
    Registration.RETURNED: Duty.APPLY,
    Registration.APPLIED: Duty.DECIDE,
    Registration.REFUSED: Duty.REFUSED,
    Registration.CANCELLED: Duty.CANCELLED,
}
_BY_SUBMISSION: dict[str, Duty] = {
    _State.SUBMITTED: Duty.REVIEW,
    _State.RETURNED: Duty.MEND,
    _State.REFUSED: Duty.MEND,
    _State.ACCEPTED: Duty.SEND,
    _State.SENT: Duty.AWAIT_FIDE,
    _State.RATED: Duty.RATED,
}


def stale(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    return tournaments.filter(Q(dossier=None) | ~Q(dossier__seen_revision=F("desk_revision")))


def catch_up(tournaments: QuerySet[Tournament], most: int = _FOR_A_PAGE) -> bool:
    """Those that changed come before those that a new policy touches. Says whether some are left."""
    waiting = stale(tournaments).select_related("event__federation")
    first = list(waiting.order_by(F("dossier__seen_revision").desc(nulls_first=True), "-id")[: most + 1])
    for tournament in first[:most]:
        try:
            refresh(tournament)
        except ObjectDoesNotExist:  # Deleted meanwhile.
            continue
        except (ArithmeticError, LookupError, ValueError):  # One odd event must not take the board down.
            logger.exception("The deadlines of tournament %s could not be worked out", tournament.pk)
    return len(first) > most


@chore(every=timedelta(seconds=15))
def catch_up_everywhere() -> None:
    catch_up(Tournament.objects.all(), _FOR_A_CHORE)


@receiver(rules_changed)
def reconsider(federation: Federation, **_more: object) -> None:
    unfinished = Docket.objects.filter(federation=federation).exclude(role="").values("period__tournament")
    Dossier.objects.filter(tournament__in=unfinished).update(seen_revision=0)


def refresh(tournament: Tournament) -> None:
    """It is worked out without the lock, which an arbiter may be waiting for."""
    dockets, fee = [], Fee("", ())
    if tournament.rating_lists:
        periods = list(tournament.periods.all())
        case = _Case(
            tournament,
            snapshot_of(tournament).table,
            policy_for(tournament.event.federation, tournament.start_date),
            periods,
        )
        fee = case.fee()
        paid = Dossier.objects.filter(tournament=tournament).values_list(
            "paid", flat=True
        ).first() or Decimal(0)
        dockets = [case.docket(period, is_unpaid=fee.total > paid) for period in periods]
    with transaction.atomic():
        if (
            Tournament.objects.select_for_update().get(pk=tournament.pk).desk_revision
            != tournament.desk_revision
        ):
            return
        old = Docket.objects.filter(period__tournament=tournament)
        were = dict(old.values_list("period", "duty_code"))
        stays_finished = (
            were == {each.period_id: each.duty_code for each in dockets if not each.role} and were
        )
        old.delete()
        Docket.objects.bulk_create(dockets)
        worked_out: dict[str, object] = {"seen_revision": tournament.desk_revision}
        # A finished event keeps its fee, and so does an approved one that is then held unrated.
        if not stays_finished and (dockets or not tournament.first_approved_at):
            lines = [(what.to_json(), str(amount)) for what, amount in fee.lines]
            worked_out |= {"fee": fee.total, "fee_lines": lines, "currency": fee.currency}
        Dossier.objects.update_or_create(tournament=tournament, defaults=worked_out)


@dataclass
class _Case:
    tournament: Tournament
    table: Crosstable
    policy: Policy
    periods: list[ReportingPeriod]

    def reporting(self, period: ReportingPeriod) -> Reporting:
        return reporting_for(self.policy, period.last_day, is_for_fide=bool(self.tournament.fide_list))

    def fee(self) -> Fee:
        tournament, table, late_reports = self.tournament, self.table, 0
        if tournament.is_called_off and not tournament.first_approved_at:
            return Fee(self.policy.currency, ())
        zone, players = ZoneInfo(tournament.event.time_zone), dict[object, Player]()
        for period in (each for each in self.periods if each.is_closed):
            submissions = Submission.objects.filter(report__period=period).order_by("id")
            first_at = submissions.values_list("submitted_at", flat=True).first()
            late_reports += bool(
                first_at and first_at.astimezone(zone).date() > self.reporting(period).report_by
            )
            last = None if tournament.is_paired_here else Submission.latest_of(period)
            if last:
                players |= {each.fide_id or each.name: each for each in players_of(last.report.document)}
        return fee_of(
            tournament, self.policy, replace(table, players=(*table.players, *players.values())), late_reports
        )

    def docket(self, period: ReportingPeriod, *, is_unpaid: bool) -> Docket:
        tournament, event = self.tournament, self.tournament.event
        submission, reporting = (
            Submission.latest_of(period) if period.is_closed else None,
            self.reporting(period),
        )
        duty = self.duty(period, submission)
        is_applying = duty in (Duty.APPLY, Duty.DECIDE, Duty.AMENDMENT, Duty.REFUSED, Duty.CANCELLED)
        is_repeat = is_applying and period != next(
            (p for p in self.periods if not p.is_closed), self.periods[-1]
        )
        deadlines = (
            {}
            if is_repeat or tournament.is_called_off
            else self.deadlines(period, duty, submission, is_unpaid)
        )
        return Docket(
            period=period,
            federation=event.federation,
            is_on_board=tournament.registration != Registration.DRAFT and not is_repeat,
            search_key=name_key(f"{tournament} {event.city} {period.fide_event_code}"),
            lists=tournament.lists_label,
            duty_code=duty,
            role=duty.role or "",
            due=self.due(duty, deadlines, reporting),
            url=self.url(duty, submission),
            errors=len(errors(application_findings(tournament, self.table)))
            if duty in (Duty.DECIDE, Duty.AMENDMENT)
            else 0,
            target_list=reporting.target_list,
            last_list=reporting.last_list,
            open_deadlines={kind: str(day) for kind, day in deadlines.items()},
            last_deadline=max(deadlines.values(), default=None),
        )

    def duty(self, period: ReportingPeriod, submission: Submission | None) -> Duty:
        tournament = self.tournament
        is_followed_here = bool(tournament.fide_list) and tournament.event.federation.has_officers
        is_superseded = not submission or period == self.periods[-1]  # An amendment leaves earlier months be.
        if is_superseded and (duty := _BY_REGISTRATION.get(tournament.registration)):
            return Duty.AMENDMENT if duty is Duty.DECIDE and tournament.approved_terms else duty
        if submission:
            duty = _BY_SUBMISSION[submission.state]
            if submission.needs_correction:
                return Duty.CORRECT
            if duty is Duty.REVIEW and not submission.report.is_fit:
                return Duty.MEND if submission.is_overtaken else Duty.ISSUE_IDS
            return Duty.DONE if duty in (Duty.SEND, Duty.AWAIT_FIDE) and not is_followed_here else duty
        if (
            period.month
            and tournament.is_paired_here
            and part_of(tournament, self.table, period).has_nothing_to_report
        ):
            return Duty.DONE
        return Duty.REGISTER if is_followed_here and not period.fide_event_code else Duty.REPORT

    def deadlines(
        self, period: ReportingPeriod, duty: Duty, submission: Submission | None, is_unpaid: bool
    ) -> dict[Deadline, date]:
        tournament, reporting, event = self.tournament, self.reporting(period), outline_of(self.table)
        if period != self.periods[0]:  # Only the first month needs the long notice.
            event = replace(
                event, start=period.first_day, norms=False, highest_rating=0, highest_female_rating=0
            )
        notice, has_applied = notice_for(self.policy, event), tournament.registration != Registration.DRAFT
        sent = Submission.objects.filter(report__period=period, state__in=(_State.SENT, _State.RATED))
        is_sent = duty is Duty.DONE or bool(submission and sent.exists())
        is_registered = (
            period.fide_event_code or submission or tournament.registration == Registration.ELSEWHERE
        )
        days = {
            Deadline.APPLY: duty is Duty.APPLY
            and notice_matters(tournament)
            and (notice.fide if has_applied else notice.apply_by),
            Deadline.REGISTER: duty is not Duty.APPLY and not is_registered and not is_sent and notice.fide,
            Deadline.MANUAL_STEP: has_applied and not period.manual_step_on and reporting.upload_by,
            Deadline.REPORT: has_applied
            and not is_sent
            and (not submission or duty is Duty.MEND)
            and reporting.report_by,
            Deadline.PAY: has_applied and is_unpaid and period == self.periods[-1] and reporting.pay_by,
            Deadline.TARGET_LIST: has_applied and not is_sent and reporting.send_by,
            Deadline.LAST_LIST: has_applied and not is_sent and reporting.last_chance,
        }
        return {kind: day for kind, day in days.items() if isinstance(day, date)}

    def due(self, duty: Duty, deadlines: dict[Deadline, date], reporting: Reporting) -> date | None:
        if duty.role is None:
            return None
        if duty in (Duty.APPLY, Duty.DECIDE, Duty.AMENDMENT, Duty.REGISTER):
            day = deadlines.get(Deadline.APPLY) or deadlines.get(Deadline.REGISTER)
            return day or (
                reporting.report_by if self.tournament.approved_terms else self.tournament.start_date
            )
        if duty is Duty.AWAIT_FIDE:
            return reporting.target_list
        if duty.role is Duty.REPORT.role:
            return min(reporting.report_by, reporting.send_by or date.max)
        return reporting.send_by or reporting.report_by

    def url(self, duty: Duty, submission: Submission | None) -> str:
        if duty in (Duty.DECIDE, Duty.AMENDMENT, Duty.REFUSED, Duty.CANCELLED):
            return reverse("application", args=[self.tournament.pk])
        if submission:
            return submission.report.get_absolute_url()
        return reverse("event_codes" if duty is Duty.REGISTER else "tournament", args=[self.tournament.pk])
