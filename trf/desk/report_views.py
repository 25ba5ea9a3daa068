"""The officer's steps with one report."""

from dataclasses import replace
from datetime import date
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext

from config.core.errors import Refused
from config.core.forms import LineField, MonthField, ReasonForm
from config.core.pages import refusal_shown_on
from config.core.roles import Action
from config.core.text import _
from ratings.rules.findings import Finding, Kind, Severity
from tournaments.pages import TournamentPage, tournament_view
from trf.desk import services
from trf.desk.taking_back import take_back
from trf.format.columns import PLAYER, cell_columns
from trf.format.document import Document

REMARK = Kind(
    "officer-remark",
    Severity.ERROR,
    _("%(name)s: %(remark)s"),
    _("Fix it, and submit a new version."),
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
            services.decide_on_report(
                actor=actor, report=report, accept=True, reason=reason, seen=posted.get("seen")
            )
            if report.period.matches.filter(is_waiting=True).exists():
                news = _(
                    "The report is accepted, but some games wait until you decide who their players are."
                )
                return page.done(news, reverse("report_players", args=[report.tournament_id, report.pk]))
            news = _("The report is accepted.")
        case "undo":
            news = take_back(
                actor=actor, report=report, seen_state=posted.get("seen_state", ""), reason=reason
            )
        case "sent":
            [news] = services.record_sent(actor=actor, reports=[report], allows_outdated="is_sure" in posted)
        case "rated":
            [news] = services.record_rated(
                actor=actor, reports=[report], month=ListMonthForm(posted).chosen()
            )
        case "refused":
            news = services.record_refused(actor=actor, report=report, reason=reason)
        case _:
            return redirect(report)
    return page.done(news, report.get_absolute_url())
