from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser

from config.core.models import User
from tournaments.rounds.disputes import disputes_context

register = template.Library()


@register.inclusion_tag("tournaments/rounds/disputes.html")
def live_disputes(user: User | AnonymousUser, **scope: int) -> dict[str, Any]:
    return disputes_context(user, scope)
