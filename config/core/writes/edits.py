"""A form from an outdated page saves only the fields that its user changed.

The page carries a digest of each value that it showed. A field that the user left alone takes today's value.
Where both have changed, the form comes back with both values, and saving it again is the decision.
"""

from collections.abc import Callable
from typing import TypeVar

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, QueryDict

from config.core.writes.merging import Editable, Merge, digests_of

FIELD = "seen_values"
_SHOWN = "touchmove.shown"

_Form = TypeVar("_Form", bound=Editable)


def edit_form(
    request: HttpRequest, build: Callable[[QueryDict | None], _Form], *, is_sent: bool = True
) -> _Form:
    """For every form that shows stored values. `build` makes it from the data, with those values as initial.

    On a page with several forms, `is_sent` says whether the POST is this one's.
    """
    stored = build(None)
    request.META.setdefault(_SHOWN, {}).update(digests_of(stored))
    if request.method != "POST" or not is_sent:
        return stored
    if (seen := seen_by(request)) is None:
        return build(request.POST)
    merge = Merge(request.POST, seen, stored)
    form = build(merge.data)
    for conflict in merge.conflicts:
        conflict.mark(form)
        messages.warning(request, conflict.summary)
    return form


def token_for(request: HttpRequest) -> str:
    """Empty on a page that edits nothing."""
    shown = request.META.get(_SHOWN)
    return "" if shown is None else signing.dumps(shown, salt=request.path, compress=True)


def seen_by(request: HttpRequest) -> dict[str, str] | None:
    """None if the request does not come from a form that this address showed."""
    try:
        return dict(signing.loads(request.POST.get(FIELD, ""), salt=request.path))
    except signing.BadSignature:
        return None
