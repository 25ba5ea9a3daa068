from collections.abc import Iterable
from typing import Any, Protocol

from django import template

from ratings.rules.findings import Finding, errors, grouped

_SHOWN_OF_A_KIND = 300

register = template.Library()


class Links(Protocol):
    def where_mended(self, finding: Finding) -> str: ...


@register.inclusion_tag("ratings/findings.html")
def findings_list(
    findings: Iterable[Finding], link_lines: bool = False, links: Links | None = None
) -> dict[str, Any]:
    """138 missing IDs are one group."""
    groups = []
    for group in grouped(findings):
        first, *others = (
            (each, links.where_mended(each) if links else "") for each in group[:_SHOWN_OF_A_KIND]
        )
        unlisted = len(group[_SHOWN_OF_A_KIND:])
        groups.append({"first": first, "count": len(group), "others": others, "unlisted": unlisted})
    return {"groups": groups, "link_lines": link_lines}


@register.filter
def error_count(findings: Iterable[Finding]) -> int:
    return len(errors(findings))
