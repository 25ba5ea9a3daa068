"""The last days to apply and to report, by a policy and FIDE's rules together."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from config.core.text import _
from ratings.rules.deadlines import (
    is_strong_field,
    last_day_to_register,
    list_closes,
    list_dates,
    notice_days,
)
from ratings.rules.findings import Finding, Kind, Severity
from ratings.rules.policy.terms import EventClass, Outline, Policy

DEFAULT_REPORT_DAYS = 7

APPLY_BY = Kind(
    "application-due",
    Severity.INFO,
    _("Apply to the federation by %(last_day)s."),
    _("An application that is returned keeps its date."),
)
APPLIED_LATE = Kind(
    "application-late",
    Severity.ERROR,
    _("The last day to apply to the federation was %(last_day)s."),
    _(
        "The federation may refuse a late application, charge more, or waive the notice. You can also "
        "move the event."
    ),
)


class Notice(NamedTuple):
    federation: date | None  # The last day by its own rules.
    fide: date | None  # The last day on which the federation can register the event.

    @property
    def apply_by(self) -> date | None:
        return min(filter(None, self), default=None)


class Reporting(NamedTuple):
    report_by: date
    upload_by: date | None
    pay_by: date | None
    target_list: date | None
    last_list: date | None

    @property
    def send_by(self) -> date | None:
        return self.target_list and list_closes(self.target_list)

    @property
    def last_chance(self) -> date | None:
        return self.last_list and list_closes(self.last_list)


def notice_for(policy: Policy, event: Outline) -> Notice:
    by_scope = {EventClass.LOCAL: policy.notice_local, EventClass.INTERNATIONAL: policy.notice_international}
    spans, fide = [by_scope.get(event.event_class, policy.notice_countrywide)], None
    if event.fide_list:
        is_strong = is_strong_field(event.highest_rating, event.highest_female_rating)
        spans += [
            policy.notice_fide,
            policy.notice_strong if is_strong else None,
            policy.notice_norms if event.offers_norms else None,
        ]
        days = notice_days(
            event.fide_list,
            norms=event.norms,
            highest_rating=event.highest_rating,
            highest_female_rating=event.highest_female_rating,
        )
        fide = last_day_to_register(event.start, days)
    else:
        spans.append(policy.notice_national)
    return Notice(min((span.before(event.start) for span in spans if span), default=None), fide)


def reporting_for(policy: Policy, last_day: date, *, is_for_fide: bool) -> Reporting:
    lists, within = list_dates(last_day), policy.report_within
    return Reporting(
        report_by=within.after(last_day) if within else last_day + timedelta(days=DEFAULT_REPORT_DAYS),
        upload_by=policy.upload_within.after(last_day)
        if policy.upload_step and policy.upload_within
        else None,
        pay_by=policy.payment_within.after(last_day) if policy.payment_within else None,
        target_list=lists.target if is_for_fide else None,
        last_list=lists.last if is_for_fide else None,
    )


def is_late(policy: Policy, event: Outline, applied_on: date) -> bool:
    return applied_on > (notice_for(policy, event).federation or date.max)


def check_notice(policy: Policy, event: Outline, applied_on: date | None, today: date) -> Iterator[Finding]:
    last_day = notice_for(policy, event).federation
    if is_late(policy, event, applied_on or today):
        yield APPLIED_LATE(field="start_date", last_day=last_day).citing(policy.cited)
    elif last_day and not applied_on:
        yield APPLY_BY(field="start_date", last_day=last_day).citing(policy.cited)
