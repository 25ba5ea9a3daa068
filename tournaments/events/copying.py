"""Last year's festival with new dates."""

from dataclasses import replace
from datetime import date, timedelta

from django.db import transaction

from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action
from config.core.text import _
from ratings.rules.people import Licence
from tournaments.access import access_to
from tournaments.entries.models import EntryTerms
from tournaments.events.plans import EventPlan, SectionPlan, Slot
from tournaments.events.services import PAGE_FIELDS, change_page, create_event
from tournaments.models import Event
from tournaments.prizes.awards import Sharing
from tournaments.prizes.services import set_prizes

LAST_DAY = date(2069, 12, 31)


@transaction.atomic
def copy_event(*, actor: User, event: Event, name: str, first_day: date) -> Event:
    """A draft with its sections, arbiters, page, terms of entry and prizes.

    Players and approvals stay behind.
    """
    access_to(event, actor).require(Action.ORGANISE)
    plan = EventPlan.of(event)
    shift = first_day - min(section.start_date for section in plan.sections)
    if max(section.end_date for section in plan.sections) + shift > LAST_DAY:
        raise Refused(_("The event would end after %(day)s.", day=LAST_DAY))
    # A licence that was active then need not be now.
    officials = tuple(replace(each, licence=Licence.UNKNOWN) for each in plan.officials)
    sections = tuple(_moved(section, shift) for section in plan.sections)
    copy = create_event(actor=actor, plan=replace(plan, name=name, sections=sections, officials=officials))
    change_page(actor=actor, event=copy, particulars={each: getattr(event, each) for each in PAGE_FIELDS})
    for old, new in zip(event.tournaments.all(), copy.tournaments.all(), strict=True):
        set_prizes(
            actor=actor,
            tournament=new,
            sharing=Sharing(old.prize_sharing),
            groups=list(old.prize_groups.all()),
        )
        if terms := EntryTerms.objects.filter(tournament=old).first():
            terms.pk, terms.tournament = None, new
            terms.closes_on = terms.closes_on and terms.closes_on + shift
            terms.save()
    return copy


def _moved(section: SectionPlan, shift: timedelta) -> SectionPlan:
    return replace(
        section,
        tournament_id=None,
        start_date=section.start_date + shift,
        end_date=section.end_date + shift,
        schedule=tuple(Slot(slot.day and slot.day + shift, slot.hour) for slot in section.schedule),
        initial_colour="",
    )
