"""The ID desk: everyone in the federation's events who has no FIDE ID, and giving them one."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from config.core.changelog import differences, log
from config.core.errors import Refused
from config.core.models import User
from config.core.text import _
from ratings.federations.access import lock_federation
from ratings.federations.models import Federation
from ratings.ledger.models import Batch
from ratings.ledger.models import Person as Member
from ratings.ledger.people import merges_at
from ratings.lists.models import ListedPlayer
from ratings.lists.queries import list_for, people_known, search
from ratings.rules.identity import Identity, Index, Match, compare, names_agree
from ratings.rules.names import name_key
from ratings.rules.time_control import FideList
from tournaments.data.players import Entry
from tournaments.models import Registration, Tournament
from tournaments.players.linking import link_entries
from tournaments.players.person import Person
from trf.desk.models import IssuedId, NewcomerDecision
from trf.desk.rewriting import set_in_entry, set_in_upload
from trf.format.snapshot import players_of
from trf.reports.models import Report, Submission

_NOT_ON_THE_DESK = (Registration.DRAFT, Registration.REFUSED, Registration.CANCELLED)


@dataclass
class Newcomer:
    """Entries that are linked to one person, or that the identity rule calls the same."""

    key: str
    entries: list[Entry]  # One from an uploaded report is not stored.
    reports: list[tuple[Report, int]] = field(default_factory=list)  # Each with the start number.
    names: dict[str, str] = field(default_factory=dict)  # Of each entry, by a mark that stands for it.
    person_id: int | None = None  # A player of an upload has none.
    apart: set[str] = field(default_factory=set)  # The marks of those who were said to be someone else.
    decisions: list[tuple[NewcomerDecision, str]] = field(default_factory=list)  # Each with the other's name.

    @property
    def particulars(self) -> Entry:
        return max(self.entries, key=lambda entry: (bool(entry.email), bool(entry.sex)))

    @property
    def identity(self) -> Identity:
        return Identity.of(self.particulars)

    @property
    def tournaments(self) -> list[Tournament]:
        return list(dict.fromkeys(entry.tournament for entry in self.entries))


def newcomers_of(federation: Federation) -> list[Newcomer]:
    everyone, merges, by_person = list[Newcomer](), merges_at(federation), dict[int, Newcomer]()
    # Each federation issues the IDs of its own players.
    by_country = defaultdict[str, Index[Newcomer]](lambda: Index(similar=False))
    for entry, report in _without_id(federation):
        identity, index = Identity.of(entry), by_country[entry.federation or federation.code]
        person = merges.get(entry.person_id or 0, entry.person_id or 0)
        same = (
            each.thing
            for each in index.candidates(identity)
            if each.verdict.match is Match.SAME and names_agree(identity, each.thing.identity)
        )
        spelled = repr((identity, entry.pk or (report and report.period_id, entry.start_number)))
        mark = hashlib.sha256(spelled.encode()).hexdigest()[:16]
        if (newcomer := by_person.get(person) or next(same, None)) is None:
            newcomer = Newcomer(mark, [])
            everyone.append(newcomer)
        index.add(identity, newcomer)
        by_person |= {person: newcomer} if person else {}
        newcomer.entries.append(entry)
        newcomer.names[mark], newcomer.person_id = entry.name, newcomer.person_id or person or None
        newcomer.reports += [(report, entry.start_number)] if report else []
    return sorted(_as_decided(federation, everyone), key=lambda each: name_key(each.particulars.name))


def _as_decided(federation: Federation, everyone: list[Newcomer]) -> list[Newcomer]:
    """A decision lapses when either entry gets an ID or another name."""
    rows = {mark: each for each in everyone for mark in each.names}
    stored = NewcomerDecision.objects.filter(federation=federation).order_by("-is_same", "pk")
    for decision in (each for each in stored if each.one in rows and each.other in rows):
        one, other = rows[decision.one], rows[decision.other]
        if one is other:
            continue
        one.decisions.append((decision, other.names[decision.other]))
        if decision.is_same:
            one.entries, one.reports = one.entries + other.entries, one.reports + other.reports
            one.names, one.decisions = one.names | other.names, one.decisions + other.decisions
            one.person_id = one.person_id or other.person_id
            rows |= dict.fromkeys(other.names, one)
        else:
            other.decisions.append((decision, one.names[decision.one]))
            one.apart.add(decision.other)
            other.apart.add(decision.one)
    return [each for each in everyone if rows[each.key] is each]


def _without_id(federation: Federation) -> Iterator[tuple[Entry, Report | None]]:
    tournaments = Tournament.objects.filter(event__federation=federation).exclude(
        registration__in=_NOT_ON_THE_DESK
    )
    entries = Entry.objects.filter(tournament__in=tournaments, fide_id=None)
    for entry in entries.select_related("tournament__event").order_by("pk"):
        if entry.tournament.fide_list:
            yield entry, None
    for report in _latest_uploads(federation).filter(lacks_ids=True).order_by("period"):
        for line in players_of(report.document):
            if not line.fide_id:
                family_name, _comma, given_name = map(str.strip, line.name.partition(","))
                person = Person(
                    family_name,
                    given_name,
                    sex=line.sex,
                    federation=line.federation,
                    national_id=line.national_id,
                    birth=line.birth,
                )
                yield person.fill(Entry(tournament=report.tournament, start_number=line.number)), report


def _latest_uploads(federation: Federation) -> QuerySet[Report]:
    later = Report.objects.filter(period=OuterRef("period"), version__gt=OuterRef("version"))
    return (
        Report.objects.filter(~Exists(later), tournament__event__federation=federation)
        .exclude(uploaded_as="")
        .exclude(tournament__registration__in=_NOT_ON_THE_DESK)
        .select_related("tournament__event")
    )


def index_of(everyone: Sequence[Newcomer]) -> Index[Newcomer]:
    return Index((each.identity, each) for each in everyone)


def lookalikes(newcomer: Newcomer, everyone: Sequence[Newcomer] | Index[Newcomer]) -> list[Newcomer]:
    """To ask for many newcomers, give `index_of(everyone)`."""
    index = everyone if isinstance(everyone, Index) else index_of(everyone)
    others = (each.thing for each in index.candidates(newcomer.identity) if each.thing is not newcomer)
    return [each for each in others if newcomer.apart.isdisjoint(each.names)]


def listed_namesakes(entry: Entry) -> list[ListedPlayer]:
    """They may have an ID already."""
    listing = list_for(FideList.STANDARD, entry.tournament.event.today)
    found = [each.person for each in search(entry.name, listing)] if listing else []
    return [each for each in found if _may_be(Identity.of(entry), Identity(each.name, birth=each.birth_year))]


def _may_be(one: Identity, other: Identity) -> bool:
    """Leaving aside the FIDE ID, which is the thing in question."""
    return compare(replace(one, fide_id=None), replace(other, fide_id=None)).match is not Match.DIFFERENT


def _holders(federation: Federation, fide_id: int) -> Iterator[tuple[Identity, Tournament | None]]:
    """Everyone who has that ID here, each with the section in which they have it."""
    for entry in Entry.objects.filter(fide_id=fide_id, tournament__event__federation=federation):
        yield Identity.of(entry), entry.tournament
    for issued in IssuedId.objects.filter(fide_id=fide_id, tournament__event__federation=federation):
        yield issued.identity, issued.tournament
    for member in federation.people.filter(fide_id=fide_id, merged_into=None):
        yield Identity(member.name, None, member.national_id, member.birth_year), None
    # The players of an accepted report are in the register.
    for report in _latest_uploads(federation).exclude(submission__state__in=Submission.PASSED).iterator():
        if str(fide_id).encode() in bytes(report.data).replace(b"\0", b""):
            for line in players_of(report.document):
                if line.fide_id == fide_id:
                    yield Identity.of(line), report.tournament


def _require_free(federation: Federation, identity: Identity, fide_id: int) -> None:
    """An ID belongs to one person (B.03 1.3). Where FIDE's list has it, that list decides whose it is."""
    if listed := people_known([fide_id]).get(fide_id):
        if names_agree(identity, Identity(listed.name)):
            return
        raise Refused(
            _(
                "In FIDE's list, %(id)s belongs to %(listed)s, and not to %(name)s.",
                id=fide_id,
                listed=listed.name,
                name=identity.name,
            )
        )
    for other, tournament in _holders(federation, fide_id):
        if _may_be(identity, other):
            continue
        if tournament:
            raise Refused(_("%(name)s has that ID already, in %(event)s.", name=other.name, event=tournament))
        raise Refused(_("%(name)s has that ID already, in your register.", name=other.name))


