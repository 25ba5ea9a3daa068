"""The choice of a federation in a form."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms.models import ModelChoiceIterator

from config.core.collation import alphabetical


class _InReadersOrder(ModelChoiceIterator):  # type: ignore[type-arg]
    def __iter__(self) -> Iterator[Any]:
        return iter(sorted(super().__iter__(), key=lambda pair: (pair[0] != "", alphabetical(str(pair[1])))))


class FederationField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """The database knows only the English names, so it cannot sort them."""

    iterator = _InReadersOrder
