"""The forms for a new password. Whoever knew the old one may have made a token, or copied the link."""

from allauth.account import forms as allauth_forms
from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from config.api.tokens import revoke_tokens_and_calendar_link


def _revoke_field(*, is_ticked: bool) -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Also revoke my API tokens and my calendar link"),
        required=False,
        initial=is_ticked,
        help_text=_(
            "Do this if someone else may have used your account. Programs and calendars that use them "
            "stop working until you give them new ones."
        ),
    )


class ChangePasswordForm(allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    revoke = _revoke_field(is_ticked=False)

    @transaction.atomic
    def save(self) -> None:
        super().save()
        if self.cleaned_data["revoke"]:
            revoke_tokens_and_calendar_link(actor=self.user)


class ResetPasswordKeyForm(allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    revoke = _revoke_field(is_ticked=True)  # A reset is how an owner takes an account back.

    @transaction.atomic
    def save(self) -> None:
        super().save()
        if self.cleaned_data["revoke"]:
            revoke_tokens_and_calendar_link(actor=self.user)
