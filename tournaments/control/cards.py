"""What badges, table cards, name cards and diplomas say."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from config.core.text import Text
from ratings.rules.names import name_key
from tournaments.crosstable import Colour, Player
from tournaments.hall.cached import published, standings_of
from tournaments.hall.sheets import COLOUR_NAMES, games_of
from tournaments.models import Tournament
from tournaments.results import Outcome
from tournaments.standings.categories import Category, within
from tournaments.systems import SYSTEMS

PODIUM = 3
_ABSENCES = (Outcome.FORFEIT_LOSS, Outcome.FULL_BYE, Outcome.HALF_BYE, Outcome.ZERO_BYE)


class Card(NamedTuple):
    section: Tournament
    player: Player
    table: int | None = None
    colour: Text | None = None

    @property
    def name(self) -> str:
        """As it is spoken: the given name first."""
        family, _comma, given = self.player.name.rpartition(", ")
        return f"{given} {family}".strip()


class Diploma(NamedTuple):
    card: Card
    rank: int
    players: int
    points: Decimal
    after_round: int
    categories: list[tuple[str, int]]  # Each with the player's place, if that place has a prize.
    is_for_a_winner: bool


def badges(section: Tournament) -> list[Card]:
    """In the order of the names, as they are handed out."""
    table = published(section).table
    players = (each for each in table.players if not each.has_withdrawn_by(table.paired_rounds + 1))
    return [Card(section, each) for each in sorted(players, key=lambda player: name_key(player.name))]


def name_cards(section: Tournament) -> list[Card]:
    """In the order of the tables in the round in play. Before round 1, for everyone and without a table."""
    table = published(section).table
    games = games_of(table, SYSTEMS[table.system].round_in_play(table))
    return [
        Card(section, table.by_number[number], game.board, COLOUR_NAMES[colour])
        for game in games
        for number, colour in ((game.white, Colour.WHITE), (game.black, Colour.BLACK))
    ] or badges(section)


def diplomas(section: Tournament) -> Iterator[Diploma]:
    """For everyone who took part or is a winner, from the first place down. A bye can win a place."""
    table = published(section).table
    standings = standings_of(section, table)
    rounds = range(1, standings.after_round + 1)
    present = {
        player.number
        for player in table.players
        if any(table.encounter(player.number, number).outcome not in _ABSENCES for number in rounds)
    }
    places = [each for each in standings.places if each.player.number in present or each.points]
    won: dict[int, list[tuple[str, int]]] = {}
    for group in section.prize_groups.all():
        for place in within(group.category, places, section.start_date.year):
            if place.rank <= max(len(group.prizes), len(group.trophies)):
                categories = won.setdefault(place.player.number, [])
                if group.category != Category():
                    categories.append((group.name, place.rank))
    for place in places:
        is_winner = place.rank <= PODIUM or place.player.number in won
        if not is_winner and place.player.number not in present:
            continue
        yield Diploma(
            Card(section, place.player),
            place.rank,
            len(standings.places),
            place.points,
            standings.after_round,
            won.get(place.player.number, []),
            is_for_a_winner=is_winner,
        )
