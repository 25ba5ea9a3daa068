"""What the host federation asks of a tournament, beyond FIDE's rules, and the one list of both."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal

from config.core.text import _
from ratings.federations import registers
from ratings.federations.models import Federation
from ratings.federations.policies import policy_for, tariff_for
from ratings.rules.eligibility import NOTICE_MISSED
from ratings.rules.findings import Finding, Severity
from ratings.rules.policy import checks, dates
from ratings.rules.policy.fees import Fee, Payer, fee_for
from ratings.rules.policy.terms import Policy
from tournaments.crosstable import Crosstable
from tournaments.models import Registration, Tournament
from tournaments.rating.outline import check_size, licensee, outline_of
from tournaments.rating.readiness import check_application, check_readiness

# The federation's own rules, and FIDE's notice once FIDE has waived it (B.02 0.2.3-4).
WAIVABLE = frozenset(
    kind.code
    for kind in (
        NOTICE_MISSED,
        dates.APPLIED_LATE,
        checks.GRADE_TOO_LOW,
        checks.GRADE_UNKNOWN,
        checks.LICENCE_ENDS,
        checks.INACTIVE,
        checks.NOT_REGISTERED,
        checks.BARRED,
        checks.LICENCE_MISSING,
        checks.TOO_FEW_PLAYERS,
        checks.TOO_FEW_GAMES,
    )
)


def check_section(
    federation: Federation | None,
    table: Crosstable,
    stored: Tournament | None,
    today: date | None,
    *,
    for_report: bool = False,
) -> list[Finding]:
    """What an officer judges, and with `for_report` also what may wait until the report.

    In the event form, the section may not be stored yet, nor the federation chosen.
    """
    findings = check_readiness(table, today) if for_report else check_application(table, today)
    if federation:
        findings += check_set_up(federation, table, stored.applied_on if stored else None, today)
    if federation and for_report:
        findings += check_field(federation, table)
    return with_waivers(findings, stored.waivers if stored else {})


def check_set_up(
    federation: Federation, table: Crosstable, applied_on: date | None, today: date | None
) -> Iterator[Finding]:
    """`today` is None once the notice no longer matters."""
    if table.details.is_rated and table.details.start:
        policy, event = policy_for(federation, table.details.start), outline_of(table)
        if today:
            yield from dates.check_notice(policy, event, applied_on, today)
        for each in federation.rating_lists.filter(code=table.details.national_list):
            ratings = [player.national_rating for player in table.players]
            yield from each.method.check_event(event, ratings, each.terms)
        yield from registers.check_arbiters(federation, policy, event, table.details.arbiters)


def check_field(federation: Federation, table: Crosstable) -> Iterator[Finding]:
    if not table.details.is_rated or not table.details.start:
        return
    policy, event = policy_for(federation, table.details.start), outline_of(table)
    players = list(map(licensee, table.players))
    held = (
        registers.licences_held(federation, policy.season_of(event.start), players)
        if policy.licences
        else None
    )
    licensed = list(zip(players, held or [""] * len(players), strict=True))
    yield from checks.check_licences(policy, event, licensed, has_register=held is not None)
    if event.fide_list:
        yield from checks.check_newcomers(federation.code, players)
    if table.details.national_list:
        yield from checks.check_identities(players)
    yield from check_size(policy, table)


def with_waivers(findings: Iterable[Finding], waivers: Mapping[str, str]) -> list[Finding]:
    return [
        replace(each, severity=Severity.INFO, remedy=_("Waived: %(reason)s", reason=waivers[each.code]))
        if each.code in waivers
        else each
        for each in findings
    ]


def fee_of(
    tournament: Tournament,
    policy: Policy,
    table: Crosstable,
    late_reports: int = 0,
    months: int | None = None,
) -> Fee:
    """A cancelled event owes the fixed fee alone. A player's age picks their entry fee."""
    event, applied_on = outline_of(table), tournament.applied_on
    tariff = tariff_for(tournament.event.federation, policy, tournament.end_date)
    adult_fee = tournament.entry_fee or Decimal(0)
    youth_fee = adult_fee if tournament.youth_fee is None else tournament.youth_fee
    payers = [
        Payer(
            youth_fee
            if each.birth and tariff.age(each.birth.year, event.start) < tariff.youth_under
            else adult_fee,
            each.title,
            each.rating,
            each.women_title,
        )
        for each in (() if tournament.registration == Registration.CANCELLED else table.players)
    ]
    is_late = tournament.applied_late
    if applied_on and not tournament.first_approved_at:
        is_late = dates.is_late(policy, event, applied_on)
    return fee_for(
        tariff,
        event,
        payers,
        applied_late=is_late and dates.APPLIED_LATE.code not in tournament.waivers,
        late_reports=late_reports,
        months=months or tournament.periods.count(),
    )
