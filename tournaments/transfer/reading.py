"""Turns an event file into rows that are checked one by one, and not yet stored."""

from collections import defaultdict
from typing import Any

from django.db.models import ForeignKey, Model

from config.core.columns import Column
from config.core.errors import Refused
from config.core.models import User
from config.core.text import _
from tournaments.transfer.catalogue import NATURAL_KEYS, SECTION, Table, tables, target_of
from tournaments.transfer.container import faulty, unpack
from tournaments.transfer.history import LOG, Happening
from tournaments.transfer.values import BAD_VALUE, checked, is_row_id, is_text, list_of


class Contents:
    def __init__(self, data: bytes, importer: User) -> None:
        self.rows: dict[str, dict[int, Any]] = {label: {} for label in tables()}  # By their IDs in the file.
        self.history: list[Happening] = []
        self._importer = importer
        self._section_of: dict[str, dict[int, int]] = defaultdict(dict)
        for label, values in unpack(data):
            if label == LOG:
                self._read_happening(values)
            elif label in tables():
                self._read_row(tables()[label], values)
            else:
                raise _unknown(label)

    def _read_happening(self, values: dict[str, Any]) -> None:
        try:
            self.history.append(Happening.read(values))
        except BAD_VALUE:
            raise faulty(_("Entry %(place)s of its log is not valid.", place=len(self.history) + 1)) from None

    def _read_row(self, table: Table, values: dict[str, Any]) -> None:
        rows, key = self.rows[table.label], values.pop("id", None)
        if not is_row_id(key) or key in rows:
            raise self._not_valid(table, "id")
        if unknown := values.keys() - {column.name for column in table.columns}:
            raise _unknown(f"{table.label}.{min(unknown)}")
        row, sections = table.model(), {key} if table.label == SECTION else set()
        for column in table.columns:
            # A file from before the column existed leaves it at its default.
            if column.name not in values and (column.has_default() or column.blank or column.null):
                continue
            try:
                written = values[column.name]
                setattr(row, column.name, self._value(column, written))
            except BAD_VALUE:
                raise self._not_valid(table, column.name) from None
            if target_of(column) in self.rows and written in self._section_of[target_of(column)]:
                sections.add(self._section_of[target_of(column)][written])
            if len(sections) > 1:  # Such as a game against a player of another section.
                raise self._not_valid(table, column.name)
        rows[key] = row
        if sections:
            self._section_of[table.label][key] = sections.pop()

    def _value(self, column: Column, written: Any) -> Any:
        if not isinstance(column, ForeignKey) or (written is None and column.null):
            return checked(column, written)
        target = target_of(column)
        if column.related_model is User and written is True:
            return self._importer
        if target in NATURAL_KEYS and list_of(is_text, 5)(written):
            return _known_here(column.related_model, NATURAL_KEYS[target], written)
        if not is_row_id(written):
            raise ValueError
        return self.rows[target][written]

    def _not_valid(self, table: Table, name: str) -> Refused:
        place = len(self.rows[table.label]) + 1
        return faulty(
            _(
                "In row %(place)s of %(table)s, “%(name)s” is not valid.",
                place=place,
                table=table.label,
                name=name,
            )
        )


def _known_here(model: type[Model], names: tuple[str, ...], key: list[str]) -> Model:
    if found := model._base_manager.filter(**dict(zip(names, key, strict=True))).first():
        return found
    raise faulty(_("This installation does not know “%(name)s”.", name=" ".join(key)[:60]))


def _unknown(name: str) -> Refused:
    return faulty(
        _(
            "It holds %(name)s, which this version of Touchmove does not know. Upgrade to import it.",
            name=ascii(name[:60]),
        )
    )
