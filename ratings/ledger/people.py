"""The people whom a federation's ledger knows."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from config.core.changelog import differences, log
from config.core.errors import Refused
from config.core.models import User
from config.core.text import Text, _
from ratings.federations.access import lock_federation
from ratings.federations.models import Federation
from ratings.ledger.models import Batch, LedgerGame, Person, UndoneMerge
from ratings.rules.names import name_key
from ratings.rules.national.method import Facts

PARTICULARS = {
    "name": _("Name"),
    "national_id": _("National ID"),
    "fide_id": _("FIDE ID"),
    "birth_year": _("Year of birth"),
    "nationality": _("Nationality"),
    "club": _("Club"),
    "next_club": _("Next season's club"),
    "league_club": _("Next season's club in the national league"),
    "is_member": _("Member"),
    "left_on": _("Member until"),
    "lives_abroad": _("Lives abroad for good"),
}


class Register:
    """Finds people by national ID, then by FIDE ID, and without either by name and year of birth."""

    def __init__(self, federation: Federation, wanted: Iterable[Person]) -> None:
        """Call it with the federation locked."""
        self.federation, self._known = federation, dict[tuple[object, ...], Person]()
        wanted, people = list(wanted), federation.people.select_related("merged_into").order_by("id")
        if len(wanted) <= 2000:
            people = people.filter(
                Q(national_id__in={each.national_id for each in wanted} - {""})
                | Q(fide_id__in={each.fide_id or 0 for each in wanted})
                | Q(
                    name_key__in={
                        name_key(each.name) for each in wanted if not each.national_id and not each.fide_id
                    }
                )
            )
        for person in people:
            kept = person
            while kept.merged_into:
                kept = kept.merged_into
            self._learn(person, kept)

    def _learn(self, marks_of: Person, person: Person) -> None:
        marks = [
            ("national", marks_of.national_id),
            ("fide", marks_of.fide_id),
            ("name", marks_of.name_key, marks_of.birth_year),
        ]
        for mark in marks:
            if mark[1]:
                self._known.setdefault(mark, person)

    def find(self, seen: Person) -> Person | None:
        if not seen.national_id and not seen.fide_id:
            return self._known.get(("name", name_key(seen.name), seen.birth_year))
        return self._known.get(("national", seen.national_id)) or self._known.get(("fide", seen.fide_id))

    def find_or_add(self, seen: Iterable[Person]) -> list[Person]:
        people, new = [], []
        for each in seen:
            if (person := self.find(each)) is None:
                person = each
                person.federation, person.name_key = self.federation, name_key(person.name)
                self._learn(person, person)
                new.append(person)
            elif (each.fide_id and not person.fide_id) or (each.national_id and not person.national_id):
                self._add_ids(person, each)
            people.append(person)
        Person.objects.bulk_create(new, batch_size=2000)
        return people

    def _add_ids(self, person: Person, seen: Person) -> None:
        """Unless someone else holds them: then the two are for an officer to merge."""
        if ("fide", seen.fide_id) not in self._known:
            person.fide_id = person.fide_id or seen.fide_id
        if ("national", seen.national_id) not in self._known and seen.national_id and not person.national_id:
            person.national_id, person.is_member = seen.national_id, True
        self._learn(person, person)
        if person.pk:
            person.save(update_fields=["fide_id", "national_id", "is_member"])


def facts_of(person: Person, code: str) -> Facts:
    """`code` is the federation's."""
    until = date.max if person.is_member else person.left_on
    is_expatriate = person.lives_abroad and person.nationality in ("", code)
    return Facts(person.birth_year, until.toordinal() if until else 0, is_expatriate)


def current_people(federation: Federation) -> QuerySet[Person]:
    return federation.people.filter(merged_into=None, is_registered=True)


def likely_duplicates(federation: Federation) -> QuerySet[Person]:
    people = current_people(federation)
    shared = people.values("name_key").annotate(count=Count("id")).filter(count__gt=1).values("name_key")
    return people.filter(name_key__in=shared)


def _described(person: Person) -> dict[Text, object]:
    return {label: getattr(person, name) or None for name, label in PARTICULARS.items()}


