"""The officer's steps with one report, and with a month's worth."""

import io
import zipfile
from dataclasses import replace
from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext

from config.core.downloads import attachment
from config.core.errors import Refused
from config.core.forms import LineField, MonthField, ReasonForm
from config.core.pages import actor_of, refusal_shown_on
from config.core.roles import Action
from config.core.sheets.writing import Cell, Sheet, as_csv
from config.core.text import _
from ratings.federations.access import federation_view
from ratings.federations.models import Federation
from ratings.rules.deadlines import months_after
from ratings.rules.findings import Finding, Kind, Severity
from tournaments.models import Tournament
from tournaments.pages import TournamentPage, tournament_view
from trf.desk import services
from trf.desk.dockets import catch_up
from trf.desk.models import Docket
from trf.format.columns import PLAYER, cell_columns
from trf.format.document import Document
from trf.reports.models import Report, Submission

REMARK = Kind(
    "officer-remark",
    Severity.ERROR,
    _("%(name)s: %(remark)s"),
    _("Mend it, and submit a new version."),
    _("The officer"),
)
REMARK_ON_GAME = replace(REMARK, message=_("%(name)s, round %(round)s: %(remark)s"))
_REMARK_ROWS = 4


class RemarkForm(forms.Form):
    def __init__(self, *arguments: Any, document: Document, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.lines = {line.number: line for line in document.players}
        players = [("", "–"), *((n, f"{n}. {line.name}") for n, line in self.lines.items())]
        rounds = [("", "–"), *((n, str(n)) for n in range(1, document.paired_rounds + 1))]
        self.fields["player"] = forms.TypedChoiceField(label=gettext("Player"), choices=players, coerce=int)
        self.fields["round"] = forms.TypedChoiceField(
            label=gettext("Round"), choices=rounds, coerce=int, required=False, empty_value=None
        )
        self.fields["remark"] = LineField(label=gettext("What is wrong"), max_length=300)

    def finding(self) -> Finding:
        data, line = self.cleaned_data, self.lines[self.cleaned_data["player"]]
        kind, columns = (
            (REMARK_ON_GAME, cell_columns(data["round"]))
            if data["round"]
            else (REMARK, PLAYER.columns["name"])
        )
        return kind(line=line.line, columns=columns, name=line.name, **data)


_Remarks = forms.formset_factory(RemarkForm, extra=_REMARK_ROWS, max_num=100, absolute_max=100)


@tournament_view(Action.REVIEW)
def return_report(page: TournamentPage, report_id: int) -> HttpResponse:
    report, posted = page.tournament.reports.get(pk=report_id), page.request.POST or None
    wants_more = bool(posted and "more" in posted)
    form, document = ReasonForm(posted), report.document
    remarks = _Remarks(posted, prefix="remarks", form_kwargs={"document": document})
    if form.is_valid() and remarks.is_valid():
        filled = [each for each in remarks if each.cleaned_data]
        if wants_more:
            initial = [each.cleaned_data for each in filled]
            remarks = _Remarks(prefix="remarks", initial=initial, form_kwargs={"document": document})
        else:
            with refusal_shown_on(form):
                findings = [each.finding() for each in filled]
                services.decide_on_report(
                    actor=page.actor, report=report, accept=False, remarks=findings, **form.cleaned_data
                )
                return page.done(_("The report is returned."), report.get_absolute_url())
    return page.render("trf/return_report.html", report=report, form=form, remarks=remarks)


class ListMonthForm(forms.Form):
    month = MonthField()

    def chosen(self) -> date:
        if not self.is_valid():
            raise Refused(_("Choose the month of the list."))
        month: date = self.cleaned_data["month"]
        return month


@tournament_view(Action.REVIEW, post_only=True)
def decide(page: TournamentPage, report_id: int) -> HttpResponse:
    report, posted, actor = page.tournament.reports.get(pk=report_id), page.request.POST, page.actor
    reason = ReasonForm(posted).reason_given()
    match posted.get("decision"):
        case "yes":
            services.decide_on_report(actor=actor, report=report, accept=True, reason=reason)
            return page.done(_("The report is accepted."), report.get_absolute_url())
        case "sent":
            services.record_sent(actor=actor, reports=[report])
        case "rated":
            services.record_rated(actor=actor, reports=[report], month=ListMonthForm(posted).chosen())
        case "refused":
            services.record_refused(actor=actor, report=report, reason=reason)
        case _:
            return redirect(report)
    return page.done(_("That is recorded."), report.get_absolute_url())


def _passed_for(federation: Federation, month: date) -> list[Submission]:
    """Each period's last accepted version, if it is due for that list, or overdue and still to be sent."""
    passed = Submission.objects.filter(state__in=Submission.PASSED)
    later = Submission.objects.filter(
        state__in=(*Submission.PASSED, Submission.State.SUBMITTED),
        report__period=OuterRef("report__period"),
        report__version__gt=OuterRef("report__version"),
    )
    ours = passed.filter(~Exists(later), report__period__docket__federation=federation)
    due = ours.filter(report__period__docket__target_list=month)
    overdue = ours.filter(report__period__docket__target_list__lt=month).exclude(state=Submission.State.RATED)
    rows = (
        (due | overdue)
        .select_related("report__period__tournament__event")
        .order_by("report__period__last_day", "id")
    )
    return list(rows.defer("pgn", "report__data", "report__stored_findings"))


@federation_view
def month_of_reports(request: HttpRequest, federation: Federation) -> HttpResponse:
    form = ListMonthForm(
        {"month": request.GET.get("month", months_after(timezone.localdate(), 1).isoformat())}
    )
    catch_up(Tournament.objects.filter(event__federation=federation))
    month = form.chosen()
    submissions = _passed_for(federation, month)
    if request.method == "POST":
        reports = [
            each.report for each in submissions if str(each.report_id) in request.POST.getlist("report")
        ]
        if not reports:
            raise Refused(_("Tick the reports first."))
        if "rated" in request.POST:
            services.record_rated(actor=actor_of(request), reports=reports, month=month)
        else:
            services.record_sent(actor=actor_of(request), reports=reports)
        messages.success(request, gettext("That is recorded."))
        return redirect(request.get_full_path())
    if "zip" in request.GET:
        return attachment(
            _zip(submissions), f"reports {federation.code} {month:%Y-%m}", "zip", "application/zip"
        )
    due = Docket.objects.filter(federation=federation, is_on_board=True, target_list=month).exclude(role="")
    outstanding = due.exclude(period__in=[each.report.period_id for each in submissions]).count()
    context = {"federation": federation, "form": form, "month": month, "submissions": submissions}
    return render(request, "trf/month.html", context | {"outstanding": outstanding})


def _zip(submissions: list[Submission]) -> bytes:
    """What FIDE has already is in a folder of its own, so that it is not sent twice."""
    file, rows = io.BytesIO(), list[list[Cell]]()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for each in submissions:
            report: Report = each.report
            folder = "to-send" if each.state == Submission.State.ACCEPTED else "sent"
            name = f"{folder}/{report.period.fide_event_code or f'no-code-{report.pk}'}-{report.filename}"
            name = name if name not in archive.namelist() else name.replace(".trf", f"-{report.pk}.trf")
            archive.writestr(name, bytes(report.data))
            if each.pgn:
                archive.writestr(name.removesuffix("trf") + "pgn", bytes(each.pgn))
            rows.append(
                [
                    name,
                    str(report.period),
                    report.period.fide_event_code,
                    each.get_state_display(),
                    report.sha256,
                ]
            )
        columns = [_("File"), _("Event"), _("FIDE event code"), _("State"), _("SHA-256")]
        archive.writestr("index.csv", as_csv(Sheet(_("Reports"), columns, rows)))
    return file.getvalue()
