from django import template

from tournaments.data.table_ranges import overlaps, table_ranges
from tournaments.models import Event, Tournament

register = template.Library()


@register.inclusion_tag("tournaments/rounds/table_overlaps.html")
def table_overlaps(event: Event, section: Tournament | None = None) -> dict[str, object]:
    return {"event": event, "warnings": overlaps(table_ranges(event), section)}
