"""Form fields that every app uses."""

import re
import unicodedata
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils import timezone
from django.utils.formats import get_format
from django.utils.translation import gettext_lazy as _

from config.core import text
from config.core.controls import one_line
from config.core.errors import Refused
from config.core.sheets.values import DateOrder
from config.core.text import dated


class LineField(forms.CharField):
    """One line of text, whatever was pasted into it."""

    def to_python(self, value: Any) -> str:
        return one_line(unicodedata.normalize("NFC", super().to_python(value) or ""))


def readers_date_order() -> DateOrder:
    """Unknown in English, whose readers write dates both ways."""
    is_day_first = dated(date(2009, 7, 21), "digits").startswith("21")
    return DateOrder.DAY_FIRST if is_day_first else DateOrder.UNKNOWN


class DayField(forms.DateField):
    """The browser's own picker, which sends ISO dates whatever the user's language."""

    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    # A TRF dates rounds with two digits of the year.
    default_validators = [MinValueValidator(date(1970, 1, 1)), MaxValueValidator(date(2069, 12, 31))]


class MonthField(forms.TypedChoiceField):
    """Its first day. It offers three years back and one ahead, and takes any."""

    def __init__(self, empty_label: Any = None, **options: Any) -> None:
        def months() -> list[tuple[str, Any]]:
            now = 12 * timezone.localdate().year + timezone.localdate().month - 1
            days = (date(month // 12, month % 12 + 1, 1) for month in range(now + 12, now - 37, -1))
            return [
                *([("", empty_label)] if empty_label else []),
                *((str(day), dated(day, "month")) for day in days),
            ]

        super().__init__(choices=months, coerce=date.fromisoformat, empty_value=None, **options)

    def valid_value(self, value: str) -> bool:
        return bool(re.fullmatch(r"20[0-9]{2}-(0[1-9]|1[0-2])-01", value))


_CURRENCY = r"(?:[A-Z]{0,2}\$|[¢-¥₠-⃀]|[A-Z]{3}|(?i:euros?|eur|usd|gbp|chf|kr\.?|zł|kč|tl))"
_PRICE = re.compile(rf"(?:{_CURRENCY}\s?)?([0-9][0-9.,\s]*?)(?:[.,][-–])?(?:\s?{_CURRENCY})?")
# Two digits at most before a blank: "300 200" may be two prizes.
_THOUSANDS = re.compile(r"([1-9][0-9]{0,2}(\.[0-9]{3})+|[1-9][0-9]?\s[0-9]{3})(,[0-9]{1,2})?")


def without_currency(amount: str) -> str:
    """The number in €30, 30 EUR or 30,-. Any other text stays as it is.

    For a reader with a decimal comma, 1.000 and 1 000 are a thousand.
    """
    found = _PRICE.fullmatch(amount.strip())
    if found and get_format("DECIMAL_SEPARATOR") == "," and _THOUSANDS.fullmatch(found[1]):
        return re.sub(r"[.\s]", "", found[1])
    return found[1] if found else amount


class MoneyField(forms.DecimalField):
    """With a point or a comma, and perhaps a currency."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_digits=9, decimal_places=2, **options)

    def to_python(self, value: Any) -> Any:
        return super().to_python(
            without_currency(value).replace(",", ".") if isinstance(value, str) else value
        )


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=2000, required=False, widget=forms.Textarea({"rows": 2})
    )

    def reason_given(self) -> str:
        """For a button with a reason beside it. Whether one is needed is for the service to say."""
        if not self.is_valid():
            raise Refused(text._("%(problem)s Nothing was changed.", problem=self.errors["reason"][0]))
        return str(self.cleaned_data["reason"])
