"""The page on which an officer merges two records of one person."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from config.core.errors import Refused
from config.core.pages import actor_of, numbers_in, search_text
from ratings.federations.access import federation_view
from ratings.federations.models import Federation
from ratings.ledger import merging, people
from ratings.ledger.effects import preview_merge
from ratings.ledger.games import games_of, one_of_each
from ratings.ledger.matching import Finder
from ratings.ledger.models import Person
from ratings.ledger.person_views import searched
from ratings.ledger.queries import ratings_on, starting_games


class MergeForm(forms.Form):
    def __init__(self, data: Any, questions: Sequence[merging.Question]) -> None:
        super().__init__(data)
        for each in questions:
            self.fields[each.key] = forms.ChoiceField(
                label=_("Starting rating on %(name)s") % {"name": each.rating_list}
                if each.rating_list
                else str(people.PARTICULARS[each.key]),
                choices=[(side, _shown(getattr(each, side), each.key)) for side in ("kept", "duplicate")],
                initial="duplicate" if each.is_from_duplicate else "kept",
                widget=forms.RadioSelect({"class": "form-check-input me-1"}),
            )

    def answers(self) -> dict[str, bool]:
        return {each.name: each.value() == "duplicate" for each in self}


def _shown(value: object, key: str = "") -> str:
    if key == "sex" and value:
        return _("Female") if value == "w" else _("Male")
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, list):
        return " → ".join(str(each.state[0]) for each in value[-3:]) or _("None: calculate it from the games")
    return str(value or "–")


@federation_view
def merge(request: HttpRequest, federation: Federation) -> HttpResponse:
    keys = list(dict.fromkeys(numbers_in(request.GET, "person")))
    if len(keys) not in (1, 2):
        messages.warning(request, _("Select the two records that belong to the same player."))
        return redirect("rated_people", federation.pk)
    chosen = [federation.people.get(pk=key) for key in keys]
    if len(chosen) == 1:
        return _choose_other(request, chosen[0].survivor)
    stays = numbers_in(request.GET, "stays")
    kept, duplicate = sorted(
        chosen,
        key=lambda each: (
            each.pk not in stays,
            not each.is_registered,
            not each.national_id,
            not each.fide_id,
            each.pk,
        ),
    )
    try:
        doubts = people.check_merge(kept, duplicate)
    except Refused as refusal:
        messages.error(request, str(refusal.args[0]))
        return redirect("rated_person", federation.pk, kept.pk)
    questions = merging.questions(kept, duplicate)
    form = MergeForm(request.POST or None, questions)
    answers = form.answers()
    # A click on Merge counts only for the records and the choices whose effect the page showed.
    shown = (
        answers,
        [(_shown(each.kept), _shown(each.duplicate)) for each in questions],
        list(map(str, doubts)),
    )
    seen = sha256(repr(shown).encode()).hexdigest()
    is_as_seen, is_confirmed = request.POST.get("seen") == seen, not doubts or "is_sure" in request.POST
    if "merge" in request.POST and form.is_valid() and is_as_seen and is_confirmed:
        people.merge_people(actor=actor_of(request), kept=kept, duplicate=duplicate, from_duplicate=answers)
        messages.success(request, _("The records are merged. The next list counts them as one player."))
        return redirect("rated_person", federation.pk, kept.pk)
    context = {
        "federation": federation,
        "kept": kept,
        "duplicate": duplicate,
        "facts": _facts(kept, duplicate),
        "form": form,
        "seen": seen,
        "doubts": doubts,
        "is_outdated": "merge" in request.POST and (is_confirmed or not is_as_seen),
        "is_unconfirmed": "merge" in request.POST and is_as_seen and not is_confirmed,
        "effects": preview_merge(kept, duplicate, answers),
    }
    return render(request, "ratings/merge.html", context)


def _facts(*pair: Person) -> list[tuple[object, list[object]]]:
    """What there is nothing to choose about."""
    facts: list[tuple[object, list[object]]] = []
    for name in (*merging.IDS, *merging.CHOSEN):
        values = [getattr(each, name) for each in pair]
        if any(values) and name != "name" and (name in merging.IDS or values[0] == values[1]):
            facts.append((people.PARTICULARS[name], [_shown(each, name) for each in values]))
    for rating_list in pair[0].federation.rating_lists.all():
        if found := ratings_on(rating_list, timezone.localdate(), [each.pk for each in pair]):
            facts.append((rating_list, [found[each.pk].value if each.pk in found else "–" for each in pair]))
        earlier: list[object] = [starting_games(rating_list, merging.records_of(each)) for each in pair]
        if any(earlier):
            label = _("Earlier games on %(name)s, from a starting sheet") % {"name": rating_list}
            facts.append((label, earlier))
    facts.append(
        (_("Games recorded here"), [len(one_of_each(games_of(merging.records_of(each)))) for each in pair])
    )
    return facts


def _choose_other(request: HttpRequest, person: Person) -> HttpResponse:
    federation = person.federation
    if search := search_text(request):
        others = list(searched(people.unmerged_people(federation).exclude(pk=person.pk), search)[:50])
    else:
        namesake = Person(name=person.name, birth_year=person.birth_year)
        candidates = Finder(federation, [namesake], anyone=True).look_up(namesake).candidates
        others = [each.person for each in candidates if each.person != person]
    context = {"federation": federation, "person": person, "others": others, "search": search}
    return render(request, "ratings/merge_with.html", context)
