"""What moves along when a section's first and last day move."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from config.core.changelog import differences, log
from config.core.models import User
from config.core.text import Text, _
from tournaments.entries.models import EntryTerms
from tournaments.events.plans import SectionPlan
from tournaments.models import Tournament


def with_rounds_moved(
    plan: SectionPlan, first_day: date, last_day: date, days: Sequence[date | None]
) -> SectionPlan:
    """The rounds that still have their earlier `days` move as far as the first day did, if they then fit."""
    shift = plan.start_date - first_day
    is_moved_whole = plan.end_date - last_day == shift
    if not shift or (_rounds_fit(plan) and not is_moved_whole):
        return plan
    untouched = {
        place for place, (slot, day) in enumerate(zip(plan.schedule, days, strict=False)) if slot.day == day
    }
    if _rounds_fit(plan) and len(untouched) < len(days):  # The user has set the rounds already.
        return plan
    try:
        schedule = tuple(
            slot._replace(day=slot.day + shift) if slot.day and place in untouched else slot
            for place, slot in enumerate(plan.schedule)
        )
    except OverflowError:
        return plan
    moved = replace(plan, schedule=schedule)
    return moved if _rounds_fit(moved) else plan


def _rounds_fit(plan: SectionPlan) -> bool:
    days = [plan.start_date, *(slot.day for slot in plan.schedule if slot.day), plan.end_date]
    return days == sorted(days)


def move_closing_day(actor: User, tournament: Tournament, shift: timedelta) -> list[Text]:
    """Entries close as long before the first day as they did. Says what it has moved."""
    terms = EntryTerms.objects.filter(tournament=tournament).first()
    if not shift or not terms or not terms.closes_on:
        return []
    label, day = _("Last day to enter"), terms.closes_on + shift
    changes = differences({label: terms.closes_on}, {label: day})
    terms.closes_on = day
    terms.save(update_fields=["closes_on"])
    log(
        actor,
        tournament.event,
        _("Moved the last day to enter with the dates"),
        part=tournament,
        changes=changes,
    )
    return [_("Entries for %(name)s now close on %(day)s.", name=tournament, day=day)]
