"""The board, and each person's notices and calendar of deadlines."""

from datetime import timedelta

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from config.core.calendars import Appointment, calendar_file
from config.core.forms import MonthField
from config.core.models import User
from config.core.notices import writing_to
from config.core.pages import actor_of, paged, search_text
from config.core.roles import Role
from ratings.federations.access import federations_of
from ratings.rules.names import name_key
from tournaments.events.duties import Duty
from tournaments.models import Tournament
from trf.desk import queries
from trf.desk.dockets import catch_up
from trf.desk.models import Docket

_FEED_LOOKS_BACK = timedelta(days=90)


class FilterForm(forms.Form):
    who = forms.ChoiceField(
        label=_("Who must act"),
        required=False,
        choices=lambda: [
            ("", _("Anyone")),
            *((role.value, str(role.label)) for role in (Role.OFFICER, Role.ORGANISER, Role.ARBITER)),
            ("nobody", _("Nobody: finished")),
        ],
    )
    duty = forms.ChoiceField(
        label=pgettext_lazy("of an event's progress", "Step"),
        required=False,
        choices=lambda: [("", _("Any")), *((d.value, str(d.label)) for d in Duty)],
    )
    target = MonthField(label=_("Target list"), required=False, empty_label=_("Any"))
    federation = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def narrowed(self, dockets: QuerySet[Docket]) -> QuerySet[Docket]:
        self.is_valid()
        data = self.cleaned_data
        if who := data.get("who"):
            dockets = dockets.filter(role="" if who == "nobody" else who)
        if duty := data.get("duty"):  # It may be open beside a more pressing one.
            dockets = dockets.filter(Q(duty_code=duty) | Q(stored_turns__icontains=f'["{duty}",'))
        if target := data.get("target"):
            dockets = dockets.filter(target_list=target)
        return dockets


@login_required
def board(request: HttpRequest) -> HttpResponse:
    officer, search, form = actor_of(request), search_text(request), FilterForm(request.GET)
    if not queries.has_desk(officer):
        raise PermissionDenied(_("The desk is for a federation's officers. The administrator appoints them."))
    federations = list(federations_of(officer))
    chosen = queries.chosen_among(federations, request.GET.get("federation"))
    is_behind = catch_up(Tournament.objects.filter(event__federation__in=chosen))
    on_board = Docket.objects.filter(federation__in=chosen, is_on_board=True)
    dockets = form.narrowed(on_board)
    for word in name_key(search).split():
        dockets = dockets.filter(search_key__contains=word)
    ordered = dockets.order_by(F("due").asc(nulls_last=True), "-role", "-period_id")
    # The keys first: joining thousands of rows only to sort them costs more than all the rest.
    shown = paged(request, ordered.values_list("pk", flat=True), 50)
    rows = ordered.filter(pk__in=list(shown)).select_related("period__tournament__event", "federation")
    context = {
        "federations": federations,
        "federation": chosen[0] if len(chosen) == 1 else None,
        "form": form,
        "page": shown,
        "dockets": rows,
        "counts": dict(on_board.values_list("role").annotate(Count("pk"))),
        "search": search,
        "is_behind": is_behind,
        "held_back": queries.with_waiting_players(chosen),
    }
    return render(request, "trf/board.html", context)


def deadline_feed(request: HttpRequest, token: str) -> HttpResponse:
    """A calendar program cannot sign in, so the address is the secret."""
    user = get_object_or_404(User, calendar_token=token, is_active=True)
    own = Tournament.objects.filter(
        event__memberships__user=user, event__memberships__role__in=(Role.ORGANISER, Role.ARBITER)
    )
    catch_up(Tournament.objects.filter(pk__in=own))
    offices = user.offices.values("federation")
    dockets = Docket.objects.filter(period__tournament__in=own) | Docket.objects.filter(
        federation__in=offices, is_on_board=True
    )
    recent = dockets.filter(last_deadline__gte=timezone.localdate() - _FEED_LOOKS_BACK)
    appointments = (
        Appointment(
            f"{deadline}-{docket.period_id}",
            f"{deadline.label}: {docket.period}",
            day,
            day + timedelta(days=1),
            docket.period.tournament.get_absolute_url(),
        )
        for docket in recent.select_related("period__tournament__event")
        for deadline, day in docket.deadlines
    )
    with writing_to(user.email):  # A calendar program has no cookie, and often names no language.
        return calendar_file(request, str(_("Touchmove deadlines")), appointments)
