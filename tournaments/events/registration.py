"""A section's way through the federation: applied, then returned or approved."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from config.core.changelog import differences, log
from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action
from config.core.text import Text, _
from ratings.rules.event_conditions import Approval
from ratings.rules.findings import Finding, errors
from tournaments.changes import lock, open_to_public, record
from tournaments.models import Registration, Tournament
from tournaments.rating.readiness import check_application
from tournaments.snapshot import snapshot_of

_WITH_ORGANISER = (Registration.DRAFT, Registration.RETURNED)


def application_findings(tournament: Tournament) -> list[Finding]:
    table = snapshot_of(tournament).table
    return check_application(table, tournament.event.today if notice_matters(tournament) else None)


def notice_matters(tournament: Tournament) -> bool:
    return not tournament.first_approved_at and tournament.registration != Registration.ELSEWHERE


def awaits_organiser(tournament: Tournament) -> bool:
    return bool(tournament.rating_lists) and tournament.registration in _WITH_ORGANISER


@transaction.atomic
def apply(*, actor: User, tournament: Tournament) -> None:
    """Errors do not stop it: the officer sees them, and may know of a waiver."""
    tournament = lock(tournament, actor, Action.ORGANISE)
    if not awaits_organiser(tournament):
        raise Refused(_("There is nothing to apply for: the section is unrated, or has applied already."))
    if not tournament.event.federation.has_officers:
        raise Refused(_("This federation has no officers here. Register with it directly, and record that."))
    tournament.applied_at = timezone.now()
    _move(actor, tournament, Registration.APPLIED, _("Applied to the federation"))


@transaction.atomic
def record_registered_elsewhere(*, actor: User, tournament: Tournament, note: str = "") -> None:
    tournament = lock(tournament, actor, Action.ORGANISE)
    if tournament.event.federation.has_officers:
        raise Refused(_("This federation has officers here, so apply to them."))
    if not awaits_organiser(tournament) and tournament.registration != Registration.APPLIED:
        raise Refused(_("There is nothing to record: the section is unrated, or registered already."))
    _move(actor, tournament, Registration.ELSEWHERE, _("Recorded the registration made elsewhere"), note)
    open_to_public(tournament.event)


@transaction.atomic
def approve(*, actor: User, tournament: Tournament, seen_revision: int, reason: str = "") -> None:
    tournament = _lock_application(actor, tournament)
    if tournament.settings_revision > seen_revision:
        raise Refused(_("The application changed while you were reading it. Look at it again."))
    if errors(application_findings(tournament)) and not reason:
        raise Refused(_("The checks found errors. To approve all the same, give the reason."))
    tournament.first_approved_at = tournament.first_approved_at or timezone.now()
    _move(actor, tournament, Registration.APPROVED, _("Approved the application"), reason)
    open_to_public(tournament.event)


@transaction.atomic
def return_application(*, actor: User, tournament: Tournament, reason: str) -> None:
    tournament = _lock_application(actor, tournament)
    if not reason:
        raise Refused(_("Give the reason, so that the organiser knows what to mend."))
    _move(actor, tournament, Registration.RETURNED, _("Returned the application"), reason)


def action_to_record_approvals(tournament: Tournament) -> Action:
    return Action.REVIEW if tournament.event.federation.has_officers else Action.ORGANISE


@transaction.atomic
def record_approvals(
    *, actor: User, tournament: Tournament, approvals: Sequence[Approval], reason: str
) -> None:
    """Federation staff do this. Where there are none, the organiser passes on what they were told."""
    tournament = lock(tournament, actor, action_to_record_approvals(tournament))
    if not reason:
        raise Refused(_("Say when and by whom FIDE's decision was given."))
    label = _("FIDE's approvals")
    changes = differences({label: ", ".join(tournament.approvals)}, {label: ", ".join(approvals)})
    tournament.approvals = list(approvals)
    tournament.save()
    record(actor, tournament, _("Recorded FIDE's approvals"), changes=changes, reason=reason)


def send_back_for_review(actor: User, tournament: Tournament) -> None:
    """An approval covers what the officer saw, and no later change to it."""
    tournament.settings_revision = tournament.revision
    tournament.save(update_fields=["settings_revision"])
    if tournament.registration == Registration.APPROVED and tournament.rating_lists:
        tournament.applied_at = timezone.now()
        _move(actor, tournament, Registration.APPLIED, _("The change needs the federation's approval again"))


def _lock_application(actor: User, tournament: Tournament) -> Tournament:
    tournament = lock(tournament, actor, Action.REVIEW)
    if tournament.registration != Registration.APPLIED:
        raise Refused(_("This application no longer waits for a decision."))
    return tournament


def _move(actor: User, tournament: Tournament, state: Registration, summary: Text, reason: str = "") -> None:
    tournament.registration, tournament.registration_note = state, reason
    tournament.save()
    log(actor, tournament.event, summary, part=tournament, reason=reason)
