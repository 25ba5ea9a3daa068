from typing import Any

from django import template
from django.conf import settings
from django.db.models import QuerySet

from ratings.ledger.models import Person
from tournaments.claims.holding import whole_record
from tournaments.data.players import Entry
from tournaments.data.round_queries import last_paired_round
from tournaments.entries.admission import bye_rounds, terms_of
from tournaments.entries.models import Signup
from tournaments.models import Play, Tournament
from tournaments.news import byes, player_views
from tournaments.news.models import ByeRequest
from tournaments.news.player_views import Visitor

register = template.Library()


@register.simple_tag
def visitor_by_link(signup: Signup) -> Visitor:
    return Visitor.by_link(signup)


@register.inclusion_tag("tournaments/news/live.html")
def next_game(visitor: Visitor) -> dict[str, Any]:
    return player_views.live_part(visitor)


@register.inclusion_tag("tournaments/news/choices.html")
def player_choices(visitor: Visitor, entry_form: object = None) -> dict[str, Any]:
    """`entry_form` takes half-point byes, which need no answer, until round 1 is paired."""
    section = visitor.section
    has_bye_form = bool(entry_form and bye_rounds(terms_of(section))) and not last_paired_round(section)
    choices = player_views.choices(visitor)
    return choices | {
        "has_bye_form": has_bye_form and not choices.get("is_barred_from_half_byes"),
        "sends_mail": bool(settings.EMAIL_URL),
    }


@register.simple_tag
def waiting_byes(section: Tournament) -> list[ByeRequest]:
    return byes.waiting_in([section])[section.pk]


@register.simple_tag
def current_entries(person: Person) -> QuerySet[Entry]:
    entries = player_views.SHOWN_TO_HOLDERS.filter(person__in=whole_record(person))
    current = entries.exclude(tournament__play=Play.FINISHED)
    return current.select_related("tournament__event").order_by("-tournament__start_date")[:20]
