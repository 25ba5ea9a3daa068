from django.test import Client
from django.urls import reverse

from tests.builders import person, spaced
from tournaments.crosstable import Birth
from tournaments.prizes.awards import Sharing
from tournaments.prizes.models import PrizeGroup
from tournaments.prizes.services import set_prizes, trophies_of


def test_trophies_go_by_the_standings_of_their_category(cast):
    section = cast.tournament(rounds=1, system="round-robin")
    cast.enter(section, person(1))
    cast.enter(section, person(2, birth=Birth(section.start_date.year - 17)))
    groups = [
        PrizeGroup(name="Overall", cents=[5000], trophies=["Cup", "Medal", "Book"]),
        PrizeGroup(name="Teens", age="13-17", cents=[], trophies=["Clock"]),
    ]
    set_prizes(actor=cast.organiser, tournament=section, sharing=next(iter(Sharing)), groups=groups)
    [game] = cast.play(section, 1)
    won = {each.name: [place.player.name for place in each.winners] for each in trophies_of(section)}
    assert won == {"Cup": [game.white.name], "Medal": [game.black.name], "Clock": ["Player2, Pat"]}
    assert "Teens: place 1" in Client().get(reverse("prizes", args=[section.pk])).text
    assert "Teens: Clock" in spaced(Client().get(section.event.get_absolute_url()).text)
