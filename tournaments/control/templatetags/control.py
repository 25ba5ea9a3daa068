from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.template.context import RequestContext
from django.urls import ResolverMatch, reverse

from config.core.models import User
from tournaments.control import landing
from tournaments.models import Registration, Tournament

register = template.Library()

_MAX_CHIPS = 6
# A page about one round, game, player or report has no twin in another section, but its list has.
_LIST_BY_KEY = {"number": "rounds", "game_id": "rounds", "entry_id": "players"}
_LIST_BY_ROUTE = {"rating_card": "ratings", "certificate": "norms", "player_card": "standings"}
_ALSO_IF_PAIRED_ELSEWHERE = {"reports", "application", "approvals", "event_codes", "cancel_section"}


def _same_page_in(section: Tournament, match: ResolverMatch) -> str:
    """Or its overview, if the section has no such page."""
    route = match.view_name
    more = {key: value for key, value in match.kwargs.items() if key != "tournament_id"}
    if more.keys() - {"kind"}:
        by_key = next((_LIST_BY_KEY[key] for key in more if key in _LIST_BY_KEY), "tournament")
        is_of_report = "report_id" in more or "period_id" in more
        route, more = _LIST_BY_ROUTE.get(route, "reports" if is_of_report else by_key), {}
    has_page = {"ratings": bool(section.fide_list), "norms": section.norms, "summary": section.norms}.get(
        route, True
    )
    if not section.is_paired_here and route not in _ALSO_IF_PAIRED_ELSEWHERE:
        has_page = False
    if not has_page or "tournament_id" not in match.kwargs:
        return section.get_absolute_url()
    return reverse(route, kwargs={"tournament_id": section.pk, **more})


@register.inclusion_tag("tournaments/control/switcher.html", takes_context=True)
def section_switcher(context: RequestContext) -> dict[str, Any]:
    """Links to the same kind of page in each section of the event."""
    current, match = context["tournament"], context.request.resolver_match
    sections = [
        each
        for each in current.event.tournaments.all()
        if each == current or each.registration != Registration.CANCELLED
    ]
    if match is None or len(sections) < 2:
        return {}
    is_page = context.request.method == "GET"  # The address of a refused form may only take that form.
    links = [(each, _same_page_in(each, match) if is_page else each.get_absolute_url()) for each in sections]
    return {"links": links, "current": current, "is_menu": len(links) > _MAX_CHIPS}


@register.inclusion_tag("tournaments/control/in_play.html")
def events_in_play(user: User | AnonymousUser) -> dict[str, Any]:
    return {"events": landing.events_in_play(user).items()}
