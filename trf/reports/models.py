"""Reports, which never change, and what became of each."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from django.core.cache import cache
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from config.core.models import User
from ratings.rules.findings import Finding
from tournaments.data.round_queries import first_dispute
from tournaments.models import Play, ReportingPeriod, Tournament
from tournaments.periods import part_of
from tournaments.rating.months import without_gaps
from tournaments.snapshot import snapshot_of
from trf.format.document import Document
from trf.format.papi.findings import STORED_AS_TRF
from trf.format.snapshot import players_of
from trf.format.writer import to_ascii
from trf.reports.digests import digest_of, digest_of_whole, file_of
from trf.reports.reading import stored_document
from trf.reports.versions import Differences, differences_between


class Report(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="reports")
    period = models.ForeignKey(ReportingPeriod, models.CASCADE, related_name="reports")
    version = models.PositiveSmallIntegerField()  # Counts from 1 in each period.
    format = models.CharField(max_length=10)
    uploaded_as = models.CharField(max_length=255, blank=True)  # Empty for a report of our own.
    encoding = models.CharField(max_length=20, blank=True, default="")  # The code page of an upload.
    rewritten_from = models.PositiveSmallIntegerField(null=True)  # The version whose FIDE IDs we changed.
    data = models.BinaryField()
    sha256 = models.CharField(max_length=64)
    stored_findings = models.JSONField()
    is_fit = models.BooleanField()
    lacks_ids = models.BooleanField(default=False)
    waits_for_ids = models.BooleanField(
        default=False
    )  # Those that the host federation issues, and nothing else.
    revision = models.PositiveIntegerField()  # The tournament's, when the report was made.
    digest = models.CharField(max_length=64, blank=True)  # See `digests`.
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["period", "version"], name="one_report_per_version")]

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError("A report is never changed: make a new version.")
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.tournament_id, self.pk])

    @cached_property
    def findings(self) -> list[Finding]:
        return [Finding.from_json(finding) for finding in self.stored_findings]

    @property
    def is_from_papi(self) -> bool:
        return any(finding.code == STORED_AS_TRF.code for finding in self.findings)

    @property
    def is_current(self) -> bool:
        tournament = self.tournament
        if not self.digest:
            return tournament.is_unchanged_since(self.revision)
        if self.period.month:
            return self.digest == self.digest_now()
        if tournament.is_unchanged_since(self.revision):
            return True
        if tournament.play == Play.RUNNING and not (self.is_fit or self.waits_for_ids):
            return False  # Nobody can submit it, so the file is not written again after every result.
        key = f"report-digest:{tournament.pk}:{tournament.stamp}"
        digest = cache.get_or_set(key, lambda: digest_of_whole(snapshot_of(tournament).table))
        return self.digest == digest and not first_dispute(tournament)

    @cached_property
    def changes_since(self) -> Differences:
        """From this file to one that is made now. Of an upload's event, only the settings are known here."""
        table = part_of(self.tournament, snapshot_of(self.tournament).table, self.period).table
        if self.uploaded_as:
            now = stored_document(file_of(replace(table, players=players_of(self.document))), "")
            return Differences(differences_between(self.document, now).headers, [], [])
        if not table.players:  # All the month's games have moved, and a file without players cannot be read.
            return differences_between(self.document, replace(self.document, players=[], teams=[]))
        now = stored_document(file_of(without_gaps(table) if self.period.month else table), "")
        return differences_between(self.document, now)

    @property
    def tournament_stamp(self) -> str:
        """It differs once anything has changed that could outdate this report."""
        tournament = self.tournament
        return (
            self.digest_now()
            if self.period.month
            else str(tournament.revision - tournament.proposal_revisions)
        )

    def digest_now(self, *, games_only: bool = False) -> str:
        part = part_of(self.tournament, snapshot_of(self.tournament).table, self.period)
        return digest_of(part, games_only=games_only)

    @property
    def document(self) -> Document:
        return stored_document(bytes(self.data), self.encoding)

    @property
    def filename(self) -> str:
        name = slugify(to_ascii(str(self.tournament)))[:80] or "tournament"
        name += f"-{self.period.month:%Y-%m}" if self.period.month else ""
        mark = "-NOT-FIT-FOR-RATING" if not self.is_fit else "" if self.is_current else "-OUT-OF-DATE"
        return f"{name}-v{self.version}{mark}.trf"


