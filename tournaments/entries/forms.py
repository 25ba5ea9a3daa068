"""What a player fills in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from config.core.collation import alphabetical
from config.core.forms import LineField
from config.core.text import Text
from ratings.federations.policies import policy_for
from ratings.fields import FideIdField
from ratings.lists.queries import people_known
from ratings.rules.federation_codes import COUNTRIES
from ratings.rules.names import is_same_name
from tournaments.entries import admission
from tournaments.entries.models import Answer, Asked, EntryTerms, Question
from tournaments.entries.questions import USUAL, YES_NO, standard_questions
from tournaments.models import Tournament
from tournaments.players.forms import BirthField
from tournaments.players.person import Person
from tournaments.players.refresh import rated_for


def _countries() -> list[tuple[str, str]]:
    names = ((code, str(name)) for code, name in COUNTRIES.items())
    return [("", "–"), *sorted(names, key=lambda pair: alphabetical(pair[1]))]


@dataclass(frozen=True)
class Offer:
    terms: EntryTerms
    why_not: Text | None
    places_left: int | None
    byes: forms.BoundField | None


def _field_for(question: Question, earlier: str) -> forms.Field:
    common: dict[str, Any] = {
        "label": question.label,
        "required": question.asked == Asked.REQUIRED,
        "initial": earlier,
    }
    if question.kind == Question.Kind.TEXT:
        return LineField(max_length=Answer.MAX_LENGTH, **common)
    choices = {each: each for each in (*question.options, earlier) if each}
    if question.kind == Question.Kind.YES_NO:
        choices = {value: str(word) for value, word in YES_NO.items()}
    return forms.ChoiceField(choices={"": "–", **choices}, **common)


class ChoiceForm(forms.Form):
    """The section, the byes, how to reach them, and the organiser's own questions."""

    email = forms.EmailField(
        label=_("E-mail address"), max_length=254, help_text=_("It is never shown in public.")
    )
    phone = LineField(
        label=_("Phone"), max_length=30, required=False, widget=forms.TextInput({"type": "tel"})
    )

    def __init__(
        self,
        data: Any,
        sections: Sequence[EntryTerms],
        person: Person | None,
        answers: Mapping[int, str] | None = None,
        *,
        no_half_byes: bool = False,
        **initial: Any,
    ) -> None:
        super().__init__(
            data, initial=({"section": sections[0].tournament_id} if len(sections) == 1 else {}) | initial
        )
        self.sections, self.known, self.no_half_byes = sections, person, no_half_byes
        self.fields["section"] = forms.TypedChoiceField(
            coerce=int,
            choices=[(each.tournament_id, "") for each in sections],
            error_messages={
                "required": _("Choose a section."),
                "invalid_choice": _("That section has closed."),
            },
        )
        for terms in () if no_half_byes else sections:
            if rounds := [(number, str(number)) for number in admission.bye_rounds(terms)]:
                self.fields[f"byes_{terms.tournament_id}"] = forms.TypedMultipleChoiceField(
                    coerce=int, choices=rounds, required=False, widget=forms.CheckboxSelectMultiple
                )
        event = sections[0].tournament.event
        self.standard = standard_questions(event)
        self._ask_as_chosen("phone")
        self.questions = {f"answer_{each.pk}": each for each in event.questions.exclude(asked=Asked.OFF)}
        for name, question in self.questions.items():
            self.fields[name] = _field_for(question, (answers or {}).get(question.pk, ""))

    def _ask_as_chosen(self, name: str) -> None:
        if self.standard[name] == Asked.OFF:
            del self.fields[name]
        else:
            self.fields[name].required = self.standard[name] == Asked.REQUIRED

    def last_fields(self) -> list[forms.BoundField]:
        names = ("email", "phone", *self.questions, "wants_pairings")
        return [self[name] for name in names if name in self.fields]

    @property
    def answers(self) -> dict[int, str]:
        return {question.pk: self.cleaned_data[name] for name, question in self.questions.items()}

    @cached_property
    def offers(self) -> list[Offer]:
        offers = []
        for terms in self.sections:
            is_own = terms.tournament_id == self.initial.get("own")
            person = None if is_own else self.known and rated_for(terms.tournament, self.known)
            name = f"byes_{terms.tournament_id}"
            offers.append(
                Offer(
                    terms,
                    admission.why_barred(terms, person, self.fields) if person else None,
                    None if is_own else admission.places_left(terms),
                    self[name] if name in self.fields else None,
                )
            )
        return offers

    @property
    def is_barred(self) -> bool:
        """From every section."""
        return all(each.why_not for each in self.offers)

    @property
    def tournament(self) -> Tournament:
        return next(
            each.tournament for each in self.sections if each.tournament_id == self.cleaned_data["section"]
        )

    @property
    def byes(self) -> list[int]:
        """A player who is barred from half-point byes is not asked, and keeps the byes that they have."""
        given = self.initial if self.no_half_byes else self.cleaned_data
        return sorted(set(given.get(f"byes_{self.tournament.pk}", ())))


