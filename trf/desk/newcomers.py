"""The ID desk: everyone in the federation's events who has no FIDE ID, and giving them one."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from rapidfuzz import fuzz, process

from config.core.changelog import differences
from config.core.errors import Refused
from config.core.models import User
from config.core.roles import Action
from config.core.text import Text, _
from ratings.federations.access import lock_federation
from ratings.federations.models import Federation
from ratings.lists.models import ListedPlayer
from ratings.lists.queries import list_for, people_known, search
from ratings.rules.names import is_same_name, name_key
from ratings.rules.time_control import FideList
from tournaments.changes import lock, record, record_for_desk
from tournaments.data.players import Entry
from tournaments.models import Registration, Tournament
from tournaments.players.person import Person
from trf.desk.models import IssuedId
from trf.format.validator import validate
from trf.format.writer import write_trf
from trf.reports.models import Report, Submission
from trf.reports.tasks import regenerate_report, resubmit
from trf.reports.uploading import store_upload

_LIKENESS = 85  # percent
_NOT_ON_THE_DESK = (Registration.DRAFT, Registration.REFUSED, Registration.CANCELLED)


@dataclass
class Newcomer:
    """Entries with the same name and full date of birth are one person."""

    key: str
    entries: list[Entry]  # One from an uploaded report is not stored.
    reports: list[tuple[Report, int]] = field(default_factory=list)  # Each with the start number.

    @property
    def particulars(self) -> Entry:
        return max(self.entries, key=lambda entry: (bool(entry.email), bool(entry.sex)))

    @property
    def tournaments(self) -> list[Tournament]:
        return list(dict.fromkeys(entry.tournament for entry in self.entries))


def newcomers_of(federation: Federation) -> list[Newcomer]:
    found: dict[str, Newcomer] = {}
    for entry, report in _without_id(federation):
        alone = (
            ""
            if entry.birth_day
            else (entry.pk, report and report.period_id, entry.start_number * bool(report))
        )
        mark = repr(
            (sorted(name_key(entry.name).split()), entry.birth, entry.federation or federation.code, alone)
        )
        key = hashlib.sha256(mark.encode()).hexdigest()[:16]
        newcomer = found.setdefault(key, Newcomer(key, []))
        newcomer.entries.append(entry)
        newcomer.reports += [(report, entry.start_number)] if report else []
    return sorted(found.values(), key=lambda each: name_key(each.particulars.name))


def _without_id(federation: Federation) -> Iterator[tuple[Entry, Report | None]]:
    tournaments = Tournament.objects.filter(event__federation=federation).exclude(
        registration__in=_NOT_ON_THE_DESK
    )
    for entry in Entry.objects.filter(tournament__in=tournaments, fide_id=None).select_related(
        "tournament__event"
    ):
        if entry.tournament.fide_list:
            yield entry, None
    later = Report.objects.filter(period=OuterRef("period"), version__gt=OuterRef("version"))
    uploads = Report.objects.filter(~Exists(later), tournament__in=tournaments, lacks_ids=True).exclude(
        uploaded_as=""
    )
    for report in uploads.select_related("tournament__event"):
        for line in report.document.players:
            if not line.fide_id:
                family_name, _comma, given_name = map(str.strip, line.name.partition(","))
                person = Person(
                    family_name, given_name, sex=line.sex, federation=line.federation, birth=line.birth
                )
                yield person.fill(Entry(tournament=report.tournament, start_number=line.number)), report


def lookalikes(newcomer: Newcomer, everyone: Sequence[Newcomer]) -> list[Newcomer]:
    """A near name, unless the years of birth say otherwise."""
    entry, others = newcomer.particulars, [each for each in everyone if each is not newcomer]
    near = process.extract(
        name_key(entry.name),
        [name_key(each.particulars.name) for each in others],
        scorer=fuzz.token_sort_ratio,
        score_cutoff=_LIKENESS,
    )
    return [
        others[place]
        for _name, _score, place in near
        if _may_agree(entry.birth_year, others[place].particulars.birth_year)
    ]


def listed_namesakes(entry: Entry) -> list[ListedPlayer]:
    """They may have an ID already."""
    listing = list_for(FideList.STANDARD, entry.tournament.event.today)
    found = [each.person for each in search(entry.name, listing)] if listing else []
    return [
        each
        for each in found
        if is_same_name(entry.name, each.name) and _may_agree(entry.birth_year, each.birth_year)
    ]


def _is_near(one: str, other: str) -> bool:
    return is_same_name(one, other) or fuzz.token_sort_ratio(name_key(one), name_key(other)) >= _LIKENESS


def _may_agree(one_year: int, other_year: int) -> bool:
    return not one_year or not other_year or abs(one_year - other_year) <= 1


@transaction.atomic
def assign_id(*, actor: User, federation: Federation, key: str, fide_id: int) -> Newcomer:
    """In all of their events at once. The reports that lacked it are made again."""
    lock_federation(actor, federation)
    newcomer = next((each for each in newcomers_of(federation) if each.key == key), None)
    if newcomer is None:
        raise Refused(_("That player has been changed, or has an ID by now. Look at the list again."))
    holder, name = people_known([fide_id]).get(fide_id), newcomer.particulars.name
    if holder and not is_same_name(name, holder.name):
        raise Refused(
            _(
                "In FIDE's list, %(id)s belongs to %(listed)s, and not to %(name)s.",
                id=fide_id,
                listed=holder.name,
                name=name,
            )
        )
    for other in Entry.objects.filter(fide_id=fide_id, tournament__event__federation=federation):
        if not holder and not _is_near(name, other.name):
            raise Refused(
                _("%(name)s has that ID already, in %(event)s.", name=other.name, event=other.tournament)
            )
    for each in sorted(newcomer.tournaments, key=lambda tournament: tournament.pk):
        tournament = lock(each, actor, Action.REVIEW)
        for entry in newcomer.entries:
            if entry.pk and entry.tournament_id == tournament.pk:
                _set_in_entry(actor, tournament, entry, fide_id)
        for report, number in newcomer.reports:
            if report.tournament_id == tournament.pk:
                report.tournament = tournament
                _set_in_upload(actor, report, number, fide_id)
    now = timezone.now()
    IssuedId.objects.bulk_create(
        IssuedId(tournament=each, fide_id=fide_id, name=name, issued_at=now) for each in newcomer.tournaments
    )
    return newcomer


def issued_by(federation: Federation) -> list[IssuedId]:
    """One for each time that an ID was entered, the latest first."""
    rows = IssuedId.objects.filter(tournament__event__federation=federation)
    return list({(each.fide_id, each.issued_at): each for each in rows}.values())


@transaction.atomic
def take_back_id(*, actor: User, federation: Federation, issued_id: int) -> IssuedId:
    """From wherever it went and still stands. The player then waits for an ID again."""
    lock_federation(actor, federation)
    ours = IssuedId.objects.filter(tournament__event__federation=federation)
    issued = ours.filter(pk=issued_id).first()
    if issued is None:
        raise Refused(_("That ID has been taken back already."))
    together = ours.filter(fide_id=issued.fide_id, issued_at=issued.issued_at)
    for each in Tournament.objects.filter(pk__in=together.values("tournament")):
        tournament = lock(each, actor, Action.REVIEW)
        for entry in tournament.entries.filter(fide_id=issued.fide_id):
            _set_in_entry(actor, tournament, entry, None)
        for period in tournament.periods.all():
            report = period.reports.first()
            for line in report.document.players if report and report.rewritten_from else ():
                if report and line.fide_id == issued.fide_id:
                    report.tournament = tournament
                    _set_in_upload(actor, report, line.number, None)
    together.delete()
    return issued


def _set_in_entry(actor: User, tournament: Tournament, entry: Entry, fide_id: int | None) -> None:
    if fide_id and (holder := tournament.entries.filter(fide_id=fide_id).first()):
        raise Refused(_("%(name)s has that ID already, in %(event)s.", name=holder.name, event=tournament))
    waiting = Submission.objects.filter(report__tournament=tournament, state=Submission.State.SUBMITTED)
    # A new ID is missing from the reports that lack IDs. One that is taken back can be in any.
    concerned = waiting.filter(report__lacks_ids=True) if fide_id else waiting
    unchanged = [each.pk for each in concerned if each.is_unchanged]
    Entry.objects.filter(pk=entry.pk).update(fide_id=fide_id)
    summary = _("Gave %(name)s a FIDE ID") if fide_id else _("Took back the FIDE ID of %(name)s")
    changes = differences({_("FIDE ID"): entry.fide_id}, {_("FIDE ID"): fide_id})
    record(actor, tournament, Text(summary.template, {"name": entry.name}), changes=changes)
    Submission.objects.filter(pk__in=unchanged).update(stands_at=tournament.revision)
    for period in tournament.periods.all():
        last = period.reports.first()
        if last and (last.lacks_ids or concerned.filter(report=last).exists()):
            regenerate_report.start(actor, period, period_id=period.pk, format=last.format)


def _set_in_upload(actor: User, report: Report, number: int, fide_id: int | None) -> None:
    document = report.document
    is_taken = fide_id and any(line.fide_id == fide_id for line in document.players)
    if is_taken or report.period.reports.first() != report:
        raise Refused(_("Someone has that ID already in the report of %(name)s.", name=report.period))
    line = next(line for line in document.players if line.number == number)
    changes = differences({_("FIDE ID"): line.fide_id}, {_("FIDE ID"): fide_id})
    line.fide_id = fide_id
    data, was_current = write_trf(document, document.version).data, report.is_current
    verdict = validate(data, rating_rules=False)
    summary = _(
        "Rewrote version %(number)s of the report for %(name)s", number=report.version, name=line.name
    )
    record_for_desk(actor, report.tournament, summary, changes=changes)
    rewritten = store_upload(actor, report.tournament, report.period, data, report.uploaded_as, verdict)
    Report.objects.filter(pk=rewritten.pk).update(rewritten_from=report.version)
    waiting = Submission.objects.filter(report=report, state=Submission.State.SUBMITTED).first()
    resubmit(actor, rewritten, waiting if was_current else None)
