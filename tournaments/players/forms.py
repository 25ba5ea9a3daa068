from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from config.core.forms import LineField
from ratings.fields import FideIdField, typed_birth
from ratings.lists.queries import people_known
from ratings.rules.federation_codes import FEDERATIONS, NO_FEDERATION
from ratings.rules.people import PLAYER_TITLES
from ratings.rules.titles import WOMEN_TITLES
from tournaments.crosstable import MAX_ROUNDS, Birth
from tournaments.data.players import Entry
from tournaments.data.rounds import Round
from tournaments.models import TYPED_LIST, Tournament, lists_label
from tournaments.players.half_byes import why_no_half_bye
from tournaments.players.person import Person
from tournaments.players.services import REQUESTED_BYES
from tournaments.players.withdrawal import withdrawal_rounds
from tournaments.results import BYE_LABELS, Outcome


class BirthField(forms.Field):
    """03/04/2009 is refused: it means March to some and April to others."""

    widget = forms.TextInput({"placeholder": "2009-07-21", "autocomplete": "off"})

    def to_python(self, value: Any) -> Birth | None:
        day = typed_birth(str(value or ""))
        return Birth(*day) if day else None


class PlayerForm(forms.Form):
    family_name = LineField(label=_("Surname"), max_length=100)
    given_name = LineField(label=_("Given name"), max_length=100, required=False)
    rating = forms.IntegerField(label=_("Rating"), min_value=0, max_value=4000, required=False)
    second_rating = forms.IntegerField(min_value=1, max_value=4000, required=False)
    typed_rating = forms.IntegerField(
        label=_("Rating for the start number"), min_value=1, max_value=4000, required=False
    )
    k_factor = forms.IntegerField(label=_("K"), min_value=1, max_value=40, required=False)
    fide_id = FideIdField(label=_("FIDE ID"), required=False)
    federation = LineField(label=_("Federation"), max_length=3, required=False)
    birth = BirthField(label=_("Born"), required=False)
    sex = forms.ChoiceField(
        label=_("Sex"), required=False, choices=[("", "–"), ("m", _("Male")), ("w", _("Female"))]
    )
    title = forms.ChoiceField(
        label=_("Title"), required=False, choices=[("", "–"), *((t, t) for t in PLAYER_TITLES)]
    )
    women_title = forms.ChoiceField(
        label=_("Women's title"), required=False, choices=[("", "–"), *((t, t) for t in WOMEN_TITLES)]
    )
    national_id = LineField(label=_("National ID"), max_length=20, required=False)
    club = LineField(label=_("Club"), max_length=100, required=False)
    email = forms.EmailField(label=_("E-mail"), max_length=254, required=False)

    def __init__(self, data: Any, tournament: Tournament, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["second_rating"].label = lists_label([tournament.second_list])
        unused = [] if tournament.second_list else ["second_rating"]
        unused += [] if TYPED_LIST in tournament.seeding_order else ["typed_rating"]
        unused += tournament.sport.unused_entry_fields
        self.fields = {name: field for name, field in self.fields.items() if name not in unused}

    def clean_rating(self) -> int | None:
        return self.cleaned_data["rating"] or None

    def clean_federation(self) -> str:
        return self._federation_code("federation")

    def _federation_code(self, name: str) -> str:
        code = str(self.cleaned_data[name]).upper()
        # A player keeps whatever a file or FIDE's own list said.
        if code in (*FEDERATIONS, NO_FEDERATION, "", self.initial.get(name)):
            return code
        listed = people_known([self.cleaned_data.get("fide_id") or 0]).values()
        if not any(each.federation == code for each in listed):
            raise forms.ValidationError(_("Use the three-letter code, such as GER, NED or SUI."))
        return code

    def person(self) -> Person:
        return Person(**self.cleaned_data)


class PlayerEditForm(PlayerForm):
    norm_federation = LineField(
        label=_("Federation for norms"),
        max_length=3,
        required=False,
        help_text=_("Use this only for someone listed as FID who counts under their own federation."),
    )

    fixed_board = forms.IntegerField(
        label=_("Fixed board"),
        min_value=1,
        max_value=5000,
        required=False,
        help_text=_("It applies from the next pairing."),
    )

    phone = LineField(label=_("Phone"), max_length=30, required=False)

    def clean_norm_federation(self) -> str:
        return self._federation_code("norm_federation")


class LateEntryForm(PlayerForm):
    half_points = forms.IntegerField(
        label=_("Missed rounds with ½ point"), min_value=0, max_value=MAX_ROUNDS, required=False
    )

    def person(self) -> Person:
        return Person(**{name: value for name, value in self.cleaned_data.items() if name != "half_points"})


class AbsencesForm(forms.Form):
    withdrawn_from = forms.TypedChoiceField(
        label=_("Withdrawal"), coerce=int, empty_value=None, required=False
    )

    def __init__(
        self,
        data: Any,
        *,
        rounds: Sequence[int],
        byes: Mapping[int, str] | None,
        withdrawn_from: int | None,
        withdrawal_rounds: Sequence[int] | None = None,
        labels: Mapping[Outcome, object] = BYE_LABELS,
        no_half_byes: bool = False,
    ) -> None:
        """`byes` is None where the system has none."""
        super().__init__(data, initial={"withdrawn_from": withdrawn_from})
        leaving = rounds if withdrawal_rounds is None else withdrawal_rounds
        later = sorted({*leaving, *filter(None, [withdrawn_from])})
        field = self.fields["withdrawn_from"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [
            ("", _("Not withdrawn")),
            *((n, _("Withdrawn from round %(round)s") % {"round": n}) for n in later),
        ]
        kinds = [kind for kind in REQUESTED_BYES if kind in labels]
        errors = {"invalid_choice": _("This player is barred from half-point byes.")} if no_half_byes else {}
        self.bye_rounds = [] if byes is None else rounds
        for number in self.bye_rounds:
            label, initial = _("Round %(round)s") % {"round": number}, (byes or {}).get(number)
            is_barred = no_half_byes and initial != Outcome.HALF_BYE  # Its round may have been taken back.
            offered = (kind for kind in kinds if not (is_barred and kind is Outcome.HALF_BYE))
            choices = [("", str(_("Plays"))), *((kind.value, str(labels[kind])) for kind in offered)]
            self.fields[f"bye_{number}"] = forms.ChoiceField(
                label=label, choices=choices, required=False, initial=initial, error_messages=errors
            )

    def bye_fields(self) -> list[forms.BoundField]:
        return [self[f"bye_{number}"] for number in self.bye_rounds]

    def clean(self) -> None:
        if any(
            name.startswith("bye_") and value and name not in self.fields for name, value in self.data.items()
        ):
            self.add_error(None, _("A round was published while this page was open. Check the byes again."))

    def byes(self) -> dict[int, Outcome]:
        return {n: Outcome(kind) for n in self.bye_rounds if (kind := self.cleaned_data[f"bye_{n}"])}


def absences_form(data: Any, entry: Entry) -> AbsencesForm:
    tournament = entry.tournament
    byes = dict(entry.byes.filter(kind__in=REQUESTED_BYES).values_list("round__number", "kind"))
    return AbsencesForm(
        data,
        rounds=[each.number for each in tournament.rounds.exclude(state=Round.State.PUBLISHED)],
        byes=byes if tournament.pairing_system.allows_requested_byes else None,
        withdrawn_from=entry.withdrawn_from,
        withdrawal_rounds=withdrawal_rounds(tournament, entry),
        labels=tournament.pairing_system.bye_labels,
        no_half_byes=bool(why_no_half_bye(tournament, entry)),
    )
