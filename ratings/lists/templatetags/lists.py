from datetime import date

from django import template
from django.utils import timezone

from ratings.lists.queries import ListInForce, list_for
from ratings.rules.time_control import FideList

register = template.Library()


@register.simple_tag
def list_in_force(fide_list: FideList | None = None, day: date | None = None) -> ListInForce | None:
    return list_for(fide_list or FideList.STANDARD, day or timezone.localdate())
