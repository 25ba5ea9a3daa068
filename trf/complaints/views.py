from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from config.core.errors import Refused
from config.core.forms import ReasonForm
from config.core.pages import actor_of, paged, refusal_shown_on
from ratings.ledger.models import Person
from tournaments.claims.holding import is_own_record, require_holder
from tournaments.rounds.scores import counts_for_rating_only
from trf.complaints import drafts, services
from trf.complaints.cases import Case, waiting_for
from trf.complaints.correcting import ledger_effects
from trf.complaints.effects import effects_of
from trf.complaints.models import Complaint, Version


class ComplaintForm(forms.Form):
    wanted = forms.ChoiceField(label=_("What really happened?"), choices=Version, widget=forms.RadioSelect)
    has_wrong_colour = forms.BooleanField(label=_("The player had the other colour"), required=False)
    message = forms.CharField(
        label=_("How can it be checked?"),
        help_text=_("For example, say who has the scoresheet."),
        max_length=1000,
        widget=forms.Textarea({"rows": 3}),
    )


_IN_OWN_WORDS = {
    Version.WON: _("I won"),
    Version.LOST: _("I lost"),
    Version.OPPONENT_ABSENT: _("It was not played: my opponent did not come"),
    Version.ABSENT: _("It was not played: I did not come"),
}


class OwnComplaintForm(ComplaintForm):
    """For the player, and not a parent."""

    wanted = forms.ChoiceField(
        label=_("What really happened?"),
        choices=[(each.value, _IN_OWN_WORDS.get(each, each.label)) for each in Version],
        widget=forms.RadioSelect,
    )
    has_wrong_colour = forms.BooleanField(label=_("I had the other colour"), required=False)


@login_required
def report_game(request: HttpRequest, held_id: int, wrong_game_id: int) -> HttpResponse:
    return _report(request, held_id, wrong_game_id, drafts.about_game)


@login_required
def report_rated_game(request: HttpRequest, rated_held_id: int, wrong_ledger_game_id: int) -> HttpResponse:
    return _report(request, rated_held_id, wrong_ledger_game_id, drafts.about_ledger_game)


def _report(
    request: HttpRequest, person_id: int, game_id: int, draft: Callable[[Person, int], Complaint]
) -> HttpResponse:
    user, person = actor_of(request), get_object_or_404(Person, pk=person_id)
    require_holder(user, person)
    try:
        case = Case(draft(person, game_id))
    except ObjectDoesNotExist:
        raise Http404 from None
    form = (OwnComplaintForm if is_own_record(user, person) else ComplaintForm)(request.POST or None)
    if not case.game:  # The ledger rates without colours.
        del form.fields["has_wrong_colour"]
    if form.is_valid():
        for name, value in form.cleaned_data.items():
            setattr(case.complaint, name, value)
        with refusal_shown_on(form):
            services.complain(actor=user, complaint=case.complaint)
            messages.success(request, _("Your report is sent. You get a notice when it is answered."))
            return redirect(case.complaint)
    context = {
        "case": case,
        "form": form,
        "most_a_day": services.MAX_A_DAY,
        "most_waiting": services.MAX_WAITING,
        "most_for_a_game": services.MAX_FOR_A_GAME,
    }
    return render(request, "trf/complaints/report.html", context)


@login_required
def complaint(request: HttpRequest, complaint_id: int) -> HttpResponse:
    user, shown = actor_of(request), get_object_or_404(Complaint, pk=complaint_id)
    case = Case(shown)
    decides = case.may_be_decided_by(user)
    if user != shown.user and not case.may_be_read_by(user):
        raise Http404
    form = ReasonForm(request.POST or None)
    if form.is_valid():
        answer = form.cleaned_data["reason"]
        with refusal_shown_on(form):
            if "withdraw" in request.POST:
                services.withdraw(actor=user, complaint=shown)
            elif "uphold" in request.POST:
                services.uphold(actor=user, complaint=shown, seen=request.POST.get("seen", ""), answer=answer)
            else:
                services.refuse(actor=user, complaint=shown, answer=answer)
            return redirect(shown)
    context: dict[str, object] = {"case": case, "complaint": shown, "form": form, "decides": decides}
    if shown.is_waiting and case.exists:
        # The next list is not public yet, so only the officer sees it.
        next_lists = []
        try:
            next_lists = ledger_effects(case) if decides and case.is_with_officer else []
        except Refused as refusal:
            context["obstacle"] = refusal.args[0]
        context |= {
            "effects": next_lists,
            "forecasts": effects_of(case, with_national=not next_lists),
            "keeps_standings": case.is_with_officer
            or (case.tournament and case.game and counts_for_rating_only(case.tournament, case.game)),
        }
    return render(request, "trf/complaints/complaint.html", context)


@login_required
def complaints(request: HttpRequest) -> HttpResponse:
    cases = paged(request, waiting_for(actor_of(request)), 50)
    return render(request, "trf/complaints/complaints.html", {"cases": cases})
