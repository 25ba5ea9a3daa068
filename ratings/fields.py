"""Form fields for chess's own values."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from config.core.forms import LineField
from ratings.rules.people import parse_fide_id
from ratings.rules.policy.terms import EventClass
from ratings.rules.time_control import TimeControl, TimeControlError, parse_time_control


class FideIdField(forms.Field):
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def to_python(self, value: Any) -> int | None:
        text = "".join(str(value or "").split())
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
            return parse_time_control(text) if text else None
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
