"""A TRF from another program becomes a tournament that can be carried on: all of it, or nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone

from config.core.decoding import DEFAULT_CODE_PAGE
from config.core.errors import Refused
from config.core.models import User
from config.core.storage import keep_once
from config.core.text import _
from ratings.federations.models import Federation, Sport
from ratings.rules.findings import Finding, Kind, Severity
from ratings.rules.time_control import FideList
from tournaments.crosstable import Crosstable, System
from tournaments.events.plans import EventPlan, SectionPlan, Slot
from tournaments.events.section_form import SectionForm
from tournaments.events.services import create_event
from tournaments.models import Tournament
from tournaments.pairing.rounds import initial_colour_as_played
from tournaments.players.player_base import FFE_RAPID
from tournaments.rounds.adoption import adopt_crosstable
from tournaments.sports import CHESS
from tournaments.storage.services import count_import
from tournaments.systems import SYSTEMS
from trf.format.columns import ACCELERATION, BARRED
from trf.format.document import Document
from trf.format.game_checks import check_totals
from trf.format.headers import names_its_system, system_of
from trf.format.papi.reading import PapiDocument
from trf.format.ranking_order import ranks_before_points, tiebreaks_to_import
from trf.format.snapshot import crosstable_of
from trf.format.systems import ROUND_ROBIN_RECOGNISED, round_robin_of
from trf.format.validator import Verdict, validate
from trf.reports.models import Upload
from trf.reports.papi import keep_particulars
from trf.reports.storage import UPLOADS_KEPT_FOR
from trf.reports.tasks import replay_import
from trf.reports.uploading import FileRefused

KEPT_FOR = UPLOADS_KEPT_FOR

NOT_CARRIED_OVER = Kind(
    "not-imported",
    Severity.WARNING,
    _("The import leaves out %(what)s."),
    _("Games and players are not affected, but standings may differ from the other program's."),
)
NOT_BERGER = Kind(
    "round-robin-off-table",
    Severity.WARNING,
    _("The rounds played do not follow the Berger table of this system."),
    _("The event can be imported and reported, but not paired further. Check the system in the form."),
)
TO_COMPLETE = Kind(
    "setting-to-complete",
    Severity.WARNING,
    _("The file does not clearly state %(what)s."),
    _("Check it in the form: some settings cannot change after the import."),
)


@dataclass(frozen=True)
class Preview:
    verdict: Verdict
    document: Document
    table: Crosstable
    notes: list[Finding]  # What the import itself assumes or leaves out.

    def event_initial(self) -> dict[str, Any]:
        federation = Federation.objects.filter(code=self.document.federation[:4], sport=Sport.CHESS).first()
        return {"name": self.document.name, "city": self.document.city, "federation": federation}

    def _rating_list(self) -> str:
        if isinstance(self.document, PapiDocument):
            return FFE_RAPID if self.document.speed is FideList.RAPID else f"fide-{self.document.speed}"
        return f"fide-{self.table.details.fide_list or FideList.STANDARD}"

    def section_initial(self) -> dict[str, Any]:
        table, details = self.table, self.table.details
        rounds = table.planned_rounds
        if not self.document.planned_rounds:
            rounds = max(rounds, SYSTEMS[table.system].rounds_needed(len(table.players)))
        days = [*details.round_dates, *[None] * rounds][: max(rounds, 1)]
        today = timezone.localdate()
        plan = SectionPlan(
            start_date=today,
            end_date=today,
            schedule=tuple(map(Slot, days)),
            system=table.system,
            time_control=details.time_control,
            rating_list=self._rating_list(),
            tiebreaks=tiebreaks_to_import(self.document, table.system)[0]
            or SYSTEMS[table.system].default_tiebreaks(CHESS),
            scoring=table.scoring,
            initial_colour=table.initial_colour or initial_colour_as_played(table) or "",
        )
        # A date that the file lacks is left for the user: nothing is invented.
        return SectionForm.initial_for(plan) | {"start_date": details.start, "end_date": details.end}


def preview(data: bytes, filename: str, encoding: str = DEFAULT_CODE_PAGE) -> Preview:
    verdict = validate(data, filename, encoding=encoding)
    document = verdict.document
    if document is None or verdict.contradictions:
        raise FileRefused(_("Nothing was imported. The file must be corrected first."), verdict)
    if document.teams:
        raise Refused(
            _(
                "This is a team event, which Touchmove does not pair. Create it as “Paired elsewhere, "
                "teams”, and upload this file as its report."
            )
        )
    notes: list[Finding] = []
    table = crosstable_of(document, notes)
    return Preview(verdict, document, table, [*_notes(document, table, verdict.repairs), *notes])


def _notes(document: Document, table: Crosstable, repairs: list[Finding]) -> Iterator[Finding]:
    taken, others = tiebreaks_to_import(document, table.system)
    for lacking, what in (
        (not document.planned_rounds, _("the planned number of rounds")),
        (
            not system_of(document) or not (names_its_system(document) or round_robin_of(document)),
            _("a system that Touchmove pairs, so the Dutch Swiss is proposed"),
        ),
        (any(check_totals(document)), _("the scoring: some totals do not follow from the results")),
        (not table.details.time_control, _("the time control")),
        (isinstance(document, PapiDocument), _("whether FIDE rates the tournament")),
        (not taken, _("the tie-breaks, so the usual ones are proposed")),
    ):
        if lacking:
            yield TO_COMPLETE(what=what)
    if round_robin_of(document):
        yield ROUND_ROBIN_RECOGNISED()
    if ranks_before_points(document.ranking_order):
        yield NOT_CARRIED_OVER(what=_("the file's order of ranking, since points always come first here"))
    system = SYSTEMS[table.system]
    if not system.can_be_completed(table):
        yield NOT_BERGER()
    if not system.allows_requested_byes and any(bye.round > table.paired_rounds for bye in table.byes):
        yield NOT_CARRIED_OVER(what=_("byes announced for later rounds, which a round robin does not have"))
    if others:
        yield NOT_CARRIED_OVER(what=_("the tie-breaks %(codes)s", codes=", ".join(others)))
    if isinstance(document, PapiDocument):
        yield from (each for each in repairs if each.severity is Severity.WARNING)
    elif document.national_lines:
        yield NOT_CARRIED_OVER(what=_("national ratings and classes; national IDs are kept"))
    for record in document.records:
        if record.code not in (ACCELERATION, BARRED):
            yield NOT_CARRIED_OVER(line=record.line, what=_("record %(code)s", code=record.code))


def keep_for_import(*, actor: User, data: bytes, filename: str, encoding: str = DEFAULT_CODE_PAGE) -> Upload:
    preview(data, filename, encoding)
    return keep_once(Upload, user=actor, data=data, filename=filename)


def import_tournament(
    *, actor: User, upload: Upload, plan: EventPlan, encoding: str = DEFAULT_CODE_PAGE
) -> Tournament:
    """The importer becomes organiser and arbiter. Rounds that differ from today's rules only warn."""
    # Before the transaction, which others wait for.
    return _import(actor, upload, plan, preview(bytes(upload.data), upload.filename, encoding))


@transaction.atomic
def _import(actor: User, upload: Upload, plan: EventPlan, found: Preview) -> Tournament:
    if not Upload.objects.filter(pk=upload.pk, user=actor).delete()[0]:
        raise Refused(_("This file has been imported already. You find the tournament on your home page."))
    if len(plan.sections) != 1 or plan.sections[0].system not in list(System):
        raise Refused(_("A file is imported as one section that is paired here. Choose its system."))
    event = create_event(actor=actor, plan=plan)
    count_import(actor=actor, event=event, size=len(upload.data))
    tournament = event.tournaments.get()
    adopt_crosstable(
        actor=actor,
        tournament=tournament,
        table=found.table,
        national_ids={line.number: line.values["id"] for line in found.document.national_lines},
        summary=_(
            "Imported %(rounds)s rounds from %(file)s", rounds=found.table.paired_rounds, file=upload.filename
        ),
    )
    if isinstance(found.document, PapiDocument):
        keep_particulars(tournament, found.document)
    if found.table.paired_rounds:
        replay_import.start(
            actor,
            tournament,
            tournament_id=tournament.pk,
            rounds=found.table.paired_rounds,
            players=len(found.table.players),
        )
    tournament.refresh_from_db()
    return tournament
