"""Names as FIDE's list has them: in ASCII, the surname first."""

import re
import unicodedata

from anyascii import anyascii

# Some federations spell these out, as in Mueller and Aagaard.
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_NOT_A_LETTER = re.compile(r"[^a-z0-9]+")


def name_key(name: str) -> str:
    """Lower case, with single blanks. O'Neill is one word, and Vachier-Lagrave two."""
    plain = (name if name.isascii() else anyascii(name)).lower().replace("'", "")
    return _NOT_A_LETTER.sub(" ", plain).strip()


def spellings(name: str) -> list[str]:
    spelled_out = unicodedata.normalize("NFC", name).lower().translate(_SPELLED_OUT)
    return list(dict.fromkeys((name_key(name), name_key(spelled_out))))


def is_same_name(one: str, other: str) -> bool:
    """In any order, and either may lack a middle name or shorten one."""
    for first in spellings(one):
        for second in spellings(other):
            fewer, more = sorted((first.split(), second.split()), key=len)
            agreeing = [
                word for word in fewer if any(word.startswith(each) or each.startswith(word) for each in more)
            ]
            if fewer and len(agreeing) == len(fewer) and set(fewer) & set(more):
                return True
    return False
