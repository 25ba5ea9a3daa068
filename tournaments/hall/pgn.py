"""A round as PGN headers."""

from tournaments.crosstable import Crosstable, Game
from tournaments.hall.sheets import games_of
from tournaments.results import Result

# PGN has no way to write ½–0 or 0–0, so these get its * like an unfinished game.
_PGN_RESULTS = {
    Result.WHITE_WINS: "1-0",
    Result.WHITE_WINS_UNRATED: "1-0",
    Result.DRAW: "1/2-1/2",
    Result.DRAW_UNRATED: "1/2-1/2",
    Result.BLACK_WINS: "0-1",
    Result.BLACK_WINS_UNRATED: "0-1",
}


def as_pgn(table: Crosstable, round_number: int) -> bytes:
    """For whoever types in the moves, so with late corrections. A forfeit is no game, and has none."""
    games = (game for game in games_of(table.for_rating(), round_number) if not game.result.is_forfeit)
    return "".join(_pgn_game(table, game) for game in games).encode()


def _pgn_game(table: Crosstable, game: Game) -> str:
    details = table.details
    sides = {"White": table.by_number[game.white], "Black": table.by_number[game.black]}
    day = game.played_on or dict(enumerate(details.round_dates, 1)).get(game.round)
    result = _PGN_RESULTS.get(game.result, "*")
    tags: dict[str, object] = {
        "Event": details.name,
        "Site": f"{details.city} {details.federation}",
        "Date": f"{day:%Y.%m.%d}" if day else "????.??.??",
        "Round": f"{game.round}.{game.board}",
        **{colour: player.name or "?" for colour, player in sides.items()},
        "Result": result,
    }
    for colour, player in sides.items():
        tags |= {
            f"{colour}Elo": player.rating,
            f"{colour}Title": player.title,
            f"{colour}FideId": player.fide_id,
        }
    escaped = {
        tag: " ".join(str(value).split()).replace("\\", "\\\\").replace('"', '\\"')
        for tag, value in tags.items()
        if value
    }
    return "".join(f'[{tag} "{value}"]\n' for tag, value in escaped.items()) + f"\n{result}\n\n"
