"""Form fields that every app uses."""

import unicodedata
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from config.core import text
from config.core.errors import Refused


class LineField(forms.CharField):
    """One line of text, whatever was pasted into it."""

    def to_python(self, value: Any) -> str:
        typed = unicodedata.normalize("NFC", super().to_python(value) or "")
        return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in typed).split())


class DayField(forms.DateField):
    """The browser's own picker, which sends ISO dates whatever the user's language."""

    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    # A TRF dates rounds with two digits of the year.
    default_validators = [MinValueValidator(date(1970, 1, 1)), MaxValueValidator(date(2069, 12, 31))]


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=2000, required=False, widget=forms.Textarea({"rows": 2})
    )

    def reason_given(self) -> str:
        """For a button with a reason beside it. Whether one is needed is for the service to say."""
        if not self.is_valid():
            raise Refused(text._("%(problem)s Nothing was changed.", problem=self.errors["reason"][0]))
        return str(self.cleaned_data["reason"])
