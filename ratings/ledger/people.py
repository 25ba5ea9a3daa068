"""The people whom a federation's ledger knows."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet

from config.core.changelog import differences, log
from config.core.errors import Refused
from config.core.models import User
from config.core.text import Text, _
from ratings.federations.access import lock_federation
from ratings.federations.models import Federation
from ratings.ledger import merging
from ratings.ledger.doubts import HAVE_MET, doubts_about
from ratings.ledger.matching import Finder
from ratings.ledger.models import Batch, Person, UndoneMerge
from ratings.rules.identity import Identity
from ratings.rules.names import name_key
from ratings.rules.national.method import Facts

PARTICULARS = {
    "name": _("Name"),
    "national_id": _("National ID"),
    "fide_id": _("FIDE ID"),
    "birth_year": _("Year of birth"),
    "sex": _("Sex"),
    "nationality": _("Nationality"),
    "club": _("Club"),
    "next_club": _("Next season's club"),
    "league_club": _("Next season's club in the national league"),
    "is_member": _("Member"),
    "left_on": _("Member until"),
    "lives_abroad": _("Lives abroad permanently"),
    "is_searchable": _("Found by the public search"),
}
_REPORTED = ("name", "birth_year", "sex", "nationality", "club")


class Register(Finder):
    """Finds people, and adds or registers them. Write with it only while the federation is locked."""

    def find(self, seen: Person) -> Person | None:
        """By ID. Without any, it takes the one person who has exactly that name and year of birth."""
        if row := self.record_of(seen):
            return row.survivor
        likely = None if seen.national_id or seen.fide_id else self.look_up(seen).likely
        return likely if likely and likely.birth_year == seen.birth_year else None

    def find_or_add(self, seen: Iterable[Person]) -> list[Person]:
        """For an officer's own sheet, in which a name can stand for an ID."""
        seen = list(seen)
        return [row.survivor for row in self.records_for(seen, self.named(seen))]

    def named(self, seen: Sequence[Person]) -> dict[int, int]:
        """Those without an ID whom `find` gives, as `records_for` takes them."""
        bare = {place: each for place, each in enumerate(seen) if not each.national_id and not each.fide_id}
        return {place: found.pk for place, each in bare.items() if (found := self.find(each))}

    def records_for(
        self, seen: Sequence[Person], confirmed: Mapping[int, int], *, registers: bool = True
    ) -> list[Person]:
        """`confirmed` has the key of a person by the place of someone seen. Other names make new people.

        A record may be a merged one: what is stored under it goes back to it if the merge is undone.
        Without `registers`, nobody who is known is changed, and new people stay outside the register.
        """
        self.load(confirmed.values())
        rows, new = [], []
        for place, each in enumerate(seen):
            row, chosen = self.record_of(each), self.stored.get(confirmed.get(place, 0))
            if place in confirmed and not chosen:
                raise Refused(_("The person chosen for %(name)s is not in this federation.", name=each.name))
            if chosen and row and registers and not row.survivor.is_registered:
                self._join(chosen.survivor, row.survivor)
            elif chosen and (not row or row.survivor is not chosen.survivor):
                row = chosen
            if row is None:
                row = copy(each)
                row.pk, row.federation, row.name_key = None, self.federation, name_key(row.name)
                row.is_registered = registers
                self.learn(row)
                new.append(row)
            elif registers:
                self._complete(row.survivor, each)
            rows.append(row)
        Person.objects.bulk_create(new, batch_size=2000)
        return rows

    def _join(self, kept: Person, entered: Person) -> None:
        if kept is not entered:
            merging.join(kept, entered, {}, [])

    def _complete(self, person: Person, seen: Person) -> None:
        """An ID that someone else holds is left out: then the two are for an officer to merge."""
        values: dict[str, Any] = {}
        if not person.is_registered:
            values = {name: getattr(seen, name) or getattr(person, name) for name in _REPORTED}
            values |= {"is_registered": True, "is_member": seen.is_member or bool(person.national_id)}
            values["name_key"] = name_key(values["name"])
        is_national = str(seen.fide_id) == person.national_id.lstrip("0")  # It stood in the wrong column.
        by_fide, by_number = Identity(seen.name, seen.fide_id), Identity(seen.name, None, seen.national_id)
        if seen.fide_id and not person.fide_id and not is_national and not self.holders(by_fide):
            values["fide_id"] = seen.fide_id
        if seen.national_id and not person.national_id and not self.holders(by_number):
            values |= {"national_id": seen.national_id, "is_member": True}
        if person.is_anonymised:  # Their games still count, but no particular comes back.
            values = {} if person.is_registered else {"is_registered": True}
        if values:
            vars(person).update(values)
            self.learn(person)
            if person.pk:
                person.save(update_fields=values)


