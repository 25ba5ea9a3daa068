from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.collation import alphabetical
from config.core.forms import DayField, LineField
from config.core.pages import actor_of, matches, paged, refusal_shown_on, search_text
from config.core.sheet_import import preview_sheet
from config.core.writes.edits import edit_form
from ratings.federations import registers
from ratings.federations.access import federation_view
from ratings.federations.models import Federation, RegisteredArbiter
from ratings.federations.player_base import has_player_base
from ratings.federations.policies import policy_for
from ratings.fields import FideIdField
from ratings.people_sheet import read_people
from ratings.rules.names import name_key
from ratings.rules.people import ARBITER_TITLES
from ratings.rules.policy.terms import Policy


class ArbiterForm(forms.Form):
    name = LineField(label=_("Name"), max_length=150)
    fide_id = FideIdField(label=_("FIDE ID"), required=False)
    title = forms.ChoiceField(
        label=_("Title"), required=False, choices=[("", "–"), *((t, t) for t in ARBITER_TITLES)]
    )
    grade = forms.ChoiceField()
    licence_until = DayField(label=_("National licence until"), required=False)
    active_until = DayField(label=_("Active until"), required=False)
    has_fide_licence = forms.BooleanField(label=_("Has FIDE's licence"), required=False)

    def __init__(self, data: Any, arbiter: RegisteredArbiter, policy: Policy) -> None:
        super().__init__(data, initial=vars(arbiter))
        grades = dict.fromkeys(("", *policy.grades, arbiter.grade))
        self.fields["grade"] = forms.ChoiceField(
            label=_("Grade"), required=False, choices=[(grade[:30], grade or "–") for grade in grades]
        )
        if len(grades) == 1:
            del self.fields["grade"]


@federation_view
def arbiters(request: HttpRequest, federation: Federation, arbiter_id: int | None = None) -> HttpResponse:
    arbiter = (
        federation.arbiters.get(pk=arbiter_id) if arbiter_id else RegisteredArbiter(federation=federation)
    )
    policy = policy_for(federation, timezone.localdate())
    form = edit_form(
        request, lambda data: ArbiterForm(data, arbiter, policy), is_sent="remove" not in request.POST
    )
    if arbiter_id and "remove" in request.POST:
        registers.remove_arbiter(actor=actor_of(request), arbiter=arbiter)
        return redirect("arbiter_register", federation.pk)
    if form.is_valid():
        with refusal_shown_on(form):
            registers.save_arbiter(actor=actor_of(request), arbiter=arbiter, particulars=form.cleaned_data)
            messages.success(request, _("%(name)s is saved.") % {"name": arbiter.name})
            return redirect("arbiter_register", federation.pk)
    search = search_text(request)
    rows = [each for each in federation.arbiters.all() if matches(search, each.name, each.fide_id or "")]
    rows.sort(key=lambda each: alphabetical(each.name))
    context = {"form": form, "arbiter": arbiter, "arbiters": paged(request, rows, 50), "search": search}
    return render(
        request, "ratings/arbiters.html", context | {"federation": federation, "today": timezone.localdate()}
    )


@federation_view
def licences(request: HttpRequest, federation: Federation) -> HttpResponse:
    policy, search = policy_for(federation, timezone.localdate()), search_text(request)
    rows = federation.licences.order_by("-season", "name_key")
    for word in name_key(search).split():
        rows = rows.filter(Q(name_key__contains=word) | Q(number=word.upper()))
    counts = federation.licences.values_list("season").annotate(Count("id")).order_by("-season")
    shown = paged(request, rows, 50)
    context = {
        "federation": federation,
        "licences": shown,
        "rows": [(each, policy.season_name(each.season)) for each in shown],
        "seasons": [(policy.season_name(season), count) for season, count in counts],
        "policy": policy,
        "has_player_base": has_player_base(federation),
        "search": search,
    }
    return render(request, "ratings/licences.html", context)


class SeasonForm(forms.Form):
    replaces = forms.BooleanField(
        label=_("Remove the season's licences that are not in this sheet"), required=False
    )

    def __init__(self, data: Any, policy: Policy) -> None:
        super().__init__(data)
        now = policy.season_of(timezone.localdate())
        choices = [(season, policy.season_name(season)) for season in (now, now + 1, now - 1)]
        self.fields["season"] = forms.TypedChoiceField(label=_("Season"), coerce=int, choices=choices)
        self.order_fields(["season"])


@federation_view
def import_licences(request: HttpRequest, federation: Federation) -> HttpResponse:
    policy, reading = policy_for(federation, timezone.localdate()), None
    source, preview = preview_sheet(request, registers.LICENCE_COLUMNS)
    options = SeasonForm(request.POST if "kept" in request.POST else None, policy)
    if preview and preview.form.is_valid():
        with refusal_shown_on(preview.form):
            reading = read_people(preview.form.grid, registers.LICENCE_COLUMNS, **preview.choices)
            registers.check_licence_rows(policy, reading)
            if preview.wants_import and options.is_valid():
                count = registers.import_licences(
                    actor=actor_of(request), federation=federation, reading=reading, **options.cleaned_data
                )
                preview.kept.delete()
                messages.success(request, _("Licences imported: %(count)s.") % {"count": count})
                return redirect("licences", federation.pk)
    context = {
        "federation": federation,
        "source": source,
        "preview": preview,
        "options": options,
        "reading": reading,
    }
    return render(request, "ratings/import_licences.html", context)
