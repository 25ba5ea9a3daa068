from collections import Counter
from collections.abc import Iterable
from typing import Any, Protocol

from django import template

from ratings.rules.findings import Finding, errors, grouped

_MOST_LISTED = 400
_LISTED_OF_A_KIND = (300, 150, 100, 50, 20, 10)  # The first that keeps the whole list within that.
_CUT_SHORT = "findings-cut-short"  # The TRF validator's note of how many it did not keep.

register = template.Library()


class Links(Protocol):
    def where_mended(self, finding: Finding) -> str: ...


def listed_groups(findings: Iterable[Finding]) -> list[tuple[list[Finding], int]]:
    """Of each kind, those that a page lists, and how many there are in all."""
    groups, not_kept = [], Counter[object]()
    for group in grouped(findings):
        if group[0].code != _CUT_SHORT:
            groups.append(group)
            continue
        for note in group:
            not_kept[note.message.values["code"]] += int(str(note.message.values["count"]))
    limit = next(
        (
            each
            for each in _LISTED_OF_A_KIND
            if sum(min(len(group), each) for group in groups) <= _MOST_LISTED
        ),
        _LISTED_OF_A_KIND[-1],
    )
    return [(group[:limit], len(group) + not_kept.pop(group[0].code, 0)) for group in groups]


@register.inclusion_tag("ratings/findings.html")
def findings_list(
    findings: Iterable[Finding], link_lines: bool = False, links: Links | None = None
) -> dict[str, Any]:
    """138 missing IDs are one group."""
    groups = []
    for listed, count in listed_groups(findings):
        first, *others = ((each, links.where_mended(each) if links else "") for each in listed)
        groups.append({"first": first, "count": count, "others": others, "unlisted": count - len(listed)})
    return {"groups": groups, "link_lines": link_lines}


@register.filter
def error_count(findings: Iterable[Finding]) -> int:
    return len(errors(findings))
