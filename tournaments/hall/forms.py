from django import forms

from tournaments.crosstable import MAX_ROUNDS
from tournaments.hall.category_form import CategoryForm
from tournaments.standings.categories import Category


class SelectionForm(CategoryForm):
    """Which round and which players a page or a sheet shows. What cannot be read selects everything."""

    round = forms.IntegerField(min_value=1, max_value=MAX_ROUNDS, required=False, widget=forms.HiddenInput)

    @property
    def round_number(self) -> int | None:
        self.is_valid()
        return self.cleaned_data.get("round")

    @property
    def category(self) -> Category:
        self.is_valid()
        return Category(**{name: value for name, value in self.cleaned_data.items() if name != "round"})
