import re
from typing import Any

from django import forms
from django.utils.formats import get_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from config.core.forms import LineField
from tournaments.standings.categories import AGES, age_range


class AgeInput(forms.TextInput):
    """It suggests the usual groups."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        box = super().render(name, value, {**(attrs or {}), "list": f"{name}-groups"}, renderer)
        options = format_html_join("", '<option value="{}">', ((each,) for each in AGES))
        return format_html('{}<datalist id="{}-groups">{}</datalist>', box, name, options)


class AgeField(LineField):
    widget = AgeInput({"placeholder": "U11, 13-17, 60+"})

    def to_python(self, value: Any) -> str:
        group = re.sub("[–—−]", "-", "".join(super().to_python(value).upper().split()))
        if isinstance(words := get_format("UNDER_AGE_WORDS"), tuple):  # A language may have none.
            group = re.sub(rf"^({'|'.join(words)})(?=-?[0-9])", "U", group)
        group = re.sub(r"^U(?:NDER)?-?0?", "U", group)
        group = re.sub(r"^O(?:VER)?-?([0-9]+)$|^([0-9]+)(?:AND|OR)(?:OVER|OLDER)$", r"\1\2+", group)
        group = group.replace("TO", "-")
        if group and not age_range(group):
            raise forms.ValidationError(
                _("Type an age group as U11, 13-17 or 60+, with the lower age first.")
            )
        return group


class CategoryForm(forms.Form):
    age = AgeField(label=_("Age"), required=False)
    sex = forms.ChoiceField(
        label=_("Sex"), required=False, choices=[("", _("All")), ("w", _("Female")), ("m", _("Male"))]
    )
    rating_from = forms.IntegerField(label=_("Rated from"), min_value=0, max_value=4000, required=False)
    rating_to = forms.IntegerField(label=_("Rated up to"), min_value=0, max_value=4000, required=False)
    club = LineField(
        label=_("Club"), max_length=100, required=False, widget=forms.TextInput({"list": "clubs"})
    )

    def clean_rating_to(self) -> int | None:
        highest: int | None = self.cleaned_data["rating_to"]
        if highest and highest < (self.cleaned_data.get("rating_from") or 0):
            raise forms.ValidationError(_("The band ends below where it begins."))
        return highest
