from collections.abc import Iterable

from django import template

from tournaments.models import Event, Tournament

register = template.Library()


@register.simple_tag
def page_among(event: Event, own: Iterable[Tournament]) -> str:
    """Where its name leads under "Your tournaments", so that one name has one target on the page."""
    sections = [each for each in own if each.event_id == event.pk]
    is_whole_event = len(sections) == 1 and not sections[0].name
    return sections[0].get_absolute_url() if is_whole_event else event.get_absolute_url()
