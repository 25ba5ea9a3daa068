"""A section's overview, and the organiser's side of its registration."""

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from config.core.forms import ReasonForm
from config.core.roles import Action
from tournaments.events import registration
from tournaments.models import Registration
from tournaments.pages import TournamentPage, tournament_view
from tournaments.snapshot import snapshot_of


@tournament_view(Action.VIEW)
def overview(page: TournamentPage) -> HttpResponse:
    tournament = page.tournament
    findings = None
    if page.can.allows(Action.INSPECT) and tournament.rating_lists:
        findings = registration.readiness_findings(tournament, snapshot_of(tournament).table)
    has_officers = page.event.federation.has_officers
    # An application whose officers have all left is back with the organiser.
    is_stranded = tournament.registration == Registration.APPLIED and not has_officers
    return page.render(
        "tournaments/tournament.html",
        findings=findings,
        has_officers=has_officers,
        awaits_organiser=registration.awaits_organiser(tournament) or is_stranded,
    )


@tournament_view(Action.ORGANISE, post_only=True)
def apply(page: TournamentPage) -> HttpResponse:
    registration.apply(actor=page.actor, tournament=page.tournament)
    return page.done(_("You have applied. The federation's decision will show here."), page.came_from())


@tournament_view(Action.ORGANISE, post_only=True)
def registered_elsewhere(page: TournamentPage) -> HttpResponse:
    note = ReasonForm(page.request.POST).reason_given()
    registration.record_registered_elsewhere(actor=page.actor, tournament=page.tournament, note=note)
    return page.done(_("Recorded. Afterwards, the arbiter downloads the report and sends it on."))
