from decimal import Decimal

from django import forms
from django.utils.translation import gettext_lazy as _

from config.core.forms import LineField, MoneyField
from tournaments.entries.bank import validate_iban, validate_link
from tournaments.entries.models import Payment


class PaymentForm(forms.Form):
    amount = MoneyField(label=_("Amount"))
    method = forms.ChoiceField(label=_("Method"), choices=Payment.Method.choices)
    note = LineField(label=_("Note"), max_length=200, required=False)


class RefundForm(PaymentForm):
    note = None  # type: ignore[assignment]


class DiscountForm(forms.Form):
    discount = MoneyField(label=_("Discount"), required=False, help_text=_("The amount to take off the fee."))
    reason = LineField(label=_("Reason"), max_length=200, required=False)

    def clean_discount(self) -> Decimal:
        return Decimal(self.cleaned_data["discount"] or 0)


class IbanField(LineField):
    default_validators = [validate_iban]

    def to_python(self, value: object) -> str:
        return (
            "".join(super().to_python(value).upper().replace("-", " ").split())
            .removeprefix("IBAN")
            .lstrip(":")
        )


class DetailsForm(forms.Form):
    link = LineField(
        label=_("Payment link"),
        help_text=_("A page of your bank or payment service. It must begin with https://."),
        max_length=500,
        required=False,
        validators=[validate_link],
    )
    iban = IbanField(label=_("IBAN"), required=False)
    holder = LineField(label=_("Account holder"), max_length=70, required=False)
    instructions = LineField(
        label=_("Instructions"),
        help_text=_("For example: You can also pay in cash at the door."),
        max_length=300,
        required=False,
    )

    def clean(self) -> None:
        if self.cleaned_data.get("iban") and self.cleaned_data.get("holder") == "":
            self.add_error("holder", _("A bank transfer needs the name of the account holder."))
