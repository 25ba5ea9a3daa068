"""A model's columns as JSON values, the same for every database. Backups and event files store these."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from datetime import date, datetime, time
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias
from uuid import UUID

from django.db import models

if TYPE_CHECKING:
    Column: TypeAlias = models.Field[Any, Any]
else:
    Column = models.Field


class Codec(NamedTuple):
    write: Callable[[Any], str]
    read: Callable[[str], Any]


# The first that fits counts, since a DateTimeField is a DateField too.
_CODECS = {
    models.DateTimeField: Codec(datetime.isoformat, datetime.fromisoformat),
    models.DateField: Codec(date.isoformat, date.fromisoformat),
    models.TimeField: Codec(time.isoformat, time.fromisoformat),
    models.DecimalField: Codec("{:f}".format, Decimal),
    models.UUIDField: Codec(str, UUID),
    models.BinaryField: Codec(lambda data: b64encode(data).decode(), lambda t: b64decode(t, validate=True)),
}
_JSON_ALREADY = (
    models.BooleanField,
    models.CharField,
    models.FloatField,
    models.IntegerField,
    models.JSONField,
    models.TextField,
)


def columns_of(model: type[models.Model]) -> list[Column]:
    """A composite primary key is no column, but its parts are."""
    return [field for field in model._meta.local_fields if field.column]


def codec_of(column: Column) -> Codec | None:
    """None where JSON holds the value as it is."""
    if isinstance(column, models.ForeignKey):
        return codec_of(column.target_field)
    if isinstance(column, _JSON_ALREADY):
        return None
    for kind, codec in _CODECS.items():
        if isinstance(column, kind):
            return codec
    raise TypeError(f"{column} is of a kind that needs a codec.")
