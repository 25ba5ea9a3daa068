"""An unsaved complaint about a game of someone's public record. Any other game does not exist for it."""

from django.db.models import Q

from ratings.ledger.models import LedgerGame, Person
from tournaments.claims.holding import whole_record
from tournaments.data.rounds import Game, Round
from tournaments.people import public
from trf.complaints.models import Complaint


def _played_by(ids: list[int], suffix: str = "") -> Q:
    return Q(**{f"white{suffix}__in": ids}) | Q(**{f"black{suffix}__in": ids})


def about_game(person: Person, game_id: int) -> Complaint:
    ids = whole_record(person)
    games = Game.objects.filter(_played_by(ids, "__person"), round__state=Round.State.PUBLISHED)
    game = games.filter(white__in=public.entries()).get(pk=game_id)
    is_first = game.white.person_id in ids
    return Complaint(
        person=person,
        federation=game.round.tournament.event.federation,
        entry=game.white if is_first else game.black,
        opponent=game.black if is_first else game.white,
        round_number=game.round.number,
        had_white=is_first != game.colours_reversed,
    )


def about_ledger_game(person: Person, game_id: int) -> Complaint:
    ids = whole_record(person)
    game = LedgerGame.objects.filter(_played_by(ids), batch__in=public.batches().values("pk")).get(pk=game_id)
    return Complaint(
        person=person, federation=game.batch.federation, ledger_game=game, had_white=game.white_id in ids
    )
