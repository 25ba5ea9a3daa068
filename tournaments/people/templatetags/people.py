"""The ways to a player's record from other pages."""

from django import template

from tournaments.people.records import has_record
from tournaments.people.search import described, find_people

register = template.Library()

_SHOWN_AT_HOME = 6

register.filter(has_record)


@register.inclusion_tag("tournaments/people/matches.html")
def matching_players(search: str) -> dict[str, object]:
    people = find_people(search).people if search else []
    return {
        "search": search,
        "people": described(people[:_SHOWN_AT_HOME]),
        "has_more": len(people) > _SHOWN_AT_HOME,
    }
