"""The one page on which an event is created or changed: the event, its arbiters and its sections."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from config.core.forms import LineField
from config.core.text import Text
from config.core.writes.merging import Part
from ratings.federations.fields import FederationField
from ratings.federations.models import Federation, no_federation
from ratings.federations.policies import policy_for, tariff_for
from ratings.fields import FideIdField
from ratings.ledger.models import RatingList
from ratings.rules.event_conditions import PlayMode
from ratings.rules.findings import Finding
from ratings.rules.names import caseless
from ratings.rules.people import ARBITER_TITLES, Arbiter, Licence
from ratings.rules.policy.terms import EventClass, Policy
from ratings.rules.time_control import qualification
from tournaments.crosstable import Crosstable, Details, System
from tournaments.events.federation_rules import check_section
from tournaments.events.plans import MAX_SECTIONS_ON_A_PAGE, EventPlan, SectionPlan
from tournaments.events.registration import notice_matters
from tournaments.events.section_form import SectionForm
from tournaments.events.sections import fault_of_lists, frozen_settings
from tournaments.events.team_fields import Competitors
from tournaments.models import FIDE_LISTS, UNRATED, Event
from tournaments.sports import CHESS, SPORTS
from tournaments.systems import SYSTEMS

MAX_SECTIONS = 30
MAX_OFFICIALS = 40
NEW_SECTION = "new"


@cache
def time_zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ("UTC", *names)]


class EventForm(forms.Form):
    name = LineField(label=_("Event name"), max_length=150)
    venue = LineField(label=_("Venue"), max_length=200, required=False)
    city = LineField(label=_("City"), max_length=100, required=False)
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones)
    currency = LineField(
        label=_("Currency"),
        max_length=10,
        required=False,
        help_text=_("For example EUR. It applies to the fees and prizes of all sections."),
    )


class OfficialForm(forms.Form):
    name = LineField(label=_("Name"), max_length=150, required=False)
    title = forms.ChoiceField(
        label=_("Title"), required=False, choices=[("", "–"), *((t, t) for t in ARBITER_TITLES)]
    )
    fide_id = FideIdField(label=_("FIDE ID"), required=False)
    licence = forms.ChoiceField(
        label=_("FIDE licence"),
        required=False,
        choices=[
            (Licence.UNKNOWN.value, _("Not stated")),
            (Licence.ACTIVE.value, _("Licensed, active")),
            (Licence.INACTIVE.value, _("Licensed, inactive")),
            (Licence.NONE.value, pgettext_lazy("licence", "None")),
        ],
    )

    def clean(self) -> None:
        if self.cleaned_data.get("fide_id") and self.cleaned_data.get("name") == "":
            self.add_error("name", _("Give the name, or empty the FIDE ID to remove this arbiter."))


class _Sections(forms.BaseFormSet):  # type: ignore[type-arg]
    id_field = "tournament_id"
    frozen: Mapping[int, frozenset[str]] = {}
    deletion_widget = forms.CheckboxInput

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        return self.form_kwargs | {"frozen": self.frozen.get(-1 if index is None else index, frozenset())}


_OfficialSet = forms.formset_factory(OfficialForm, extra=0, max_num=MAX_OFFICIALS, absolute_max=MAX_OFFICIALS)
_SectionSet = forms.formset_factory(
    SectionForm, _Sections, extra=0, can_delete=True, max_num=MAX_SECTIONS, absolute_max=MAX_SECTIONS
)


@dataclass(frozen=True)
class SectionCheck:
    prefix: str
    name: str
    time_control: Text | str
    is_rated: bool
    findings: list[Finding]


class RegistrationForms:
    """The first row of the arbiters is the chief. A row without a name is no arbiter.

    Of an event with many sections, it has only those that are `opened`: keys, or `NEW_SECTION`.
    """

    def __init__(
        self,
        data: QueryDict | None,
        *,
        event: Event | None = None,
        initial: Mapping[str, Any] | None = None,
        officials: tuple[Arbiter, ...] = (),
        sections: list[dict[str, Any]] | None = None,
        sport: str = CHESS.code,
        opened: Collection[str] = (),
    ) -> None:
        sport = event.federation.sport if event else sport
        self.sport = SPORTS[sport]
        self.other_sports = [each for each in SPORTS.values() if each is not self.sport]
        self.stored = {each.pk: each for each in event.tournaments.all()} if event else {}
        self.is_one_at_a_time = len(self.stored) > MAX_SECTIONS_ON_A_PAGE
        self.opened, self.stored_event = opened, event
        self.shown = [
            each for key, each in self.stored.items() if not self.is_one_at_a_time or str(key) in opened
        ]
        if event:
            plan = EventPlan.without_sections(event)
            initial, officials = vars(plan) | {"currency": event.currency}, plan.officials
            sections = _in_posted_order(self._shown_sections(), data)
        rows = [
            {"name": a.name, "title": a.title, "fide_id": a.fide_id, "licence": a.licence} for a in officials
        ]
        if not any(official.chief for official in officials):
            rows.insert(0, {})
        self.event = EventForm(data, initial=dict(initial or {}))
        if not getattr(self.event.initial.get("federation"), "code", ""):
            self.event.initial["federation"] = None
        self.event.fields["federation"] = FederationField(
            Federation.objects.filter(sport=sport).exclude(code=""),
            label=_("Host federation"),
            required=False,
            empty_label=_("No federation"),
        )
        self.lists = list(RatingList.objects.filter(federation__sport=sport))
        offered = {"lists": self.lists, "sport": self.sport, "youth_under": self._youth_under()}
        self.officials = _OfficialSet(data, prefix="officials", initial=rows)
        sections = sections or ([] if event else [{}])
        self.sections = _SectionSet(data, prefix="sections", initial=sections, form_kwargs=offered)
        self.sections.frozen = {  # type: ignore[attr-defined]
            index: frozenset(frozen_settings(self.stored[section["tournament_id"]]))
            for index, section in enumerate(sections)
            if section.get("tournament_id") in self.stored
        }

    def _shown_sections(self) -> list[dict[str, Any]]:
        shown = [SectionForm.initial_for(SectionPlan.of(each)) for each in self.shown]
        if self.is_one_at_a_time and NEW_SECTION in self.opened:
            shown.append(_next_after(SectionPlan.of([*self.stored.values()][-1])))
        return shown

    @property
    def has_room(self) -> bool:
        return len(self.stored) < MAX_SECTIONS

    @cached_property
    def _others(self) -> list[SectionPlan]:
        """The sections that are not on the page. What is saved must still suit them."""
        if not (self.stored_event and self.is_one_at_a_time):
            return []
        sent = {form.initial.get("tournament_id") for form in self.sections}
        others = self.stored_event.tournaments.exclude(pk__in=sent - {None}).prefetch_related("rounds")
        return [SectionPlan.of(each) for each in others]

    def _youth_under(self) -> int:
        """By the federation and first section that the page opened with."""
        federation, first = self.event.initial["federation"], next(iter(self.stored.values()), None)
        if not federation:
            return Policy("").youth_under
        start, end = (first.start_date, first.end_date) if first else (timezone.localdate(),) * 2
        return tariff_for(federation, policy_for(federation, start), end).youth_under

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.event, self.officials, self.sections

    def is_valid(self) -> bool:
        valid = all([self.event.is_valid(), self.officials.is_valid(), self.sections.is_valid()])
        if valid:
            kept, federation = self._kept_sections(), self._federation()
            names = [caseless(form.cleaned_data["name"]) for form in kept]
            others = self._others
            taken = names + [caseless(each.name) for each in others]
            if len(taken) > MAX_SECTIONS:
                most = _("The highest number of sections in an event is %(most)s.") % {"most": MAX_SECTIONS}
                self.event.add_error(None, most)
            if not taken:
                self.event.add_error(None, _("An event needs at least one section."))
            in_league = {form.cleaned_data["competitors"] == Competitors.LEAGUE for form in kept}
            if len(in_league | {bool(each.teams and each.teams.is_league) for each in others}) > 1:
                self.event.add_error(
                    None,
                    _("In a league, every section is a division. Choose the league for all, or for none."),
                )
            if any(each.rating_lists for each in (*others, *(form.plan() for form in kept))):
                for needed in ("city", "federation"):
                    if not self.event.cleaned_data[needed]:
                        self.event.add_error(needed, _("A rated event needs this."))
            for form, name in zip(kept, names, strict=True):
                if len(taken) > 1 and (not name or taken.count(name) > 1):
                    form.add_error("name", _("With several sections, each needs a name of its own."))
                    valid = False
                if not (form.errors or self.event.errors) and (
                    fault := fault_of_lists(form.plan(), federation)
                ):
                    form.add_error(fault[0], str(fault[1]))
                    valid = False
            if not self.event.errors and "federation" in self.event.changed_data:
                for each in others:
                    if fault := fault_of_lists(each, federation):
                        self.event.add_error("federation", f"{each.name}: {fault[1]}")
        return valid and not self.event.errors

    def _federation(self) -> Federation:
        return self.event.cleaned_data["federation"] or no_federation(self.sport.code)

    def _kept_sections(self) -> list[SectionForm]:
        return [form for form in self.sections if not form["DELETE"].value()]

    def _arbiters(self) -> tuple[Arbiter, ...]:
        rows = ((index, getattr(form, "cleaned_data", {})) for index, form in enumerate(self.officials))
        return tuple(
            Arbiter(
                row["name"],
                index == 0,
                row.get("title", ""),
                row.get("fide_id"),
                Licence(row.get("licence", "")),
            )
            for index, row in rows
            if row.get("name")
        )

    def plan(self) -> EventPlan:
        kept = self._kept_sections()
        removed = (form.cleaned_data.get("tournament_id") for form in self.sections if form not in kept)
        details: dict[str, Any] = self.event.cleaned_data | {"federation": self._federation()}
        if "currency" not in self.event.data:
            details["currency"] = None
        return EventPlan(
            **details,
            officials=self._arbiters(),
            sections=tuple(form.plan() for form in kept),
            removed_sections=tuple(filter(None, removed)),
        )

    def checks(self, today: date) -> Iterator[SectionCheck]:
        """What the officer's checks would say of the form as it stands, however much of it is filled in."""
        self.is_valid()
        for form in self._kept_sections():
            data = getattr(form, "cleaned_data", {})
            if not data:
                continue
            control, fide_list = data.get("time_control"), FIDE_LISTS.get(data.get("rating_list", ""))
            stored = self.stored.get(data.get("tournament_id") or 0)
            national = data.get("also_list") if fide_list else data.get("rating_list")
            system = data.get("system") or System.DUTCH
            details = Details(
                start=data.get("start_date"),
                end=data.get("end_date"),
                round_dates=tuple(slot.day for slot in form.schedule()),
                arbiters=self._arbiters(),
                time_control=control,
                fide_list=fide_list,
                norms=data.get("norms", False),
                mode=PlayMode(data.get("mode") or PlayMode.BOARD),
                approvals=frozenset(stored.granted if stored and stored.time_control == control else ()),
                event_class=data.get("event_class") or EventClass.NATIONAL,
                national_list=national if national and national != UNRATED else "",
                sport=self.sport.code,
                is_team_event=SYSTEMS[system].is_team_event or bool(data.get("competitors")),
            )
            table = Crosstable(form.round_count, system=system, details=details)
            day = None if stored and not notice_matters(stored) else today
            federation = getattr(self.event, "cleaned_data", {}).get("federation")
            yield SectionCheck(
                prefix=str(form.prefix),
                name=data.get("name", ""),
                time_control=qualification(control)
                if control and self.sport.follows_fide
                else " ".join(map(str, form.errors.get("time_control", ()))),
                is_rated=details.is_rated,
                findings=check_section(federation, table, stored, day),
            )


def opened_in(query: QueryDict, posted: QueryDict) -> set[str]:
    """A page that is sent says itself which sections it had, since the event may have grown meanwhile."""
    if posted:
        keys = {posted.get(f"sections-{index}-tournament_id", "") for index in range(MAX_SECTIONS)}
        return keys - {NEW_SECTION}
    return {query.get("section", "")}


def _next_after(last: SectionPlan) -> dict[str, Any]:
    """A new section starts as a copy, as in registration.js."""
    initial = SectionForm.initial_for(last)
    for name in ("tournament_id", "name", "initial_colour", "teams", "leaves_fide_mode"):
        initial.pop(name, None)
    if last.teams and last.teams.is_league:
        initial["level"] += 1
    return initial


def _in_posted_order(sections: list[dict[str, Any]], data: QueryDict | None) -> list[dict[str, Any]]:
    """A frozen field takes its value by position, and sections may have come or gone meanwhile."""
    if data is None:
        return sections
    by_id = {str(section["tournament_id"]): section for section in sections}
    return [by_id.get(data.get(f"sections-{index}-tournament_id", ""), {}) for index in range(MAX_SECTIONS)]
