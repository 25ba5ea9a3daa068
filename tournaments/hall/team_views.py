"""A team's page, with "why are we fourth?", and a match's card."""

from decimal import Decimal
from itertools import zip_longest

from django.http import Http404, HttpResponse

from config.core.text import Text
from tournaments.crosstable import Crosstable
from tournaments.hall.cached import published, team_standings_of
from tournaments.hall.matches import adjustment_note, card_in, fixtures_of, match_with_key
from tournaments.hall.squads import members_of
from tournaments.live_pages import live_view
from tournaments.match_scores import teams_of
from tournaments.matches.standings import TeamPlace, TeamStandings
from tournaments.pages import TournamentPage
from tournaments.results import Outcome, Result
from tournaments.standings.by_hand import BY_HAND
from tournaments.standings.working import Part, Working


@live_view()
def match(page: TournamentPage, match_id: int) -> HttpResponse:
    state = published(page.tournament)
    found = match_with_key(page.tournament, state.table, match_id)
    if not found:
        raise Http404
    return page.render("tournaments/hall/teams/match.html", card=card_in(state, found))


@live_view()
def team(page: TournamentPage, team_id: int) -> HttpResponse:
    section, state = page.tournament, published(page.tournament)
    row = next((each for each in state.teams.values() if each.pk == team_id), None)
    if not row:
        raise Http404
    table, teams = state.table, teams_of(state.table)
    shown, ranked = teams.by_number[row.number], team_standings_of(section, table)
    place = next((each for each in ranked.places if each.team.number == row.number), None)
    rounds = range(1, table.paired_rounds + 1)
    return page.render(
        "tournaments/hall/teams/team.html",
        team=row,
        league=state.facts.league,
        rules=teams.rules,
        rounds=rounds,
        fixtures=fixtures_of(state, shown),
        members=members_of(state, shown),
        adjustments=[adjustment_note(table, each) for each in teams.adjustments if each.team == row.number],
        standings=ranked,
        notes=ranked.notes,
        **_why(table, ranked, place) if place and ranked.after_round else {},
    )


def _why(table: Crosstable, ranked: TeamStandings, place: TeamPlace) -> dict[str, object]:
    workings = zip(ranked.tiebreaks, place.tiebreaks, place.workings, strict=True)
    boards = zip_longest(*(each.boards for each in place.rounds), fillvalue=Decimal(0))
    return {
        "place": place,
        "by_board": [sum(board, Decimal(0)) for board in boards],
        "neighbours": _neighbours(table, ranked, place),
        "workings": [
            (tiebreak, value, _named_parts(table, place, each), tuple(each.steps))
            for tiebreak, value, each in workings
        ],
    }


def _neighbours(
    table: Crosstable, ranked: TeamStandings, place: TeamPlace
) -> list[tuple[str, int, Text | None]]:
    """Those just above and below on the same primary score, each with the tie-break that parts them."""
    primary, at = teams_of(table).rules.primary, ranked.places.index(place)

    def deciding(other: TeamPlace) -> Text | None:
        if ranked.by_hand.part(place.team.number, other.team.number):
            return BY_HAND
        return tiebreak.name if (tiebreak := ranked.deciding(place, other)) else None

    return [
        (each.team.name, each.rank, deciding(each))
        for each in ranked.places[max(at - 1, 0) : at + 2]
        if each is not place and each.points.of(primary) == place.points.of(primary)
    ]


def _named_parts(
    table: Crosstable, place: TeamPlace, working: Working
) -> tuple[tuple[Part, str, bool, Text | None], ...]:
    """As `hall/tiebreak_working.html` wants them."""
    named = []
    for part in working.parts:
        is_waiting = place.rounds[part.round - 1].outcome is Outcome.PENDING and not part.value
        opponent = teams_of(table).by_number[part.opponent].name if part.opponent else ""
        no_match = Result.PENDING.label if is_waiting else None
        named.append((part, opponent, part.round in working.cut, no_match))
    return tuple(named)
