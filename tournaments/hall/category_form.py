from django import forms
from django.utils.translation import gettext_lazy as _

from config.core.forms import LineField
from tournaments.standings.categories import AGES


class CategoryForm(forms.Form):
    age = forms.ChoiceField(
        label=_("Age"), required=False, choices=[("", _("All")), *((age, age) for age in AGES)]
    )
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