@transaction.atomic
def assign_id(*, actor: User, federation: Federation, key: str, fide_id: int) -> Newcomer:
    """To the person, and in all of their events at once. The reports that lacked it are made again."""
    lock_federation(actor, federation)
    newcomer = next((each for each in newcomers_of(federation) if each.key == key), None)
    if newcomer is None:
        raise Refused(_("That player has been changed, or has an ID already. Look at the list again."))
    _require_free(federation, newcomer.identity, fide_id)
    is_first_use, merges = not federation.people.filter(fide_id=fide_id).exists(), merges_at(federation)
    people = {merges.get(each.person_id, each.person_id) for each in newcomer.entries if each.person_id}
    members = federation.people.filter(
        Q(pk__in=people) | Q(national_id__in={Identity.of(each).number for each in newcomer.entries} - {""}),
        merged_into=None,
        fide_id=None,
    )
    own = [
        each
        for each in members.order_by("-is_registered", "pk")
        if each.pk in people or names_agree(newcomer.identity, Identity(each.name))
    ]
    people |= {each.pk for each in own}
    people |= {old for old, new in merges.items() if new in people}
    entries = list(
        Entry.objects.filter(
            Q(pk__in=[each.pk for each in newcomer.entries]) | Q(person__in=people), fide_id=None
        )
    )
    now, unstored = timezone.now(), [each for each in newcomer.entries if not each.pk]
    for tournament in _locked_sections({each.tournament_id for each in (*entries, *unstored)}):
        for entry in entries:
            if entry.tournament_id == tournament.pk:
                set_in_entry(actor, tournament, entry, fide_id)
        for report, number in newcomer.reports:
            if report.tournament_id == tournament.pk:
                report.tournament = tournament
                set_in_upload(actor, report, number, fide_id)
        # As a file names them, if one does: its next version is searched for that name.
        known = next(entry for entry in (*unstored, *entries) if entry.tournament_id == tournament.pk)
        IssuedId.objects.create(
            tournament=tournament,
            fide_id=fide_id,
            name=known.name,
            birth=known.birth or [],
            issued_at=now,
            is_first_use=is_first_use,
        )
    if own and is_first_use:
        _set_on_person(actor, own[0], fide_id)
    link_entries(entries)
    return newcomer


