"""Titles, licences and IDs, as FIDE knows players and arbiters."""

import re
from dataclasses import dataclass
from enum import StrEnum

# Strongest first, the order that ranks equally rated players (C.04.2 2.2).
PLAYER_TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
# As TRF06, Papi and the legend of FIDE's list spell them.
OLD_TITLES = {"G": "GM", "M": "IM", "I": "IM", "F": "FM", "C": "CM"}
OLD_TITLES |= {"WG": "WGM", "WM": "WIM", "WI": "WIM", "WF": "WFM", "WC": "WCM"}
OLD_TITLES |= {"GF": "WGM", "MF": "WIM", "FF": "WFM", "CF": "WCM"}
TITLE_SPELLINGS = {title: title for title in PLAYER_TITLES} | OLD_TITLES
ARBITER_TITLES = ("IA", "FA", "NA")


class Licence(StrEnum):
    """An arbiter's registration with FIDE (B.06.1 6.1) and activity (B.06.3 2.1)."""

    ACTIVE = "active"
    INACTIVE = "inactive"
    NONE = "none"
    UNKNOWN = ""


@dataclass(frozen=True, slots=True)
class Arbiter:
    name: str
    chief: bool = False
    title: str = ""
    fide_id: int | None = None
    licence: Licence = Licence.UNKNOWN


def parse_fide_id(text: str) -> int | None:
    """Our reading: 1 to 10 digits. FIDE defines no format, and no check digit is documented."""
    return int(text) if re.fullmatch(r"[1-9][0-9]{0,9}", text) else None
