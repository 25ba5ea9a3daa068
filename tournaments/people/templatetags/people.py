"""The ways to a player's record from other pages."""

from django import template

from tournaments.data.players import Entry
from tournaments.models import Tournament
from tournaments.people.search import described, find_people

register = template.Library()

_SHOWN_AT_HOME = 6


@register.inclusion_tag("tournaments/people/link.html")
def record_link(tournament: Tournament, entry_id: int) -> dict[str, object]:
    """It takes one query, so it is for a page about one player."""
    linked = Entry.objects.filter(pk=entry_id, person__is_anonymised=False).values_list("person", flat=True)
    return {"person_id": linked.first() if tournament.event.is_shown else None}


@register.inclusion_tag("tournaments/people/matches.html")
def matching_players(search: str) -> dict[str, object]:
    people = find_people(search).people if search else []
    return {
        "search": search,
        "people": described(people[:_SHOWN_AT_HOME]),
        "has_more": len(people) > _SHOWN_AT_HOME,
    }
