"""Pure: which entries are one player. A shared record links them; a name only leads to a question."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

from config.core.text import Text
from ratings.rules.identity import Evidence, Identity, Index, Match, Verdict, compare
from ratings.rules.names import caseless

Record = Hashable  # The same for all entries of one person's record.


class Sighting(NamedTuple):
    """An entry that has a result in the series."""

    entry: int
    section: int
    record: Record
    federation: int  # National IDs mean something only within one.
    identity: Identity
    club: str = ""


class Answer(NamedTuple):
    is_same: bool
    records: tuple[Record, ...]  # All one player, or each another.


@dataclass(frozen=True)
class Competitor:
    sightings: tuple[Sighting, ...]  # In the order of play.
    root: Record

    @cached_property
    def sections(self) -> frozenset[int]:
        return frozenset(each.section for each in self.sightings)

    @cached_property
    def identities(self) -> tuple[tuple[int, Identity], ...]:
        return tuple(dict.fromkeys((each.federation, each.identity) for each in self.sightings))

    @property
    def entry(self) -> int:
        """It stands for them in an answer."""
        return self.sightings[0].entry


@dataclass(frozen=True)
class Question:
    parts: tuple[Competitor, ...]  # Are these all one player?
    reason: Text
    has_one_name: bool  # Nobody else has it, and their clubs do not differ. So "yes" is likely.

    @property
    def entries(self) -> tuple[int, ...]:
        return tuple(each.entry for each in self.parts)


class Matching:
    def __init__(self, sightings: Iterable[Sighting], answers: Sequence[Answer]) -> None:
        self._parents: dict[Record, Record] = {}
        for answer in answers:
            for other in answer.records[1:] if answer.is_same else ():
                self._parents[self._root(other)] = self._root(answer.records[0])
        self._apart: dict[Record, set[Record]] = {}
        for answer in answers:
            for one, other in () if answer.is_same else permutations(map(self._root, answer.records), 2):
                self._apart.setdefault(one, set()).add(other)
        own = defaultdict(list)
        for each in sightings:
            own[self._root(each.record)].append(each)
        self.competitors = [Competitor(tuple(found), root) for root, found in own.items()]

    def _root(self, record: Record) -> Record:
        while (parent := self._parents.get(record, record)) != record:
            record = parent
        return record

    @cached_property
    def questions(self) -> list[Question]:
        """One for all who have one name, if they can all be one player. Otherwise one for each pair.

        Similar names are asked about once those with one name are settled, which saves many questions.
        """
        named: dict[str, list[Competitor]] = defaultdict(list)
        for each in self.competitors:
            named[each.sightings[0].identity.names[0]].append(each)
        plain, asked = [], set[int]()
        for _name, namesakes in sorted(named.items()):
            if len(namesakes) > 1 and (verdict := self._weakest(namesakes)):
                clubs = {caseless(each.sightings[-1].club) for each in namesakes} - {""}
                is_likely = verdict.evidence >= Evidence.NAME and len(clubs) < 2
                plain.append(Question(tuple(namesakes), verdict.reason, is_likely))
                asked.update(plain[-1].entries)
        return plain + list(self._pairs([each for each in self.competitors if each.entry not in asked]))

    def acceptable(self, answers: Mapping[tuple[int, ...], bool]) -> Iterator[tuple[int, ...]]:
        """Those that are about an open question, and that make no player of two who cannot be one."""
        asked = defaultdict(list)
        for question in self.questions:
            for entry in question.entries:
                asked[entry].append(set(question.entries))
        joined = {each.entry: [each] for each in self.competitors}
        for entries, is_same in answers.items():
            if len(set(entries)) < 2 or not any(set(entries) <= each for each in asked[entries[0]]):
                continue
            if is_same:
                parts = list({part.entry: part for entry in entries for part in joined[entry]}.values())
                if len(parts) > len(entries) and not self._can_be_one(parts):
                    continue
                joined |= {part.entry: parts for part in parts}
            yield entries

    def _can_be_one(self, parts: Sequence[Competitor]) -> bool:
        """Their names need not all agree: a chain of similar ones may lead from one to another."""
        sections = [section for each in parts for section in each.sections]
        roots = {each.root for each in parts}
        return len(set(sections)) == len(sections) and not any(
            (roots - {root}) & self._apart[root] for root in roots if root in self._apart
        )

    def _weakest(self, parts: Sequence[Competitor]) -> Verdict | None:
        """None if any two of them cannot be one player."""
        if not self._can_be_one(parts):
            return None
        # Most have the very same particulars, which need one comparison.
        kinds = list({each.identities: each for each in parts}.values())
        verdicts = [_verdict(one, other) for one, other in combinations(kinds, 2)]
        weakest = min(verdicts or [_verdict(parts[0], parts[1])], key=lambda each: each.evidence)
        return None if weakest.match == Match.DIFFERENT else weakest

    def _pairs(self, competitors: Sequence[Competitor]) -> Iterator[Question]:
        """Each is asked about their likeliest match, so there are never more questions than players."""
        index = Index[Competitor]()
        for each in competitors:
            names = dict.fromkeys(
                replace(identity, national_id="") for _federation, identity in each.identities
            )
            for other, _likeness in (found for name in names for found in index.candidates(name)):
                if verdict := self._weakest([other, each]):
                    yield Question((other, each), verdict.reason, has_one_name=False)
                    break
            for name in names:
                index.add(name, each)


def _verdict(one: Competitor, other: Competitor) -> Verdict:
    """Two of their entries with different IDs rule it out. Otherwise the closest two decide."""
    verdicts = []
    for our_federation, ours in one.identities:
        for their_federation, theirs in other.identities:
            mine = ours if our_federation == their_federation else replace(ours, national_id="")
            verdict = compare(mine, theirs)
            has_ids = (mine.fide_id and theirs.fide_id) or (mine.number and theirs.number)
            if verdict.match == Match.DIFFERENT and has_ids:
                return verdict
            verdicts.append(verdict)
    return max(verdicts, key=lambda each: each.evidence)