@transaction.atomic
def change_person(*, actor: User, person: Person, particulars: Mapping[str, Any]) -> None:
    federation = person.federation
    lock_federation(actor, federation)
    person = current_people(federation).get(pk=person.pk)
    before = _described(person)
    for name in ("national_id", "fide_id"):
        is_new = particulars.get(name) and particulars[name] != getattr(person, name)
        if is_new and (holder := current_people(federation).filter(**{name: particulars[name]}).first()):
            raise Refused(_("%(name)s has that ID. If they are one person, merge them.", name=holder.name))
    for name, value in particulars.items():
        setattr(person, name, value)
    if changes := differences(before, _described(person)):
        person.name_key = name_key(person.name)
        person.save()
        federation.batches.create(kind=Batch.Kind.PEOPLE)
        log(actor, federation, _("Changed %(name)s", name=person.name), changes=changes)


@transaction.atomic
def merge_people(*, actor: User, kept: Person, duplicate: Person) -> None:
    """The games stay as they were recorded, so that earlier lists can still be reproduced."""
    federation = kept.federation
    lock_federation(actor, federation)
    if current_people(federation).filter(pk__in=(kept.pk, duplicate.pk)).count() != 2:
        raise Refused(_("Choose two different people, of whom neither has been merged."))
    merges = merges_at(federation)
    one, other = (
        [each.pk, *(old for old, new in merges.items() if new == each.pk)] for each in (kept, duplicate)
    )
    met = LedgerGame.objects.filter(Q(white__in=one, black__in=other) | Q(white__in=other, black__in=one))
    if met.filter(batch__replaced_by=None).exists():
        raise Refused(_("These two have played each other, so they are not one person."))
    batch = federation.batches.create(kind=Batch.Kind.MERGE, title=duplicate.name)
    federation.people.filter(pk=duplicate.pk).update(merged_into=kept, merged_by=batch)
    for name in ("national_id", "fide_id", "birth_year", "club"):
        setattr(kept, name, getattr(kept, name) or getattr(duplicate, name))
    kept.is_member |= duplicate.is_member
    kept.save()
    log(
        actor,
        federation,
        _("Merged %(duplicate)s into %(name)s", duplicate=duplicate, name=kept),
        changes=differences(_described(duplicate), {}),
    )


@transaction.atomic
def separate_people(*, actor: User, duplicate: Person) -> None:
    """Takes a merge back. Games that were recorded since stay with the person who was kept."""
    federation = duplicate.federation
    lock_federation(actor, federation)
    duplicate.refresh_from_db()
    kept, merged_by = duplicate.merged_into, duplicate.merged_by
    if not kept or not merged_by:
        raise Refused(_("%(name)s has been separated already.", name=duplicate.name))
    batch = federation.batches.create(kind=Batch.Kind.MERGE, title=duplicate.name)
    UndoneMerge.objects.create(person=duplicate, merged_into=kept, merged_by=merged_by, undone_by=batch)
    federation.people.filter(pk=duplicate.pk).update(merged_into=None, merged_by=None)
    holder: Person | None = kept
    while holder:  # The merge handed on the IDs that the other one lacked.
        if holder.national_id == duplicate.national_id:
            holder.national_id = ""
        if holder.fide_id == duplicate.fide_id:
            holder.fide_id = None
        holder.save(update_fields=["national_id", "fide_id"])
        holder = holder.merged_into
    log(actor, federation, _("Separated %(duplicate)s from %(name)s", duplicate=duplicate, name=kept))


def merges_at(federation: Federation, mark: int | None = None) -> dict[int, int]:
    """Who had become whom."""
    merged = federation.people.filter(merged_by__isnull=False)
    steps = dict(
        (merged.filter(merged_by__lte=mark) if mark is not None else merged).values_list("pk", "merged_into")
    )
    if mark is not None:
        undone = UndoneMerge.objects.filter(
            person__federation=federation, merged_by__lte=mark, undone_by__gt=mark
        )
        steps |= dict(undone.values_list("person", "merged_into"))
    for person in steps:
        while steps[person] in steps:
            steps[person] = steps[steps[person]]
    return steps
