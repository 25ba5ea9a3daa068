"""What every page needs of the site's settings."""

from django import template
from django.templatetags.static import static
from django.urls import reverse

from config.core.crowd import IN_CROWD
from config.core.models import Site
from tournaments.events.listing import held_back_events
from tournaments.models import Event

register = template.Library()
_last_read: Site | None = None


@register.simple_tag(takes_context=True)
def current_site(context: template.Context) -> Site:
    """A crowd costs no query: it gets what this process last read for any other page."""
    global _last_read
    request = getattr(context, "request", None)
    if _last_read is None or not (request and request.META.get(IN_CROWD)):
        _last_read = Site.current()
    return _last_read


@register.filter
def logo_address(site: Site) -> str:
    return f"{reverse('logo')}?v={site.logo_digest}" if site.logo_digest else static("touchmove/mark.svg")


@register.filter
def is_held_back(event: Event) -> bool:
    return held_back_events().filter(pk=event.pk).exists()
