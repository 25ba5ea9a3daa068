"""The registration that is made from a file's headers."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from django.utils import timezone

from config.core.models import User
from config.core.text import _
from ratings.federations.models import Federation
from tournaments.changes import open_to_public
from tournaments.crosstable import Crosstable, Details
from tournaments.events.amendments import judged_terms
from tournaments.events.plans import EventPlan, SectionPlan, Slot
from tournaments.events.registration import move
from tournaments.events.services import create_event
from tournaments.models import Elsewhere, Event, Registration, ReportingPeriod, Tournament
from tournaments.sports import SPORTS
from trf.format.document import Document
from trf.format.snapshot import details_of


class Draft(NamedTuple):
    """A registration that is not stored, for the checks."""

    period: ReportingPeriod
    table: Crosstable


def plan_from(
    federation: Federation, document: Document, facts: Details, days: tuple[date, date], lists: list[str]
) -> EventPlan:
    """`facts` has the name and the time control. Round dates that cannot be right are left out."""
    rounds = max(document.paired_rounds, 1)
    dates = [*document.round_dates, *[None] * rounds][:rounds]
    dated = [day for day in dates if day]
    if dated != sorted(dated) or not all(days[0] <= day <= days[1] for day in dated):
        dates = [None] * rounds
    section = SectionPlan(
        *days,
        schedule=tuple(map(Slot, dates)),
        system=Elsewhere.TEAM if document.teams else Elsewhere.INDIVIDUAL,
        time_control=facts.time_control,
        rating_list=lists[0],
        also_list="".join(lists[1:]),
        sport=federation.sport,
        fide_mode=SPORTS[federation.sport].follows_fide,
    )
    officials = tuple(replace(each, name=each.name[:150]) for each in facts.arbiters)
    return EventPlan(facts.name[:150], document.city[:100], federation, (section,), officials)


def draft_of(plan: EventPlan, document: Document) -> Draft:
    section = plan.sections[0]
    event = Event(name=plan.name, city=plan.city, federation=plan.federation)
    tournament = Tournament(event=event, game=section.sport, registration=Registration.APPROVED)
    section.fill(tournament)
    details = replace(
        details_of(document),
        name=plan.name,
        federation=plan.federation.code,
        start=section.start_date,
        end=section.end_date,
        round_dates=tuple(slot.day for slot in section.schedule),
        time_control=section.time_control,
        fide_list=tournament.fide_list,
        national_list=tournament.national_code,
        is_team_event=bool(document.teams),
        is_match=False,
        sport=section.sport,
    )
    period = ReportingPeriod(tournament=tournament, first_day=section.start_date, last_day=section.end_date)
    return Draft(period, Crosstable(len(section.schedule), details=details))


def register(actor: User, plan: EventPlan, filename: str) -> ReportingPeriod:
    """Approved, and without staff: the officer has no part in the event, and no reminders of an organiser."""
    event = create_event(actor=actor, plan=plan)
    event.memberships.all().delete()
    tournament = event.tournaments.get()
    tournament.applied_on, tournament.approved_terms = event.today, judged_terms(tournament)
    tournament.applied_at = tournament.first_approved_at = timezone.now()
    move(actor, tournament, Registration.APPROVED, _("Registered the event from %(file)s", file=filename))
    open_to_public(event)
    # The file reports the whole event, however many months that took.
    tournament.periods.all().delete()
    return tournament.periods.create(first_day=tournament.start_date, last_day=tournament.end_date)
