"""The demo's accounts and players. All are invented, and their IDs belong to nobody."""

import random
from collections.abc import Iterator

from tournaments.crosstable import Birth
from tournaments.players.services import Person

ACCOUNTS = {
    "organiser": "Olga Organiser",
    "arbiter": "Arthur Arbiter",
    "assistant": "Asha Assistant",
    "officer": "Otto Officer",
    "administrator": "Ada Administrator",
}
_STEMS = (
    "Aller",
    "Brün",
    "Cavel",
    "Dorn",
    "Esk",
    "Fjäll",
    "Gravel",
    "Hol",
    "Ibar",
    "Jørn",
    "Kest",
    "Łom",
    "Marv",
    "Noor",
)
_ENDINGS = ("dijk", "ström", "wick", "ano", "berg", "escu", "ière")
_GIVEN = {
    "m": ("Bram", "Émile", "Idris", "Jonas", "Mateo", "Pavel", "Ravi", "Sven"),
    "w": ("Anouk", "Chiara", "Freya", "Leïla", "Mei", "Noor", "Sanne", "Zofia"),
}


def address_of(role: str) -> str:
    return f"{role}@demo.invalid"


def invented_players(count: int, top_rating: int, chance: random.Random) -> Iterator[Person]:
    names = chance.sample([stem + ending for stem in _STEMS for ending in _ENDINGS], count)
    first_id = 99_000_000 + 100 * chance.randrange(9000)
    for place, family_name in enumerate(names):
        sex, rating = chance.choice("mmw"), top_rating - 24 * place - chance.randrange(20)
        yield Person(
            family_name=family_name,
            given_name=chance.choice(_GIVEN[sex]),
            rating=rating,
            title="IM" if rating >= 2400 else "FM" if rating >= 2300 else "",
            sex=sex,
            federation=chance.choice(("NED", "NED", "NED", "BEL", "GER")),
            fide_id=first_id + place,
            birth=Birth(chance.randrange(1955, 2013), chance.randrange(1, 13), chance.randrange(1, 29)),
        )
