"""A player's card, with "why am I fourth?", and "why this opponent and colour?"."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from config.core.roles import Action
from config.core.text import Text, _
from tournaments.crosstable import Crosstable
from tournaments.hall.cached import Published, published, ranking_of, settled_stamp
from tournaments.hall.corrections import correction_notes
from tournaments.hall.marks import mark_of
from tournaments.hall.sheets import Seat, seat_of
from tournaments.live_pages import live_view
from tournaments.match_scores import teams_of
from tournaments.pages import TournamentPage, tournament_view
from tournaments.pairing.history import history_of, pairing_score
from tournaments.results import Outcome, Result
from tournaments.standings.by_hand import BY_HAND
from tournaments.standings.ranking import Place, Ranking, notes_on
from tournaments.standings.scores import FREE_ROUND, is_free_round
from tournaments.standings.working import Part, Working
from tournaments.systems import SYSTEMS


def _card_stamp(page: TournamentPage, entry_id: int) -> str:
    state = published(page.tournament)
    number = state.numbers.get(entry_id, 0)
    rounds = range(1, state.table.paired_rounds + 1)
    outcomes = [state.table.encounter(number, n).outcome.value for n in rounds]
    return settled_stamp(page.tournament, (outcomes, correction_notes(state.corrected, number)))


@live_view(_card_stamp)
def player_card(page: TournamentPage, entry_id: int) -> HttpResponse:
    tournament, state = page.tournament, published(page.tournament)
    number = state.numbers.get(entry_id)
    if number is None:
        raise Http404
    if tournament.has_teams:
        return _card_in_team(page, state, number)
    table, ranking = state.table, ranking_of(tournament, state.table)
    ranked = ranking.standings
    places = ranked.places if ranked.after_round else ()
    place = next((each for each in places if each.player.number == number), None)
    context: dict[str, object] = {}
    if place:
        workings = zip(ranked.tiebreaks, place.tiebreaks, ranking.workings(number), strict=True)
        context = {
            "workings": [
                (tiebreak, value, _named_parts(table, number, each), tuple(each.steps))
                for tiebreak, value, each in workings
            ],
            "neighbours": _neighbours(ranking, place),
        }
    return page.render(
        "tournaments/hall/player_card.html",
        player=table.by_number[number],
        entry_id=entry_id,
        seats=_rounds_of(state, number),
        points=state.points[number],
        notes=[*notes_on(table, ranked), *correction_notes(state.corrected, number)],
        place=place,
        standings=ranked,
        why_unranked=next((why for player, why in ranked.unranked if player.number == number), None),
        **context,
    )


def _card_in_team(page: TournamentPage, state: Published, number: int) -> HttpResponse:
    """A team's player has no place of their own, and each round leads to the match."""
    table, teams = state.table, teams_of(state.table)
    return page.render(
        "tournaments/hall/player_card.html",
        player=table.by_number[number],
        entry_id=state.entry_ids[number],
        seats=_rounds_of(state, number),
        points=table.points(number),
        teams=[state.teams[team.number] for team in teams.teams if number in team.members()],
        notes=correction_notes(state.corrected, number),
    )


def _rounds_of(state: Published, player: int) -> list[tuple[int, Seat, int | None, int | None, bool]]:
    """Each with the keys of the opponent and the match, and whether the game is struck out."""
    table, rows = state.table, []
    struck_out = set() if table.teams else SYSTEMS[table.system].struck_out(table)
    for number in range(1, table.paired_rounds + 1):
        seat, opponent_id, match_id = seat_of(table, player, number), None, None
        if seat.opponent:
            opponent_id = state.entry_ids[seat.opponent.number]
        if seat.team and (match := teams_of(table).match_of(seat.team.number, number)):
            match_id = state.facts.matches[number, match.home].pk
        is_struck_out = bool(seat.opponent and struck_out & {player, seat.opponent.number})
        rows.append((number, seat, opponent_id, match_id, is_struck_out))
    return rows


def _neighbours(ranking: Ranking, place: Place) -> list[tuple[str, int, Text | None]]:
    """Those just above and below with equal points, each with the tie-break that parts them, if any does."""
    places = ranking.standings.places
    at = next(index for index, each in enumerate(places) if each is place)
    neighbours = []
    for each in places[max(at - 1, 0) : at + 2]:
        if each is not place and each.points == place.points:
            pair = place.player.number, each.player.number
            deciding = ranking.deciding_tiebreak(*pair)
            why = BY_HAND if ranking.standings.by_hand.part(*pair) else deciding.name if deciding else None
            neighbours.append((each.player.name, each.rank, why))
    return neighbours


def _named_parts(
    table: Crosstable, player: int, working: Working
) -> tuple[tuple[Part, str, bool, Text | None], ...]:
    """Each with the opponent's name, whether it is left out, and what stands for the 0 of no game."""
    struck_out, named = SYSTEMS[table.system].struck_out(table), []
    for part in working.parts:
        met, no_game = table.encounter(player, part.round), None
        if met.opponent in struck_out:
            no_game = _("Removed from the standings")
        elif met.outcome is Outcome.PENDING:
            no_game = Result.PENDING.label
        elif is_free_round(table, player, part.round):
            no_game = FREE_ROUND
        opponent = table.by_number[part.opponent].name if part.opponent else ""
        named.append((part, opponent, part.round in working.cut, None if part.value else no_game))
    return tuple(named)


@tournament_view(Action.VIEW)
def why_paired(page: TournamentPage, number: int, board: int) -> HttpResponse:
    shown = page.tournament.rounds.get(number=number)
    if not shown.is_published and not page.can.allows(Action.PAIR):
        raise Http404
    game = shown.games.select_related("white", "black").get(board=board)
    if page.tournament.has_teams:  # Teams are paired, and not their players.
        if not shown.is_published:
            return redirect(shown)
        return redirect("match", page.tournament.pk, game.team_board.match_id)
    system = page.tournament.pairing_system
    table = system.with_virtual_points(published(page.tournament).table)
    pair = game.white.start_number, game.black.start_number
    in_round = {
        n for pair in shown.games.values_list("white__start_number", "black__start_number") for n in pair
    }
    in_round.update(shown.byes.filter(kind="pairing-bye").values_list("entry__start_number", flat=True))
    return page.render(
        "tournaments/hall/why_paired.html",
        round=shown,
        game=game,
        reasons=system.explain(table, number, *pair),
        sides=[_side(table, number, each, in_round) for each in pair if system.has_score_groups],
        is_by_hand=shown.engine_pairs is not None
        and [game.white_id, game.black_id] not in shown.engine_pairs,
        is_imported=shown.engine_pairs is None,
    )


def _side(table: Crosstable, number: int, player: int, in_round: set[int]) -> dict[str, object]:
    history = history_of(table, player, number)
    group = [each for each in sorted(in_round) if pairing_score(table, each, number) == history.score]
    return {
        "history": history,
        "virtual_points": history.player.virtual_points_in(number),
        "group_size": len(group),
        "place_in_group": group.index(history.player.number) + 1,
        "already_met": [
            table.by_number[met.opponent].name
            for met in history.played
            if met.opponent and met.opponent in group
        ],
        "rounds": [
            (met, mark_of(table, met.outcome), drift)
            for met, drift in zip(history.encounters, history.floats, strict=True)
        ],
    }
