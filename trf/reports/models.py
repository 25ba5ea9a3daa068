"""Reports, which never change, and what became of each."""

import uuid
from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from config.core.models import User
from ratings.rules.findings import Finding
from tournaments.models import ReportingPeriod, Tournament
from trf.format.writer import to_ascii


class Report(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="reports")
    period = models.ForeignKey(ReportingPeriod, models.CASCADE, related_name="+")
    version = models.PositiveSmallIntegerField()  # Counts from 1 in each period.
    format = models.CharField(max_length=10)
    uploaded_as = models.CharField(max_length=255, blank=True)  # Empty for a report of our own.
    data = models.BinaryField()
    sha256 = models.CharField(max_length=64)
    stored_findings = models.JSONField()
    is_fit = models.BooleanField()
    revision = models.PositiveIntegerField()  # The tournament's, when the report was made.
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
    def is_current(self) -> bool:
        return self.revision == self.tournament.revision

    @property
    def filename(self) -> str:
        name = slugify(to_ascii(str(self.tournament)))[:80] or "tournament"
        mark = "-NOT-FIT-FOR-RATING" if not self.is_fit else "" if self.is_current else "-OUT-OF-DATE"
        return f"{name}-v{self.version}{mark}.trf"


class Submission(models.Model):
    class State(models.TextChoices):
        SUBMITTED = "submitted", _("Submitted")
        RETURNED = "returned", _("Returned")
        ACCEPTED = "accepted", _("Accepted")
        REPLACED = "replaced", _("Replaced by a later version")

    report = models.OneToOneField(Report, models.CASCADE, related_name="submission")
    state = models.CharField(max_length=20, choices=State, default=State.SUBMITTED, db_index=True)
    submitted_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    submitted_at = models.DateTimeField(default=timezone.now)
    decided_by = models.ForeignKey(User, models.PROTECT, related_name="+", null=True)
    decided_at = models.DateTimeField(null=True)
    note = models.TextField(blank=True)


class Upload(models.Model):
    """A file to import, kept while its owner completes the settings."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    filename = models.CharField(max_length=255)
    data = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)
