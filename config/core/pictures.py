"""An uploaded picture is drawn again, so that nothing else in its file is ever served."""

from io import BytesIO

from PIL import Image, ImageOps

from config.core.errors import Refused
from config.core.text import _

MAX_MEGABYTES, MAX_MEGAPIXELS = 5, 25
MAX_BYTES = MAX_MEGABYTES * 1024**2
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")  # Not SVG, which can hold scripts.
_SITE_LOGO = (480, 104)  # Four times its size in the header, for sharp screens.
_LINK_PREVIEW = (1200, 1200)


def read_picture(data: bytes, megabytes: int = MAX_MEGABYTES) -> Image.Image:
    """Upright, and without what the camera noted, such as the place."""
    too_large = _(
        "The picture may have %(megabytes)s MB and %(megapixels)s million pixels at most. "
        "Save a smaller one.",
        megabytes=megabytes,
        megapixels=MAX_MEGAPIXELS,
    )
    if len(data) > megabytes * 1024**2:
        raise Refused(too_large)
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise Refused(too_large)
            picture = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refused(too_large) from None
    except (OSError, SyntaxError, ValueError):
        raise Refused(_("This file is damaged, or it is not a PNG, JPEG, WebP or GIF image.")) from None
    picture.info.clear()
    return picture


def _scaled(picture: Image.Image, largest: tuple[int, int]) -> Image.Image:
    scaled = picture.copy()
    scaled.thumbnail(largest)
    return scaled


def _saved(picture: Image.Image, kind: str, **options: int) -> bytes:
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def _on_white(picture: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def as_png(data: bytes) -> bytes:
    """The site's logo."""
    return _saved(_scaled(read_picture(data), _SITE_LOGO), "PNG")


def as_webp(picture: Image.Image, largest: tuple[int, int], most_bytes: int) -> tuple[bytes, tuple[int, int]]:
    """With its width and height. A picture with much detail shrinks until it is light enough."""
    scaled = _scaled(picture, largest)
    while len(data := _saved(scaled, "WEBP", quality=70)) > most_bytes:
        scaled = _scaled(picture, (max(scaled.width * 7 // 8, 1), max(scaled.height * 7 // 8, 1)))
    return data, scaled.size


def as_link_preview(picture: Image.Image) -> tuple[bytes, tuple[int, int]]:
    """A JPEG, which every messenger shows."""
    scaled = _scaled(picture, _LINK_PREVIEW)
    return _saved(_on_white(scaled), "JPEG", quality=75), scaled.size
