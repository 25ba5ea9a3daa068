"""Registering a section on FIDE's server: the fields to copy, and the codes that come back."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from config.core.pages import refusal_shown_on
from config.core.roles import Action, Role
from config.core.writes.edits import edit_form
from tournaments.access import people_of
from tournaments.events.decisions import record_event_codes
from tournaments.events.registration import action_to_record_approvals
from tournaments.models import ReportingPeriod, Tournament
from tournaments.pages import TournamentPage, tournament_view


class CodesForm(forms.Form):
    def __init__(self, data: Any, periods: list[ReportingPeriod]) -> None:
        super().__init__(data)
        for period in periods:
            self.fields[f"code_{period.pk}"] = forms.RegexField(
                r"^[0-9]{1,12}$",
                label=_("FIDE event code"),
                required=False,
                strip=True,
                initial=period.fide_event_code,
                error_messages={"invalid": _("An event code is a number, such as 412345.")},
            )


def _fields_to_copy(tournament: Tournament, period: ReportingPeriod) -> list[tuple[object, object]]:
    """Those of FIDE's page for a registered event."""
    event, control = tournament.event, tournament.time_control
    name = f"{tournament} {period.month:%Y-%m}" if period.month else tournament
    rounds = tournament.rounds.filter(date__range=(period.first_day, period.last_day))
    fields: list[tuple[object, object]] = [
        (_("Name"), name),
        (_("City"), event.city),
        (_("Country"), event.federation.code),
        (_("Players"), tournament.entries.count()),
        (_("System"), tournament.system_label),
        (_("Played"), tournament.mode_label),
        (_("First day"), period.first_day.isoformat()),
        (_("Last day"), period.last_day.isoformat()),
        (_("Schedule"), ", ".join(str(each.date) for each in rounds)),
        (_("Rating list"), tournament.fide_list and tournament.fide_list.label),
        (_("Time control"), control and control.in_words),
    ]
    for official in event.officials.all():
        fields.append(
            (_("Chief arbiter") if official.is_chief else _("Deputy"), official.fide_id or official.name)
        )
    fields += [(_("Organiser"), user.name) for user in people_of(event, Role.ORGANISER)]
    return [(label, value) for label, value in fields if value]


@tournament_view(Action.INSPECT)
def event_codes(page: TournamentPage) -> HttpResponse:
    tournament = page.tournament
    page.can.require(action_to_record_approvals(tournament))
    periods = list(tournament.periods.all())
    form = edit_form(page.request, lambda data: CodesForm(data, periods))
    if form.is_valid():
        with refusal_shown_on(form):
            codes = {period.pk: form.cleaned_data[f"code_{period.pk}"] for period in periods}
            record_event_codes(actor=page.actor, tournament=tournament, codes=codes)
            return page.done(_("FIDE's codes are recorded."))
    parts = [(period, form[f"code_{period.pk}"], _fields_to_copy(tournament, period)) for period in periods]
    return page.render("tournaments/events/event_codes.html", form=form, parts=parts)
