"""The FFE's player base, as far as an event may see it. It is not ours to publish: only staff search it."""

from dataclasses import replace

from ratings.federations.player_base import search_base
from ratings.rules.ffe_players import FIDE, FfePlayer, Rating
from ratings.rules.time_control import FideList
from tournaments.crosstable import Birth
from tournaments.models import FIDE_LISTS, UNRATED, Tournament
from tournaments.players.person import Person
from tournaments.players.register import may_see_register

FFE_RAPID = "ffe-rapid"


def rating_on(code: str, player: FfePlayer, speed: FideList) -> Rating | None:
    """On the list with that code. An unrated event goes by `speed`."""
    if code in FIDE_LISTS:
        rating = player.ratings.get(FIDE_LISTS[code])
        return rating if rating and rating.letter == FIDE else None
    if code == FFE_RAPID:
        return player.ratings.get(FideList.RAPID)
    return player.ratings.get(speed) if code == UNRATED else None


def with_player_base(tournament: Tournament, text: str, people: list[Person]) -> list[Person]:
    """Adds to the matches of a search. Someone from FIDE's list gains their licence number and club."""
    found = search_base(tournament.event.federation, text)
    if not found or not may_see_register(tournament):
        return people
    matches = list(people)
    for new in (_as_person(tournament, each) for each in found):
        for place, each in enumerate(people):
            if each.national_id == new.national_id or (new.fide_id and each.fide_id == new.fide_id):
                licence, club = each.national_id or new.national_id, each.club or new.club
                matches[place] = replace(each, national_id=licence, club=club)
                break
        else:
            matches.append(new)
    return matches


def _as_person(tournament: Tournament, player: FfePlayer) -> Person:
    control = tournament.time_control
    speed = (control.fide_list if control else None) or FideList.STANDARD
    main, second = (rating_on(code, player, speed) for code in (tournament.main_list, tournament.second_list))
    french = second if tournament.fide_list else main
    return Person(
        player.family_name,
        player.given_name,
        rating=main.value if main else None,
        title=player.title,
        sex=player.sex,
        federation=player.federation,
        fide_id=player.fide_id,
        national_id=player.licence,
        birth=Birth(player.born.year) if player.born else None,
        club=player.club,
        second_rating=second.value if second else None,
        letter=french.letter if french else "",
    )
