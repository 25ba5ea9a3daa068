"""From an uploaded file to what is stored. Each function refuses what it cannot use."""

import hashlib

from config.core import pictures
from config.core.errors import Refused
from config.core.text import _
from tournaments.attachments.models import Attachment

MAX_MEGABYTES = 15
# Twice the size on the page, and light enough for a phone's first visit.
_PICTURE_SIZE, _PICTURE_BYTES = (640, 440), 20_000
_LOGO_SIZE, _LOGO_BYTES = (280, 112), 5_000


def _attachment(kind: Attachment.Kind, data: bytes, size: tuple[int, int] = (0, 0)) -> Attachment:
    digest = hashlib.sha256(data).hexdigest()[:16]
    return Attachment(kind=kind, data=data, digest=digest, width=size[0], height=size[1])


def event_picture(data: bytes) -> list[Attachment]:
    picture = pictures.read_picture(data, MAX_MEGABYTES)
    return [
        _attachment(Attachment.Kind.PICTURE, *pictures.as_webp(picture, _PICTURE_SIZE, _PICTURE_BYTES)),
        _attachment(Attachment.Kind.PREVIEW, *pictures.as_link_preview(picture)),
    ]


def sponsor_logo(data: bytes) -> list[Attachment]:
    picture = pictures.read_picture(data, MAX_MEGABYTES)
    return [_attachment(Attachment.Kind.SPONSOR_LOGO, *pictures.as_webp(picture, _LOGO_SIZE, _LOGO_BYTES))]


def regulations_pdf(data: bytes) -> list[Attachment]:
    if len(data) > MAX_MEGABYTES * 1024**2:
        raise Refused(_("The PDF may have %(limit)s MB at most. Save a smaller one.", limit=MAX_MEGABYTES))
    if b"%PDF-" not in data[:1024]:
        raise Refused(_("This file is not a PDF. Save or export the document as a PDF, and choose that."))
    if b"%%EOF" not in data:
        raise Refused(_("This PDF is cut off. Save it again."))
    return [_attachment(Attachment.Kind.PDF, data)]
