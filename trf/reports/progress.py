"""The last link of a tournament's chain."""

from dataclasses import replace

from django.urls import reverse
from django.utils.formats import date_format

from config.core.roles import Role
from config.core.text import Text, _
from tournaments.events.progress import Step
from tournaments.hall.cached import published
from tournaments.models import Play, ReportingPeriod, Tournament
from tournaments.periods import part_of
from trf.reports.models import Submission

_State = Submission.State


def report_step(tournament: Tournament) -> Step:
    """Of a long event, that of the first month in which someone must act."""
    title = _("Report")
    if not tournament.rating_lists or tournament.is_called_off:
        state = _("Unrated: none needed") if not tournament.rating_lists else _("None")
        return Step(title, state, is_done=tournament.play == Play.FINISHED)
    steps = []
    for period in tournament.periods.all():
        step = _step(tournament, period)
        month = period.month and date_format(period.month, "F")
        steps.append(replace(step, title=_("Report of %(month)s", month=month)) if month else step)
    return min(
        reversed(steps) if all(each.is_done for each in steps) else steps,
        key=lambda each: (each.role is not Role.ARBITER, not each.role, each.is_done),
    )


def _step(tournament: Tournament, period: ReportingPeriod) -> Step:
    title, all_reports = _("Report"), reverse("reports", args=[tournament.pk])
    report, submission = period.reports.defer("data", "stored_findings").first(), Submission.latest_of(period)
    can_go = bool(report and (report.is_fit or report.waits_for_ids) and report.is_current)
    if submission and (submission.report == report or not can_go):
        return _submitted_step(tournament, submission, all_reports)
    if (
        period.month
        and tournament.is_paired_here
        and part_of(tournament, published(tournament).table, period).has_nothing_to_report
    ):
        return Step(title, _("No games"), is_done=True)
    is_past = period.last_day <= tournament.event.today
    is_over = tournament.play == Play.FINISHED or (
        bool(report or is_past)
        if not tournament.is_paired_here
        else bool(period.month and (can_go or is_past))
    )
    if not is_over:
        return Step(title, _("After the last round"))
    if not report or not report.is_current:
        task = _("Generate the report") if tournament.is_paired_here else _("Upload the report")
        return Step(title, _("Out of date") if report else _("Due"), False, Role.ARBITER, task, all_reports)
    url, has_officers = report.get_absolute_url(), tournament.event.federation.has_officers
    if not report.is_fit and not (can_go and has_officers):
        return Step(title, _("Not fit for rating"), False, Role.ARBITER, _("Mend the report's errors"), url)
    if not has_officers:
        return Step(title, _("Ready"), True, Role.ARBITER, _("Download the report and send it on"), url)
    if not tournament.is_cleared:
        return Step(title, _("Ready, waits for the approval"))
    return Step(title, _("Ready"), False, Role.ARBITER, _("Submit the report"), url)


def _submitted_step(tournament: Tournament, submission: Submission, all_reports: str) -> Step:
    title, state, url = _("Report"), submission.get_state_display(), submission.report.get_absolute_url()
    if submission.needs_correction:
        changed = _("%(state)s, then changed", state=state)
        return Step(title, changed, False, Role.ARBITER, _("Submit a corrected report"), all_reports)
    mend = (Role.ARBITER, _("Mend it and submit a new report"))
    turns: dict[str, tuple[Role, Text]] = {
        _State.SUBMITTED: (
            Role.OFFICER,
            _("Review the report") if submission.report.is_fit else _("Issue the FIDE IDs"),
        ),
        _State.RETURNED: mend,
        _State.REFUSED: mend,
    }
    if tournament.fide_list and tournament.event.federation.has_officers:
        turns[_State.ACCEPTED] = Role.OFFICER, _("Send it to FIDE")
        turns[_State.SENT] = Role.OFFICER, _("Record FIDE's answer")
    if submission.is_overtaken:
        return Step(title, _("Out of date"), False, *mend, all_reports)
    if submission.state not in turns:
        return Step(title, state, is_done=True)
    return Step(title, state, False, *turns[submission.state], url)
