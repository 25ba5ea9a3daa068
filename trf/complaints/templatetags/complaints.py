from django import template

from config.core.models import User
from tournaments.models import Event
from trf.complaints.cases import Case, waiting_for

register = template.Library()
_SHOWN = 50


@register.inclusion_tag("trf/complaints/waiting.html")
def waiting_complaints(user: object, event: Event | None = None) -> dict[str, int]:
    return {"count": len(waiting_for(user, event)) if isinstance(user, User) else 0}


@register.simple_tag
def count_of_complaints(user: User) -> int:
    return len(waiting_for(user))


@register.inclusion_tag("trf/complaints/own.html")
def own_complaints(user: User) -> dict[str, list[Case]]:
    own = user.complaints.select_related("entry__tournament__event", "opponent", "federation")
    return {"cases": list(map(Case, own.reverse()[:_SHOWN]))}