class SignupForm(ChoiceForm):
    """Of someone who found themselves in the list, only the last two are asked."""

    given_name = LineField(
        label=_("Given name"), max_length=100, widget=forms.TextInput({"autocomplete": "given-name"})
    )
    family_name = LineField(
        label=_("Surname"), max_length=100, widget=forms.TextInput({"autocomplete": "family-name"})
    )
    birth = BirthField(
        label=_("Date of birth"), help_text=_("For example 2009-07-21. It is never shown in public.")
    )
    sex = forms.ChoiceField(label=_("Sex"), choices=[("", "–"), ("m", _("Male")), ("w", _("Female"))])
    federation = forms.ChoiceField(label=_("Federation"), choices=_countries)
    fide_id = FideIdField(label=_("FIDE ID, if you have one"), required=False)
    rating = forms.IntegerField(
        label=_("Rating, if you have one"), min_value=1, max_value=4000, required=False
    )
    national_id = LineField(label=_("Membership number"), max_length=20, required=False)
    club = LineField(label=_("Club"), max_length=100, required=False)
    wants_pairings = forms.BooleanField(
        label=_("Send me my pairing for each round by e-mail"), required=False
    )
    website = forms.CharField(required=False)  # Hidden from people, and filled in by robots.

    _OF_THE_UNLISTED = ("given_name", "family_name", "birth", "sex", "federation", "fide_id", "rating")

    def __init__(
        self,
        data: Any,
        sections: Sequence[EntryTerms],
        person: Person | None,
        *,
        has_list: bool,
        is_held: bool = False,
    ) -> None:
        """An account that holds the player may correct their membership number and club."""
        event = sections[0].tournament.event
        super().__init__(data, sections, person, federation=event.federation.code)
        if policy_for(event.federation, sections[0].tournament.start_date).licences:
            self.fields["national_id"].label = _("Licence number")
        unasked = set(self._OF_THE_UNLISTED if person else ())
        if person and not (person.birth or person.sex or person.fide_id):  # A published list shows none.
            unasked -= {"birth", "sex", "federation", "fide_id"}
        if person and not person.fide_id and any(each.tournament.fide_list for each in sections):
            unasked.discard("fide_id")  # It may be newer than our records.
            self.fields["fide_id"].help_text = _("A new ID counts even if it is not in FIDE’s list yet.")
        unasked |= {"national_id", "club"} if person and person.national_id and not is_held else set()
        insisted = {name for name, asked in self.standard.items() if asked == Asked.REQUIRED != USUAL[name]}
        unasked -= {name for name in insisted if not getattr(person, name, None)}
        # One FIDE-rated section decides for all, since a typed rating would follow a move to it.
        if has_list and (person or any(each.fide_list for each in event.tournaments.all())):
            unasked.add("rating")
        unasked |= set(sections[0].tournament.sport.unused_entry_fields) & set(self.fields)
        unasked |= set() if settings.EMAIL_URL else {"wants_pairings"}
        for name, label in (("fide_id", _("FIDE ID")), ("rating", _("Rating"))):
            if name in insisted:
                self.fields[name].label = label
        for name in unasked:
            del self.fields[name]
        for name in self.standard.keys() & self.fields.keys():
            self._ask_as_chosen(name)

    def own_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*self._OF_THE_UNLISTED, "national_id", "club") if name in self.fields]

    def clean(self) -> None:
        if self.errors or not {"birth", "fide_id"} & self.fields.keys():
            return
        data, person = self.cleaned_data, self.person()
        if self.tournament.fide_list and not person.fide_id and data.get("birth") and not data["birth"].day:
            self.add_error("birth", _("Your FIDE ID needs the whole date, as in 2009-07-21."))
        listed = people_known([person.fide_id]).get(person.fide_id) if person.fide_id else None
        if listed and not is_same_name(person.name, listed.name):
            self.add_error("fide_id", _("In FIDE's list that ID has another name. Check it."))

    def clean_website(self) -> str:
        if self.cleaned_data["website"]:
            raise forms.ValidationError(_("Leave this empty."))
        return ""

    @property
    def wishes(self) -> dict[str, Any]:
        """What `sign_up` takes besides the section and the player."""
        wants_pairings = self.cleaned_data.get("wants_pairings", False)
        return {"byes": self.byes, "answers": self.answers, "wants_pairings": wants_pairings}

    def person(self) -> Person:
        typed = {
            name: value for name, value in self.cleaned_data.items() if name in Person.__dataclass_fields__
        }
        return replace(self.known or Person(""), **typed)
