from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.crosstable import MAX_ROUNDS
from tournaments.standings.categories import AGES, Category


class SelectionForm(forms.Form):
    """Which round and which players a page or a sheet shows. What cannot be read selects everything."""

    round = forms.IntegerField(min_value=1, max_value=MAX_ROUNDS, required=False, widget=forms.HiddenInput)
    age = forms.ChoiceField(
        label=_("Age"), required=False, choices=[("", _("All")), *((age, age) for age in AGES)]
    )
    sex = forms.ChoiceField(
        label=_("Sex"), required=False, choices=[("", _("All")), ("w", _("Female")), ("m", _("Male"))]
    )
    rating_from = forms.IntegerField(label=_("Rated from"), min_value=0, max_value=4000, required=False)
    rating_to = forms.IntegerField(label=_("Rated up to"), min_value=0, max_value=4000, required=False)
    club = forms.CharField(
        label=_("Club"), max_length=100, required=False, widget=forms.TextInput({"list": "clubs"})
    )

    @property
    def round_number(self) -> int | None:
        self.is_valid()
        return self.cleaned_data.get("round")

    @property
    def category(self) -> Category:
        self.is_valid()
        return Category(**{name: value for name, value in self.cleaned_data.items() if name != "round"})
