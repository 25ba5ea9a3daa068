"""Every list is paged in the same way."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Schema

_Row = TypeVar("_Row")


class Paging(Schema):
    limit: int = Field(100, ge=1, le=500, description="The most items in one answer")
    offset: int = Field(0, ge=0, le=10**9, description="How many items to skip")


class Page(Schema):
    count: int = Field(description="The items of all pages together")
    next: str | None = Field(description="The address of the next page")


def page_of(
    request: HttpRequest,
    paging: Paging,
    rows: "Sequence[_Row] | QuerySet[Any, _Row]",
    shown_as: Callable[[_Row], object] = lambda row: row,
) -> dict[str, Any]:
    """The fields of a `Page`, with its `items`."""
    count, end = rows.count() if isinstance(rows, QuerySet) else len(rows), paging.offset + paging.limit
    query = request.GET.copy()
    query["offset"] = str(end)
    return {
        "count": count,
        "next": request.build_absolute_uri(f"?{query.urlencode()}") if end < count else None,
        "items": [shown_as(row) for row in rows[paging.offset : end]],
    }
