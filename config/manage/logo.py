"""A logo is drawn again as a small PNG, so that nothing else in the uploaded file is ever served."""

from io import BytesIO

from PIL import Image, ImageOps

from config.core.errors import Refused
from config.core.text import _

MAX_MEGABYTES, MAX_MEGAPIXELS = 5, 25
MAX_BYTES = MAX_MEGABYTES * 1024**2
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")  # Not SVG, which can hold scripts.
_LARGEST = (480, 104)  # Four times its size in the header, for sharp screens.

_TOO_LARGE = _(
    "The logo may have %(megabytes)s MB and %(megapixels)s million pixels at most. Save a smaller one.",
    megabytes=MAX_MEGABYTES,
    megapixels=MAX_MEGAPIXELS,
)


def as_png(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise Refused(_TOO_LARGE)
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise Refused(_TOO_LARGE)
            logo = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refused(_TOO_LARGE) from None
    except (OSError, SyntaxError, ValueError):
        raise Refused(_("This file is damaged, or it is not a PNG, JPEG, WebP or GIF image.")) from None
    logo.thumbnail(_LARGEST)
    logo.info.clear()
    logo.save(png := BytesIO(), "PNG")
    return png.getvalue()
