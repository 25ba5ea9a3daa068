"""The public page "Can my event be rated?", and the draft that it becomes."""

from dataclasses import replace
from datetime import date, timedelta

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from config.core.forms import DayField, MoneyField
from config.core.pages import actor_of
from ratings.federations.fields import FederationField
from ratings.federations.models import Federation, Sport
from ratings.federations.planner import Idea, outlook_for
from ratings.fields import EventClassField, TimeControlField
from ratings.rules.time_control import qualification
from tournaments.crosstable import MAX_PLAYERS
from tournaments.events.forms import time_zones
from tournaments.events.plans import EventPlan, SectionPlan, Slot
from tournaments.events.section_form import USUAL_ROUNDS
from tournaments.events.services import create_event
from tournaments.models import UNRATED
from tournaments.sports import CHESS


class IdeaForm(forms.Form):
    federation = FederationField(
        Federation.objects.filter(sport=Sport.CHESS).exclude(code=""),
        label=_("Host federation"),
        to_field_name="code",
    )
    start = DayField(label=_("First day"))
    end = DayField(label=_("Last day"))
    time_control = TimeControlField(
        label=_("Time control"), help_text=_("Type the minutes + the seconds per move, as in 90+30.")
    )
    event_class = EventClassField()
    players = forms.IntegerField(
        label=_("Players expected"), required=False, min_value=0, max_value=MAX_PLAYERS
    )
    entry_fee = MoneyField(label=_("Entry fee"), required=False)
    norms = forms.BooleanField(label=_("Title norms are offered"), required=False)
    strong_field = forms.BooleanField(label=_("A player over 2700, or a woman over 2500"), required=False)
    national_only = forms.BooleanField(label=_("For the national list only"), required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("end", date.max) < self.cleaned_data.get("start", date.min):
            self.add_error("end", _("The last day is before the first."))

    def idea(self) -> Idea:
        return Idea(**{name: value for name, value in self.cleaned_data.items() if value is not None})


def planner(request: HttpRequest) -> HttpResponse:
    form = IdeaForm(request.GET or None)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        idea = form.idea()
        context |= {
            "outlook": outlook_for(idea, timezone.localdate()),
            "qualification": qualification(idea.time_control),
        }
    return render(request, "tournaments/events/planner.html", context)


@login_required
@require_POST
def make_draft(request: HttpRequest) -> HttpResponse:
    form = IdeaForm(request.GET)
    if not form.is_valid():
        return redirect("planner")
    idea, zone = form.idea(), request.POST.get("time_zone", "")
    plan = EventPlan(str(_("New event")), "", idea.federation, (_section(idea),))
    event = create_event(
        actor=actor_of(request), plan=replace(plan, time_zone=zone) if zone in dict(time_zones()) else plan
    )
    messages.success(request, _("The draft is saved. Give it its name, place, rounds and arbiters."))
    return redirect("edit_event", event.pk)


def _section(idea: Idea) -> SectionPlan:
    fide_list = idea.time_control.fide_list
    national = idea.federation.rating_lists.exclude(method_code="imported").first()
    days = (idea.end - idea.start).days + 1
    if idea.national_only:
        rating_list = national.code if national else UNRATED
    else:
        rating_list = f"fide-{fide_list}" if fide_list else UNRATED
    return SectionPlan(
        start_date=idea.start,
        end_date=idea.end,
        schedule=tuple(
            Slot(idea.start + timedelta(days=n * days // USUAL_ROUNDS)) for n in range(USUAL_ROUNDS)
        ),
        time_control=idea.time_control,
        rating_list=rating_list,
        norms=idea.norms,
        event_class=idea.event_class,
        entry_fee=idea.entry_fee or None,
        tiebreaks=CHESS.usual_tiebreaks,
    )
