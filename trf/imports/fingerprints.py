"""Tells that two files report one event, whatever their names and start numbers are."""

import hashlib
import zlib
from collections.abc import Iterator, Set

from ratings.rules.names import name_key
from trf.format.document import Document


def _games(document: Document) -> Iterator[tuple[str, str]]:
    """Who met in which round, and the result of the first of the two."""
    names = {line.number: name_key(line.name) for line in document.players}
    for line in document.players:
        for number, cell in enumerate(line.cells, 1):
            if cell.opponent in names and names[line.number] <= names[cell.opponent]:
                yield f"{number}/{names[line.number]}/{names[cell.opponent]}", cell.result


def pairings_of(document: Document) -> frozenset[int]:
    """As checksums, which can be kept without keeping any names."""
    return frozenset(zlib.crc32(pairing.encode()) for pairing, _result in _games(document))


def games_digest(document: Document) -> str:
    return hashlib.sha256(repr(sorted(_games(document))).encode()).hexdigest()


def are_versions(one: Set[int], other: Set[int]) -> bool:
    """Half is enough: among four players, one corrected name changes that many."""
    shared = len(one & other)
    return shared > 0 and 2 * shared >= min(len(one), len(other))
