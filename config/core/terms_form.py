"""The form for a dataclass of `terms`."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django import forms

from config.core.forms import LineField
from config.core.sheets.values import BadValue
from config.core.terms import FLAG, Term, read_words, terms_of, with_defaults


class TermsForm(forms.Form):
    def __init__(self, data: Any, kind: type, texts: Mapping[str, str], **initial: object) -> None:
        super().__init__(data, initial=initial)
        self.terms = terms_of(kind)
        for name, text in with_defaults(kind, texts).items():
            self.fields[name] = _field(self.terms[name], text)

    def groups(self) -> list[tuple[object, list[forms.BoundField]]]:
        by_group = groupby(self.terms, key=lambda name: self.terms[name].group)
        return [(title, [self[name] for name in names]) for title, names in by_group]

    def texts(self) -> dict[str, str]:
        return {name: _as_text(self.cleaned_data[name]) for name in self.terms if name in self.cleaned_data}

    def clean(self) -> None:
        for name, text in self.texts().items():
            try:
                self.terms[name].notation.read(text)
            except BadValue as error:
                self.add_error(name, str(error.args[0]))


def _as_text(value: bool | list[str] | str) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    return ", ".join(value) if isinstance(value, list) else value.replace("\r\n", "\n")


def _field(each: Term, text: str) -> forms.Field:
    common: dict[str, Any] = {"label": str(each.label), "help_text": str(each.hint), "required": False}
    if each.notation is FLAG:
        return forms.BooleanField(initial=FLAG.read(text), **common)
    if options := each.notation.options:
        return forms.MultipleChoiceField(
            initial=read_words(text),
            choices=[(code, str(label)) for code, label in options],
            widget=forms.CheckboxSelectMultiple,
            **common,
        )
    if each.notation.lines > 1:
        widget = forms.Textarea({"rows": each.notation.lines})
        return forms.CharField(initial=text, max_length=2000, widget=widget, **common)
    return LineField(initial=text, max_length=300, **common)
