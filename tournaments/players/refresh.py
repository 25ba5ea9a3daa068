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
from ratings.lists.queries import Standing
from ratings.rules.names import is_same_name
from ratings.rules.titles import WOMEN_TITLES
from tournaments.changes import lock, record
from tournaments.crosstable import Birth
from tournaments.data.player_queries import entries_of, list_of, standing_of
from tournaments.data.players import Entry
from tournaments.data.round_queries import last_paired_round
from tournaments.models import Tournament
from tournaments.players.national import with_national_ratings
from tournaments.players.numbering import renumber
from tournaments.players.person import Person
from tournaments.players.services import store_person


@dataclass(frozen=True)
class Update:
    entry: Entry
    person: Person
    listed: Standing | None
    changes: list[Change]


def as_listed(person: Person, listed: Standing) -> Person:
    known = listed.person
    # A list that release 1 imported has no second titles, so it takes none away.
    second = person.women_title if known.title not in ("", *WOMEN_TITLES) else ""
    return replace(
        person,
        fide_id=known.fide_id,
        rating=listed.rating,
        k_factor=listed.k_factor,
        title=known.title,
        women_title=known.women_title or second,
        federation=known.federation,
        sex=known.sex or person.sex,
        birth=person.birth or (Birth(known.birth_year) if known.birth_year else None),
    )


def person_listed(listed: Standing) -> Person:
    family_name, _comma, given_name = map(str.strip, listed.person.name.partition(","))
    return as_listed(Person(family_name, given_name), listed)


def rated_for(tournament: Tournament, person: Person) -> Person:
    """With the ratings that this section goes by, where the lists have them."""
    listed = standing_of(tournament, person.fide_id)
    if listed and is_same_name(person.name, listed.person.name):
        person = as_listed(person, listed)
    return with_national_ratings(tournament, [person], overwrites=True)[0]


def updates_for(tournament: Tournament, entries: Sequence[Entry]) -> list[Update]:
    """An entry whose ID belongs to another name is left alone: the readiness list names it."""
    listing = list_of(tournament)
    standings = listing.standings({entry.fide_id for entry in entries if entry.fide_id}) if listing else {}
    people, matches = [], []
    for entry in entries:
        listed = standings.get(entry.fide_id or 0)
        match = listed if listed and is_same_name(entry.name, listed.person.name) else None
        people.append(as_listed(Person.of(entry), match) if match else Person.of(entry))
        matches.append(match)
    updated = with_national_ratings(tournament, people, overwrites=True)
    return [
        Update(entry, after, listed, changes)
        for entry, listed, after in zip(entries, matches, updated, strict=True)
        if (changes := differences(Person.of(entry).described(), after.described()))
    ]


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
    updates = updates_for(tournament, entries_of(tournament))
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
