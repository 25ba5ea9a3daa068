"""Form fields for chess's own values."""

import re
from datetime import date
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.forms import LineField, readers_date_order
from config.core.sheets.values import AmbiguousDate, BadValue, Day, read_day, tidy
from ratings.rules.people import parse_fide_id
from ratings.rules.policy.terms import EventClass
from ratings.rules.time_control import TimeControl, TimeControlError, parse_time_control
from ratings.typed_time import in_notation


def typed_birth(text: str) -> Day | None:
    """As a sheet's cell is read, but with the year in full: 20090 is a slip, not a spreadsheet's day."""
    if not (text := tidy(text)[:60]):
        return None
    try:
        year, month, day = read_day(text, readers_date_order())
        is_past = date(year, month or 1, day or 1) <= timezone.localdate()
        if is_past and str(year) in text and not re.fullmatch(r"\d{5}", text):
            return year, month, day
    except AmbiguousDate:
        raise forms.ValidationError(
            _("It is not clear which number is the month. Type the year first, as in 2009-07-21.")
        ) from None
    except BadValue:
        pass
    raise forms.ValidationError(_("Type a past date as 2009-07-21, or the year alone."))


class FideIdField(forms.Field):
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        text = tidy(str(value or "")).replace(" ", "")
        if text and parse_fide_id(text) is None:
            raise forms.ValidationError(_("A FIDE ID is up to ten digits, and does not begin with 0."))
        return parse_fide_id(text)


class TimeControlField(forms.Field):
    widget = forms.TextInput({"list": "time-controls", "autocomplete": "off", "maxlength": 200})

    def prepare_value(self, value: Any) -> Any:
        return value.notation if isinstance(value, TimeControl) else value

    def to_python(self, value: Any) -> TimeControl | None:
        if isinstance(value, TimeControl):  # A frozen field keeps its stored value.
            return value
        text = LineField().to_python(value)[:200]
        try:
            return parse_time_control(in_notation(text)) if text else None
        except TimeControlError as error:
            raise forms.ValidationError(str(error.args[0])) from None


class EventClassField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Class of event"),
            choices=lambda: [(each.value, str(each.label)) for each in EventClass],
            coerce=EventClass,
            required=False,
            empty_value=EventClass.NATIONAL,
        )
