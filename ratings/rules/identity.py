"""Is this the same person? The one rule for entries, imports, uploads, the ID desk and the ledger."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cached_property
from itertools import permutations
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from rapidfuzz import fuzz

from config.core.text import Text, _
from ratings.rules.names import is_same_name, spellings
from ratings.rules.national_ids import national_id_or_blank

_LIKENESS = 85  # percent
_CROWD = 50  # So many people with one part of a name make that part useless for finding anyone.
_Thing = TypeVar("_Thing")
_Key = tuple[object, ...]


class Match(StrEnum):
    SAME = "same"
    POSSIBLE = "possible"
    DIFFERENT = "different"


class Evidence(IntEnum):
    """What speaks for one person, the weakest first."""

    NONE = 0
    SIMILAR = 1  # The names or the dates of birth are close, but not equal.
    NAME = 2
    NAME_AND_YEAR = 3
    ID_IN_OTHER_COLUMN = 4
    NAME_AND_DATE = 5
    FIDE_ID = 6
    NATIONAL_ID = 7


class Someone(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def fide_id(self) -> int | None: ...
    @property
    def national_id(self) -> str: ...
    @property
    def birth(self) -> tuple[int, ...] | None: ...


@dataclass(frozen=True)
class Identity:
    """National IDs must be of one federation. `birth` is a year, or year, month and day (0: unknown)."""

    name: str
    fide_id: int | None = None
    national_id: str = ""
    birth: tuple[int, ...] | int | None = None

    @classmethod
    def of(cls, someone: Someone) -> Self:
        return cls(someone.name, someone.fide_id, someone.national_id, someone.birth)

    @cached_property
    def number(self) -> str:
        """The national ID as it is stored and compared."""
        return national_id_or_blank(self.national_id).strip().upper() if self.national_id else ""

    @cached_property
    def born(self) -> tuple[int, ...]:
        """The parts that are known."""
        parts = (self.birth,) if isinstance(self.birth, int) else tuple(self.birth or ())
        return parts[: parts.index(0)] if 0 in parts else parts

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Each spelling, with its words in alphabetical order."""
        return tuple(" ".join(sorted(each.split())) or self.name for each in spellings(self.name))


class Verdict(NamedTuple):
    match: Match
    reason: Text  # It quotes no ID and no date, so that anyone may read it.
    evidence: Evidence = Evidence.NONE

    @property
    def is_by_id(self) -> bool:
        """Only this links without anyone's decision."""
        return self.evidence >= Evidence.FIDE_ID


def compare(one: Identity, other: Identity) -> Verdict:
    """A shared ID decides, whatever the names are. Ask `names_agree` to notice a mistyped one."""
    if one.number and one.number == other.number:
        return Verdict(Match.SAME, _("They have the same national ID."), Evidence.NATIONAL_ID)
    if one.fide_id and one.fide_id == other.fide_id:
        return Verdict(Match.SAME, _("They have the same FIDE ID."), Evidence.FIDE_ID)
    is_crossed = any(
        a.fide_id and str(a.fide_id) == b.number.lstrip("0") for a, b in permutations((one, other))
    )
    if is_crossed and names_agree(one, other):
        reason = _("The names agree, and the FIDE ID of one is the national ID of the other.")
        return Verdict(Match.POSSIBLE, reason, Evidence.ID_IN_OTHER_COLUMN)
    if one.fide_id and other.fide_id:
        return Verdict(Match.DIFFERENT, _("They have different FIDE IDs."))
    if one.number and other.number:
        return Verdict(Match.DIFFERENT, _("They have different national IDs."))
    return _compare_without_ids(one, other)


