from typing import Any

from django import template
from django.template import RequestContext

from ratings.federations.models import Federation
from trf.imports.forms import DropForm

register = template.Library()


@register.inclusion_tag("trf/imports/drop_form.html", takes_context=True)
def drop_reports(context: RequestContext, federation: Federation) -> dict[str, Any]:
    """The board's own place to drop files."""
    return {
        "federation": federation,
        "form": DropForm(federation, auto_id=f"id_%s_{federation.pk}"),
        "is_small": True,
        "request": context.request,
    }
