"""Pure: finds a person among those who are entered already."""

from typing import Generic, TypeVar

from ratings.rules.identity import Identity, Index
from ratings.rules.identity import Someone as Someone

_Thing = TypeVar("_Thing")


class Twins(Generic[_Thing]):
    """The same ID is the same person. So is the same name, unless an ID or the date of birth differs."""

    def __init__(self) -> None:
        self._index = Index[_Thing](similar=False)

    def add(self, person: Someone, thing: _Thing) -> None:
        self._index.add(Identity.of(person), thing)

    def find(self, person: Someone) -> _Thing | None:
        found = self._index.best(Identity.of(person))
        return found.thing if found else None
