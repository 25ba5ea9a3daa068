"""A stored section's facts, from which `duties` works out who must act."""

from django.urls import reverse

from config.core.roles import Role
from tournaments.data.round_queries import open_games, round_in_play
from tournaments.data.rounds import Round
from tournaments.events.duties import PeriodFacts, SectionFacts, Step, playing_steps, registration_steps
from tournaments.models import Play, Tournament
from tournaments.results import Result

_OF_SECTION = ("tournament", "application", "event_codes", "players", "reports")


def section_facts(tournament: Tournament) -> SectionFacts:
    event, rounds = tournament.event, list(tournament.rounds.all())
    current = _round_to_work_on(tournament, rounds)
    left_open = None if current else open_games(tournament).order_by("round__number").first()
    current = current or (left_open.round if left_open else Round(tournament=tournament, number=len(rounds)))
    urls = {name: reverse(name, args=[tournament.pk]) for name in _OF_SECTION}
    urls |= {name: reverse(name, args=[event.pk]) for name in ("people", "edit_event")}
    return SectionFacts(
        registration=tournament.registration,
        registration_label=tournament.get_registration_display(),
        was_approved=bool(tournament.approved_terms),
        is_amendment_refused=tournament.is_amendment_refused,
        is_rated=bool(tournament.rating_lists),
        has_proposal=bool(tournament.proposal),
        is_for_fide=bool(tournament.fide_list),
        has_officers=event.federation.has_officers,
        has_arbiter=event.memberships.filter(role=Role.ARBITER).exists(),
        is_paired_here=tournament.is_paired_here,
        is_finished=tournament.is_paired_here and tournament.play == Play.FINISHED,
        players=tournament.entries.count(),
        rounds=len(rounds),
        round=current.number,
        round_state=current.state,
        urls=urls | {"round": current.get_absolute_url()},
        has_only_games_left_open=bool(left_open),
    )


def _round_to_work_on(tournament: Tournament, rounds: list[Round]) -> Round | None:
    """The one in play while it waits for results, and then the next, if there is one."""
    holding_up = open_games(tournament).filter(result=Result.PENDING).select_related("round")
    if tournament.pairing_system.is_predetermined:  # Its pairings do not wait for a game that is left open.
        holding_up = holding_up.filter(round__number=round_in_play(tournament), played_on=None)
    if tournament.play == Play.RUNNING and (game := holding_up.order_by("round__number").first()):
        return game.round
    return next((each for each in rounds if not each.is_published), None)


def _periods(tournament: Tournament) -> list[PeriodFacts]:
    """Without their reports, which `trf.reports.progress` adds."""
    periods = tournament.periods.all()
    return [PeriodFacts(has_code=bool(each.fide_event_code), is_submitted=each.is_closed) for each in periods]


def registration_step(tournament: Tournament) -> Step:
    return list(registration_steps(section_facts(tournament), _periods(tournament)))[-1]


def play_steps(tournament: Tournament) -> list[Step]:
    return list(playing_steps(section_facts(tournament), _periods(tournament)))
