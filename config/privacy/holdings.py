"""The kinds of line in `catalogue`. Each says how to find a person's rows, export them and anonymise them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db import models
from django.db.models import Model, Q, QuerySet
from django.db.models.functions import Lower

from config.core.decoding import decode
from config.core.errors import Refused
from config.core.jet import is_jet, read_tables
from config.core.sheets.workbooks import is_workbook, read_workbook
from config.core.text import Text, _
from config.privacy.subjects import Subject, containing
from ratings.ledger.models import Person
from tournaments.data.players import Entry
from tournaments.entries.models import Signup
from trf.format.papi import reading as papi
from trf.format.papi.schema import TABLES

_PAPI_PARTICULARS = {"JOUEUR": [each.name for each in TABLES["JOUEUR"] if not each.name.startswith("Rd")]}

Rows = QuerySet[Any]
Find = Callable[[Subject, Rows], Rows]
Export = Callable[[Subject, Rows], Iterable[Any]]
Erase = Callable[[Subject, Rows], object]

_TEXT = (models.CharField, models.TextField, models.JSONField)
_SECRETS = ("token", "password", "sha256", "receipts")
DELETED = _("They are deleted.")


@dataclass(frozen=True)
class Holding:
    label: str  # Of the model, such as "players.Entry".
    title: Text
    find: Find
    export: Export
    outcome: Text  # What anonymising does, or why the rows stay.
    erase: Erase | None = None
    event_path: str = ""  # For text of an event in which the person need not be entered.
    count: Callable[[Rows], int] | None = None  # Where several rows stand for one thing.

    @property
    def rows(self) -> Rows:
        model: type[Model] = apps.get_model(self.label)
        return model._base_manager.order_by("pk")


def linked(*paths: str) -> Find:
    """Each path leads to a person, an entry or a sign-up, as "entry" or "question__signup" might."""

    def find(subject: Subject, rows: Rows) -> Rows:
        own: dict[type[Model], Sequence[Model]] = {
            Person: subject.people,
            Entry: subject.entries,
            Signup: subject.signups,
        }
        wanted = Q()
        for path in paths:
            model = rows.model
            for step in path.split("__"):
                model = model if step == "pk" else model._meta.get_field(step).related_model
            wanted |= Q(**{f"{path}__in": [each.pk for each in own[model]]})
        return rows.filter(wanted)

    return find


def by_address(field: str) -> Find:
    """For rows that know someone by their e-mail address alone."""
    return lambda subject, rows: rows.alias(lowered=Lower(field)).filter(lowered__in=subject.emails)


def columns(*more: str) -> Export:
    """Every column that is no key, file or secret, and `more`, such as "tournament__name"."""

    def export(subject: Subject, rows: Rows) -> Iterable[Any]:
        own = [
            field.name
            for field in rows.model._meta.concrete_fields
            if not (field.is_relation or field.primary_key or isinstance(field, models.BinaryField))
            and not field.name.endswith(_SECRETS)
        ]
        return rows.values(*more, *own)

    return export


def only(*fields: str) -> Export:
    return lambda subject, rows: rows.values(*fields)


def delete(subject: Subject, rows: Rows) -> None:
    rows.delete()


def _empty(field: Any) -> Any:
    is_required_json = isinstance(field, models.JSONField) and not field.null and not field.has_default()
    return {} if is_required_json else field.get_default()


def blank_text(model: type[Model], but: Iterable[str] = ()) -> dict[str, Any]:
    """Values for all other columns of text, so that one which is added later is erased too."""
    fields = (
        each for each in model._meta.concrete_fields if isinstance(each, _TEXT) and each.name not in but
    )
    return {each.name: _empty(each) for each in fields}


def _finder(where: str | Find) -> Find:
    return linked(*where.split()) if isinstance(where, str) else where


def deleted(label: str, title: Text, where: str | Find, export: Export | None = None) -> Holding:
    """`where` is a function, or the paths of `linked` with blanks between them."""
    return Holding(label, title, _finder(where), export or columns(), DELETED, delete)


def kept(label: str, title: Text, where: str | Find, why: Text, export: Export | None = None) -> Holding:
    return Holding(label, title, _finder(where), export or columns(), why)


def blanked(label: str, title: Text, where: str | Find, *fields: str) -> Holding:
    """The rows stay, as accounts must, and these columns are emptied."""

    def erase(subject: Subject, rows: Rows) -> None:
        rows.update(**{name: _empty(rows.model._meta.get_field(name)) for name in fields})

    return Holding(label, title, _finder(where), columns(), _("The records stay, without their text."), erase)


def of_federation(path: str) -> Find:
    def find(subject: Subject, rows: Rows) -> Rows:
        rows, event = rows.filter(**{path: subject.federation}), _event_path(path)
        return rows.exclude(**{f"{event}__in": subject.namesakes_events}) if event else rows

    return find


def _event_path(within: str | Find | None) -> str:
    is_of_event = isinstance(within, str) and within.endswith("event__federation")
    return str(within).removesuffix("__federation") if is_of_event else ""


def mentioning(
    fields: Sequence[str], within: Find | None = None, covers: Callable[[Subject, Any], bool] | None = None
) -> Find:
    def find(subject: Subject, rows: Rows) -> Rows:
        mentions = subject.mentions
        likely = containing(within(subject, rows) if within else rows, fields, mentions.needles)
        found = [
            row.pk
            for row in likely.defer(
                *(
                    each.name
                    for each in rows.model._meta.concrete_fields
                    if isinstance(each, models.BinaryField)
                )
            )
            if (not covers or covers(subject, row))
            and any(any(mentions.found_in(getattr(row, name))) for name in fields)
        ]
        return rows.filter(pk__in=found)

    return find


def passages(fields: Sequence[str]) -> Export:
    return lambda subject, rows: (
        [part for value in row for part in subject.mentions.found_in(value)]
        for row in rows.values_list(*fields)
    )


def replace_in(fields: Sequence[str]) -> Erase:
    def erase(subject: Subject, rows: Rows) -> None:
        limits = {name: rows.model._meta.get_field(name).max_length for name in fields}
        for row in rows.values("pk", *fields):
            values = {
                name: subject.mentions.replaced(row[name], subject.label) for name in fields if row[name]
            }
            fitting = {
                name: value[: limits[name]] if limits[name] else value for name, value in values.items()
            }
            rows.model._base_manager.filter(pk=row["pk"]).update(**fitting)

    return erase


def scrubbed(
    label: str,
    title: Text,
    within: str | Find | None,
    *fields: str,
    covers: Callable[[Subject, Any], bool] | None = None,
    export: Export | None = None,
) -> Holding:
    """Text that may name anyone. `within` is the path to the federation, such as "event__federation"."""
    find = mentioning(fields, of_federation(within) if isinstance(within, str) else within, covers)
    outcome = _("Their name, IDs and contact details are replaced. The rest of the text stays.")
    return Holding(
        label, title, find, export or passages(fields), outcome, replace_in(fields), _event_path(within)
    )


def lines_about(subject: Subject, data: bytes) -> list[str]:
    """Of a text file, a workbook or a Papi file."""
    try:
        if is_workbook(data):
            lines = ["\t".join(row) for rows in read_workbook(data).values() for row in rows]
        elif is_jet(data):
            players = read_tables(data, _PAPI_PARTICULARS, papi.LIMITS).rows("JOUEUR")
            lines = ["\t".join(str(value) for value in row.values() if value) for row in players]
        else:
            lines = decode(data).text.splitlines()
    except Refused:  # Its import refuses it too.
        return []
    return [line for line in lines if subject.mentions.is_in_row(line)]


def waiting_files(label: str, title: Text, field: str, within: Find | None = None) -> Holding:
    """Files that are kept until they are imported. One that has the person is deleted whole."""

    def find(subject: Subject, rows: Rows) -> Rows:
        files = (within(subject, rows) if within else rows).values_list("pk", field).iterator(chunk_size=5)
        return rows.filter(pk__in=[key for key, data in files if lines_about(subject, bytes(data))])

    def export(subject: Subject, rows: Rows) -> Iterable[Any]:
        return (lines_about(subject, bytes(data)) for data in rows.values_list(field, flat=True))

    outcome = _("They are deleted. Whoever uploaded one can upload it again.")
    return Holding(label, title, find, export, outcome, delete)