def facts_of(person: Person, code: str) -> Facts:
    """`code` is the federation's."""
    until = date.max if person.is_member else person.left_on
    is_expatriate = person.lives_abroad and person.nationality in ("", code)
    return Facts(person.birth_year, until.toordinal() if until else 0, is_expatriate)


def current_people(federation: Federation) -> QuerySet[Person]:
    return federation.people.filter(merged_into=None, is_registered=True)


def unmerged_people(federation: Federation) -> QuerySet[Person]:
    """With those whom only entries or history know."""
    return federation.people.filter(merged_into=None)


def likely_duplicates(federation: Federation) -> QuerySet[Person]:
    people = unmerged_people(federation).filter(is_anonymised=False)
    shared = people.values("name_key").annotate(count=Count("id")).filter(count__gt=1).values("name_key")
    return people.filter(name_key__in=shared)


def _described(person: Person) -> dict[Text, object]:
    return {label: getattr(person, name) or None for name, label in PARTICULARS.items()}


@transaction.atomic
def change_person(*, actor: User, person: Person, particulars: Mapping[str, Any]) -> None:
    federation = person.federation
    lock_federation(actor, federation)
    person = unmerged_people(federation).get(pk=person.pk)
    before = _described(person)
    for name in ("national_id", "fide_id"):
        is_new = particulars.get(name) and particulars[name] != getattr(person, name)
        if is_new and (holder := unmerged_people(federation).filter(**{name: particulars[name]}).first()):
            raise Refused(_("%(name)s has that ID. If they are one person, merge them.", name=holder.name))
    for name, value in particulars.items():
        setattr(person, name, value)
    if changes := differences(before, _described(person)):
        person.name_key = name_key(person.name)
        person.save()
        federation.batches.create(kind=Batch.Kind.PEOPLE)
        log(actor, federation, _("Changed %(name)s", name=person.name), changes=changes)


@transaction.atomic
def register_person(*, actor: User, person: Person) -> None:
    federation = person.federation
    lock_federation(actor, federation)
    if unmerged_people(federation).filter(pk=person.pk, is_registered=False).update(is_registered=True):
        log(actor, federation, _("Added %(name)s to the register", name=person.name))


def check_merge(kept: Person, duplicate: Person) -> list[Text]:
    """Refuses what cannot be right, and gives the doubts that are for the officer to judge."""
    if unmerged_people(kept.federation).filter(pk__in=(kept.pk, duplicate.pk)).count() != 2:
        raise Refused(_("Choose two different players. Neither of them may have been merged already."))
    if kept.is_anonymised or duplicate.is_anonymised:
        raise Refused(_("Someone who has been anonymised cannot be merged."))
    doubts = doubts_about(kept, duplicate)
    if proof := next((each.text for each in doubts if each.is_proof), None):
        raise Refused(proof if proof is HAVE_MET else _("They are not one person. %(why)s", why=proof))
    return [each.text for each in doubts]


@transaction.atomic
def merge_people(
    *, actor: User, kept: Person, duplicate: Person, from_duplicate: Mapping[str, bool] | None = None
) -> None:
    """The games stay as they were recorded, so that earlier lists can still be reproduced.

    `from_duplicate` has the officer's answers, by the key of each of `merging.questions`.
    """
    federation = kept.federation
    lock_federation(actor, federation)
    kept.refresh_from_db()
    duplicate.refresh_from_db()
    doubts = check_merge(kept, duplicate)
    before, (values, dropped) = _described(kept), merging.decide(kept, duplicate, from_duplicate or {})
    merging.join(kept, duplicate, values, [each.pk for each in dropped])
    changes = differences(before, _described(kept))
    for each in dropped:
        changes += differences({_("Starting rating"): f"{each.state[0]} ({each.batch.list_code})"}, {})
    summary = _("Merged %(duplicate)s into %(name)s", duplicate=duplicate, name=kept)
    log(actor, federation, summary, changes=changes, reason=_despite(doubts))


def _despite(doubts: Sequence[Text]) -> str:
    return (
        str(_("Merged despite this warning: %(doubts)s", doubts=" ".join(map(str, doubts)))) if doubts else ""
    )


@transaction.atomic
def separate_people(*, actor: User, duplicate: Person) -> None:
    """Takes a merge back. A particular that was edited since keeps its new value."""
    federation = duplicate.federation
    lock_federation(actor, federation)
    duplicate.refresh_from_db()
    kept = duplicate.merged_into
    if not kept:
        raise Refused(_("%(name)s has been separated already.", name=duplicate.name))
    if kept.merged_into:
        raise Refused(_("%(name)s has been merged since. Undo that merge first.", name=kept.name))
    before = _described(kept)
    merging.part(kept, duplicate)
    summary = _("Separated %(duplicate)s from %(name)s", duplicate=duplicate, name=kept)
    log(actor, federation, summary, changes=differences(before, _described(kept)))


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
