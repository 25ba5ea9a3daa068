"""Where a tournament stands in the chain, and who must act."""

from dataclasses import dataclass

from django.urls import reverse

from config.core.roles import Role
from config.core.text import Text, _
from tournaments.data.rounds import Game, Round
from tournaments.models import Play, Registration, Tournament
from tournaments.results import Result


@dataclass(frozen=True)
class Step:
    """One link of the chain. With a `role`, it is that role's turn to do `task` at `url`."""

    title: Text
    state: Text | str
    is_done: bool = False
    role: Role | None = None
    task: Text | str = ""
    url: str = ""


def registration_step(tournament: Tournament) -> Step:
    title, state, url = (
        _("Registration"),
        tournament.get_registration_display(),
        tournament.get_absolute_url(),
    )
    if tournament.is_called_off:
        return Step(title, state)
    if not tournament.rating_lists and not tournament.proposal:
        return Step(title, _("Unrated: none needed"), is_done=True)
    if tournament.registration == Registration.APPROVED and tournament.fide_list:
        if not tournament.periods.filter(fide_event_code="").exists():
            return Step(title, _("Registered with FIDE"), is_done=True)
        if tournament.periods.filter(fide_event_code="", is_closed=False).exists():
            codes = reverse("event_codes", args=[tournament.pk])
            return Step(title, state, True, Role.OFFICER, _("Register it with FIDE"), codes)
    if tournament.is_cleared:
        return Step(title, state, is_done=True)
    if not tournament.event.federation.has_officers:
        return Step(title, state, False, Role.ORGANISER, _("Record the registration"), url)
    if tournament.registration == Registration.APPLIED:
        return Step(
            title,
            state,
            False,
            Role.OFFICER,
            _("Decide on the amendment") if tournament.approved_terms else _("Decide on the application"),
            reverse("application", args=[tournament.pk]),
        )
    returned = tournament.registration == Registration.RETURNED
    return Step(
        title, state, False, Role.ORGANISER, _("Mend it and apply again") if returned else _("Apply"), url
    )


def play_steps(tournament: Tournament) -> list[Step]:
    if tournament.registration == Registration.CANCELLED:
        return [Step(_("Rounds"), _("None"))]
    people = reverse("people", args=[tournament.event_id])
    has_arbiter = tournament.event.memberships.filter(role=Role.ARBITER).exists()
    no_arbiter = Step(
        _("Rounds"), _("No arbiter has joined"), False, Role.ORGANISER, _("Invite the arbiter"), people
    )
    if not tournament.is_paired_here:
        return [Step(_("Rounds"), _("Paired elsewhere"), is_done=True) if has_arbiter else no_arbiter]
    count = tournament.entries.count()
    state = _("%(count)s entered", count=count)
    if count < 2:
        players = Step(
            _("Players"),
            state,
            False,
            Role.ORGANISER,
            _("Enter the players"),
            reverse("players", args=[tournament.pk]),
        )
        return [players, Step(_("Rounds"), _("Not started")) if has_arbiter else no_arbiter]
    is_over = tournament.play == Play.FINISHED
    return [
        Step(_("Players"), state, is_done=True),
        _rounds_step(tournament) if has_arbiter or is_over else no_arbiter,
    ]


def _rounds_step(tournament: Tournament) -> Step:
    title, rounds = _("Rounds"), list(tournament.rounds.all())
    if tournament.play == Play.FINISHED:
        return Step(title, _("All %(count)s played", count=len(rounds)), is_done=True)
    coming = next((each for each in rounds if not each.is_published), None)
    holds_up = [Result.PENDING] if coming else [Result.PENDING, Result.ADJOURNED]
    waiting = Game.objects.filter(
        round__tournament=tournament, round__state=Round.State.PUBLISHED, result__in=holds_up
    )
    if game := waiting.select_related("round").order_by("round__number").first():
        current, task = game.round, _("Enter the results of round %(round)s", round=game.round.number)
    elif coming and coming.is_draft:
        current, task = coming, _("Review and publish round %(round)s", round=coming.number)
    else:
        current = coming or rounds[-1]
        task = _("Pair round %(round)s", round=current.number)
    state = _("Round %(round)s of %(count)s", round=current.number, count=len(rounds))
    return Step(title, state, False, Role.ARBITER, task, current.get_absolute_url())
