"""Works out each tournament's duties, deadlines and fee again whenever its `desk_revision` has moved."""

import logging
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.urls import reverse

from config.core.jobs import chore
from config.core.languages import in_english
from config.core.notices import notify
from config.core.roles import Role
from config.core.text import Text, _
from ratings.federations.access import officers_of, rules_changed
from ratings.federations.models import Federation
from ratings.federations.policies import policy_for
from ratings.rules.deadlines import list_closes, months_after
from ratings.rules.findings import errors
from ratings.rules.names import name_key
from ratings.rules.policy.dates import Reporting, notice_for, reporting_for
from ratings.rules.policy.fees import Fee
from ratings.rules.policy.terms import Policy
from tournaments.crosstable import Crosstable
from tournaments.data.rounds import Round
from tournaments.events.duties import Duty, Step, chain_of, turns_in
from tournaments.events.proposals import terms_decided
from tournaments.events.registration import findings_to_decide_on, notice_matters
from tournaments.models import Membership, Registration, ReportingPeriod, Tournament
from tournaments.rating.outline import outline_of
from tournaments.snapshot import snapshot_of
from trf.desk.charges import Assessment
from trf.desk.duties import Deadline
from trf.desk.models import Docket, Dossier
from trf.reports.models import Report, Submission
from trf.reports.progress import Progress, progress_of

logger = logging.getLogger(__name__)

_FOR_A_PAGE, _FOR_A_CHORE = 10, 300
_State = Submission.State
_APPLYING = (Duty.APPLY, Duty.DECIDE, Duty.AMENDMENT, Duty.REFUSED, Duty.CANCELLED)
# No link for the board.
_ON_STAFF_PAGES = (Duty.APPLY, Duty.ENTER_PLAYERS, Duty.ENTER_TEAMS, Duty.INVITE, Duty.PLAY)
# A finished event with no other duty stays finished: nothing has been decided yet.
_ONLY_PROPOSED = {Duty.APPLY, Duty.AMENDMENT, Duty.CORRECT, Duty.PLAY}


