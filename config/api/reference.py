"""The reference page, made from the OpenAPI document. It needs no script, so the strict policy holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from config.api.root import api
from config.core.guests import open_to_guests

_Json = dict[str, Any]
_LIMITS = ("default", "minimum", "maximum", "maxLength")


@dataclass(frozen=True)
class Shape:
    """A type in a few characters, and the named one that it links to."""

    text: str
    link: str = ""


@dataclass(frozen=True)
class Member:
    name: str
    shape: Shape
    description: str
    limits: str
    is_optional: bool


def _shape(schema: _Json) -> Shape:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return Shape(name, name)
    if options := [_shape(each) for each in schema.get("anyOf") or schema.get("allOf", ())]:
        return Shape(" | ".join(each.text for each in options), max(each.link for each in options))
    if "items" in schema:
        item = _shape(schema["items"])
        return Shape(f"[{item.text}]", item.link)
    if "enum" in schema:
        return Shape(" | ".join(f'"{value}"' for value in schema["enum"]))
    return Shape(schema.get("format") or schema["type"])


def _member(name: str, schema: _Json, is_required: bool) -> Member:
    limits = (f"{key} {str(schema[key]).lower()}" for key in _LIMITS if schema.get(key, "") != "")
    return Member(name, _shape(schema), schema.get("description", ""), ", ".join(limits), not is_required)


def _members(schema: _Json) -> list[Member]:
    required = schema.get("required", ())
    return [_member(name, each, name in required) for name, each in schema.get("properties", {}).items()]


def _operations(document: _Json) -> Iterator[_Json]:
    named = document["components"]["schemas"]
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            query = [each for each in operation["parameters"] if each["in"] == "query"]
            bodies = operation.get("requestBody", {}).get("content", {})
            media_type = next(iter(bodies), "")
            sent = bodies[media_type]["schema"] if bodies else {}
            yield operation | {
                "method": method.upper(),
                "path": path,
                "tag": operation["tags"][0],
                "needs_token": {} not in operation.get("security", [{}]),
                "query": [_member(each["name"], each["schema"], each["required"]) for each in query],
                "media_type": media_type,
                "body": _members(named[_shape(sent).link] if "$ref" in sent else sent),
                "answers": [
                    (status, _shape(content["schema"]))
                    for status, answer in sorted(operation["responses"].items())
                    for content in answer["content"].values()
                ],
            }


@open_to_guests
def reference(request: HttpRequest) -> HttpResponse:
    document = api.get_openapi_schema()
    operations = list(_operations(document))
    # The document also names each set of query parameters, which the operations show in place.
    inputs = ("Paging", "Query", "In")
    types = [
        (name, _members(schema), _shape(schema))
        for name, schema in sorted(document["components"]["schemas"].items())
        if not name.endswith(inputs)
    ]
    return render(request, "api/reference.html", {"operations": operations, "types": types})
