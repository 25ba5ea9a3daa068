"""Filters and tags that every template has."""

from collections.abc import Iterable
from datetime import date, time
from decimal import Decimal
from typing import Any
from urllib.parse import urlencode, urlsplit

import segno
from django import template
from django.db.models import Model
from django.template import RequestContext
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.html import format_html, format_html_join

from config.core import queues, text
from config.core.exact import in_full, rounded
from config.core.languages import active_language, has_a_choice, offered
from config.core.roles import Access
from config.core.writes import edits, once

register = template.Library()


@register.filter
def score(points: Decimal | None) -> str:
    """As arbiters write it: 3½."""
    if points is None:
        return ""
    whole, rest = divmod(points, 1)
    return f"{int(whole) or ''}½" if rest == Decimal("0.5") else text.numeral(figure(rounded(points)))


def figure(number: Decimal | None) -> str:
    """With a point. In a `Text`, and as a filter, it follows the reader's language."""
    return "" if number is None else text.plain_numeral(in_full(number))


register.filter("figure", lambda number: text.numeral(figure(number)))
register.filter(text.money)


@register.filter
def with_point(value: object) -> object:
    """The loader adds it to every variable in an attribute that programs read."""
    if isinstance(value, text.Numeral):
        return value.english
    return f"{Decimal(str(value)):f}" if isinstance(value, Decimal | float) else value


@register.simple_tag
def colon() -> str:
    """The loader puts it in place of a colon that follows a variable or a tag."""
    found = get_format("COLON", active_language())
    return ":" if found == "COLON" else str(found)


@register.simple_tag
def language_name() -> str:
    """Empty while there is no other to choose."""
    return offered().get(active_language(), "") if has_a_choice() else ""


@register.filter
def joined(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


@register.filter
def dated(value: object, style: str = "day") -> str:
    """A date or time in the reader's language. The styles are in `config/locale/en/formats.py`."""
    return text.dated(value, style) if isinstance(value, date | time) else ""


@register.filter
def iso(value: object) -> object:
    """A stored date or time as an input wants it. What was typed comes back as it was."""
    if isinstance(value, time):
        return f"{value:%H:%M}"
    return value.isoformat() if isinstance(value, date) else value or ""


register.filter("plays", Access.plays)
register.filter(queues.lacks_worker)
register.filter(queues.why_waiting)


@register.simple_tag(takes_context=True)
def tab(context: RequestContext, view: str, subject: Model | None, label: str, exact: bool = False) -> str:
    url, path = reverse(view, args=[subject.pk] if subject else []), context.request.path
    if path == url or (path.startswith(url) and not exact):
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.simple_tag(takes_context=True)
def page_link(context: RequestContext, key: str, number: int) -> str:
    """The same list, search and all, at another page."""
    query = context.request.GET.copy()
    query[key or "page"] = str(number)
    return f"?{query.urlencode()}"


@register.simple_tag(takes_context=True)
def way_back(context: RequestContext) -> str:
    """The query with which signing in or up leads back here. From home, staff land on their event."""
    request = getattr(context, "request", None)
    if not request or not request.resolver_match or request.path == reverse("home"):
        return ""
    if request.path.startswith("/accounts/"):
        # Not from request.POST: an error page must not read the body that it refuses.
        back = context.get("redirect_field_value") or request.GET.get("next")
    else:
        back = request.method == "GET" and request.get_full_path()
    return f"?{urlencode({'next': back})}" if back else ""


@register.filter
def hue(subject: Model) -> str:
    """The class that gives a `.banner` one of its six colours."""
    return f"hue-{subject.pk % 6}"


@register.filter
def signed(number: Decimal | int) -> str:
    return text.numeral(f"{number:+}".replace("-", "−") if number else str(abs(number)))


@register.filter
def cell(value: object) -> object:
    if isinstance(value, Decimal):
        return text.numeral(figure(rounded(value)))
    return "" if value is None else value


@register.filter
def qr_code(address: str) -> str:
    """As the source of an image."""
    return segno.make(address, error="m").svg_data_uri(light="#fff", omitsize=True)


@register.filter
def is_loopback(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")


@register.filter
def points_in(notation: str, tournament: Any) -> str:
    """A result as that tournament's sport writes it."""
    return str(tournament.in_points(notation))


@register.simple_tag(takes_context=True)
def csrf_token(context: RequestContext) -> str:
    """Replaces Django's tag, so that no form can forget the tokens of `config.core.writes`."""
    seen = edits.token_for(context.request) if hasattr(context, "request") else ""
    tokens = {
        "csrfmiddlewaretoken": context.get("csrf_token"),
        once.FIELD: once.new_token(),
        edits.FIELD: seen,
    }
    # Without "off", Firefox puts the old values back after a reload.
    hidden = '<input type="hidden" name="{}" value="{}" autocomplete="off">'
    return format_html_join("", hidden, (each for each in tokens.items() if each[1]))
