"""What an event that is only an idea would need. The planner's page and its API both give this."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from itertools import takewhile

from config.core.text import Text, _
from ratings.federations.models import Federation
from ratings.federations.policies import policy_for, tariff_for
from ratings.rules import eligibility
from ratings.rules.deadlines import months_after
from ratings.rules.findings import Finding, Kind, Severity
from ratings.rules.policy.dates import Notice, Reporting, check_notice, is_late, notice_for, reporting_for
from ratings.rules.policy.fees import Fee, Payer, fee_for
from ratings.rules.policy.terms import EventClass, Outline, Policy
from ratings.rules.time_control import FideList, TimeControl, qualification

NO_LIST = Kind(
    "time-control-fits-no-list",
    Severity.ERROR,
    _("The time control cannot be rated. %(reason)s"),
    _("Choose another time control, or make the event unrated."),
    eligibility.WRONG_LIST.source,
)
NOT_FOR_ALL = Kind(
    "time-control-too-fast-for-some",
    Severity.WARNING,
    _("The games of anyone rated %(rating)s or more are too fast to be rated."),
    _("Limit entry by rating, or lengthen the time control."),
    eligibility.TOO_FAST.source,
)
NO_POLICY = Kind(
    "national-rule-not-set",
    Severity.INFO,
    _("%(name)s has not set its own notice period here, so FIDE's period is used."),
    _("Most federations need a longer notice period. Ask your federation."),
    eligibility.NOTICE_DUE.source,
)
MANUAL_STEP = Kind(
    "manual-step", Severity.INFO, Text("%(step)s"), _("The arbiter records it on the Report page.")
)


@dataclass(frozen=True)
class Idea:
    federation: Federation
    start: date
    end: date
    time_control: TimeControl
    norms: bool = False
    strong_field: bool = False
    national_only: bool = False
    event_class: EventClass = EventClass.NATIONAL
    players: int = 0
    entry_fee: Decimal = Decimal(0)


@dataclass(frozen=True)
class Outlook:
    policy: Policy
    findings: list[Finding]
    fide_list: FideList | None = None
    notice: Notice = field(default_factory=lambda: Notice(None, None))
    reporting: Reporting | None = None  # None: the event cannot be rated.
    arbiter: Text | None = None
    licences: tuple[str, ...] = ()
    fee: Fee | None = None
    fee_needs_players: bool = False
    earlier_months: tuple[tuple[date, Reporting], ...] = ()  # Of a long event, if each is played to its end.


def outlook_for(idea: Idea, today: date) -> Outlook:
    policy, control = policy_for(idea.federation, idea.start), idea.time_control
    if control.fide_list is None:
        return Outlook(policy, [NO_LIST(field="time_control", reason=qualification(control))])
    event = Outline(
        idea.start,
        idea.end,
        None if idea.national_only else control.fide_list,
        control,
        idea.event_class,
        idea.norms,
        highest_rating=2701 if idea.strong_field else 0,
    )
    months = _earlier_months(idea)
    notice, tariff = notice_for(policy, event), tariff_for(idea.federation, policy, idea.end)
    return Outlook(
        policy,
        list(_findings(idea, policy, event, notice, today)),
        event.fide_list,
        notice,
        reporting_for(policy, idea.end, is_for_fide=bool(event.fide_list)),
        _arbiter_needed(policy, event),
        policy.licences_for(event),
        fee_for(
            tariff,
            event,
            [Payer(idea.entry_fee)] * idea.players,
            applied_late=is_late(policy, event, today),
            months=len(months) + 1,
        ),
        earlier_months=tuple(
            (day, reporting_for(policy, day, is_for_fide=bool(event.fide_list))) for day in months
        ),
        fee_needs_players=not idea.players
        and fee_for(tariff, event, [Payer(Decimal(100))]) != fee_for(tariff, event, []),
    )


def _earlier_months(idea: Idea) -> list[date]:
    """The last day of each."""
    is_long = (idea.end - idea.start).days + 1 > eligibility.SINGLE_REPORT_DAYS
    ends = (months_after(idea.start, count) - timedelta(days=1) for count in range(1, 1200))
    return list(takewhile(lambda day: day < idea.end, ends)) if is_long else []


def _findings(idea: Idea, policy: Policy, event: Outline, notice: Notice, today: date) -> Iterator[Finding]:
    control = idea.time_control
    yield from check_notice(policy, event, None, today)
    if event.fide_list and notice.fide:
        yield from eligibility.check_notice(idea.start, (idea.start - notice.fide).days, today)
        yield from eligibility.check_duration(idea.start, idea.end, event.fide_list)
        if not notice.federation:
            yield NO_POLICY(name=idea.federation.name)
        if control.too_fast_from:
            yield NOT_FOR_ALL(field="time_control", rating=control.too_fast_from)
    if idea.norms and (not event.offers_norms or control.minutes < eligibility.NORM_MINUTES):
        yield eligibility.NORM_PACE(field="time_control")
    if policy.upload_step:
        yield MANUAL_STEP(step=Text(policy.upload_step)).citing(policy.cited)


def _arbiter_needed(policy: Policy, event: Outline) -> Text:
    grade = policy.grade_for(event)
    if not event.fide_list:
        return _("Grade %(grade)s or higher", grade=grade) if grade else _("No grade is set")
    if event.offers_norms and grade:
        return _("An active FA or IA, of grade %(grade)s or higher", grade=grade)
    if grade:
        return _("An NA, FA or IA with FIDE's licence, of grade %(grade)s or higher", grade=grade)
    return _("An active FA or IA") if event.offers_norms else _("An NA, FA or IA with FIDE's licence")
