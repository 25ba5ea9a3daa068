"""Every section's steps, for the event's page."""

from collections.abc import Sequence

from django import template

from tournaments.events.duties import Step, chain_of
from tournaments.events.progress import facts_of
from tournaments.models import Tournament
from trf.reports.progress import period_facts_of

register = template.Library()


@register.simple_tag
def with_steps(tournaments: Sequence[Tournament]) -> list[tuple[Tournament, list[Step]]]:
    """In a fixed number of queries, if they come with their rounds."""
    sections = facts_of(tournaments, {each.pk: list(each.rounds.all()) for each in tournaments})
    periods = period_facts_of(tournaments, sections)
    return [(each, chain_of(sections[each.pk], periods[each.pk])) for each in tournaments]
