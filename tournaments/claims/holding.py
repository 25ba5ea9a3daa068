"""Whom an account holds. Merges are followed when reading, so undoing one needs no work here."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from config.core.models import User
from config.core.text import _
from ratings.ledger.models import Person
from tournaments.claims.models import HELD, Claim
from tournaments.people.groups import groups_of
from tournaments.people.public import with_public_name


def whole_record(person: Person) -> list[int]:
    return groups_of([person.pk])[person.pk].ids


def public_name(person: Person) -> str:
    """Empty if nothing about them is public. Until a claim is confirmed, its maker sees no other name."""
    group = groups_of([person.pk])[person.pk]
    people = with_public_name(Person.objects.filter(pk__in=() if group.is_anonymised else group.ids))
    names = {pk: name for pk, name in people.values_list("pk", "public_name") if name}  # type: ignore[misc]
    return str(names.get(group.current_id) or next(iter(names.values()), ""))


def claims_on(person: Person) -> QuerySet[Claim]:
    return Claim.objects.filter(person__in=whole_record(person))


def held_by(user: User) -> dict[Person, Claim]:
    """Two claims whose people have become one record count as one."""
    claims = list(user.claims.filter(HELD).select_related("person__federation", "user"))
    groups = groups_of([claim.person_id for claim in claims]) if claims else {}
    by_record = {groups[claim.person_id].key: claim for claim in claims}
    return {
        claim.person.survivor: claim
        for claim in by_record.values()
        if not groups[claim.person_id].is_anonymised
    }


def holds(user: User, person: Person) -> bool:
    own = user.claims.filter(HELD)
    if not own.exists():
        return False
    group = groups_of([person.pk])[person.pk]
    return not group.is_anonymised and own.filter(person__in=group.ids).exists()


def is_own_record(user: User, person: Person) -> bool:
    """Not a child's."""
    return claims_on(person).filter(HELD, user=user, relation=Claim.Relation.SELF).exists()


def require_holder(user: User, person: Person) -> None:
    if not holds(user, person):
        raise PermissionDenied(str(_("This needs a confirmed claim on the player.")))
