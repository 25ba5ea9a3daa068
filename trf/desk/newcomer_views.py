from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from config.core.downloads import sheet_download
from config.core.errors import Refused
from config.core.pages import actor_of, matches, numbers_in, paged, search_text
from config.core.sheets.writing import Cell, Sheet
from config.core.text import _
from ratings.federations.access import federation_view
from ratings.federations.models import Federation
from ratings.fields import FideIdField
from ratings.rules.identity import Index
from ratings.rules.policy.checks import is_foreigner
from tournaments.people import public
from tournaments.players.cautions import missing_particulars
from trf.desk.lookalikes import decide_on_lookalike, forget_decision
from trf.desk.newcomers import (
    assign_id,
    correct_id,
    index_of,
    issued_by,
    listed_namesakes,
    lookalikes,
    newcomers_of,
    take_back_id,
)
from trf.reports.models import Report

_ISSUED_SHOWN = 10


class IdForm(forms.Form):
    key = forms.SlugField(max_length=16)
    fide_id = FideIdField()


class CorrectionForm(forms.Form):
    correct = forms.IntegerField(min_value=1, max_value=2**62)
    fide_id = FideIdField()


def _assign(request: HttpRequest, federation: Federation, key: str, fide_id: int) -> str:
    newcomer = assign_id(actor=actor_of(request), federation=federation, key=key, fide_id=fide_id)
    message = gettext("%(name)s has the ID.")
    if Report.objects.filter(tournament__in=newcomer.tournaments, lacks_ids=True).exists():
        message = gettext("%(name)s has the ID. The reports that waited for it are made again.")
    return message % {"name": newcomer.particulars.name}


def _correct(request: HttpRequest, federation: Federation, correct: int, fide_id: int) -> str:
    was = correct_id(actor=actor_of(request), federation=federation, issued_id=correct, fide_id=fide_id)
    message = gettext("%(name)s now has the FIDE ID %(id)s in place of %(wrong)s.")
    return message % {"name": was.name, "id": fide_id, "wrong": was.fide_id}


def _decide(request: HttpRequest, federation: Federation) -> None:
    actor, data = actor_of(request), request.POST
    if forgotten := numbers_in(data, "decision"):
        forget_decision(actor=actor, federation=federation, decision_id=forgotten[0])
    else:
        one, other = data.get("one", ""), data.get("other", "")
        decide_on_lookalike(actor=actor, federation=federation, key=one, other=other, is_same="join" in data)
    messages.success(request, gettext("Your choice is saved."))


@federation_view
def id_desk(request: HttpRequest, federation: Federation) -> HttpResponse:
    if "other" in request.POST or "decision" in request.POST:
        _decide(request, federation)
        return redirect(request.get_full_path())
    if undone := numbers_in(request.POST, "undo"):
        issued = take_back_id(actor=actor_of(request), federation=federation, issued_id=undone[0])
        message = gettext("The FIDE ID %(id)s is removed from the entries of %(name)s.")
        messages.success(request, message % {"id": issued.fide_id, "name": issued.name})
        return redirect(request.get_full_path())
    is_correction, problem = "correct" in request.POST, ""
    form = CorrectionForm(request.POST) if is_correction else IdForm(request.POST or None)
    if form.is_valid():
        try:
            save = _correct if is_correction else _assign
            messages.success(request, save(request, federation, **form.cleaned_data))
            return redirect(request.get_full_path())
        except Refused as refusal:
            problem = str(refusal.args[0])
    everyone, search = newcomers_of(federation), search_text(request)
    shown = paged(
        request, [each for each in everyone if matches(search, each.particulars.name, *each.tournaments)], 25
    )
    entered, index = issued_by(federation), index_of(everyone)
    earlier = Index((each.identity, each) for each in entered)
    rows = [
        {
            "newcomer": each,
            "entry": each.particulars,
            "missing": missing_particulars(each.particulars),
            "is_foreigner": is_foreigner(each.particulars.federation, federation.code),
            "lookalikes": lookalikes(each, index),
            "issued": [found.thing for found in earlier.candidates(each.identity)],
            "listed": listed_namesakes(each.particulars),
        }
        for each in shown
    ]
    problem = problem or " ".join(map(str, form.errors.get("fide_id", ())))
    context = {"federation": federation, "newcomers": shown, "rows": rows, "search": search}
    issued_last = [each for each in entered if matches(search, each.name, each.fide_id)][:_ISSUED_SHOWN]
    members = federation.people.filter(is_anonymised=False)
    holders = members.filter(fide_id__in=[each.fide_id for each in issued_last], merged_into=None)
    by_id = dict(holders.values_list("fide_id", "pk"))
    people = {*by_id.values(), *(each.particulars.person_id or 0 for each in shown)}
    context |= {
        "issued": issued_last,
        "issued_rows": [(each, by_id.get(each.fide_id)) for each in issued_last],
        "with_record": public.names_of(members.filter(pk__in=people)),
    }
    return render(request, "trf/newcomers.html", context | {"form": form, "problem": problem})


@federation_view
def export(request: HttpRequest, federation: Federation, ending: str) -> HttpResponse:
    everyone, rows = newcomers_of(federation), list[list[Cell]]()
    index = index_of(everyone)
    for each in everyone:
        entry = each.particulars
        rows.append(
            [
                *(
                    entry.family_name,
                    entry.given_name,
                    {"m": "M", "w": "F"}.get(entry.sex),
                    str(entry.birth or ""),
                ),
                *(entry.email, entry.federation or federation.code, entry.national_id),
                "; ".join(map(str, each.tournaments)),
                "; ".join(other.particulars.name for other in lookalikes(each, index)),
            ]
        )
    columns = [
        _("Surname"),
        _("Given name"),
        _("Sex"),
        _("Born"),
        _("E-mail"),
        _("Federation"),
        _("National ID"),
    ]
    sheet = Sheet(_("Newcomers"), [*columns, _("Events"), _("Perhaps the same as")], rows)
    return sheet_download(sheet, f"newcomers {federation.code}", ending)
