"""Brings the entries in line with FIDE's list, after showing what would change."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction

from config.core.changelog import Change, differences
from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action
from config.core.text import _
from ratings.lists.queries import ListInForce, Standing
from ratings.rules.names import is_same_name
from tournaments.changes import lock, record
from tournaments.crosstable import Birth
from tournaments.models import Tournament
from tournaments.players.models import Entry
from tournaments.players.numbering import renumber
from tournaments.players.queries import entries_of, list_of
from tournaments.players.services import Person, store_person
from tournaments.rounds.queries import last_paired_round


@dataclass(frozen=True)
class Update:
    entry: Entry
    person: Person
    listed: Standing
    changes: list[Change]


def as_listed(person: Person, listed: Standing) -> Person:
    known = listed.person
    return replace(
        person,
        fide_id=known.fide_id,
        rating=listed.rating,
        k_factor=listed.k_factor,
        title=known.title,
        federation=known.federation,
        sex=known.sex or person.sex,
        birth=person.birth or (Birth(known.birth_year) if known.birth_year else None),
    )


def updates_for(entries: Sequence[Entry], listing: ListInForce | None) -> list[Update]:
    """An entry whose ID belongs to another name is left alone: the readiness list names it."""
    standings = listing.standings({entry.fide_id for entry in entries if entry.fide_id}) if listing else {}
    updates = []
    for entry in entries:
        listed = standings.get(entry.fide_id or 0)
        if listed and is_same_name(entry.name, listed.person.name):
            before = Person.of(entry)
            after = as_listed(before, listed)
            if changes := differences(before.described(), after.described()):
                updates.append(Update(entry, after, listed, changes))
    return updates


def digest_of(updates: Sequence[Update]) -> str:
    return hashlib.sha256(
        repr([(update.entry.pk, update.changes) for update in updates]).encode()
    ).hexdigest()


@transaction.atomic
def apply_updates(*, actor: User, tournament: Tournament, seen: str) -> int:
    """`seen` is the digest of the changes that were shown."""
    tournament = lock(tournament, actor, Action.MANAGE_PLAYERS)
    if last_paired_round(tournament):
        raise Refused(_("Round 1 is paired, so ratings are no longer refreshed. Correct players one by one."))
    updates = updates_for(entries_of(tournament), list_of(tournament))
    if digest_of(updates) != seen:
        raise Refused(_("The players or the list have changed meanwhile. Look at the changes again."))
    for update in updates:
        store_person(tournament, update.entry, update.person, update.listed)
        record(
            actor,
            tournament,
            _("Updated %(name)s from the list", name=update.entry.name),
            changes=update.changes,
        )
    renumber(tournament)
    return len(updates)
