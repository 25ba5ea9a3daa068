"""Which titles a player holds, and which they can still use (B.01, from 2024-01-01)."""

from collections.abc import Iterator

from ratings.rules.people import PLAYER_TITLES

WOMEN_TITLES = ("WGM", "WIM", "WFM", "WCM")
# The titles that go by rating alone (1.3). They have no norms.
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


def titles_held(title: str, women_title: str) -> tuple[str, ...]:
    return tuple(filter(None, dict.fromkeys((title, women_title))))


def highest_title(*titles: str) -> str:
    return next((each for each in PLAYER_TITLES if each in titles), "")


def title_pair(title: str, women_title: str) -> tuple[str, str]:
    """As they are stored: a women's title is the second one only beside an open title, such as FM."""
    if women_title and title in ("", *WOMEN_TITLES):
        return highest_title(title, women_title), ""
    return title, women_title


def is_worth_seeking(title: str, held: str, sex: str, women_title: str = "") -> bool:
    """Where the sex is not stated, a women's title shows it."""
    titles = {held, women_title}
    is_woman = sex == "w" or (not sex and not titles.isdisjoint(WOMEN_TITLES))
    return titles.isdisjoint(_OUTRANKED_BY[title].split()) and (is_woman or title not in WOMEN_TITLES)


def titles_reached(peak: int, held: str, sex: str, women_title: str = "") -> Iterator[tuple[str, int]]:
    """Mid-event too. Each still needs 30 rated games, and a request from the federation (1.10.2)."""
    for title, threshold in _THRESHOLDS.items():
        if peak >= threshold and is_worth_seeking(title, held, sex, women_title):
            yield title, threshold
