from collections import Counter

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from config.core.forms import ReasonForm
from config.core.pages import actor_of, paged, refusal_shown_on, search_text
from config.core.roles import Action
from tournaments.events import registration
from tournaments.events.readiness import Readiness
from tournaments.models import Registration
from tournaments.pages import TournamentPage, tournament_view
from trf.desk import queries
from trf.desk.services import decide_on_report


class ApplicationForm(ReasonForm):
    decision = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")])
    seen_revision = forms.IntegerField()


@login_required
def desk(request: HttpRequest) -> HttpResponse:
    officer, search = actor_of(request), search_text(request)
    if not queries.has_desk(officer):
        raise PermissionDenied(_("The desk is for a federation's officers. The administrator appoints them."))
    applications = paged(request, queries.applications_for(officer), 15, "applications")
    decided = queries.tournaments_for(officer).exclude(registration=Registration.APPLIED)
    context = {
        "applications": applications,
        "checked": [
            (each, Counter(finding.severity.value for finding in registration.application_findings(each)))
            for each in applications
        ],
        "submissions": paged(request, queries.submissions_for(officer), 25, "reports"),
        "decided": paged(
            request, decided.filter(event__name__icontains=search).order_by("-end_date", "id"), 25
        ),
        "search": search,
    }
    return render(request, "trf/desk.html", context)


@tournament_view(Action.REVIEW)
def application(page: TournamentPage) -> HttpResponse:
    tournament = page.tournament
    form = ApplicationForm(page.request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            reason = form.cleaned_data["reason"]
            if form.cleaned_data["decision"] == "no":
                registration.return_application(actor=page.actor, tournament=tournament, reason=reason)
                return page.done(
                    _("%(name)s is returned to its organiser.") % {"name": tournament}, reverse("desk")
                )
            seen = form.cleaned_data["seen_revision"]
            registration.approve(actor=page.actor, tournament=tournament, seen_revision=seen, reason=reason)
            return page.done(_("%(name)s is approved.") % {"name": tournament}, reverse("desk"))
    return page.render("trf/application.html", form=form, readiness=Readiness(tournament, page.can))


@tournament_view(Action.REVIEW, post_only=True)
def decide(page: TournamentPage, report_id: int) -> HttpResponse:
    report, posted = page.tournament.reports.get(pk=report_id), page.request.POST
    if posted.get("decision") not in ("yes", "no"):
        return redirect(report)
    accept = posted["decision"] == "yes"
    decide_on_report(actor=page.actor, report=report, accept=accept, reason=ReasonForm(posted).reason_given())
    message = (
        _("The report is accepted. Download it to send it to FIDE.")
        if accept
        else _("The report is returned.")
    )
    return page.done(message, report.get_absolute_url())
