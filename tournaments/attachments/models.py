"""The sponsors and files of an event's public page."""

from django.db import models
from django.urls import reverse

from config.core.models import User
from tournaments.models import Event


class Sponsor(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="sponsors")
    name = models.CharField(max_length=100)
    link = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["id"]


class Attachment(models.Model):
    """It is kept in the database, so that backups hold it. A replaced file gets a new row."""

    class Kind(models.TextChoices):
        PICTURE = "picture"
        PREVIEW = "preview"  # The picture again, for a link preview.
        PDF = "pdf"  # The regulations.
        SPONSOR_LOGO = "sponsor"

    event = models.ForeignKey(Event, models.CASCADE, related_name="attachments")
    sponsor = models.OneToOneField(Sponsor, models.CASCADE, null=True, related_name="logo")
    # Whose storage limit it counts against.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    data = models.BinaryField()
    digest = models.CharField(max_length=16)
    width = models.PositiveSmallIntegerField(default=0)
    height = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["event", "kind"], condition=models.Q(sponsor=None), name="one_attachment_per_kind"
            )
        ]

    def get_absolute_url(self) -> str:
        if self.kind == self.Kind.PDF:  # People pass this address on, so it outlasts a new version.
            return reverse("event_regulations", args=[self.event_id])
        return reverse("event_picture", args=[self.event_id, self.digest])
