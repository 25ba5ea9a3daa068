"""Entering results."""

from typing import Annotated, Literal

from ninja import Field, Router, Schema, Status
from pydantic import BeforeValidator, Strict

from config.api.access import TOKEN, CallWithToken, Id, reach
from config.api.common import WITHOUT_NUL, problems
from config.api.pairings import DisputeOut, ResultCode, dispute_of
from config.core.errors import Refused
from config.core.roles import Action
from config.core.text import Text, _
from tournaments.data.round_queries import published_games
from tournaments.data.rounds import Game
from tournaments.models import Tournament
from tournaments.results import Result
from tournaments.rounds import scores

router = Router(tags=["Results"], auth=TOKEN)

_Why = Literal["disputed", "outdated", "refused"]
# JSON does not tell 2.0 from 2, but true is no number.
_Version = Annotated[
    Id,
    Strict(),
    BeforeValidator(lambda sent: int(sent) if isinstance(sent, float) and sent.is_integer() else sent),
]


class GameOut(Schema):
    id: int
    round: int
    board: int
    white_id: int
    black_id: int
    result: ResultCode | None
    rating_result: ResultCode | None = Field(description="A late correction, which counts for rating only")
    version: int
    dispute: DisputeOut | None
    entered_by: str | None = Field(None, description="Who entered the result, if that is known")
    is_verified: bool = Field(False, description="Whether the result was entered again, and agreed")
    for_rating_only: bool = Field(description="Whether a correction made now would count for rating only")


class ResultIn(Schema):
    result: ResultCode | None = Field(description="Null clears it")
    seen_version: _Version = Field(description="The game's version, as its sender last saw it")
    receipt: str | None = Field(
        None, pattern="^[A-Za-z0-9_-]{1,40}$", description="Names this entry, so that a repeat has no effect"
    )
    reason: str = Field("", max_length=2000, pattern=WITHOUT_NUL, description="Needed for an earlier round")
    for_rating_only: bool = Field(False, strict=True, description="As the game gave it")


class Conflict(Schema):
    detail: str
    code: _Why
    game: GameOut


def _published_game(tournament: Tournament, game_id: int) -> Game:
    games = published_games(tournament)
    return games.select_related("round", "disputed_by", "entered_by").get(pk=game_id)


def _game_out(tournament: Tournament, game: Game) -> GameOut:
    return GameOut(
        id=game.pk,
        round=game.round.number,
        board=game.board,
        white_id=game.white_id,
        black_id=game.black_id,
        result=game.result or None,
        rating_result=game.rating_result or None,
        version=game.version,
        dispute=dispute_of(game),
        entered_by=game.entered_by.name if game.result and game.entered_by else None,
        is_verified=game.is_verified,
        for_rating_only=scores.counts_for_rating_only(tournament, game),
    )


@router.get(
    "/tournaments/{tournament_id}/games/{game_id}", response={200: GameOut, **problems(401, 403, 404)}
)
def get_game(request: CallWithToken, tournament_id: Id, game_id: Id) -> GameOut:
    """One game, as those who enter results see it."""
    tournament, _can = reach(request, tournament_id, Action.ENTER_RESULTS)
    return _game_out(tournament, _published_game(tournament, game_id))


@router.post(
    "/tournaments/{tournament_id}/games/{game_id}/result",
    response={200: GameOut, 409: Conflict, **problems(401, 403, 404)},
)
def enter_result(
    request: CallWithToken, tournament_id: Id, game_id: Id, entry: ResultIn
) -> GameOut | Status[Conflict]:
    """200 means that this result stands, undisputed. Otherwise 409 says why, and gives the game as it is."""
    tournament, _can = reach(request, tournament_id, Action.ENTER_RESULTS)
    result = Result(entry.result or "")

    def conflict(code: _Why, detail: Text, game: Game) -> Status[Conflict]:
        return Status(409, Conflict(detail=str(detail), code=code, game=_game_out(tournament, game)))

    try:
        game = scores.enter_result(
            actor=request.auth,
            game=_published_game(tournament, game_id),
            result=result,
            seen_version=entry.seen_version,
            reason=entry.reason.strip(),
            for_rating_only=entry.for_rating_only,
            # Two people's programs may both count their receipts from 1.
            receipt=f"{request.auth.pk}:{entry.receipt}" if entry.receipt else "",
        )
    except Refused as refusal:
        return conflict("refused", refusal.args[0], _published_game(tournament, game_id))
    if game.is_disputed:
        detail = _("This game has two results. Send the right one with the game's current version.")
        return conflict("disputed", detail, game)
    if result is not (game.outcome_for_rating if entry.for_rating_only else game.outcome):
        detail = _("The game has changed since, or this receipt was used before. Nothing was changed.")
        return conflict("outdated", detail, game)
    return _game_out(tournament, game)
