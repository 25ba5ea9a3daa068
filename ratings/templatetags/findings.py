from collections.abc import Iterable
from typing import Any

from django import template

from ratings.rules.findings import Finding, errors, grouped

_SHOWN_OF_A_KIND = 300

register = template.Library()


@register.inclusion_tag("ratings/findings.html")
def findings_list(findings: Iterable[Finding], link_lines: bool = False) -> dict[str, Any]:
    """138 missing IDs are one group."""
    groups = [
        {
            "first": group[0],
            "count": len(group),
            "others": group[1:_SHOWN_OF_A_KIND],
            "unlisted": len(group[_SHOWN_OF_A_KIND:]),
        }
        for group in grouped(findings)
    ]
    return {"groups": groups, "link_lines": link_lines}


@register.filter
def error_count(findings: Iterable[Finding]) -> int:
    return len(errors(findings))