def _locked_sections(keys: set[int]) -> list[Tournament]:
    """The right to give an ID is the federation's, so the ID also follows the person into a draft event."""
    return list(Tournament.objects.select_for_update().filter(pk__in=keys).order_by("pk"))


def _set_on_person(actor: User, member: Member, fide_id: int | None) -> None:
    changes = differences({_("FIDE ID"): member.fide_id}, {_("FIDE ID"): fide_id})
    member.fide_id = fide_id
    member.save(update_fields=["fide_id"])
    if member.is_registered:
        member.federation.batches.create(kind=Batch.Kind.PEOPLE)
        log(actor, member.federation, _("Changed %(name)s", name=member.name), changes=changes)


def issued_by(federation: Federation) -> list[IssuedId]:
    """One for each time that an ID was entered, the latest first."""
    rows = IssuedId.objects.filter(tournament__event__federation=federation)
    return list({(each.fide_id, each.issued_at): each for each in rows}.values())


@transaction.atomic
def take_back_id(*, actor: User, federation: Federation, issued_id: int) -> IssuedId:
    """From wherever it went and still stands. The player then waits for an ID again."""
    issued, together = _locked(actor, federation, issued_id)
    _replace(actor, federation, issued, together, None)
    together.delete()
    return issued


@transaction.atomic
def correct_id(*, actor: User, federation: Federation, issued_id: int, fide_id: int) -> IssuedId:
    """Puts the right ID wherever the mistyped one went. It gives the record as it was before."""
    issued, together = _locked(actor, federation, issued_id)
    if fide_id == issued.fide_id:
        raise Refused(_("%(name)s has that ID now. Type the right one.", name=issued.name))
    _require_free(federation, issued.identity, fide_id)
    is_first_use = not federation.people.filter(fide_id=fide_id).exists()
    _replace(actor, federation, issued, together, fide_id)
    # New rows, so that a page which still shows the wrong ID cannot act on the right one.
    rows = list(together)
    together.delete()
    for each in rows:
        each.pk, each.fide_id, each.is_first_use = None, fide_id, is_first_use
    IssuedId.objects.bulk_create(rows)
    return issued


def _locked(actor: User, federation: Federation, issued_id: int) -> tuple[IssuedId, QuerySet[IssuedId]]:
    """With the rows of all the sections that got the ID at once."""
    lock_federation(actor, federation)
    ours = IssuedId.objects.filter(tournament__event__federation=federation)
    issued = ours.filter(pk=issued_id).first()
    if issued is None:
        raise Refused(_("That ID has been corrected or removed already."))
    together = ours.filter(fide_id=issued.fide_id)
    return issued, together if issued.is_first_use else together.filter(issued_at=issued.issued_at)


def _replace(
    actor: User, federation: Federation, issued: IssuedId, together: QuerySet[IssuedId], fide_id: int | None
) -> None:
    """Whoever had the ID before the desk gave it keeps it, and so does its real owner who came since."""
    wrong, sections = issued.fide_id, set(together.values_list("tournament", flat=True))
    entries = [
        each
        for each in Entry.objects.filter(fide_id=wrong, tournament__event__federation=federation)
        if each.tournament_id in sections
        or (issued.is_first_use and _may_be(issued.identity, Identity.of(each)))
    ]
    before = {each.pk: Identity.of(each) for each in entries}
    for tournament in _locked_sections(sections | {each.tournament_id for each in entries}):
        for entry in entries:
            if entry.tournament_id == tournament.pk:
                set_in_entry(actor, tournament, entry, fide_id)
        for period in tournament.periods.all():
            report = period.reports.first()
            for line in report.document.players if report and report.uploaded_as else ():
                if report and line.fide_id == wrong:
                    report.tournament = tournament
                    set_in_upload(actor, report, line.number, fide_id)
    if issued.is_first_use:
        is_free = not federation.people.filter(fide_id=fide_id or 0).exists()
        linked = {each.person_id for each in entries}
        for member in federation.people.filter(fide_id=wrong):
            if member.pk in linked or names_agree(issued.identity, Identity(member.name)):
                _set_on_person(actor, member, fide_id if is_free else None)
                # The link does not rest on the wrong ID, so it stays.
                before = {e.pk: before[e.pk] for e in entries if e.pk in before and e.person_id != member.pk}
    link_entries(entries, before)
