"""The readiness list: the rules' findings, those of FIDE's list, and where each is mended."""

from collections.abc import Iterator
from functools import cached_property

from django.urls import reverse

from config.core.roles import Access, Action
from config.core.text import _
from ratings.lists.checks import check_against_list
from ratings.rules.findings import Finding, Kind, Severity
from tournaments.events.registration import action_to_record_approvals, notice_matters
from tournaments.models import Tournament
from tournaments.players.queries import list_of
from tournaments.players.refresh import updates_for
from tournaments.rating.readiness import check_readiness
from tournaments.snapshot import snapshot_of

_SOURCE = _("FIDE B.02 7.1, by the imported list")
LIST_NOT_HELD = Kind(
    "list-not-imported",
    Severity.INFO,
    _("The event is rated from the list of %(wanted)s, which is not imported. That of %(held)s stands in."),
    _("Once an officer has imported it, refresh the ratings before round 1."),
    _SOURCE,
)
RATING_DIFFERS = Kind(
    "rating-differs-from-list",
    Severity.WARNING,
    _("%(name)s is entered with %(entered)s, but the list in force has %(listed)s."),
    _("FIDE rates from its own list, so the start numbers and forecasts are off until this is refreshed."),
    _SOURCE,
)


class Readiness:
    """The findings are the same for everyone. Only the links depend on what the reader may change."""

    def __init__(self, tournament: Tournament, can: Access) -> None:
        self.tournament, self.can, self.snapshot = tournament, can, snapshot_of(tournament)

    @cached_property
    def findings(self) -> list[Finding]:
        table, tournament = self.snapshot.table, self.tournament
        return [
            *check_readiness(table, tournament.event.today if notice_matters(tournament) else None),
            *check_against_list(
                [(p.number, p.name, p.fide_id) for p in table.players], table.details.arbiters
            ),
            *self._check_ratings(),
        ]

    def _check_ratings(self) -> Iterator[Finding]:
        listing, entries = list_of(self.tournament), list(self.snapshot.entries.values())
        if listing and entries and not listing.is_exact:
            yield LIST_NOT_HELD(wanted=f"{listing.wanted_month:%Y-%m}", held=f"{listing.state.month:%Y-%m}")
            return
        for update in updates_for(entries, listing):
            entry, none = update.entry, _("no rating")
            if entry.rating != update.listed.rating:
                entered, listed = entry.rating or none, update.listed.rating or none
                yield RATING_DIFFERS(
                    field="rating", player=entry.start_number, name=entry.name, entered=entered, listed=listed
                )

    def where_mended(self, finding: Finding) -> str:
        tournament = self.tournament
        if finding.field == "approvals":
            return (
                reverse("approvals", args=[tournament.pk])
                if self.can.allows(action_to_record_approvals(tournament))
                else ""
            )
        if not finding.field or finding.severity is Severity.INFO or not self.can.allows(Action.EDIT):
            return ""
        if finding.code == RATING_DIFFERS.code and not self.snapshot.table.paired_rounds:
            return reverse("refresh_ratings", args=[tournament.pk])
        if finding.player and finding.field in ("fide_id", "rating"):
            return self.snapshot.entries[finding.player].get_absolute_url()
        name = "rounds" if finding.field == "schedule" else finding.field
        anchor = "officials" if finding.field == "officials" else f"id_sections-{self._place}-{name}"
        return reverse("edit_event", args=[tournament.event_id], fragment=anchor)

    @cached_property
    def _place(self) -> int:
        """Of this section's part of the event form."""
        return self.tournament.event.tournaments.filter(pk__lt=self.tournament.pk).count()