class PapiFile(models.Model):
    """Made with a report, from the same snapshot. It holds the whole event, even beside a month's report."""

    report = models.OneToOneField(Report, models.CASCADE, related_name="papi")
    homologation = models.CharField(max_length=9, blank=True)  # The FFE's number for the event.
    data = models.BinaryField()
    stored_findings = models.JSONField()

    @cached_property
    def findings(self) -> list[Finding]:
        return [Finding.from_json(finding) for finding in self.stored_findings]

    @property
    def is_current(self) -> bool:
        """It says more than the report does, such as each player's club."""
        return self.report.tournament.is_unchanged_since(self.report.revision)

    @property
    def name(self) -> str:
        mark = "" if self.is_current else " out of date"
        return f"{str(self.report.tournament)[:70]} v{self.report.version}{mark}"


class Submission(models.Model):
    class State(models.TextChoices):
        SUBMITTED = "submitted", _("Submitted")
        RETURNED = "returned", _("Returned")
        ACCEPTED = "accepted", _("Accepted")
        REPLACED = "replaced", _("Replaced by a later version")
        SENT = "sent", _("Sent")
        REFUSED = "refused", _("Refused by FIDE")
        RATED = "rated", _("Rated")

    PASSED = (State.ACCEPTED, State.SENT, State.RATED)

    report = models.OneToOneField(Report, models.CASCADE, related_name="submission")
    state = models.CharField(max_length=20, choices=State, default=State.SUBMITTED, db_index=True)
    submitted_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    submitted_at = models.DateTimeField(default=timezone.now)
    decided_by = models.ForeignKey(User, models.PROTECT, related_name="+", null=True)
    decided_at = models.DateTimeField(null=True)
    note = models.TextField(blank=True)  # The officer's, or FIDE's.
    stored_remarks = models.JSONField(default=list)  # The officer's findings.
    keeps_scoresheets = models.BooleanField(default=False)
    pgn = models.BinaryField(default=bytes)
    correction = models.TextField(blank=True)  # What it corrects in a version that was accepted.
    # The tournament's revision, if it has moved on from the report's by new IDs alone.
    stands_at = models.PositiveIntegerField(default=0)
    passed_digest = models.CharField(max_length=64, blank=True)  # Of the games, when it was accepted.
    sent_by = models.ForeignKey(User, models.PROTECT, related_name="+", null=True)
    sent_at = models.DateTimeField(null=True)
    rated_on_list = models.DateField(null=True)

    @property
    def remarks(self) -> list[Finding]:
        return [Finding.from_json(remark) for remark in self.stored_remarks]

    @property
    def needs_correction(self) -> bool:
        """Only a change to the games or their players calls for one."""
        is_changed = self.state in self.PASSED and self.report.revision != self.report.tournament.revision
        return is_changed and self.passed_digest != self.report.digest_now(games_only=True)

    @property
    def is_overtaken(self) -> bool:
        """It waited for IDs, and more than those has changed, so the arbiter must submit afresh."""
        is_waiting = self.state == self.State.SUBMITTED and not self.report.is_fit
        return is_waiting and not self.is_unchanged

    @property
    def is_unchanged(self) -> bool:
        """Apart from new IDs."""
        return self.report.tournament.is_unchanged_since(self.stands_at) or self.report.is_current

    @classmethod
    def passed_of(cls, period: ReportingPeriod) -> Self | None:
        """The version whose games are in the ledger."""
        return (
            cls.objects.filter(report__period=period, state__in=cls.PASSED).order_by("report__version").last()
        )

    @classmethod
    def latest_of(cls, period: ReportingPeriod) -> Self | None:
        """A correction that was returned, and then undone, leaves the accepted version standing."""
        found = (
            cls.objects.filter(report__period=period).select_related("report").order_by("-report__version")
        )
        every = list(found.defer("pgn", "report__data", "report__stored_findings"))
        for each in every:
            each.report.period, each.report.tournament = period, period.tournament
        return cls.standing_among(every)

    @classmethod
    def standing_among(cls, every: Sequence[Self]) -> Self | None:
        """`every` holds one period's submissions, the latest version first."""
        if waiting := next((each for each in every if each.state == cls.State.SUBMITTED), None):
            return waiting
        passed = next((each for each in every if each.state in cls.PASSED), None)
        if passed and every[0].state == cls.State.RETURNED and not passed.needs_correction:
            return passed
        return every[0] if every else None


class Upload(models.Model):
    """A file to import, kept while its owner completes the settings."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    filename = models.CharField(max_length=255)
    data = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)