def _compare_without_ids(one: Identity, other: Identity) -> Verdict:
    known = min(len(one.born), len(other.born))
    if known and abs(one.born[0] - other.born[0]) > 1:
        return Verdict(Match.DIFFERENT, _("They were born in different years."))
    if not names_agree(one, other):
        return Verdict(Match.DIFFERENT, _("They have different names."))
    if not _have_one_name(one, other):
        return Verdict(Match.POSSIBLE, _("Their names are similar."), Evidence.SIMILAR)
    if one.born[:known] != other.born[:known]:
        reason = _("They have the same name, and their dates of birth are close.")
        return Verdict(Match.POSSIBLE, reason, Evidence.SIMILAR)
    if known == 3:
        return Verdict(Match.SAME, _("They have the same name and date of birth."), Evidence.NAME_AND_DATE)
    if known:
        return Verdict(
            Match.POSSIBLE, _("They have the same name and year of birth."), Evidence.NAME_AND_YEAR
        )
    return Verdict(Match.POSSIBLE, _("They have the same name."), Evidence.NAME)


def differences_between(one: Identity, other: Identity) -> Iterator[Text]:
    """Everything that speaks for two people, where `compare` stops at the first thing that decides."""
    if not names_agree(one, other):
        yield _("They have different names.")
    if one.fide_id and other.fide_id and one.fide_id != other.fide_id:
        yield _("They have different FIDE IDs.")
    if one.number and other.number and one.number != other.number:
        yield _("They have different national IDs.")
    if one.born and other.born and one.born[0] != other.born[0]:
        yield _("They were born in different years.")


def _have_one_name(one: Identity, other: Identity) -> bool:
    return any(name in other.names for name in one.names)


def names_agree(one: Identity, other: Identity) -> bool:
    """Equal, shortened, or with a small typing mistake."""
    if _have_one_name(one, other):
        return True
    first, second = one.names[0], other.names[0]
    if [*filter(str.isdigit, first)] != [*filter(str.isdigit, second)]:  # Such as "Guest 1" and "Guest 2".
        return False
    return fuzz.ratio(first, second) >= _LIKENESS or is_same_name(one.name, other.name)


class Candidate(NamedTuple, Generic[_Thing]):
    thing: _Thing
    verdict: Verdict


class Index(Generic[_Thing]):
    """Finds candidates among many people, comparing each one with a bounded number of them."""

    def __init__(self, known: Iterable[tuple[Identity, _Thing]] = (), *, similar: bool = True) -> None:
        """Without `similar` it finds only shared IDs and equal names, and is several times faster."""
        self._similar = similar
        self._known: list[tuple[Identity, _Thing]] = []
        self._places: dict[_Key, list[int]] = {}
        for identity, thing in known:
            self.add(identity, thing)

    def add(self, identity: Identity, thing: _Thing) -> None:
        for key in {*_exact_keys(identity), *self._loose_keys(identity)}:
            self._places.setdefault(key, []).append(len(self._known))
        self._known.append((identity, thing))

    def candidates(self, identity: Identity) -> list[Candidate[_Thing]]:
        """The same and the possible ones: the strongest evidence first, and then in the order of adding."""
        places = {place for key in _exact_keys(identity) for place in self._places.get(key, [])[:_CROWD]}
        for key in self._loose_keys(identity):
            if len(sharing := self._places.get(key, [])) <= _CROWD:
                places.update(sharing)
        least = Evidence.SIMILAR if self._similar else Evidence.NAME
        found = [
            Candidate(thing, verdict)
            for other, thing in (self._known[place] for place in sorted(places))
            if (verdict := compare(identity, other)).evidence >= least
        ]
        return sorted(found, key=lambda each: -each.verdict.evidence)

    def best(self, identity: Identity) -> Candidate[_Thing] | None:
        return next(iter(self.candidates(identity)), None)

    def _loose_keys(self, identity: Identity) -> Iterator[_Key]:
        """One whole word and the initial of another survive a typing mistake or a shortened name."""
        for name in identity.names if self._similar else ():
            words = name.split()[:5]
            yield from (("word", word) for word in words)
            yield from (("initial", word, other[0]) for word, other in permutations(words, 2))


def _exact_keys(identity: Identity) -> Iterator[_Key]:
    # Both kinds of ID share their keys, since files put national IDs into the column for FIDE's.
    if identity.fide_id:
        yield "id", str(identity.fide_id)
    if identity.number:
        yield "id", identity.number.lstrip("0")
    for name in identity.names:
        yield "name", name
        yield "born", name, identity.born[:1]
        yield "born", name, identity.born
