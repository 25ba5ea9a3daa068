"""An officer's pages for the federation's own lists and people."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core import text
from config.core.errors import Refused
from config.core.forms import DayField, LineField
from config.core.pages import actor_of, numbers_in, paged, refusal_shown_on, search_text
from config.core.sheet_import import preview_sheet
from config.core.terms_form import TermsForm
from config.core.writes.edits import edit_form
from ratings.federations.access import federation_view
from ratings.federations.models import Federation
from ratings.fields import FideIdField
from ratings.ledger import people, services
from ratings.ledger.models import RatingList
from ratings.ledger.starting import RATING_COLUMNS, check_rating_rows, load_ratings
from ratings.ledger.tasks import preview_list, reproduce_list
from ratings.people_sheet import read_people
from ratings.rules.names import name_key
from ratings.rules.national.methods import METHODS


class ListForm(forms.Form):
    name = LineField(label=_("Name"), max_length=60)
    method_code = forms.ChoiceField(
        label=_("Method"), choices=lambda: [(code, str(each.label)) for code, each in METHODS.items()]
    )


@federation_view
def own_lists(request: HttpRequest, federation: Federation) -> HttpResponse:
    form = ListForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            made = services.create_list(actor=actor_of(request), federation=federation, **form.cleaned_data)
            return redirect("list_terms", federation.pk, made.code)
    lists = [(each, each.published.last()) for each in federation.rating_lists.all()]
    return render(request, "ratings/own_lists.html", {"federation": federation, "lists": lists, "form": form})


@federation_view
def keep_list(request: HttpRequest, federation: Federation, code: str) -> HttpResponse:
    rating_list = federation.rating_lists.get(code=code)
    if request.method == "POST":
        return _act(request, rating_list)
    preview = rating_list.editions.filter(published_at=None).exclude(digest="").first()
    batches = federation.batches.filter(list_code=code).order_by("-pk")
    last, days = rating_list.published.last(), services.open_days(rating_list, timezone.localdate())
    context = {
        "federation": federation,
        "rating_list": rating_list,
        "job": preview_list.latest(rating_list),
        "check": reproduce_list.latest(rating_list),
        "preview": preview,
        "staleness": preview and services.why_stale(preview),
        "restated": preview.rows.filter(restated__isnull=False).order_by("name_key")[:200] if preview else [],
        "listed": preview.rows.filter(listing__gt=0).count() if preview else 0,
        "days": days.items(),
        "next_day": (min if last else max)(days, default=None),
        "editions": rating_list.published.reverse(),
        "batches": paged(request, batches.filter(Q(replaced_by=None) | Q(moves__isnull=False)), 30),
    }
    return render(request, "ratings/keep_list.html", context)


def _act(request: HttpRequest, rating_list: RatingList) -> HttpResponse:
    actor, posted = actor_of(request), request.POST
    if wanted := numbers_in(posted, "publish"):
        edition = services.publish(actor=actor, rating_list=rating_list, edition_id=wanted[0])
        messages.success(request, _("The list is published."))
        return redirect(edition)
    if wanted := numbers_in(posted, "reproduce"):
        services.request_reproduction(actor=actor, edition=rating_list.published.get(pk=wanted[0]))
    else:
        try:
            services.request_preview(
                actor=actor, rating_list=rating_list, day=date.fromisoformat(posted.get("day", ""))
            )
        except ValueError:
            raise Refused(text._("Choose the day of the list.")) from None
    return redirect(request.path)


class ListTermsForm(TermsForm):
    is_confirmed = forms.BooleanField(
        label=_("I confirm that these are the federation's rules"), required=False
    )


@federation_view
def list_terms(request: HttpRequest, federation: Federation, code: str) -> HttpResponse:
    rating_list = federation.rating_lists.get(code=code)
    terms, texts = rating_list.method.terms, rating_list.texts
    form = edit_form(
        request, lambda data: ListTermsForm(data, terms, texts, is_confirmed=rating_list.is_confirmed)
    )
    if form.is_valid():
        is_confirmed = form.cleaned_data["is_confirmed"]
        services.set_terms(
            actor=actor_of(request), rating_list=rating_list, texts=form.texts(), is_confirmed=is_confirmed
        )
        messages.success(request, _("The parameters are saved. Published lists keep theirs."))
        return redirect("keep_list", federation.pk, code)
    return render(
        request,
        "ratings/list_terms.html",
        {"federation": federation, "rating_list": rating_list, "form": form},
    )


class UsualGamesForm(forms.Form):
    usual_games = forms.IntegerField(
        label=_("Games so far, where the sheet gives none"),
        min_value=0,
        max_value=30_000,
        initial=30,
        help_text=_("They decide K and who is listed, and count as played today."),
    )


@federation_view
def load(request: HttpRequest, federation: Federation, code: str) -> HttpResponse:
    rating_list, reading = federation.rating_lists.get(code=code), None
    source, preview = preview_sheet(request, RATING_COLUMNS)
    options = UsualGamesForm(request.POST if "kept" in request.POST else None)
    if preview and preview.form.is_valid():
        with refusal_shown_on(preview.form):
            reading = read_people(preview.form.grid, RATING_COLUMNS, **preview.choices)
            check_rating_rows(reading)
            if preview.wants_import and options.is_valid():
                count = load_ratings(
                    actor=actor_of(request),
                    rating_list=rating_list,
                    reading=reading,
                    today=timezone.localdate(),
                    **options.cleaned_data,
                )
                preview.kept.delete()
                messages.success(
                    request,
                    _("Ratings loaded: %(count)s. The next list starts from them.") % {"count": count},
                )
                return redirect("keep_list", federation.pk, code)
    context = {
        "federation": federation,
        "rating_list": rating_list,
        "source": source,
        "preview": preview,
        "options": options,
    }
    return render(request, "ratings/load_ratings.html", context | {"reading": reading})


@federation_view
def people_list(request: HttpRequest, federation: Federation) -> HttpResponse:
    if request.method == "POST":
        chosen = list(people.current_people(federation).filter(pk__in=numbers_in(request.POST, "person")))
        if len(chosen) != 2:
            raise Refused(text._("Select the two who are one person."))
        kept, duplicate = sorted(chosen, key=lambda each: (not each.national_id, not each.fide_id, each.pk))
        people.merge_people(actor=actor_of(request), kept=kept, duplicate=duplicate)
        messages.success(request, _("They are one person from the next list on."))
        return redirect("rated_person", federation.pk, kept.pk)
    search, only_twins = search_text(request), "duplicates" in request.GET
    rows = people.likely_duplicates(federation) if only_twins else people.current_people(federation)
    for word in name_key(search).split():
        rows = rows.filter(Q(name_key__contains=word) | Q(national_id=word.upper()))
    context = {
        "federation": federation,
        "people": paged(request, rows.order_by("name_key", "id"), 50),
        "search": search,
    }
    return render(request, "ratings/people.html", context | {"only_twins": only_twins})


class PersonForm(forms.Form):
    name = LineField(max_length=202)
    national_id = LineField(max_length=20, required=False)
    fide_id = FideIdField(required=False)
    birth_year = forms.IntegerField(min_value=1850, max_value=2100, required=False)
    nationality = LineField(max_length=3, required=False)
    club = LineField(max_length=100, required=False)
    next_club = LineField(max_length=100, required=False)
    league_club = LineField(max_length=100, required=False)
    is_member = forms.BooleanField(required=False)
    left_on = DayField(required=False, help_text=_("A former member's games up to that day still count."))
    lives_abroad = forms.BooleanField(required=False)

    def __init__(self, data: Any, initial: dict[str, Any], federation: Federation) -> None:
        super().__init__(data, initial=initial | {"birth_year": initial["birth_year"] or None})
        for name, field in self.fields.items():
            field.label = str(people.PARTICULARS[name])
        if not federation.is_in_fide:
            del self.fields["fide_id"]

    def particulars(self) -> dict[str, Any]:
        data = self.cleaned_data
        return data | {
            "birth_year": data["birth_year"] or 0,
            **{name: data[name].upper() for name in ("national_id", "nationality")},
        }


@federation_view
def person(request: HttpRequest, federation: Federation, person_id: int) -> HttpResponse:
    found = people.current_people(federation).get(pk=person_id)
    if wanted := numbers_in(request.POST, "separate"):
        people.separate_people(actor=actor_of(request), duplicate=federation.people.get(pk=wanted[0]))
        messages.success(request, _("They are two people from the next list on. Check the details of both."))
        return redirect(request.path)
    form = edit_form(request, lambda data: PersonForm(data, vars(found), federation))
    if form.is_valid():
        with refusal_shown_on(form):
            people.change_person(actor=actor_of(request), person=found, particulars=form.particulars())
            messages.success(request, _("%(name)s is saved.") % {"name": found.name})
            return redirect("rated_people", federation.pk)
    context = {"federation": federation, "person": found, "form": form}
    return render(
        request, "ratings/person.html", context | {"merged": federation.people.filter(merged_into=found)}
    )
