from django.db import models

from config.core.models import User
from tournaments.models import Event


class ImportedFile(models.Model):
    """The file itself is not kept. Its unpacked size stands for the rows that it became."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    size = models.PositiveBigIntegerField()
