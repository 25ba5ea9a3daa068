"""The forms of a club's managers."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from config.core.forms import DayField, LineField
from config.core.terms_form import TermsForm
from ratings.federations.fields import FederationField
from ratings.federations.models import Federation, no_federation
from ratings.fields import FideIdField
from tournaments.clubs.competitions import USUAL_ROUNDS
from tournaments.crosstable import MAX_ROUNDS
from tournaments.data.clubs import Club, Member
from tournaments.events.forms import time_zones
from tournaments.events.quick_start_views import MAX_CHARACTERS
from tournaments.models import Event
from tournaments.players.forms import BirthField, PlayerForm
from tournaments.players.person import Person
from tournaments.players.typed import read_players
from tournaments.rating.club import OFFERED_TERMS, ClubTerms
from tournaments.rounds.season import LONGEST_SEASON
from tournaments.sports import SPORTS, Sport
from tournaments.systems import SYSTEMS


class _NamedClubForm(forms.Form):
    name = LineField(label=_("Club name"), max_length=100)
    city = LineField(label=_("City"), max_length=100, required=False)
    is_listed = forms.BooleanField(
        label=_("Show the club in the public list of clubs"),
        required=False,
        help_text=_("Anyone with the link can see the club’s page. It never shows the list of members."),
    )


class NewClubForm(_NamedClubForm):
    sport = forms.ChoiceField(
        label=pgettext_lazy("sport", "Game"),
        choices=lambda: [(code, str(each.label or code)) for code, each in SPORTS.items()],
    )
    federation = FederationField(
        Federation.objects.exclude(code=""),
        label=_("Federation"),
        required=False,
        empty_label=_("No federation"),
        help_text=_(
            "It need not approve the club. Choose it to use its rating lists, and to have competitions "
            "rated. It cannot be changed later."
        ),
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-own-time-zone": True}))
    field_order = ["name", "city", "sport", "federation"]

    def clean_time_zone(self) -> str:
        zone = str(self.cleaned_data["time_zone"])
        return zone if zone in dict(time_zones()) else "UTC"

    def clean(self) -> None:
        federation, sport = self.cleaned_data.get("federation"), self.cleaned_data.get("sport")
        if federation and sport and federation.sport != sport:
            self.add_error("federation", _("This is a federation of another sport."))

    def particulars(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        sport = data.pop("sport")
        return data | {"federation": data["federation"] or no_federation(sport)}


class SettingsForm(_NamedClubForm):
    venue = LineField(label=_("Venue"), max_length=200, required=False)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones)
    contact = LineField(label=_("Contact"), max_length=200, required=False, help_text=_("This is public."))
    about = forms.CharField(
        label=_("About the club"),
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 5}),
        help_text=_(
            "Say when you play and who is welcome. Write **bold**, and [a link](https://example.org)."
        ),
    )
    players_enter_results = forms.BooleanField(
        label=_("Members can enter their results by their private links"),
        required=False,
        help_text=_("A result counts when both players give the same one."),
    )
    has_rating = forms.BooleanField(
        label=_("Keep a club rating"),
        required=False,
        help_text=_(
            "Its list is public. It has everyone who has played in a public competition that counts."
        ),
    )
    seeds_by_rating = forms.BooleanField(
        label=_("Enter members in unrated competitions with their club rating"), required=False
    )
    field_order = ["name", "venue", "city", "time_zone", "contact", "about"]


class RatingTermsForm(TermsForm):
    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data, ClubTerms, club.rating_texts)
        self.terms = {name: self.terms[name] for name in OFFERED_TERMS}
        self.fields = {name: self.fields[name] for name in OFFERED_TERMS}


class MemberForm(forms.Form):
    """Its fields have the names that the picker fills."""

    family_name = LineField(label=_("Surname"), max_length=100)
    given_name = LineField(label=_("Given name"), max_length=100, required=False)
    rating = forms.IntegerField(label=_("Starting rating"), min_value=0, max_value=4000, required=False)
    birth = BirthField(
        label=_("Year of birth"), required=False, widget=forms.TextInput({"autocomplete": "off"})
    )
    sex = PlayerForm.base_fields["sex"]
    title = PlayerForm.base_fields["title"]
    fide_id = FideIdField(label=_("FIDE ID"), required=False)
    national_id = LineField(label=_("National ID"), max_length=20, required=False)
    email = forms.EmailField(label=_("E-mail"), max_length=254, required=False)
    joined_on = DayField(label=_("Member since"), required=False)
    left_on = DayField(label=_("Last day as a member"), required=False)

    def __init__(self, data: Any, sport: Sport, member: Member | None = None) -> None:
        super().__init__(data, initial=vars(member) | {"birth": member.birth_year or None} if member else {})
        unused = (*sport.unused_entry_fields, *(() if member else ("left_on",)))
        self.fields = {name: field for name, field in self.fields.items() if name not in unused}

    def particulars(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        birth, number = data.pop("birth"), Person("", national_id=data["national_id"]).national_id
        return data | {
            "birth_year": birth.year if birth else 0,
            "rating": data["rating"] or None,
            "national_id": number,
        }


class CompetitionForm(forms.Form):
    name = LineField(label=_("Name"), max_length=150)
    system = forms.ChoiceField()
    first_day = DayField(label=_("First day"))
    hour = forms.TimeField(label=_("Time"), required=False, widget=forms.TimeInput({"type": "time"}))
    is_weekly = forms.TypedChoiceField(
        label=_("Rounds are played"),
        coerce=lambda value: value == "weekly",
        choices=[("weekly", _("Once a week")), ("together", _("All on one day"))],
    )
    rounds = forms.IntegerField(label=_("Rounds"), required=False, min_value=1, max_value=MAX_ROUNDS)
    last_day = DayField(
        label=_("Last day of the season"),
        required=False,
        help_text=_("Only a rated Keizer season needs it. If it lasts over 30 days, it reports each month."),
    )

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data, initial={"first_day": club.today})
        self.is_to_be_rated = "rated" in self.data
        offered = [
            each
            for each in SYSTEMS.values()
            if each.is_paired_here and not (each.is_team_event or each.needs_fide)
        ]
        offered.sort(key=lambda each: not each.is_open_ended)
        choices = [(each.code, str(each.label_in(club.sport))) for each in offered]
        self.fields["system"] = forms.TypedChoiceField(
            label=_("System"), choices=choices, coerce=SYSTEMS.__getitem__
        )
        self.fields["rounds"].help_text = _(
            "If it is empty, a Swiss has %(rounds)s rounds. A Keizer season adds rounds as it goes, and a "
            "round robin gets as many as its players need."
        ) % {"rounds": USUAL_ROUNDS}

    def clean(self) -> None:
        first, last, system = map(self.cleaned_data.get, ("first_day", "last_day", "system"))
        if first and first.year > 2066:  # See `DayField`.
            self.add_error("first_day", _("Check the year."))
        if not (system and system.is_open_ended):  # Its last round gives the last day.
            self.cleaned_data["last_day"] = None
        elif first and last and not first <= last <= first + LONGEST_SEASON:
            self.add_error("last_day", _("Choose a day within three years after the first day."))
        elif self.is_to_be_rated and not last and "last_day" not in self.errors:
            self.add_error("last_day", _("Give the last day, since the federation must know it in advance."))


class AttachForm(forms.Form):
    event = forms.ChoiceField()
    adds_players = forms.BooleanField(label=_("Add its players to the members"), required=False)

    def __init__(self, data: Any, events: QuerySet[Event]) -> None:
        super().__init__(data)
        self.fields["event"] = forms.ModelChoiceField(events, label=_("Event"), empty_label=None)


class NewcomersForm(forms.Form):
    newcomers = forms.CharField(
        label=_("Newcomers"),
        required=False,
        strip=False,
        max_length=MAX_CHARACTERS,
        widget=forms.Textarea({"rows": 2, "spellcheck": "false"}),
        help_text=_("One on each line, with a rating if you like: “Ada Lind 1500”. They become members."),
    )

    def __init__(self, data: Any, sport: Sport) -> None:
        super().__init__(data)
        self.sport = sport

    def clean_newcomers(self) -> list[Person]:
        """A line that is not read as a player would leave someone without a board."""
        typed = read_players(self.cleaned_data["newcomers"], self.sport)
        if problems := typed.errors or ([] if typed.people else typed.notes):
            raise forms.ValidationError([str(each) for each in problems[:20]])
        self.notes = typed.notes
        return typed.people
