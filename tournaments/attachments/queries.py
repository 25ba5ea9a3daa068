"""What the page shows of its files, without reading their contents."""

from django.db.models import QuerySet
from django.db.models.functions import Length

from tournaments.attachments.models import Attachment, Sponsor
from tournaments.models import Event


def files_of(event: Event) -> dict[str, Attachment]:
    """By kind, each with its `size` in bytes."""
    files = event.attachments.filter(sponsor=None).defer("data").annotate(size=Length("data"))
    return {each.kind: each for each in files}


def sponsors_of(event: Event) -> QuerySet[Sponsor]:
    return event.sponsors.select_related("logo").defer("logo__data")
