"""Names as FIDE's list has them: in ASCII, the surname first."""

import re
import unicodedata
from collections import Counter

from anyascii import anyascii

# Some federations spell these out, as in Mueller and Aagaard.
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_NOT_A_LETTER = re.compile(r"[^a-z0-9]+")


def full_name(family: str, given: str) -> str:
    return f"{family}, {given}" if given else family


def name_key(name: str) -> str:
    """Lower case, with single blanks. O'Neill is one word, and Vachier-Lagrave two."""
    plain = (name if name.isascii() else anyascii(name)).lower().replace("'", "")
    return _NOT_A_LETTER.sub(" ", plain).strip()


def caseless(name: str) -> str:
    """Capitals and blanks do not make another club or team. In Turkish, I is the capital of ı, and İ of i."""
    return " ".join(name.casefold().replace("i\u0307", "i").replace("ı", "i").split())


def spellings(name: str) -> list[str]:
    spelled_out = unicodedata.normalize("NFC", name).lower().translate(_SPELLED_OUT)
    return list(dict.fromkeys((name_key(name), name_key(spelled_out))))


def is_same_name(one: str, other: str) -> bool:
    """In any order. Either may lack a word, or shorten a given name, but each word answers for one only."""
    surnames = {
        word
        for name in (one, other)
        if "," in name
        for each in spellings(name.split(",")[0])
        for word in each.split()
    }
    return any(
        _agree(first.split(), second.split(), surnames)
        for first in spellings(one)
        for second in spellings(other)
    )


def _agree(one: list[str], other: list[str], surnames: set[str]) -> bool:
    shared = Counter(one) & Counter(other)
    fewer, more = sorted((list((Counter(words) - shared).elements()) for words in (one, other)), key=len)
    for word in fewer:
        partner = next((each for each in more if each.startswith(word) or word.startswith(each)), None)
        if partner is None or max(word, partner, key=len) in surnames:
            return False
        more.remove(partner)
    return bool(shared)
