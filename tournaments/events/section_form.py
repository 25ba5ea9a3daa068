"""The form of one section, with a date and a time for each of its rounds."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple, fields
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from config.core.confirming import TwiceConfirmedForm
from config.core.forms import DayField, LineField, MoneyField
from ratings.fields import EventClassField, TimeControlField
from ratings.ledger.models import RatingList
from ratings.rules.event_conditions import PlayMode
from ratings.rules.norms.terms import EventKind
from tournaments.crosstable import MAX_ROUNDS
from tournaments.events.moving import with_rounds_moved
from tournaments.events.plans import SectionPlan, Slot
from tournaments.events.sections import faults_of
from tournaments.events.team_fields import (
    FROZEN_TEAM_FIELDS,
    initial_team_fields,
    offers_for_script,
    team_fields,
    team_plan_from,
)
from tournaments.matches.presets import PRESETS
from tournaments.models import CUSTOM_LISTS, FIDE_LISTS, MAX_SEEDING_LISTS, POINTS_FIELDS, UNRATED
from tournaments.results import Scoring
from tournaments.sports import CHESS, Sport
from tournaments.standings.tiebreaks import (
    FAMILIES,
    MAX_TIEBREAKS,
    TIEBREAKS,
    fault_of_tiebreak,
    tiebreak_of,
)
from tournaments.systems import SYSTEMS
from tournaments.systems.base import PairingSystem

USUAL_ROUNDS = 5
_TIEBREAKS = [f"tiebreak_{place}" for place in range(1, MAX_TIEBREAKS + 1)]
_SEEDING = [f"seeding_{place}" for place in range(1, MAX_SEEDING_LISTS + 1)]
_TEAM_KINDS = (EventKind.NATIONAL_TEAMS, EventKind.CONTINENTAL_TEAMS)
_shown = lazy(str, str)


def _points_field(label: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, min_value=Decimal(0), max_value=Decimal(10), decimal_places=2)


def _tiebreak_choices(chosen: Sequence[str | None], sport: Sport) -> list[tuple[object, object]]:
    """An imported event may use a code that is not on offer, such as KS/L+3. It stays a choice there."""
    imported = [tiebreak_of(code) for code in dict.fromkeys(chosen) if code and code not in TIEBREAKS]
    choices: list[tuple[object, object]] = [("", "–")]
    for first, *others in [[TIEBREAKS[code]] for code in sport.own_tiebreaks] or FAMILIES:
        family = [first, *others, *(each for each in imported if each and each.base == first.code)]
        options = [(each.code, _shown(each.name)) for each in family]
        choices.append(options[0] if len(options) == 1 else (_shown(first.name), options))
    return choices


class SectionForm(TwiceConfirmedForm):
    tournament_id = forms.IntegerField(required=False, widget=forms.HiddenInput)
    name = LineField(
        label=_("Section name"),
        max_length=80,
        required=False,
        help_text=_("A name is needed only if there are several sections."),
    )
    system = forms.ChoiceField(label=_("System"))
    time_control = TimeControlField(
        label=_("Time control"),
        required=False,
        help_text=_(
            "Type the minutes + the seconds per move, as in 90+30. With periods, type 40/90+30, 30+30."
        ),
    )
    rating_list = forms.ChoiceField(label=_("Rating list"))
    also_list = forms.ChoiceField(label=_("It also counts for"), required=False)
    seeding_list = forms.ChoiceField(label=_("Players are ordered by"), required=False)
    event_class = EventClassField()
    entry_fee = MoneyField(label=_("Entry fee"), required=False)
    youth_fee = MoneyField(label=_("Youth entry fee"), required=False)
    norms = forms.BooleanField(label=_("Title norms are offered"), required=False)
    is_chess960 = forms.BooleanField(
        label=_("The games are Chess960"),
        required=False,
        help_text=_("Before you have such a section rated, ask your rating officer whether it can be."),
    )
    norm_kind = forms.ChoiceField(
        label=_("Kind of event, for norms"),
        required=False,
        choices=[(kind.value, _shown(kind.label)) for kind in EventKind],
    )
    mode = forms.ChoiceField(
        label=_("Played"),
        initial=PlayMode.BOARD.value,
        required=False,
        choices=[(mode.value, _shown(mode.label)) for mode in PlayMode],
    )
    start_date = DayField(label=_("First day"))
    end_date = DayField(label=_("Last day"))
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS, initial=USUAL_ROUNDS)
    win_points = _points_field(_("Win"))
    draw_points = _points_field(_("Draw"))
    loss_points = _points_field(_("Loss"))
    absence_points = _points_field(_("Absence"))
    bye_points = _points_field(_("Pairing-allocated bye"))
    initial_colour = forms.ChoiceField(
        label=_("Top seed's colour in round 1"),
        required=False,
        choices=[("", _("Drawn by lot")), ("w", _("White")), ("b", _("Black"))],
    )

    leaves_fide_mode = forms.BooleanField(
        label=_("Leave FIDE mode permanently"),
        required=False,
        help_text=_(
            "In FIDE mode, Touchmove keeps to FIDE’s rules for pairing and scoring, also in an unrated "
            "event. Most events should stay in it. Leaving allows unusual scoring, barring pairs later, and "
            "changing old results. Everyone can see that you left FIDE mode."
        ),
    )

    def __init__(
        self,
        *args: Any,
        frozen: frozenset[str] = frozenset(),
        lists: Sequence[RatingList] = (),
        sport: Sport = CHESS,
        youth_under: int | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.sport = sport
        self.fields |= team_fields(sport, self.initial.get("teams"))
        self._offer(lists)
        if youth_under:
            hint = _("It is for players under %(age)s. Only a host federation can set another age.")
            self.fields["youth_fee"].help_text = hint % {"age": youth_under}
        choices = _tiebreak_choices([self.initial.get(name) for name in _TIEBREAKS], sport)
        usual = dict(zip(_TIEBREAKS, sport.usual_tiebreaks, strict=False))
        for place, name in enumerate(_TIEBREAKS, 1):
            label = _("Tie-break %(place)s") % {"place": place}
            self.fields[name] = forms.ChoiceField(
                label=label, choices=choices, required=False, initial=usual.get(name)
            )
        for number in range(1, self.round_count + 1):
            self.fields[f"day_{number}"] = DayField(required=False)
            self.fields[f"time_{number}"] = forms.TimeField(
                required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
            )
        self.is_frozen = bool(frozen)
        self.fields["leaves_fide_mode"].disabled = bool(self.initial.get("leaves_fide_mode"))
        parts = {"scoring": POINTS_FIELDS, "seeding_order": _SEEDING}
        for name in (part for setting in frozen for part in parts.get(setting, [setting])):
            self.fields[name].disabled = True
        for name in FROZEN_TEAM_FIELDS:
            self.fields[name].disabled = self.is_frozen

    @property
    def _systems(self) -> list[PairingSystem]:
        return [each for each in SYSTEMS.values() if self.sport.follows_fide or not each.needs_fide]

    def offers(self) -> str:
        return offers_for_script(self._systems, self.sport)

    def preset_note(self) -> object:
        preset = PRESETS.get(self["preset"].value())
        return preset.note if preset else ""

    def _offer(self, lists: Sequence[RatingList]) -> None:
        """The lists, systems and points of its sport."""
        computed = [(each.code, each.name) for each in lists if each.method.is_computed]
        sport = self.sport
        fide = [(code, str(each.label)) for code, each in FIDE_LISTS.items() if sport.follows_fide]
        for name, choices in {
            "rating_list": [*fide, *computed, (UNRATED, pgettext("event", "Unrated"))],
            "also_list": [("", "–"), *computed],
            "seeding_list": [("", str(_("The rating list"))), *((each.code, each.name) for each in lists)],
            "system": [(str(each.code), str(each.label_in(sport))) for each in self._systems],
        }.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices, field.initial = choices, choices[0][0]
        every = [("", "–"), *fide, *((each.code, each.name) for each in lists), *CUSTOM_LISTS.items()]
        for place, name in enumerate(_SEEDING, 1):
            label = _("List %(place)s") % {"place": place}
            self.fields[name] = forms.ChoiceField(label=label, choices=every, required=False)
        for name, points in zip(POINTS_FIELDS, astuple(sport.scoring), strict=True):
            self.fields[name].initial = points

    @staticmethod
    def initial_for(plan: SectionPlan) -> dict[str, Any]:
        initial = {name: value for name, value in vars(plan).items() if name in SectionForm.base_fields}
        initial |= dict(zip(POINTS_FIELDS, astuple(plan.scoring), strict=True))
        initial |= dict.fromkeys(_TIEBREAKS, "") | dict(zip(_TIEBREAKS, plan.tiebreaks, strict=False))
        initial |= dict.fromkeys(_SEEDING, "") | dict(zip(_SEEDING, plan.seeding_order, strict=False))
        initial |= initial_team_fields(plan)
        for number, slot in enumerate(plan.schedule, 1):
            initial |= {f"day_{number}": slot.day, f"time_{number}": slot.hour}
        return initial | {"rounds": len(plan.schedule), "leaves_fide_mode": not plan.fide_mode}

    @property
    def round_count(self) -> int:
        typed = str(
            self.data.get(self.add_prefix("rounds"), "") if self.is_bound else self.initial.get("rounds", "")
        )
        return min(int(typed), MAX_ROUNDS) if typed.isdecimal() and len(typed) < 9 else USUAL_ROUNDS

    def schedule_rows(self) -> Iterator[tuple[int, forms.BoundField, forms.BoundField]]:
        return ((n, self[f"day_{n}"], self[f"time_{n}"]) for n in range(1, self.round_count + 1))

    def tiebreak_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _TIEBREAKS]

    def seeding_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _SEEDING]

    def suggestions(self) -> str:
        """For the script that changes the tie-breaks along with the system."""
        return json.dumps(
            {
                code: each.default_tiebreaks(self.sport)
                for code, each in SYSTEMS.items()
                if each.is_paired_here
            }
        )

    def points_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in POINTS_FIELDS]

    def has_rare_errors(self) -> bool:
        """They would be hidden in the folded part of the form."""
        return any(
            name in self.errors
            for name in (*POINTS_FIELDS, *_TIEBREAKS, *_SEEDING, "also_list", "seeding_list", "norm_kind")
        )

    def has_changed(self) -> bool:
        return True  # A section that was added and left empty must say what it lacks.

    def clean(self) -> None:
        if not self.errors:
            for name, fault in faults_of(self._plan_as_saved()):
                self.add_error(name if name in self.fields else "boards", str(fault))
            if self.cleaned_data.get("norm_kind") in _TEAM_KINDS and not self._is_for_teams():
                self.add_error("norm_kind", _("This kind of event is for teams. Choose another."))
            self.confirm_twice(self._grave_changes())

    def _grave_changes(self) -> dict[str, object]:
        changed = set(self.changed_data)
        warnings: dict[str, object] = {}
        if "leaves_fide_mode" in changed:
            warnings["mode"] = _("You are leaving FIDE mode. This cannot be undone, and everyone can see it.")
        if self.is_frozen and "rounds" in changed:
            warnings["rounds"] = _(
                "You are changing the number of rounds during the event. This can affect the pairings."
            )
        if self.is_frozen and changed.intersection(_TIEBREAKS):
            warnings["tiebreaks"] = _(
                "You are changing the tie-breaks during the event. This can change the places and prizes."
            )
        return warnings

    def _is_for_teams(self) -> bool:
        system = SYSTEMS.get(self["system"].value())
        return bool(self["competitors"].value() or (system and system.is_team_event))

    def _plan_as_saved(self) -> SectionPlan:
        """When the first or last day moves, the service moves the rounds along."""
        before = self.initial
        if not before.get("tournament_id") or self.is_frozen:
            return self.plan()
        days = [before[f"day_{number}"] for number in range(1, before["rounds"] + 1)]
        return with_rounds_moved(self.plan(), before["start_date"], before["end_date"], days)

    def schedule(self) -> tuple[Slot, ...]:
        data = self.cleaned_data
        return tuple(
            Slot(data.get(f"day_{n}"), data.get(f"time_{n}")) for n in range(1, self.round_count + 1)
        )

    def plan(self) -> SectionPlan:
        data = self.cleaned_data
        same_names = {each.name: data[each.name] for each in fields(SectionPlan) if each.name in data}
        same_names["mode"] = data["mode"] or PlayMode.BOARD
        teams = team_plan_from(data, self.initial, self.sport)
        tiebreaks = [data[name] for name in _TIEBREAKS if data[name]]
        if teams:  # The form hides the players' own, so they must not stop it.
            system = SYSTEMS[data["system"]]
            tiebreaks = [code for code in tiebreaks if not fault_of_tiebreak(code, system, self.sport)]
        return SectionPlan(
            **same_names,
            schedule=self.schedule(),
            tiebreaks=tuple(tiebreaks),
            teams=teams,
            seeding_order=tuple(dict.fromkeys(data[name] for name in _SEEDING if data[name])),
            fide_mode=not data["leaves_fide_mode"] and self.sport.follows_fide,
            sport=self.sport.code,
            scoring=Scoring(*(data[name] for name in POINTS_FIELDS)),
        )
