"""An officer's pages for the federation's people."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.forms import DayField, LineField
from config.core.pages import actor_of, numbers_in, paged, refusal_shown_on, search_text
from config.core.writes.edits import edit_form
from ratings.federations.access import federation_view
from ratings.federations.models import Federation
from ratings.fields import FideIdField
from ratings.ledger import people
from ratings.ledger.corrections import described
from ratings.ledger.games import games_of, one_of_each, shown_games
from ratings.ledger.history import rating_history
from ratings.ledger.merging import records_of
from ratings.ledger.models import Person
from ratings.ledger.queries import ratings_on, starting_games
from ratings.rules.names import name_key
from ratings.rules.people import parse_fide_id


def searched(rows: QuerySet[Person], search: str) -> QuerySet[Person]:
    named = Q(
        *(Q(name_key__contains=word) | Q(national_id=word.upper()) for word in name_key(search).split())
    )
    if search:
        rows = rows.filter(named | Q(national_id=search.upper()) | Q(fide_id=parse_fide_id(search) or 0))
    return rows.order_by("name_key", "id")


@federation_view
def people_list(request: HttpRequest, federation: Federation) -> HttpResponse:
    search, only_twins = search_text(request), "duplicates" in request.GET
    is_outside = "unregistered" in request.GET
    if only_twins:
        rows = people.likely_duplicates(federation)
    else:
        rows = people.unmerged_people(federation).filter(is_registered=not is_outside)
    context = {
        "federation": federation,
        "people": paged(request, searched(rows, search), 50),
        "search": search,
        "only_twins": only_twins,
        "is_outside": is_outside,
    }
    return render(request, "ratings/people.html", context)


class PersonForm(forms.Form):
    name = LineField(max_length=202)
    national_id = LineField(max_length=20, required=False)
    fide_id = FideIdField(required=False)
    birth_year = forms.IntegerField(min_value=1850, max_value=2100, required=False)
    sex = forms.ChoiceField(choices=[("", "–"), ("m", _("Male")), ("w", _("Female"))], required=False)
    nationality = LineField(max_length=3, required=False)
    club = LineField(max_length=100, required=False)
    next_club = LineField(max_length=100, required=False)
    league_club = LineField(max_length=100, required=False)
    is_member = forms.BooleanField(required=False)
    left_on = DayField(required=False, help_text=_("A former member's games up to that day still count."))
    lives_abroad = forms.BooleanField(required=False)
    is_searchable = forms.BooleanField(
        required=False, help_text=_("Published lists and public events show their name in any case.")
    )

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
    found, actor = federation.people.get(pk=person_id), actor_of(request)
    if found.merged_into_id:
        if request.method == "POST":
            messages.error(request, _("Nothing was saved, because this record has been merged meanwhile."))
        return redirect("rated_person", federation.pk, found.survivor.pk)
    if wanted := numbers_in(request.POST, "separate"):
        people.separate_people(actor=actor, duplicate=federation.people.get(pk=wanted[0]))
        messages.success(request, _("The records are separated. The next list counts them as two players."))
        return redirect(request.path)
    if "register" in request.POST:
        people.register_person(actor=actor, person=found)
        return redirect(request.path)
    form = edit_form(request, lambda data: PersonForm(data, vars(found), federation))
    if form.is_valid():
        with refusal_shown_on(form):
            people.change_person(actor=actor, person=found, particulars=form.particulars())
            messages.success(request, _("%(name)s is saved.") % {"name": found.name})
            return redirect("rated_people", federation.pk)
    keys = records_of(found)
    games = paged(request, one_of_each(games_of(keys)), 50)
    corrections = federation.game_corrections.filter(people__in=keys).distinct().order_by("-pk")
    context = {
        "federation": federation,
        "person": found,
        "form": form,
        "merged": federation.people.filter(merged_into=found),
        "ratings": _ratings(found, keys),
        "page": games,
        "games": shown_games(list(games), keys),
        "corrections": [(each, described(each.old), described(each.new)) for each in corrections],
    }
    return render(request, "ratings/person.html", context)


def _ratings(person: Person, keys: list[int]) -> list[tuple[object, ...]]:
    found: list[tuple[object, ...]] = []
    for rating_list in person.federation.rating_lists.all():
        now = ratings_on(rating_list, timezone.localdate(), [person.pk]).get(person.pk)
        if (points := rating_history(rating_list, keys)) or now:
            found.append((rating_list, now, points[::-1], starting_games(rating_list, keys)))
    return found
