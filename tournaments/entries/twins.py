"""Pure: finds a person among those who are entered already."""

from collections.abc import Iterator
from typing import Generic, Protocol, TypeVar

from ratings.rules.names import name_key
from ratings.rules.national_ids import national_id_or_blank
from tournaments.crosstable import Birth


class Someone(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def fide_id(self) -> int | None: ...
    @property
    def national_id(self) -> str: ...
    @property
    def birth(self) -> Birth | None: ...


_Thing = TypeVar("_Thing")


class Twins(Generic[_Thing]):
    """The same ID is the same person. So is the same name, unless an ID or the date of birth differs."""

    def __init__(self) -> None:
        self._known: dict[object, list[tuple[Someone, _Thing]]] = {}

    def add(self, person: Someone, thing: _Thing) -> None:
        for mark in _marks(person):
            self._known.setdefault(mark, []).append((person, thing))

    def find(self, person: Someone) -> _Thing | None:
        for mark in _marks(person):
            for other, thing in self._known.get(mark, ()):
                if mark[0] != "name" or _may_be_one(person, other):
                    return thing
        return None


def _national_id(person: Someone) -> str:
    return national_id_or_blank(person.national_id).upper()


def shares_an_id(one: Someone, other: Someone) -> bool:
    return any(kind != "name" for kind, _value in set(_marks(one)) & set(_marks(other)))


def _marks(person: Someone) -> Iterator[tuple[str, object]]:
    if person.fide_id:
        yield "fide", person.fide_id
    if number := _national_id(person):
        yield "national", number
    yield "name", " ".join(sorted(name_key(person.name).split()))


def _may_be_one(one: Someone, other: Someone) -> bool:
    ids = ((one.fide_id, other.fide_id), (_national_id(one), _national_id(other)))
    return all(
        not a or not b or a == b for a, b in (*ids, *zip(one.birth or (), other.birth or (), strict=False))
    )
