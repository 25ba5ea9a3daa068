"""These fail when a model or a column is added that an event file cannot carry unaided."""

import re

from django.apps import apps
from django.db.models import JSONField

from tournaments.transfer import catalogue
from tournaments.transfer.catalogue import NATURAL_KEYS, tables, target_of
from tournaments.transfer.values import RULES

COLUMNS = [(label, column) for label, table in tables().items() for column in table.columns]


def test_every_model_that_hangs_off_an_event_is_carried_or_left_out():
    parents = {
        model._meta.label_lower: set(map(target_of, model._meta.fields))
        for model in apps.get_models(include_auto_created=True)
    }
    hanging = {catalogue.EVENT}
    while more := {label for label, targets in parents.items() if targets & hanging} - hanging:
        hanging |= more
    assert sorted(hanging) == sorted([*tables(), *catalogue.LEFT_OUT])


def test_every_reference_can_be_followed_on_another_installation():
    order = list(tables())
    for label, column in COLUMNS:
        assert target_of(column) in ("", "core.user", *NATURAL_KEYS, *order[: order.index(label)]), column


def test_every_json_column_has_a_rule():
    unruled = [c for label, c in COLUMNS if isinstance(c, JSONField) and c.name not in RULES.get(label, {})]
    assert unruled == []


def test_nothing_secret_or_unique_to_an_installation_is_carried():
    for _label, column in COLUMNS:
        assert not re.search("token|secret|password", column.name), column
        assert column.is_relation or not column.unique, column


def test_the_lists_name_columns_that_exist():
    for listing in (catalogue.COLUMNS_LEFT_OUT, catalogue.FEDERATIONS_WORD, RULES):
        for label, names in listing.items():
            assert set(names) <= {field.name for field in apps.get_model(label)._meta.fields}