def stale(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    return tournaments.filter(Q(dossier=None) | ~Q(dossier__seen_revision=F("desk_revision")))


def catch_up(tournaments: QuerySet[Tournament], most: int = _FOR_A_PAGE) -> bool:
    """Those that changed come before those that a new policy touches. Says whether some are left."""
    waiting = stale(tournaments).select_related("event__federation")
    first = list(waiting.order_by(F("dossier__seen_revision").desc(nulls_first=True), "-id")[: most + 1])
    for tournament in first[:most]:
        try_to_refresh(tournament)
    return len(first) > most


def try_to_refresh(
    tournament: Tournament, table: Crosstable | None = None, progress: Progress | None = None
) -> None:
    try:
        refresh(tournament, table, progress)
    except ObjectDoesNotExist:  # Deleted meanwhile.
        return
    except (ArithmeticError, LookupError, ValueError):  # One odd event must not take the board down.
        logger.exception("The deadlines of tournament %s could not be worked out", tournament.pk)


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


@receiver(post_save, sender=Round)
@receiver(post_save, sender=Report)
def follow_draft(instance: Round | Report, **_more: object) -> None:
    """A draft pairing or an unsubmitted report changes whose turn it is, and raises no revision."""
    Dossier.objects.filter(tournament=instance.tournament_id).update(seen_revision=0)


@receiver([post_save, post_delete], sender=Membership)
def follow_arbiters(instance: Membership, **_more: object) -> None:
    if instance.role in (Role.ARBITER, Role.ORGANISER):
        Dossier.objects.filter(tournament__event=instance.event_id).update(seen_revision=0)


def refresh(
    tournament: Tournament, table: Crosstable | None = None, progress: Progress | None = None
) -> None:
    """It is worked out without the lock, which an arbiter may be waiting for."""
    dossier = Dossier.objects.filter(tournament=tournament).first() or Dossier(tournament=tournament)
    dockets, was_proposed = [], dossier.proposed_fee
    if tournament.rating_lists or tournament.approved_terms:
        table = table or snapshot_of(tournament).table
        section, periods = progress or progress_of(tournament, table)
        policy = policy_for(tournament.event.federation, tournament.start_date)
        case = _Case(tournament, table, policy, list(periods))
        listed = periods if tournament.rating_lists or tournament.proposal else {}
        chains = {period: chain_of(section, [facts]) for period, facts in listed.items()}
        open_duties = {step.duty for chain in chains.values() for step in chain if step.role}
        is_frozen = dossier.is_finished and open_duties <= _ONLY_PROPOSED
        Assessment(tournament, table).update(dossier, is_frozen=is_frozen)
        dossier.is_finished = is_frozen or tournament.is_called_off or not open_duties
        dockets = [case.docket(period, chain, is_unpaid=dossier.owed > 0) for period, chain in chains.items()]
    else:
        dossier.set_fee(Fee("", ()))
        dossier.is_finished, dossier.proposed_fee = False, None
    with transaction.atomic():
        locked = Tournament.objects.select_for_update().get(pk=tournament.pk)
        if locked.desk_revision != tournament.desk_revision:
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

    @cached_property
    def error_count(self) -> int:
        """Of the application, which is the same for every period."""
        return len(errors(findings_to_decide_on(self.tournament, self.table)))

    def reporting(self, period: ReportingPeriod) -> Reporting:
        return reporting_for(self.policy, period.last_day, is_for_fide=bool(self.tournament.fide_list))

    def docket(self, period: ReportingPeriod, chain: list[Step], *, is_unpaid: bool) -> Docket:
        tournament, event, reporting = self.tournament, self.tournament.event, self.reporting(period)
        turns = turns_in(chain) or [chain[-1].asking(Duty.DONE, tournament.get_absolute_url())]
        duty = turns[0].duty or Duty.DONE
        leading = next((each for each in self.periods if not each.is_closed), self.periods[-1])
        is_repeat = duty in _APPLYING and period != leading
        deadlines = {}
        if not is_repeat and not tournament.is_called_off:
            deadlines = self.deadlines(period, chain, is_unpaid)
        with in_english():
            lists = tournament.lists_label
        return Docket(
            period=period,
            federation=event.federation,
            is_on_board=tournament.has_applied and not is_repeat,
            search_key=name_key(f"{tournament} {event.city} {period.fide_event_code}"),
            lists=lists,
            duty_code=duty,
            role=duty.role or "",
            stored_turns=[[each.duty, each.task.to_json()] for each in turns if isinstance(each.task, Text)],
            due=self.correction_due(period) if duty is Duty.CORRECT else self.due(duty, deadlines, reporting),
            url=tournament.get_absolute_url() if duty in _ON_STAFF_PAGES else turns[0].url,
            errors=self.error_count if duty in (Duty.DECIDE, Duty.AMENDMENT) else 0,
            target_list=reporting.target_list,
            last_list=reporting.last_list,
            open_deadlines={kind: str(day) for kind, day in deadlines.items()},
            last_deadline=max(deadlines.values(), default=None),
        )

    def deadlines(self, period: ReportingPeriod, chain: list[Step], is_unpaid: bool) -> dict[Deadline, date]:
        tournament, reporting, event = self.tournament, self.reporting(period), outline_of(self.table)
        if period != self.periods[0]:  # Only the first month needs the long notice.
            event = replace(
                event, start=period.first_day, norms=False, highest_rating=0, highest_female_rating=0
            )
        notice, has_applied = notice_for(self.policy, event), tournament.registration != Registration.DRAFT
        duties = {step.duty for step in chain}
        sent = Submission.objects.filter(report__period=period, state__in=(_State.SENT, _State.RATED))
        is_sent = Duty.DONE in duties or (period.is_closed and sent.exists())
        days: dict[Deadline, date | None] = {}
        if Duty.APPLY in duties and notice_matters(tournament):
            days[Deadline.APPLY] = notice.fide if has_applied else notice.apply_by
        if Duty.REGISTER in duties or (Duty.DECIDE in duties and not period.fide_event_code):
            days[Deadline.REGISTER] = notice.fide
        if has_applied and not period.manual_step_on:
            days[Deadline.MANUAL_STEP] = reporting.upload_by
        if has_applied and not is_sent and (not period.is_closed or Duty.MEND in duties):
            days[Deadline.REPORT] = reporting.report_by
        if has_applied and is_unpaid and period == self.periods[-1]:
            days[Deadline.PAY] = reporting.pay_by
        if has_applied and not is_sent:
            days |= {Deadline.TARGET_LIST: reporting.send_by, Deadline.LAST_LIST: reporting.last_chance}
        if period.is_closed and not tournament.event.memberships.exists():  # Imported: nobody else to remind.
            days = {kind: day for kind, day in days.items() if Role.OFFICER in kind.roles}
        return {kind: day for kind, day in days.items() if day}

    def correction_due(self, period: ReportingPeriod) -> date | None:
        """The report's own deadline was met. The day is set when the task appears, so it can be missed."""
        reporting, today = self.reporting(period), self.tournament.event.today
        if not reporting.send_by:
            return None
        if earlier := Docket.objects.filter(period=period, duty_code=Duty.CORRECT).first():
            return max(reporting.send_by, earlier.due or date.min)
        closings = (list_closes(months_after(today, months)) for months in (1, 2))
        return max(reporting.send_by, next(day for day in closings if day >= today))

    def due(self, duty: Duty, deadlines: dict[Deadline, date], reporting: Reporting) -> date | None:
        if duty.role is None:
            return None
        if duty in (*_APPLYING, Duty.REGISTER):
            if day := deadlines.get(Deadline.APPLY) or deadlines.get(Deadline.REGISTER):
                return day
            if not self.tournament.approved_terms:
                return self.tournament.start_date
            # An amendment has no deadline of its own, but it holds up a report that is still to come.
            return deadlines.get(Deadline.REPORT)
        if duty is Duty.AWAIT_FIDE:
            return reporting.target_list
        if duty.role is Role.OFFICER:
            return reporting.send_by or reporting.report_by
        return min(reporting.report_by, reporting.send_by or date.max)
