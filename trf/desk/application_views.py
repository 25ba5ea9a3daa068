"""One application before the officer."""

from django import forms
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from config.core.forms import ReasonForm
from config.core.pages import refusal_shown_on
from config.core.roles import Action
from ratings.rules.policy.dates import APPLIED_LATE
from tournaments.events import decisions
from tournaments.events.amendments import amendment_of
from tournaments.events.federation_rules import WAIVABLE
from tournaments.events.readiness import Readiness
from tournaments.events.registration import application_findings
from tournaments.models import Registration, Tournament
from tournaments.pages import TournamentPage, tournament_view


class ApplicationForm(ReasonForm):
    decision = forms.ChoiceField(
        choices=[(each, each) for each in ("yes", "all", "no", "refuse", "waive", "reopen")]
    )
    to_mend = forms.MultipleChoiceField(
        label=_("Fields to mend"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=lambda: [(name, str(label)) for name, label in decisions.RETURNABLE_FIELDS.items()],
    )
    waived = forms.MultipleChoiceField(required=False, choices=[(code, code) for code in sorted(WAIVABLE)])


@tournament_view(Action.REVIEW)
def application(page: TournamentPage) -> HttpResponse:
    tournament, form = page.tournament, ApplicationForm(page.request.POST or None)
    waiting = list(page.event.tournaments.filter(registration=Registration.APPLIED))
    if form.is_valid():
        with refusal_shown_on(form):
            return _decide(page, form, waiting)
    readiness = Readiness(tournament, page.can)
    return page.render(
        "trf/application.html",
        form=form,
        readiness=readiness,
        amendment=amendment_of(tournament),
        waivable=_waivable(tournament, readiness).items(),
        others=[
            (each, application_findings(each), amendment_of(each)) for each in waiting if each != tournament
        ],
    )


def _waivable(tournament: Tournament, readiness: Readiness) -> dict[str, object]:
    """By code. A waiver stays on offer after its finding has gone, since the fee may still go by it."""
    offered: dict[str, object] = {code: f"{code}: {reason}" for code, reason in tournament.waivers.items()}
    if tournament.applied_late:
        offered[APPLIED_LATE.code] = _("The application was late.")
    return offered | {
        each.code: each.message for each in reversed(readiness.findings) if each.code in WAIVABLE
    }


def _decide(page: TournamentPage, form: ApplicationForm, waiting: list[Tournament]) -> HttpResponse:
    actor, tournament, data = page.actor, page.tournament, form.cleaned_data
    decision, reason, names = data["decision"], data["reason"], {"name": tournament}
    if decision == "waive":
        decisions.waive(actor=actor, tournament=tournament, codes=data["waived"], reason=reason)
        return page.done(_("The waivers are saved."), page.request.path)
    if decision == "reopen":
        decisions.reopen(actor=actor, tournament=tournament)
        return page.done(_("It waits for a decision again."), page.request.path)
    if decision == "no":
        decisions.return_application(
            actor=actor, tournament=tournament, reason=reason, fields=data["to_mend"]
        )
        return page.done(_("%(name)s is returned to its organiser.") % names, reverse("desk"))
    if decision == "refuse":
        decisions.refuse(actor=actor, tournament=tournament, reason=reason)
        return page.done(_("%(name)s is refused.") % names, reverse("desk"))
    # A section that applied after the page was opened was not seen, and is not approved.
    shown = {each: page.request.POST.get(f"seen_{each.pk}", "") for each in waiting if decision == "all"}
    shown[tournament] = page.request.POST.get(f"seen_{tournament.pk}") or "0"
    seen = {
        each: int(revision) for each, revision in shown.items() if revision.isdecimal() and len(revision) < 10
    }
    decisions.approve_all(actor=actor, seen=seen, reason=reason)
    return page.done(_("Approved: %(names)s.") % {"names": ", ".join(map(str, seen))}, reverse("desk"))
