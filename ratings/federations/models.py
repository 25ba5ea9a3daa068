from django.db import models

from config.core.models import User


class Sport(models.TextChoices):
    CHESS = "chess"
    DRAUGHTS = "draughts"


class Federation(models.Model):
    code = models.CharField(max_length=3)
    name = models.CharField(max_length=100)
    sport = models.CharField(max_length=10, choices=Sport, default=Sport.CHESS)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["code", "sport"], name="one_federation_per_code")]

    def __str__(self) -> str:
        return f"{self.name} ({self.code})"

    @property
    def has_officers(self) -> bool:
        return self.officers.exists()


class Officer(models.Model):
    federation = models.ForeignKey(Federation, models.CASCADE, related_name="officers")
    user = models.ForeignKey(User, models.CASCADE, related_name="offices")

    class Meta:
        ordering = ["federation__name", "user__name"]
        constraints = [models.UniqueConstraint(fields=["federation", "user"], name="one_office_per_person")]
