"""The festival's picture is drawn here, so that the package needs no photograph."""

from io import BytesIO

from PIL import Image, ImageDraw

_WIDTH, _HEIGHT, _QUAY = 1280, 880, 600
_HOUSES = (("#b5533c", 330), ("#2f4858", 230), ("#e0a030", 300), ("#14705f", 190), ("#8a3b52", 290))
_LIGHT = "#fdf3d8"


def canal_of_rooks() -> bytes:
    """Houses with a rook's battlements, beside chequered water. A PNG."""
    picture = Image.new("RGB", (_WIDTH, _HEIGHT), "#fbe3b8")
    draw = ImageDraw.Draw(picture)
    draw.ellipse((1060, 60, 1220, 220), "#f4b942")
    for place, (colour, top) in enumerate(_HOUSES):
        left = 70 + 232 * place
        draw.rectangle((left, top, left + 212, _QUAY), colour)
        for x in range(left, left + 212, 82):
            draw.rectangle((x, top - 48, x + 48, top), colour)
        for x in (left + 40, left + 128):
            for y in range(top + 40, _QUAY - 70, 96):
                draw.rounded_rectangle((x, y, x + 44, y + 60), 20, _LIGHT, corners=(True, True, False, False))
    for row, y in enumerate(range(_QUAY, _HEIGHT, 70)):
        for column, x in enumerate(range(0, _WIDTH, 160)):
            draw.rectangle((x, y, x + 160, y + 70), ("#1f6f8b", "#8fc7d4")[(row + column) % 2])
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
