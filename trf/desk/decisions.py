"""The officer's word on who a report's players are."""

from collections.abc import Mapping

from django.db import transaction

from config.core.changelog import change_of, log
from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action
from config.core.text import _
from ratings.federations.access import lock_federation
from ratings.ledger.models import Person
from ratings.ledger.people import current_people
from tournaments.changes import lock
from trf.desk.ledger import record_accepted
from trf.desk.matching import Matching, match_report
from trf.desk.registering import own_match, release
from trf.reports.models import Report, Submission


def takes_decisions(report: Report) -> bool:
    """Decisions belong to the version that waits, or to the one whose games are in the ledger."""
    is_waiting = Submission.objects.filter(report=report, state=Submission.State.SUBMITTED).exists()
    passed = Submission.passed_of(report.period)
    return is_waiting or bool(passed and passed.report_id == report.pk and passed.decided_by_id)


@transaction.atomic
def confirm_matches(
    *, actor: User, report: Report, choices: Mapping[int, int | None], seen: str | None = None
) -> None:
    """`choices` has a person's key by start number, or None for a new person. `seen` is a `Matching.stamp`.

    If the report is accepted already, its games are recorded again.
    """
    federation = report.tournament.event.federation
    lock_federation(actor, federation)
    report.tournament = lock(report.tournament, actor, Action.REVIEW)
    report.period = period = report.tournament.periods.get(pk=report.period_id)
    if not takes_decisions(report):
        raise Refused(_("The report of %(name)s has been decided on or replaced meanwhile.", name=period))
    matching = match_report(report)
    if seen not in (None, matching.stamp):
        raise Refused(_("The matching has changed since you opened the page. Check it, and save it again."))
    people = current_people(federation).in_bulk([key for key in choices.values() if key])
    _check(matching, choices, people)
    changes = []
    for number, key in choices.items():
        line, person = matching.lines[number], people.get(key or 0)
        row = own_match(period, line)
        if row.person and row.person.survivor != person:
            release(actor, row)
        row.person, row.is_decided, row.is_recorded = person, True, False
        row.save()
        was, now = (_described(each) for each in (line.person, person))
        changes.append(change_of(line.player.name, was, now or _("A new person")))
    if changes:
        log(actor, federation, _("Decided who played in %(name)s", name=period), changes=changes)
    passed = Submission.passed_of(period)
    if (
        passed
        and passed.report_id == report.pk
        and (changes or period.matches.filter(is_waiting=True).exists())
    ):
        record_accepted(actor, period)


def _described(person: Person | None) -> str:
    return f"{person.name} {person.national_id or person.fide_id or ''}".strip() if person else ""


def _check(matching: Matching, choices: Mapping[int, int | None], people: Mapping[int, Person]) -> None:
    if unknown := choices.keys() - matching.lines.keys():
        raise Refused(_("Player %(number)s has no rated game in this report.", number=min(unknown)))
    taken: dict[Person, int] = {}
    for number, line in matching.lines.items():
        person = people.get(choices[number] or 0) if number in choices else line.person
        if choices.get(number) and not person:
            raise Refused(
                _(
                    "The person chosen for %(name)s is not in your register. Choose again.",
                    name=line.player.name,
                )
            )
        if person and taken.setdefault(person, number) != number:
            raise Refused(
                _(
                    "Players %(one)s and %(other)s cannot both be %(name)s.",
                    one=taken[person],
                    other=number,
                    name=person.name,
                )
            )
