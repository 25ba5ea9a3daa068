"""The files that an officer dropped on the desk, and what became of each."""

from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from config.core.models import User
from config.core.text import Text, _
from ratings.federations.models import Federation
from ratings.ledger.models import HISTORY, Batch
from ratings.rules.findings import Finding, Severity, errors
from tournaments.models import ReportingPeriod
from trf.reports.models import Report

FIDE = "fide"  # Among an import's lists: the one of FIDE's that the time control belongs to.
NEW, ASK = "new", "ask"  # A file's target, in place of a period's key. ASK: its match was undone.


class Import(models.Model):
    """The files of one drop."""

    federation = models.ForeignKey(Federation, models.CASCADE, related_name="+")
    title = models.CharField(max_length=255)
    lists = models.CharField(max_length=40)  # HISTORY, or the codes for new registrations, with commas.
    encoding = models.CharField(max_length=20)
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def get_absolute_url(self) -> str:
        return reverse("report_import", args=[self.federation_id, self.pk])


class ImportedFile(models.Model):
    """Once it is accepted, the report or the ledger has its contents, and this row names no player."""

    class State(models.TextChoices):
        WAITING = "waiting"  # For the job to check it.
        READY = "ready"  # It can be accepted.
        BLOCKED = "blocked"
        SKIPPED = "skipped"
        QUEUED = "queued"  # For the job to accept it.
        DONE = "done"

    OPEN = (State.READY, State.BLOCKED)

    drop = models.ForeignKey(Import, models.CASCADE, related_name="files")
    name = models.CharField(max_length=255)  # With its folders in the zip.
    data = models.BinaryField(default=bytes)
    sha256 = models.CharField(max_length=64, db_index=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)

    # What the officer has chosen.
    lists = models.CharField(max_length=40)
    encoding = models.CharField(max_length=20)
    target = models.CharField(max_length=20, blank=True)  # Empty: it is found by the file's contents.
    given = models.JSONField(default=dict)  # Headers and time control, in place of the file's.
    confirms_names = models.BooleanField(default=False)

    # What the check found.
    title = models.CharField(max_length=300, blank=True)
    first_day = models.DateField(null=True)
    last_day = models.DateField(null=True)
    pairings = models.JSONField(default=list)  # See `fingerprints`.
    games_digest = models.CharField(max_length=64, blank=True, db_index=True)
    period = models.ForeignKey(ReportingPeriod, models.SET_NULL, null=True, related_name="+")
    stamp = models.CharField(max_length=64, blank=True)  # Of what accepting it would do.
    stored_remarks = models.JSONField(default=list)  # The import's own findings.
    summary = models.JSONField(default=dict)  # See `checking.summary_of`.

    # What accepting it did.
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="+")
    history = models.ForeignKey(Batch, models.PROTECT, null=True, related_name="+")
    before = models.JSONField(default=dict)  # What `undoing` needs.

    class Meta:
        ordering = ["id"]

    def get_absolute_url(self) -> str:
        return reverse("imported_file", args=[self.drop.federation_id, self.pk])

    @property
    def filename(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def is_history(self) -> bool:
        return self.lists == HISTORY

    @property
    def remarks(self) -> list[Finding]:
        return [Finding.from_json(each) for each in self.stored_remarks]

    @cached_property
    def first_findings(self) -> list[Finding]:
        """The import's own, and then some of the file's."""
        found = [*self.remarks, *map(Finding.from_json, self.summary.get("findings", ()))]
        return sorted(found, key=lambda each: not errors([each]))

    @property
    def errors_not_shown(self) -> int:
        return int(self.summary.get("errors", 0)) - len(self.summary.get("findings", ()))

    @property
    def is_clean(self) -> bool:
        doubts = [each for each in self.remarks if each.severity is not Severity.INFO]
        return self.state == self.State.READY and not doubts

    def skip(self, remark: Finding) -> None:
        """Without saving it."""
        self.state, self.stored_remarks = self.State.SKIPPED, [remark.to_json()]
        self.data, self.summary, self.period = b"", {}, None

    def block(self, remark: Finding) -> None:
        self.state, self.stored_remarks = self.State.BLOCKED, [remark.to_json()]


def lists_choices(federation: Federation) -> list[tuple[str, Text]]:
    """The values of `lists`."""
    own = [each for each in federation.rating_lists.all() if each.method.is_computed]
    choices = [(each.code, _("Rate them for %(name)s", name=each.name)) for each in own]
    if federation.is_in_fide:
        both = [(f"{FIDE},{each.code}", _("Rate them for FIDE and %(name)s", name=each.name)) for each in own]
        choices = [(FIDE, _("Rate them for FIDE")), *both, *choices]
    return [*choices, (HISTORY, _("File them as history, without rating them"))]
