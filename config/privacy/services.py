"""Finding, exporting and anonymising what one federation's records hold about a person."""

import json
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.utils import timezone

from config.core.changelog import log
from config.core.errors import Refused
from config.core.models import User
from config.core.text import Text, _
from config.privacy import catalogue
from config.privacy.holdings import Holding, Rows
from config.privacy.reports import remember_matches, reports_kept_current
from config.privacy.subjects import Subject, subject_of
from ratings.federations.access import lock_federation, require_officer
from ratings.federations.models import Federation
from tournaments.access import access_to
from tournaments.models import Event, Play, Registration, Tournament
from trf.reports.models import Report, Submission

REPORT_AWAITED_FOR = timedelta(days=365)  # An abandoned event must not hold a request up for good.
BEYOND_OFFICER = _(
    "This person is also in a private event that you cannot see. Ask an administrator to handle the request."
)


class Found(NamedTuple):
    holding: Holding
    keys: list[object]

    @property
    def rows(self) -> Rows:
        return self.holding.rows.filter(pk__in=self.keys)

    @property
    def size(self) -> int:
        return self.holding.count(self.rows) if self.holding.count else len(self.keys)


@dataclass
class Inventory:
    subject: Subject

    @cached_property
    def found(self) -> list[Found]:
        every = (
            Found(each, list(each.find(self.subject, each.rows).values_list("pk", flat=True)))
            for each in catalogue.HOLDINGS
        )
        return [each for each in every if each.keys]

    @property
    def lost(self) -> list[Found]:
        return [each for each in self.found if each.holding.erase]

    @property
    def staying(self) -> list[Found]:
        return [each for each in self.found if not each.holding.erase]

    def _rows(self, holding: Holding) -> Rows:
        return next((each.rows for each in self.found if each.holding is holding), holding.rows.none())

    @cached_property
    def reports(self) -> list[Report]:
        rows = self._rows(catalogue.LASTING_REPORTS).select_related(
            "period__tournament__event", "tournament__event", "submission"
        )
        return list(rows.defer("data", "stored_findings", "submission__pgn"))

    def is_open_to(self, actor: User) -> bool:
        """A private event is its organiser's own affair, so an officer gets nothing from it."""
        scopes = self._rows(catalogue.LOG).filter(scope__startswith="event:").values_list("scope", flat=True)
        keys = {
            each.event_id for each in (*self.subject.tournaments, *(each.tournament for each in self.reports))
        }
        keys |= {int(each.partition(":")[2]) for each in scopes}
        for found in self.found:
            if path := found.holding.event_path:
                keys.update(found.rows.values_list(path, flat=True))
        events = Event.objects.filter(pk__in=keys)
        return all(each.is_shown or access_to(each, actor).roles for each in events)

    @cached_property
    def obstacles(self) -> list[Text]:
        """Where other people's results or ratings still need the name."""
        sections = dict.fromkeys(each.tournament for each in self.subject.entries)
        waiting = (each.tournament for each in self.reports if _waits_for_officer(each))
        found = {section: why for section in sections if (why := _still_needs_them(section))}
        for section in waiting:
            found[section] = _(
                "A report of %(name)s has this person, and waits for your decision. Decide on it and on "
                "its players first.",
                name=section,
            )
        return list(found.values())


def _waits_for_officer(report: Report) -> bool:
    state = report.submission.state if hasattr(report, "submission") else None
    is_held = state in Submission.PASSED and report.period.matches.filter(is_waiting=True).exists()
    return state == Submission.State.SUBMITTED or is_held


def _still_needs_them(section: Tournament) -> Text | None:
    today = section.event.today
    if section.is_called_off:
        return None
    if section.play != Play.FINISHED and section.end_date >= today:
        return _(
            "They are entered in %(name)s, which is not over. Wait until it ends, or ask the organiser to "
            "remove the entry.",
            name=section,
        )
    is_for_rating = section.registration in (Registration.APPLIED, Registration.APPROVED)
    is_awaited = section.play != Play.ENTRIES and today < section.end_date + REPORT_AWAITED_FOR
    unreported = (
        each for each in section.periods.all() if not (each.is_closed or Submission.passed_of(each))
    )
    if section.rating_lists and is_for_rating and is_awaited and any(unreported):
        return _(
            "The report of %(name)s is not accepted yet. Without this person's name and ID, their "
            "opponents' games could not be rated.",
            name=section,
        )
    return None


def _inventory(actor: User, federation: Federation, source: str, key: int) -> Inventory:
    inventory = Inventory(subject_of(federation, source, key))
    if not inventory.is_open_to(actor):
        raise Refused(BEYOND_OFFICER)
    return inventory


def export(*, actor: User, federation: Federation, source: str, key: int) -> bytes:
    """JSON. It is logged, because it holds contact details that an officer does not otherwise see."""
    require_officer(actor, federation)
    inventory = _inventory(actor, federation, source, key)
    subject = inventory.subject
    held = [
        {
            "what": str(each.holding.title),
            "table": each.holding.label,
            "when_anonymised": str(each.holding.outcome),
            "rows": list(each.holding.export(subject, each.rows)),
        }
        for each in inventory.found
    ]
    content = {"name": subject.name, "federation": str(federation), "made_at": timezone.now(), "held": held}
    log(actor, federation, _("Exported everything that is held about %(name)s", name=subject.name))
    return json.dumps(content, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2).encode()


@transaction.atomic
def anonymise(*, actor: User, federation: Federation, source: str, key: int, seen: str) -> None:
    """It cannot be undone. `seen` is the subject's stamp on the page that asked."""
    lock_federation(actor, federation)
    sections = [each.tournament_id for each in subject_of(federation, source, key).entries]
    locked = list(Tournament.objects.filter(pk__in=sections).select_for_update().order_by("pk"))
    inventory = _inventory(actor, federation, source, key)
    subject = inventory.subject
    if subject.stamp != seen:
        raise Refused(_("This person's records have changed meanwhile. Check the page again."))
    if inventory.obstacles:
        raise Refused(inventory.obstacles[0])
    remember_matches(subject, inventory.reports)
    with reports_kept_current(locked):
        # All was found before the first change, since the names and IDs are what finds it.
        for each in inventory.lost:
            assert each.holding.erase
            each.holding.erase(subject, each.rows)
    log(actor, federation, _("Anonymised a person, who is now %(name)s", name=subject.label))
