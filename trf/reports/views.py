"""A tournament's reports."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from config.core import text
from config.core.changelog import key_of
from config.core.errors import Refused
from config.core.models import LogEntry
from config.core.pages import paged
from config.core.roles import Action
from tournaments.pages import TournamentPage, tournament_view
from trf.format.conversion import convert_trf
from trf.format.document import Version
from trf.format.validator import validate
from trf.reports import services
from trf.reports.forms import FileForm, FormatForm
from trf.reports.models import Submission
from trf.reports.tasks import generate_report, replay_report

_LOG_ENTRIES_SHOWN = 30


def _list(page: TournamentPage, **context: object) -> HttpResponse:
    job = generate_report.latest(page.tournament)
    reports = page.tournament.reports.select_related("created_by", "submission").defer(
        "data", "stored_findings"
    )
    if job and "waiting" in page.request.GET and "report_id" in job.result:
        url = reverse("report", args=[page.tournament.pk, job.result["report_id"]])
        return (
            HttpResponse(headers={"HX-Redirect": url})
            if "HX-Request" in page.request.headers
            else redirect(url)
        )
    defaults = {"job": job, "format_form": FormatForm(), "file_form": FileForm()}
    return page.render("trf/reports.html", reports=paged(page.request, reports, 20), **defaults | context)


@tournament_view(Action.INSPECT)
def report_list(page: TournamentPage) -> HttpResponse:
    return _list(page)


@tournament_view(Action.REPORT, post_only=True)
def generate(page: TournamentPage) -> HttpResponse:
    form = FormatForm(page.request.POST)
    if not form.is_valid():
        return _list(page, format_form=form)
    services.request_report(actor=page.actor, tournament=page.tournament, **form.cleaned_data)
    return redirect(reverse("reports", args=[page.tournament.pk], query={"waiting": 1}))


@tournament_view(Action.REPORT, post_only=True)
def upload(page: TournamentPage) -> HttpResponse:
    form = FileForm(page.request.POST, page.request.FILES)
    if not form.is_valid():
        return _list(page, file_form=form)
    data, filename = form.contents()
    try:
        return redirect(
            services.upload_report(actor=page.actor, tournament=page.tournament, data=data, filename=filename)
        )
    except services.FileRefused as refusal:
        return _list(page, refusal=refusal.args[0], verdict=refusal.verdict)


@tournament_view(Action.INSPECT)
def report_page(page: TournamentPage, report_id: int) -> HttpResponse:
    report = page.tournament.reports.get(pk=report_id)
    integrity = LogEntry.objects.filter(
        scope=key_of(page.event), part=key_of(page.tournament), affects_integrity=True
    )
    return page.render(
        "trf/report.html",
        report=report,
        verdict=validate(bytes(report.data)),
        submission=Submission.objects.filter(report=report).first(),
        obstacle=services.obstacle_to_submitting(report),
        replay=replay_report.latest(report),
        integrity=integrity.select_related("actor")[:_LOG_ENTRIES_SHOWN],
        integrity_count=integrity.count(),
    )


@tournament_view(Action.INSPECT)
def download(page: TournamentPage, report_id: int) -> HttpResponse:
    """The stored bytes, or with `?as=trf16` a clean copy of a report that is fit."""
    report = page.tournament.reports.get(pk=report_id)
    data, filename = bytes(report.data), report.filename
    if wanted := page.request.GET.get("as"):
        copy = convert_trf(validate(data), Version(wanted)) if wanted in list(Version) else None
        if not copy or not report.is_fit:
            raise Http404
        if not copy.is_fit:
            raise Refused(
                text._("That format needs more than this file holds. Use the file as it was uploaded.")
            )
        data = copy.data
        filename = filename.replace(".trf", f"-{wanted}.trf")
    headers = {
        "Content-Disposition": f'attachment; filename="{filename}"',
        "Cache-Control": "private, no-store",
    }
    return HttpResponse(data, "application/octet-stream", headers=headers)


@tournament_view(Action.REPORT, post_only=True)
def submit(page: TournamentPage, report_id: int) -> HttpResponse:
    report = page.tournament.reports.get(pk=report_id)
    services.submit_report(actor=page.actor, report=report)
    return page.done(_("The report is with the federation."), report.get_absolute_url())
