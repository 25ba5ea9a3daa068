"""The letters for White and Black. English b is Black, but the French blancs and Turkish beyaz are White."""

from django import template

from config.core.text import p_

register = template.Library()

_LETTERS = {
    "w": p_("small letter for White", "w"),
    "b": p_("small letter for Black", "b"),
    "W": p_("capital letter for White", "W"),
    "B": p_("capital letter for Black", "B"),
}
IN_LEGEND = {"white": _LETTERS["w"], "black": _LETTERS["b"]}


@register.filter
def colour_letters(english: str | None) -> str:
    return "".join(str(_LETTERS.get(each, each)) for each in english or "")
