"""One person of FIDE's list, from the texts that either format gives."""

from collections.abc import Sequence

from ratings.rules.people import OLD_TITLES, PLAYER_TITLES

# The order of `texts`, of a row, and of the stored columns.
COLUMNS = (
    *("fide_id", "name", "federation", "sex", "title", "other_titles", "birth_year"),
    *("standard", "standard_k", "rapid", "rapid_k", "blitz", "blitz_k"),
)
FIRST_RATING = COLUMNS.index("standard")
Row = tuple[int | str, ...]

_SEXES = {"M": "m", "F": "w", "W": "w"}
_TITLES = {title: title for title in PLAYER_TITLES} | OLD_TITLES
_LARGEST = 9999


def row_of(texts: Sequence[str]) -> Row | None:
    """None if it cannot be read. A single list has its rating and K in the place of the standard ones."""
    fide_id, name, federation, sex, title, other_titles, *figures = texts
    try:
        number, numbers = int(fide_id), [int(text) if text and not text.isspace() else 0 for text in figures]
    except ValueError:
        return None
    if (
        not 0 < number < 10**10
        or min(numbers) < 0
        or max(numbers) > _LARGEST
        or len(federation := federation.strip()) > 3
    ):
        return None
    return (
        number,
        " ".join(name.replace("\0", " ").split())[:100],
        federation.upper(),
        _SEXES.get(sex.strip().upper(), ""),
        _TITLES.get(title.strip().upper(), ""),
        other_titles.replace(" ", "").upper()[:60],
        *numbers,
    )
