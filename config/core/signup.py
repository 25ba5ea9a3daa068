"""What allauth's sign-up form gains. It may not import allauth's forms, which import it."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.core.forms import LineField
from config.core.models import User


class SignupForm(forms.Form):
    name = LineField(label=_("Your name"), max_length=100, widget=forms.TextInput({"autocomplete": "name"}))
    field_order = ["name"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.save()
