"""The officer's decisions on an application."""

from collections.abc import Collection, Mapping, Sequence

from django.db import transaction
from django.utils import timezone

from config.core.changelog import differences
from config.core.errors import Refused
from config.core.models import User
from config.core.notices import notify
from config.core.roles import Action, Role
from config.core.text import Text, _
from ratings.rules.findings import errors
from ratings.rules.policy.dates import APPLIED_LATE
from tournaments.access import people_of
from tournaments.changes import lock, open_to_public, record_for_desk
from tournaments.events.amendments import judged_terms
from tournaments.events.federation_rules import WAIVABLE
from tournaments.events.registration import action_to_record_approvals, application_findings, move
from tournaments.models import Registration, Tournament

# By their names in the event form.
RETURNABLE_FIELDS = {
    "name": _("Event name"),
    "venue": _("Venue"),
    "city": _("City"),
    "officials": _("Arbiters"),
    "start_date": _("First day"),
    "end_date": _("Last day"),
    "rounds": _("Rounds and their dates"),
    "system": _("System"),
    "time_control": _("Time control"),
    "rating_list": _("Rating list"),
    "norms": _("Norms"),
    "event_class": _("Class of event"),
    "entry_fee": _("Entry fee"),
}


@transaction.atomic
def approve(*, actor: User, tournament: Tournament, seen_revision: int, reason: str = "") -> None:
    tournament = _lock_application(actor, tournament)
    if tournament.settings_revision > seen_revision:
        raise Refused(_("%(name)s changed while you were reading it. Look at it again.", name=tournament))
    findings = application_findings(tournament)
    if errors(findings) and not reason:
        raise Refused(
            _(
                "The checks of %(name)s found errors. To approve all the same, give the reason.",
                name=tournament,
            )
        )
    if not tournament.first_approved_at:
        tournament.first_approved_at = timezone.now()
        tournament.applied_late = any(each.code == APPLIED_LATE.code for each in findings)
    tournament.approved_terms = judged_terms(tournament)
    move(actor, tournament, Registration.APPROVED, _("Approved the application"), reason)
    open_to_public(tournament.event)
    _tell(actor, tournament, _("%(name)s is approved.", name=tournament))


@transaction.atomic
def approve_all(*, actor: User, seen: Mapping[Tournament, int], reason: str = "") -> None:
    """A whole festival, or none of it. Each section comes with the revision that was shown."""
    for tournament in sorted(seen, key=lambda each: each.pk):
        approve(actor=actor, tournament=tournament, seen_revision=seen[tournament], reason=reason)


@transaction.atomic
def return_application(
    *, actor: User, tournament: Tournament, reason: str, fields: Sequence[str] = ()
) -> None:
    tournament = _lock_application(actor, tournament)
    if not reason:
        raise Refused(_("Give the reason, so that the organiser knows what to mend."))
    move(actor, tournament, Registration.RETURNED, _("Returned the application"), reason, fields)
    _tell(actor, tournament, _("%(name)s is returned: %(reason)s", name=tournament, reason=reason))


@transaction.atomic
def refuse(*, actor: User, tournament: Tournament, reason: str) -> None:
    """The organiser may still hold it unrated. A refused amendment goes back to them, to be undone."""
    tournament = _lock_application(actor, tournament)
    if not reason:
        raise Refused(_("Give the reason: the organiser sees it."))
    if tournament.approved_terms:
        move(actor, tournament, Registration.RETURNED, _("Refused the amendment"), reason)
        _tell(
            actor,
            tournament,
            _("The amendment of %(name)s is refused: %(reason)s", name=tournament, reason=reason),
        )
        return
    move(actor, tournament, Registration.REFUSED, _("Refused the application"), reason)
    _tell(actor, tournament, _("%(name)s is refused: %(reason)s", name=tournament, reason=reason))


@transaction.atomic
def reopen(*, actor: User, tournament: Tournament) -> None:
    tournament = lock(tournament, actor, Action.REVIEW)
    if tournament.registration not in (Registration.REFUSED, Registration.CANCELLED):
        raise Refused(_("Only a refused or cancelled section can be reopened."))
    move(actor, tournament, Registration.APPLIED, _("Reopened the application"))


@transaction.atomic
def waive(*, actor: User, tournament: Tournament, codes: Collection[str], reason: str) -> None:
    """`codes` are all the findings that are to stand waived. Earlier ones keep their reason."""
    tournament = lock(tournament, actor, Action.REVIEW)
    if not set(codes) <= WAIVABLE:
        raise Refused(_("Only the federation's own rules, and the notice, can be waived."))
    if set(codes) - set(tournament.waivers) and not reason:
        raise Refused(_("Give the reason for the waiver: everyone involved sees it."))
    changes = differences(
        {_("Waived"): ", ".join(sorted(tournament.waivers))}, {_("Waived"): ", ".join(sorted(codes))}
    )
    tournament.waivers = {code: tournament.waivers.get(code, reason) for code in codes}
    tournament.save()
    record_for_desk(actor, tournament, _("Changed the waivers"), changes=changes, reason=reason)


@transaction.atomic
def record_event_codes(*, actor: User, tournament: Tournament, codes: Mapping[int, str]) -> None:
    """By the key of each reporting period."""
    tournament = lock(tournament, actor, action_to_record_approvals(tournament))
    if not tournament.fide_list or not (tournament.first_approved_at or tournament.is_cleared):
        raise Refused(_("An event code belongs to a FIDE-rated section that has been approved."))
    for period in tournament.periods.filter(pk__in=codes):
        code, label = codes[period.pk], _("FIDE event code")
        if code == period.fide_event_code:
            continue
        if code and list(codes.values()).count(code) > 1:
            raise Refused(_("Each month needs a code of its own, and %(code)s is given twice.", code=code))
        changes = differences({label: period.fide_event_code}, {label: code})
        period.fide_event_code = code
        period.save(update_fields=["fide_event_code"])
        record_for_desk(
            actor, tournament, _("Recorded FIDE's code of %(name)s", name=period), changes=changes
        )
        if code:
            _tell(
                actor, tournament, _("%(name)s is registered with FIDE as %(code)s.", name=period, code=code)
            )


def _lock_application(actor: User, tournament: Tournament) -> Tournament:
    tournament = lock(tournament, actor, Action.REVIEW)
    if tournament.registration != Registration.APPLIED:
        raise Refused(_("%(name)s no longer waits for a decision.", name=tournament))
    return tournament


def _tell(actor: User, tournament: Tournament, text: Text) -> None:
    notify(
        people_of(tournament.event, Role.ORGANISER, Role.ARBITER),
        text,
        tournament.get_absolute_url(),
        but=actor,
    )
