"""import-linter sees imports. A reverse relation reaches a higher layer without one."""

import ast
import re
from pathlib import Path

from django.apps import apps

ROOT = Path(__file__).parents[2]


def relations_into(above):
    return {
        name
        for model in apps.get_models()
        if not model.__module__.startswith(above)
        for relation in model._meta.related_objects
        if relation.related_model.__module__.startswith(above)
        for name in (relation.name, relation.get_accessor_name())
    }


def is_expression(called):
    return getattr(called, "id", "") in ("Q", "F", "Count", "Min", "Max", "Sum", "OuterRef", "Prefetch")


def names_in(path):
    """Attributes, and the parts of lookups."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.Call) and (
            isinstance(node.func, ast.Attribute) or is_expression(node.func)
        ):
            texts = [each.value for each in node.args if isinstance(each, ast.Constant)]
            for lookup in (*texts, *(each.arg for each in node.keywords)):
                yield from str(lookup).split("__")


def test_tournaments_follows_no_relation_into_trf():
    upwards = relations_into("trf.")
    assert "reports" in upwards
    files = list((ROOT / "tournaments").rglob("*.py"))
    # Teams have matches too, so this one is known by its owner.
    upwards.remove("matches")
    assert [
        path.name for path in files if re.search(r"periods?(\.|__)matches", path.read_text("utf-8"))
    ] == []
    assert [(path.name, name) for path in files for name in upwards & set(names_in(path))] == []
