"""The three-way merge of what a page showed, what its user sent, and what is stored now."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from django import forms
from django.forms.formsets import INITIAL_FORM_COUNT, TOTAL_FORM_COUNT
from django.http import QueryDict
from django.utils.choices import flatten_choices
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from config.core.pages import numbers_in

Part: TypeAlias = "forms.BaseForm | forms.BaseFormSet[Any]"
_Texts = list[str]  # A field's value, as a browser sends it.


class HasParts(Protocol):
    """Several forms that are saved as one."""

    @property
    def parts(self) -> Sequence[Part]: ...


Editable: TypeAlias = "Part | HasParts"


@dataclass(frozen=True)
class Conflict:
    name: str  # Of the field in the page.
    label: str
    stored: str
    typed: str

    @property
    def summary(self) -> str:
        return _(
            "Nothing is saved yet. While your page was open, “%(label)s” was changed to “%(stored)s”. "
            "You have “%(typed)s”. Check the field, and save again."
        ) % vars(self)

    def mark(self, editable: Editable) -> None:
        for part in _parts_of(editable):
            for form in part if isinstance(part, forms.BaseFormSet) else [part]:
                for field in form:
                    if field.html_name == self.name:
                        form.add_error(field.name, _("The saved value is now “%(stored)s”.") % vars(self))


def digests_of(editable: Editable) -> dict[str, str]:
    """Of the values that an unbound form shows. An empty one is left out."""
    return {
        key: _digest(shown)
        for part in _parts_of(editable)
        for form in (part if isinstance(part, forms.BaseFormSet) else [part])
        for field in _merged_fields(form)
        if not field.field.disabled and (shown := _stored(field))
        for key in [f"{_row_key(part, form)}{field.name}"]
    }


class Merge:
    """`data` is what to bind. It has today's value in each field that the user did not change."""

    def __init__(self, posted: QueryDict, seen: Mapping[str, str], stored: Editable) -> None:
        self.data, self.seen, self.conflicts = posted.copy(), seen, list[Conflict]()
        for part in _parts_of(stored):
            if not isinstance(part, forms.BaseFormSet):
                self._merge(part, _row_key(part, part))
            elif hasattr(part, "id_field"):
                self._merge_rows_by_id(part, part.id_field)
            else:
                self._merge_rows_by_position(part)

    def _merge_rows_by_id(self, formset: "forms.BaseFormSet[Any]", id_field: str) -> None:
        stored = {str(form[id_field].value()): form for form in formset.initial_forms}
        for index in range(self._count(formset, TOTAL_FORM_COUNT)):
            prefix = formset.add_prefix(index)
            if form := stored.get(self.data.get(f"{prefix}-{id_field}", "")):
                self._merge(form, _row_key(formset, form), prefix)

    def _merge_rows_by_position(self, formset: "forms.BaseFormSet[Any]") -> None:
        """The rows that the user added go after those that others added."""
        shown, total = self._count(formset, INITIAL_FORM_COUNT), self._count(formset, TOTAL_FORM_COUNT)
        stored = formset.initial_forms
        added = max(len(stored) - shown, 0)
        for index in reversed(range(shown, total)) if added else ():
            for name in formset.empty_form.fields:
                typed = self.data.pop(f"{formset.add_prefix(index)}-{name}", [])
                self.data.setlist(f"{formset.add_prefix(index + added)}-{name}", list(typed))
        self.data[f"{formset.prefix}-{INITIAL_FORM_COUNT}"] = str(shown + added)
        self.data[f"{formset.prefix}-{TOTAL_FORM_COUNT}"] = str(total + added)
        for index in range(shown + added):
            prefix = formset.add_prefix(index)
            form = stored[index] if index < len(stored) else formset.empty_form
            self._merge(form, f"{prefix}-", prefix, is_named_row=True)

    def _count(self, formset: "forms.BaseFormSet[Any]", name: str) -> int:
        return min(max(numbers_in(self.data, f"{formset.prefix}-{name}"), default=0), formset.absolute_max)

    def _merge(self, form: forms.BaseForm, key: str, prefix: str = "", *, is_named_row: bool = False) -> None:
        fields = list(_merged_fields(form))
        names = {each.name: f"{prefix}-{each.name}" if prefix else each.html_name for each in fields}
        typed = {each.name: self._typed(each, names[each.name]) for each in fields}
        ours = {
            name for name, texts in typed.items() if texts is not None and self._differs(texts, key + name)
        }
        theirs = {each.name for each in fields if self._differs(_stored(each), key + each.name)}
        if is_named_row and ours and theirs and fields[0].name in ours | theirs:
            # With another name it is another row, and no field of the one belongs in the other.
            ours = theirs = set(names)
        for field in fields:
            name, stored, texts = names[field.name], _stored(field), typed[field.name] or []
            if field.name not in ours:
                self.data.setlist(name, stored)
            elif (field.name in theirs or field.field.disabled) and texts != stored:
                self.conflicts.append(
                    Conflict(name, str(field.label), _in_words(field, stored), _in_words(field, texts))
                )

    def _typed(self, field: forms.BoundField, name: str) -> _Texts | None:
        """None if the page did not send the field."""
        widget = field.field.widget
        if widget.value_omitted_from_data(self.data, {}, name):
            return None
        return _texts(widget, widget.value_from_datadict(self.data, {}, name))

    def _differs(self, texts: _Texts, key: str) -> bool:
        return _digest(texts) != self.seen.get(key, _digest([]))


def _parts_of(editable: Editable) -> Sequence[Part]:
    return [editable] if isinstance(editable, forms.BaseForm | forms.BaseFormSet) else editable.parts


def _merged_fields(form: forms.BaseForm) -> Iterator[forms.BoundField]:
    return (each for each in form.visible_fields() if not isinstance(each.field, forms.FileField))


def _row_key(part: Part, form: forms.BaseForm) -> str:
    """A formset that has an `id_field` keeps its rows apart by that, since they may have moved."""
    if id_field := getattr(part, "id_field", None):
        return f"{part.prefix}#{form[id_field].value()}-"
    return f"{form.prefix}-" if form.prefix else ""


def _stored(field: forms.BoundField) -> _Texts:
    widget, value = field.field.widget, field.value()
    return _texts(widget, value if isinstance(widget, forms.CheckboxInput) else widget.format_value(value))


def _texts(widget: forms.Widget, value: Any) -> _Texts:
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if widget.check_test(value) else []
    values = value if isinstance(value, list) else [value or ""]
    return sorted(filter(None, (str(each).replace("\r\n", "\n").strip() for each in values)))


def _digest(texts: _Texts) -> str:
    return hashlib.blake2b(repr(texts).encode(), digest_size=6).hexdigest()


def _in_words(field: forms.BoundField, texts: _Texts) -> str:
    if isinstance(field.field.widget, forms.CheckboxInput):
        return _("yes") if texts else _("no")
    choices: list[tuple[object, object]] = list(flatten_choices(getattr(field.field, "choices", ())))
    labels = {str(value): label for value, label in choices}
    words = ", ".join(str(labels.get(each) or each) for each in texts or [""])
    return Truncator(words).chars(2000) or _("empty")
