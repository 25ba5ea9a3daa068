"""The last link of a tournament's chain."""

from django.urls import reverse

from config.core.roles import Role
from config.core.text import _
from tournaments.events.progress import Step
from tournaments.models import Play, Registration, Tournament
from trf.reports.models import Submission


def report_step(tournament: Tournament) -> Step:
    title, all_reports = _("Report"), reverse("reports", args=[tournament.pk])
    if not tournament.rating_lists:
        return Step(title, _("Unrated: none needed"), is_done=tournament.play == Play.FINISHED)
    reports = tournament.reports.defer("data", "stored_findings")
    report, submitted = (
        reports.first(),
        reports.filter(submission__isnull=False).select_related("submission").first(),
    )
    if submitted and (submitted == report or not (report and report.is_current and report.is_fit)):
        state, url = submitted.submission.state, submitted.get_absolute_url()
        if state == Submission.State.SUBMITTED:
            return Step(title, _("Submitted"), False, Role.OFFICER, _("Review the report"), url)
        if state == Submission.State.RETURNED:
            return Step(title, _("Returned"), False, Role.ARBITER, _("Mend it and submit a new report"), url)
        if submitted.is_current:
            return Step(title, _("Accepted"), is_done=True)
        return Step(
            title,
            _("Accepted, then changed"),
            False,
            Role.ARBITER,
            _("Submit a corrected report"),
            all_reports,
        )
    is_over = (
        tournament.play == Play.FINISHED
        if tournament.is_paired_here
        else report or tournament.end_date <= tournament.event.today
    )
    if not is_over:
        return Step(title, _("After the last round"))
    if not report or not report.is_current:
        task = _("Generate the report") if tournament.is_paired_here else _("Upload the report")
        return Step(title, _("Out of date") if report else _("Due"), False, Role.ARBITER, task, all_reports)
    url = report.get_absolute_url()
    if not report.is_fit:
        return Step(title, _("Not fit for rating"), False, Role.ARBITER, _("Mend the report's errors"), url)
    if not tournament.event.federation.has_officers:
        return Step(title, _("Ready"), True, Role.ARBITER, _("Download the report and send it on"), url)
    if tournament.registration not in (Registration.APPROVED, Registration.ELSEWHERE):
        return Step(title, _("Ready, waits for the approval"))
    return Step(title, _("Ready"), False, Role.ARBITER, _("Submit the report"), url)
