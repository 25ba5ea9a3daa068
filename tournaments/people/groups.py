"""Which people make one record: a person, those merged into them, and those with the same FIDE ID."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from ratings.ledger.models import Person


class Member(NamedTuple):
    id: int
    merged_into_id: int | None
    fide_id: int | None
    is_searchable: bool
    is_anonymised: bool


class Group(NamedTuple):
    current_id: int  # The person who was asked for, or the one into whom they were merged.
    members: list[Member]

    @property
    def ids(self) -> list[int]:
        return [each.id for each in self.members]

    @property
    def key(self) -> int:
        """The same for every member."""
        return self.members[0].id

    @property
    def is_anonymised(self) -> bool:
        return any(each.is_anonymised for each in self.members)

    @property
    def is_searchable(self) -> bool:
        return all(each.is_searchable for each in self.members) and not self.is_anonymised


def groups_of(person_ids: Collection[int]) -> dict[int, Group]:
    """By each of those IDs that exists."""
    known = _with_relatives(person_ids)
    current: dict[int, int] = {}
    members: dict[tuple[str, int], list[Member]] = defaultdict(list)
    for person_id, member in known.items():
        kept = member
        while kept.merged_into_id:
            kept = known[kept.merged_into_id]
        current[person_id] = kept.id
        members[_label(kept)].append(member)
    return {
        person_id: Group(current[person_id], members[_label(known[current[person_id]])])
        for person_id in person_ids
        if person_id in known
    }


def _label(kept: Member) -> tuple[str, int]:
    """A duplicate's own FIDE ID gathers nobody, since it may be the mistake that made the duplicate."""
    return ("fide", kept.fide_id) if kept.fide_id else ("person", kept.id)


def unusual_groups_of(person_ids: Collection[int]) -> dict[int, Group]:
    """Only for those who are anonymised or not alone in their group: few, among thousands of opponents."""
    is_unusual = Q(merged_into__isnull=False) | Q(is_anonymised=True) | _has_relatives()
    return groups_of(list(Person.objects.filter(is_unusual, pk__in=person_ids).values_list("pk", flat=True)))


def _has_relatives() -> Q:
    same_id = Person.objects.filter(fide_id=OuterRef("fide_id")).exclude(pk=OuterRef("pk"))
    return Q(Exists(Person.objects.filter(merged_into=OuterRef("pk")))) | Q(Exists(same_id))


def _with_relatives(person_ids: Collection[int]) -> dict[int, Member]:
    known: dict[int, Member] = {}
    has_relatives = _has_relatives()  # Few have any, so only they are asked about again.
    wanted = Q(pk__in=person_ids)
    while True:
        related = []
        people = Person.objects.filter(wanted).annotate(is_related=has_relatives)
        for *fields, is_related in people.values_list(*Member._fields, "is_related"):
            member = Member(*fields)
            if member.id not in known and (is_related or member.merged_into_id):
                related.append(member)
            known[member.id] = member
        if not related:
            return known
        wanted = (
            Q(pk__in=[each.merged_into_id for each in related if each.merged_into_id])
            | Q(merged_into__in=[each.id for each in related])
            | Q(fide_id__in=[each.fide_id for each in related if each.fide_id])
        )
