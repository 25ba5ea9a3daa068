from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from config.core import text
from config.core.models import AdministratorsInvitation, User
from ratings.rules.federation_codes import COUNTRIES


class Sport(models.TextChoices):
    CHESS = "chess", _("Chess")
    DRAUGHTS = "draughts", _("Draughts")


class Federation(models.Model):
    """The one without a code hosts the unrated events that name none. Forms do not offer it."""

    code = models.CharField(max_length=3)
    name = models.CharField(max_length=100)
    sport = models.CharField(max_length=10, choices=Sport, default=Sport.CHESS)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["code", "sport"], name="one_federation_per_code")]

    def __str__(self) -> str:
        return str(self.as_text())

    def as_text(self) -> text.Text | str:
        """What a stored sentence keeps of it."""
        if not self.code:
            return text._("No federation")
        if self.sport == Sport.DRAUGHTS:
            return text._("%(name)s (%(code)s, draughts)", name=self.name, code=self.code)
        return text.Text("%(name)s (%(code)s)", {"name": self.label, "code": self.code})

    @property
    def label(self) -> text.Text | str:
        """Its name for the reader, where that is its country's."""
        country = COUNTRIES.get(self.code)
        return country if country and country.template == self.name else self.name

    @property
    def short_name(self) -> str:
        """Two sports' federations share their country's code."""
        return self.code if self.is_in_fide or not self.code else self.name

    @property
    def is_in_fide(self) -> bool:
        return self.sport == Sport.CHESS

    @property
    def has_officers(self) -> bool:
        return self.officers.exists()


def no_federation(sport: str) -> Federation:
    return Federation.objects.get_or_create(code="", sport=sport, defaults={"name": "No federation"})[0]


class Officer(models.Model):
    federation = models.ForeignKey(Federation, models.CASCADE, related_name="officers")
    user = models.ForeignKey(User, models.CASCADE, related_name="offices")

    class Meta:
        ordering = ["federation__name", "user__name"]
        constraints = [models.UniqueConstraint(fields=["federation", "user"], name="one_office_per_person")]


class OfficerInvitation(AdministratorsInvitation):
    federation = models.ForeignKey(Federation, models.CASCADE, related_name="officer_invitations")

    def get_absolute_url(self) -> str:
        return reverse("officer_invitation", args=[self.token])


class StoredPolicy(models.Model):
    """As an officer saved it. It takes the place of a shipped policy of the same date."""

    federation = models.ForeignKey(Federation, models.CASCADE, related_name="policies")
    valid_from = models.DateField()
    texts = models.JSONField()  # Of the terms of `Policy`.
    is_confirmed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["federation", "valid_from"], name="one_policy_per_day")
        ]


class RegisteredArbiter(models.Model):
    federation = models.ForeignKey(Federation, models.CASCADE, related_name="arbiters")
    name = models.CharField(max_length=150)
    fide_id = models.BigIntegerField(null=True)
    title = models.CharField(max_length=3, blank=True)
    grade = models.CharField(max_length=30, blank=True)
    has_fide_licence = models.BooleanField(default=False)
    licence_until = models.DateField(null=True)  # The national one. None: it does not end.
    active_until = models.DateField(null=True)

    class Meta:
        ordering = ["name", "id"]
        constraints = [models.UniqueConstraint(fields=["federation", "fide_id"], name="one_arbiter_per_id")]


class NationalLicence(models.Model):
    federation = models.ForeignKey(Federation, models.CASCADE, related_name="licences")
    season = models.PositiveSmallIntegerField()  # Its first year.
    number = models.CharField(max_length=20)
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=202)
    name_key = models.CharField(max_length=400)
    fide_id = models.BigIntegerField(null=True, db_index=True)
    club = models.CharField(max_length=100, blank=True)
    ffe_columns = models.JSONField(null=True)  # What else the FFE's player base says, by its own names.

    class Meta:
        indexes = [
            models.Index(fields=["federation", "name_key"], name="licence_by_name"),
            models.Index(fields=["federation", "-season", "name_key"], name="licence_by_season"),
            models.Index(fields=["federation", "number"], name="licence_by_number"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["federation", "season", "number"], name="one_licence_per_season")
        ]
