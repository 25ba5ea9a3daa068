"""Works out each tournament's duties, deadlines and fee again whenever its `desk_revision` has moved."""

import logging
from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse

from config.core.jobs import chore
from config.core.notices import notify
from config.core.text import _
from ratings.federations.access import officers_of, rules_changed
from ratings.federations.models import Federation
from ratings.federations.policies import policy_for
from ratings.rules.findings import errors
from ratings.rules.names import name_key
from ratings.rules.policy.dates import Reporting, notice_for, reporting_for
from ratings.rules.policy.fees import Fee
from ratings.rules.policy.terms import Policy
from tournaments.crosstable import Crosstable
from tournaments.events.proposals import terms_decided
from tournaments.events.registration import findings_to_decide_on, notice_matters
from tournaments.models import Registration, ReportingPeriod, Tournament
from tournaments.periods import part_of
from tournaments.rating.outline import outline_of
from tournaments.snapshot import snapshot_of
from trf.desk.charges import Assessment
from trf.desk.duties import Deadline, Duty
from trf.desk.models import Docket, Dossier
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
# A finished event with no other duty stays finished: nothing has been decided yet.
_ONLY_PROPOSED = {Duty.APPLY, Duty.AMENDMENT, Duty.CORRECT}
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


@receiver(terms_decided)
def follow_decision(tournament: Tournament, **_more: object) -> None:
    """Even a finished event's fee follows what an officer decides about it."""
    Dossier.objects.filter(tournament=tournament).update(is_finished=False, before_change={}, seen_revision=0)


def refresh(tournament: Tournament) -> None:
    """It is worked out without the lock, which an arbiter may be waiting for."""
    dossier = Dossier.objects.filter(tournament=tournament).first() or Dossier(tournament=tournament)
    dockets, was_proposed = [], dossier.proposed_fee
    if tournament.rating_lists or tournament.approved_terms:
        table, periods = snapshot_of(tournament).table, list(tournament.periods.all())
        policy = policy_for(tournament.event.federation, tournament.start_date)
        case = _Case(tournament, table, policy, periods)
        listed = periods if tournament.rating_lists or tournament.proposal else []
        submissions = {each: Submission.latest_of(each) if each.is_closed else None for each in listed}
        duties = {each: case.duty(each, submission) for each, submission in submissions.items()}
        open_duties = {each for each in duties.values() if each.role}
        is_frozen = dossier.is_finished and open_duties <= _ONLY_PROPOSED
        Assessment(tournament, table).update(dossier, is_frozen=is_frozen)
        dossier.is_finished = is_frozen or not open_duties
        dockets = [
            case.docket(each, submissions[each], duties[each], is_unpaid=dossier.owed > 0) for each in listed
        ]
    else:
        dossier.set_fee(Fee("", ()))
        dossier.is_finished, dossier.proposed_fee = False, None
    with transaction.atomic():
        if (
            Tournament.objects.select_for_update().get(pk=tournament.pk).desk_revision
            != tournament.desk_revision
        ):
            return
        Docket.objects.filter(period__tournament=tournament).delete()
        Docket.objects.bulk_create(dockets)
        dossier.seen_revision = tournament.desk_revision
        dossier.save()
        if was_proposed is None and dossier.proposed_fee is not None and dossier.proposed_fee < dossier.fee:
            _tell_of_lower_fee(tournament, dossier)


def _tell_of_lower_fee(tournament: Tournament, dossier: Dossier) -> None:
    federation = tournament.event.federation
    text = _(
        "The fee of %(name)s would now be %(lower)s. It stays %(fee)s unless you change it.",
        name=tournament,
        lower=dossier.proposed_fee,
        fee=dossier.fee,
    )
    url = reverse("fees", args=[federation.pk], query={"month": f"{tournament.end_date:%Y-%m}-01"})
    notify(officers_of(federation), text, url, once=f"fee:{tournament.pk}:{dossier.proposed_fee}")


@dataclass
class _Case:
    tournament: Tournament
    table: Crosstable
    policy: Policy
    periods: list[ReportingPeriod]

    def reporting(self, period: ReportingPeriod) -> Reporting:
        return reporting_for(self.policy, period.last_day, is_for_fide=bool(self.tournament.fide_list))

    def docket(
        self, period: ReportingPeriod, submission: Submission | None, duty: Duty, *, is_unpaid: bool
    ) -> Docket:
        tournament, event, reporting = self.tournament, self.tournament.event, self.reporting(period)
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
            is_on_board=tournament.has_applied and not is_repeat,
            search_key=name_key(f"{tournament} {event.city} {period.fide_event_code}"),
            lists=tournament.lists_label,
            duty_code=duty,
            role=duty.role or "",
            due=self.due(duty, deadlines, reporting),
            url=self.url(duty, submission),
            errors=len(errors(findings_to_decide_on(tournament, self.table)))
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
