from typing import Any

from django import template
from django.template import RequestContext

from config.core.models import User
from ratings.ledger.models import Person
from tournaments.claims import holding
from tournaments.claims.deciders import waiting_for
from tournaments.claims.entering import offers_for
from tournaments.claims.models import Claim
from tournaments.models import Event

register = template.Library()


def _account(user: object) -> User | None:
    return user if isinstance(user, User) and not user.is_guest else None


@register.filter
def has_players(user: object) -> bool:
    return bool((account := _account(user)) and account.claims.filter(state__in=Claim.LIVE).exists())


@register.simple_tag
def held_players(user: object) -> list[Person]:
    return list(holding.held_by(account)) if (account := _account(user)) else []


@register.inclusion_tag("tournaments/claims/box.html", takes_context=True)
def claim_box(context: RequestContext, person: Person) -> dict[str, Any]:
    user = context.request.user
    account = _account(user)
    own = account.claims.filter(state__in=Claim.LIVE) if account else Claim.objects.none()
    is_claimed = own.exists() and own.filter(person__in=holding.whole_record(person)).exists()
    is_held = bool(account and holding.holds(account, person))
    is_own = bool(account and is_held and holding.is_own_record(account, person))
    return {"user": user, "person": person, "is_claimed": is_claimed, "is_held": is_held, "is_own": is_own}


@register.inclusion_tag("tournaments/claims/waiting.html")
def waiting_claims(user: object, event: Event | None = None) -> dict[str, int]:
    return {"count": len(waiting_for(account, event)) if (account := _account(user)) else 0}


@register.simple_tag
def held_offers(user: object, event: Event) -> list[Any]:
    return offers_for(account, event) if (account := _account(user)) else []
