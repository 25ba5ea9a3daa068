"""The titles that go by rating alone (B.01 1.3, from 2024-01-01). They have no norms."""

from collections.abc import Iterator

_THRESHOLDS = {"FM": 2300, "CM": 2200, "WFM": 2100, "WCM": 2000}
# Whoever holds one of these has no use for the title.
_OUTRANKED_BY = {
    "GM": "GM",
    "IM": "GM IM",
    "WGM": "GM WGM",
    "WIM": "GM IM WGM WIM",
    "FM": "GM IM FM",
    "CM": "GM IM WGM FM CM",
    "WFM": "GM IM WGM FM WIM WFM",
    "WCM": "GM IM WGM FM WIM CM WFM WCM",
}


def is_worth_seeking(title: str, held: str, sex: str) -> bool:
    return held not in _OUTRANKED_BY[title].split() and (sex == "w" or not title.startswith("W"))


def titles_reached(peak: int, held: str, sex: str) -> Iterator[tuple[str, int]]:
    """Mid-event too. Each still needs 30 rated games, and a request from the federation (1.10.2)."""
    for title, threshold in _THRESHOLDS.items():
        if peak >= threshold and is_worth_seeking(title, held, sex):
            yield title, threshold
