"""What a captain fills in."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from config.core.forms import LineField
from config.core.writes.merging import Part
from ratings.lists.queries import people_known
from ratings.rules.names import is_same_name
from tournaments.entries.forms import ChoiceForm
from tournaments.entries.models import Asked, EntryTerms, Signup
from tournaments.entries.team_signups import TeamWish
from tournaments.models import Tournament
from tournaments.players.forms import PlayerForm
from tournaments.players.person import Person

_USUAL_RESERVES = 6  # Rows beyond the boards, where the section sets no largest squad.
_MOST_ROWS = 100  # More would pass the limit on a request's fields.
_ASKED = ("birth", "sex", "federation", "fide_id", "national_id", "rating")


class CaptainForm(ChoiceForm):
    team_name = LineField(label=_("Team name"), max_length=100)
    club = LineField(label=_("Club or school"), max_length=100, required=False)
    given_name = LineField(label=_("Given name"), max_length=100)
    family_name = LineField(label=_("Surname"), max_length=100)
    website = forms.CharField(required=False)  # Hidden from people, and filled in by robots.

    def __init__(self, data: Any, terms: EntryTerms, signup: Signup | None) -> None:
        initial = vars(signup.person) | {"team_name": signup.team_name} if signup else {}
        answers = dict(signup.answers.values_list("question", "text")) if signup else None
        super().__init__(data, [terms], None, answers, no_half_byes=False, **initial)
        del self.fields["section"]
        self._ask_as_chosen("club")

    def clean_website(self) -> str:
        if self.cleaned_data["website"]:
            raise forms.ValidationError(_("Leave this empty."))
        return ""


class MemberForm(PlayerForm):
    """One row of the squad. A row without a name is no player."""

    def __init__(
        self, data: Any, tournament: Tournament, asked: Mapping[str, str], number: int, person: Person | None
    ) -> None:
        initial = vars(person) if person else {"federation": tournament.event.federation.code}
        super().__init__(data, tournament, initial)
        self.prefix, self.use_required_attribute = f"player{number}", False
        wanted = [name for name in _ASKED if name in self.fields and asked[name] != Asked.OFF]
        if tournament.fide_list and "rating" in wanted:  # It comes from the list.
            wanted.remove("rating")
        self.fields = {name: self.fields[name] for name in ("family_name", "given_name", *wanted)}
        self.fields["family_name"].required = False
        self.needed = ["family_name", *(name for name in wanted if asked[name] == Asked.REQUIRED)]

    @property
    def is_used(self) -> bool:
        return any(
            self[name].value() for name in ("family_name", "given_name", "fide_id") if name in self.fields
        )

    def clean(self) -> None:
        if self.errors or not self.is_used:
            return
        for name in self.needed:
            if not self.cleaned_data[name]:
                self.add_error(name, self.fields[name].error_messages["required"])
        if not self.errors and (fide_id := self.cleaned_data.get("fide_id")):
            listed = people_known([fide_id]).get(fide_id)
            if listed and not is_same_name(self.person().name, listed.name):
                self.add_error("fide_id", _("In FIDE's list that ID has another name. Check it."))


class TeamEntryForms:
    def __init__(self, data: Any, terms: EntryTerms, signup: Signup | None = None) -> None:
        tournament, squad = terms.tournament, signup.squad if signup else []
        rules = tournament.team_settings
        count = max(min(rules.largest_squad or rules.boards + _USUAL_RESERVES, _MOST_ROWS), len(squad))
        self.team = CaptainForm(data, terms, signup)
        self.members = [
            MemberForm(data, tournament, self.team.standard, at + 1, squad[at] if at < len(squad) else None)
            for at in range(count)
        ]
        self.on_boards, self.reserves = self.members[: rules.boards], self.members[rules.boards :]

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.team, *self.members

    @property
    def needed(self) -> list[object]:
        first = self.members[0]
        return [first.fields[name].label for name in first.needed]

    @property
    def has_reserves(self) -> bool:
        return any(each.is_used or each.errors for each in self.reserves)

    def is_valid(self) -> bool:
        valid = [each.is_valid() for each in self.parts]  # Each must find its errors.
        return all(valid)

    def wish(self) -> TeamWish:
        data = self.team.cleaned_data
        captain = {
            name: data.get(name, "") for name in ("family_name", "given_name", "club", "email", "phone")
        }
        squad = [each.person() for each in self.members if each.is_used]
        return TeamWish(data["team_name"], Person(**captain), squad, self.team.answers)
