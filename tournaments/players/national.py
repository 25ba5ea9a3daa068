"""Entrants' ratings on the federation's own lists."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ratings.ledger import queries
from ratings.ledger.models import Person as Member
from ratings.ledger.models import RatingList
from tournaments.crosstable import Birth
from tournaments.models import Tournament
from tournaments.players.person import Person

_ESTIMATED = "E"


def lists_by_field(tournament: Tournament) -> dict[str, RatingList]:
    """By the field of `Person` that each fills."""
    codes = {"rating": tournament.main_list, "second_rating": tournament.second_list}
    lists = {each.code: each for each in RatingList.objects.filter(code__in=codes.values())}
    return {name: lists[code] for name, code in codes.items() if code in lists}


def with_national_ratings(
    tournament: Tournament, people: Sequence[Person], *, overwrites: bool = False
) -> list[Person]:
    """A rating that is empty is taken from the list, or else estimated where the method does that."""
    lists, result = lists_by_field(tournament), list(people)
    if not lists:
        return result
    members = queries.people_by_id(
        tournament.event.federation, [(each.national_id, each.fide_id) for each in people]
    )
    for name, rating_list in lists.items():
        ratings = queries.ratings_on(
            rating_list, tournament.start_date, [each.pk for each in members if each]
        )
        for place, (person, member) in enumerate(zip(result, members, strict=True)):
            typed, listed = getattr(person, name), ratings.get(member.pk) if member else None
            if listed and (overwrites or typed in (None, listed.value)):
                changes: dict[str, Any] = {name: listed.value, "letter": listed.letter or person.letter}
                result[place] = replace(
                    person,
                    **changes,
                    national_id=person.national_id or (member.national_id if member else ""),
                )
            elif not typed:
                born = person.birth.year if person.birth else 0
                if estimate := rating_list.method.estimate(born, tournament.start_date, rating_list.terms):
                    changes = {name: estimate, "letter": _ESTIMATED}
                    result[place] = replace(person, **changes)
    return result


def as_person(member: Member) -> Person:
    family_name, _comma, given_name = map(str.strip, member.name.partition(","))
    return Person(
        family_name[:100],
        given_name[:100],
        sex=member.sex,
        federation=member.nationality or member.federation.code,
        fide_id=member.fide_id,
        national_id=member.national_id,
        birth=Birth(member.birth_year) if member.birth_year else None,
        club=member.club,
    )


def search_members(tournament: Tournament, text: str) -> list[tuple[Member, Person]]:
    members = queries.search_people(tournament.event.federation, text) if lists_by_field(tournament) else []
    return list(zip(members, with_national_ratings(tournament, list(map(as_person, members))), strict=True))
