"""The quick start offers a club's managers its members, to tick beside the names that they type."""

from collections.abc import Collection
from dataclasses import replace

from django import forms
from django.contrib.auth.models import AnonymousUser

from config.core.collation import alphabetical
from config.core.models import User
from config.core.text import _, n_
from ratings.federations.models import Federation
from ratings.rules.identity import Identity, Index
from tournaments.data.clubs import Member, clubs_of
from tournaments.players.club_entrants import as_entrants
from tournaments.players.typed import MAX_PLAYERS, TypedPlayers
from tournaments.sports import Sport


class MemberChoice:
    def __init__(self, user: User | AnonymousUser) -> None:
        self.clubs = list(clubs_of(user).select_related("federation"))
        self.members = [each for club in self.clubs for each in club.members_on(club.today)]
        self.members.sort(
            key=lambda each: (alphabetical(each.club.name), each.club_id, alphabetical(each.name))
        )

    def field(self) -> forms.Field:
        choices = [
            (each.pk, f"{each} ({each.club})" if self.clubs[1:] else each.name) for each in self.members
        ]
        return forms.TypedMultipleChoiceField(
            label=str(_("Choose members of your club")),
            choices=choices,
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple({"class": "form-check-input"}),
        )

    def _ticked(self, keys: Collection[int]) -> list[Member]:
        return [each for each in self.members if each.pk in keys]

    def federation_of(self, keys: Collection[int], sport: Sport) -> Federation | None:
        """In their club's federation, the entries can be linked to the members."""
        federations = (each.club.federation for each in self._ticked(keys))
        return next((each for each in federations if each.sport == sport.code), None)

    def joined(self, typed: TypedPlayers, keys: Collection[int], sport: Sport) -> TypedPlayers:
        """Someone who is ticked and also typed, or ticked in two clubs, is entered once."""
        ticked, known, people, notes = self._ticked(keys), Index[int](similar=False), [], list(typed.notes)
        if not ticked:
            return typed
        if other := next((each.club for each in ticked if each.club.sport != sport), None):
            return TypedPlayers(errors=[_("%(club)s plays another game. Choose that game.", club=other)])
        own = (as_entrants(club, [each for each in ticked if each.club == club]) for club in self.clubs)
        for person in (*(each for of_club in own for each in of_club), *typed.people):
            if known.best(Identity.of(person)):
                notes.append(_("%(name)s is named twice, and is entered once.", name=person.name))
            else:
                known.add(Identity.of(person), 0)
                people.append(person)
        if len(people) > MAX_PLAYERS:
            return TypedPlayers(
                errors=[
                    n_(
                        "The quick start takes up to %(count)s player.",
                        "The quick start takes up to %(count)s players.",
                        count=MAX_PLAYERS,
                    )
                ]
            )
        return replace(typed, people=people, notes=notes)
