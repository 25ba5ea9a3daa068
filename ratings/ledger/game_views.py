"""The pages on which an officer adds, corrects or voids one game."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from config.core.collation import alphabetical
from config.core.forms import DayField, LineField
from config.core.pages import actor_of, numbers_in, refusal_shown_on
from config.core.text import dated
from ratings.federations.access import federation_view
from ratings.federations.models import Federation
from ratings.ledger import corrections
from ratings.ledger.corrections import LONGEST_REASON, RESULTS, Change
from ratings.ledger.games import games_of, one_of_each
from ratings.ledger.merging import records_of
from ratings.ledger.models import Batch, LedgerGame, Person, RatingList
from ratings.ledger.people import unmerged_people
from ratings.ledger.person_views import searched
from ratings.ledger.versions import SINGLE_GAME, Outcome

_HALVES = {f"{white}{black}": (white, black) for white, black in RESULTS}
_CHOICES = [(key, RESULTS[halves]) for key, halves in _HALVES.items()]


def _label(person: Person) -> str:
    return " ".join(str(each) for each in (person.name, person.national_id or person.fide_id) if each)


class GameForm(forms.Form):
    reason = LineField(label=_("Reason"), max_length=LONGEST_REASON)

    def change(self) -> Change:
        raise NotImplementedError


class CorrectionForm(GameForm):
    white = forms.TypedChoiceField(label=_("White"), coerce=int)
    black = forms.TypedChoiceField(label=_("Black"), coerce=int)
    result = forms.ChoiceField(label=_("Result"), choices=[*_CHOICES, ("void", _("Void: it does not count"))])
    field_order = ["white", "black", "result"]

    def __init__(self, data: Any, game: LedgerGame) -> None:
        initial = {"white": game.white_id, "black": game.black_id}
        super().__init__(data, initial=initial | {"result": f"{game.white_halves}{game.black_halves}"})
        self.game, games = game, game.batch.games
        field = Person.objects.filter(Q(pk__in=games.values("white")) | Q(pk__in=games.values("black")))
        choices = [(each.pk, _label(each.survivor)) for each in field.order_by("pk")]
        choices.sort(key=lambda choice: alphabetical(choice[1]))
        for name in initial:
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    def change(self) -> Change:
        data = self.cleaned_data
        if data["result"] == "void":
            return Change.voiding(self.game)
        return Change.replacing(self.game, Outcome(data["white"], data["black"], *_HALVES[data["result"]]))


class NewGameForm(GameForm):
    event = forms.ChoiceField(label=_("Event"))
    day = DayField(label=_("Day"))
    opponent = LineField(label=_("Opponent"), max_length=202, help_text=_("Type a name or an ID."))
    colour = forms.ChoiceField(choices=[("white", _("White")), ("black", _("Black"))])
    result = forms.ChoiceField(label=_("Result, with White's score first"), choices=_CHOICES)
    field_order = ["event", "day", "opponent", "colour", "result"]

    def __init__(self, data: Any, person: Person) -> None:
        super().__init__(data)
        self.person, self.places = person, dict[str, Batch | RatingList]()
        labels = {}
        for game in one_of_each(games_of(records_of(person))):
            if not game.batch.source.startswith(SINGLE_GAME):
                key = f"event-{game.batch_id}"  # It goes out of date when anyone changes the event's games.
                self.places[key], labels[key] = (
                    game.batch,
                    f"{game.batch.title} ({dated(game.batch.last_day, 'digits')})",
                )
        for each in person.federation.rating_lists.all():
            if each.method.is_computed:
                key = f"list-{each.code}"
                self.places[key], labels[key] = each, _("A single game for %(name)s") % {"name": each}
        self.fields["event"].choices = list(labels.items())  # type: ignore[attr-defined]
        self.fields["colour"].label = _("Colour of %(name)s") % {"name": person.name}

    def clean_opponent(self) -> Person:
        text = self.cleaned_data["opponent"]
        others = unmerged_people(self.person.federation).exclude(pk=self.person.pk)
        if text.startswith("#") and text[1:].isdecimal() and len(text) < 18:
            found = list(others.filter(pk=int(text[1:])))
        else:
            found = list(others.filter(national_id=text.upper())[:8] or searched(others, text)[:8])
        if not found:
            raise forms.ValidationError(_("Nobody else in your records has that name or ID."))
        if found[1:]:
            names = "; ".join(f"#{each.pk} {_label(each)}" for each in found)
            message = _("Several players match. Type the number of one of them, with its #: %(names)s.")
            raise forms.ValidationError(message, params={"names": names})
        return found[0]

    def change(self) -> Change:
        data = self.cleaned_data
        white, black = self.person.pk, data["opponent"].pk
        if data["colour"] == "black":
            white, black = black, white
        return Change.adding(
            self.places[data["event"]], data["day"], Outcome(white, black, *_HALVES[data["result"]])
        )


def _page(request: HttpRequest, person: Person, form: GameForm, context: dict[str, Any]) -> HttpResponse:
    """A click on Save counts only for the change whose effect the page showed."""
    federation = person.federation
    if form.is_valid():
        with refusal_shown_on(form):
            change = form.change()
            seen = f"{change.batch.pk or change.batch.list_code} {change.day} {change.new}"
            if "save" in request.POST and request.POST.get("seen") == seen:
                reason = form.cleaned_data["reason"]
                corrections.correct_game(
                    actor=actor_of(request), federation=federation, change=change, reason=reason
                )
                messages.success(request, _("The change is saved. The next list counts it."))
                return redirect("rated_person", federation.pk, person.pk)
            context["effects"] = corrections.preview_change(federation, change)
            context |= {"seen": seen, "new": corrections.described(change.new and list(change.new))}
    context |= {
        "federation": federation,
        "person": person,
        "form": form,
        "is_outdated": "save" in request.POST,
    }
    return render(request, "ratings/change_game.html", context)


def _came_from(request: HttpRequest, federation: Federation, otherwise: int) -> Person:
    return federation.people.get(pk=[*numbers_in(request.GET, "person"), otherwise][0]).survivor


@federation_view
def add(request: HttpRequest, federation: Federation, person_id: int) -> HttpResponse:
    person = federation.people.get(pk=person_id).survivor
    return _page(request, person, NewGameForm(request.POST or None, person), {"title": _("Add a game")})


@federation_view
def correct(request: HttpRequest, federation: Federation, ledger_game_id: int) -> HttpResponse:
    game = LedgerGame.objects.get(pk=ledger_game_id, batch__federation=federation)
    context = {
        "title": _("Correct a game"),
        "game": game,
        "old": corrections.described(list(Outcome.of(game))),
    }
    person = _came_from(request, federation, game.white_id)
    return _page(request, person, CorrectionForm(request.POST or None, game), context)


@federation_view
def undo(request: HttpRequest, federation: Federation, correction_id: int) -> HttpResponse:
    correction = federation.game_corrections.get(pk=correction_id)
    person = _came_from(request, federation, (correction.old or correction.new)[0])
    form = forms.Form({})
    context = {"federation": federation, "person": person, "correction": correction, "form": form}
    context |= {"old": corrections.described(correction.old), "new": corrections.described(correction.new)}
    with refusal_shown_on(form):
        if request.method == "POST":
            corrections.undo_correction(actor=actor_of(request), correction=correction)
            messages.success(request, _("The correction is undone."))
            return redirect("rated_person", federation.pk, person.pk)
        context["effects"] = corrections.preview_undoing(correction)
    return render(request, "ratings/undo_correction.html", context)
