from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.models import User
from ratings.ledger.models import Person


class Claim(models.Model):
    """An account's request to act for a player. It stays with its person through a merge."""

    class Relation(models.TextChoices):
        SELF = "self", _("This is me")
        CHILD = "child", _("This is my child")

    class State(models.TextChoices):
        WAITING = "waiting", _("Waits for confirmation")
        CONFIRMED = "confirmed", _("Confirmed")
        REFUSED = "refused", _("Refused")
        REVOKED = "revoked", _("Revoked")
        GIVEN_UP = "given-up", _("Removed")

    LIVE = (State.WAITING, State.CONFIRMED)
    KEEPS_PERSON = Q(state=State.CONFIRMED)  # Any other claim goes with a person who has no entry left.

    user = models.ForeignKey(User, models.CASCADE, related_name="claims")
    person = models.ForeignKey(Person, models.CASCADE, related_name="claims")
    relation = models.CharField(max_length=10, choices=Relation)
    note = models.TextField(blank=True)  # For whoever confirms it.
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    # Confirmed by an organiser who alone knew the player. See `HELD`.
    is_provisional = models.BooleanField(default=False)
    fide_id = models.BigIntegerField(null=True)  # The person's, when it was confirmed.
    answer = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]


# Anyone can invent a player and confirm a claim on them. So such a claim waits again once the record gets an
# ID, joins the register or is merged into another.
_UNKNOWN_TO_FEDERATION = Q(
    person__is_registered=False, person__fide_id=None, person__national_id="", person__merged_into=None
)
# A FIDE ID joins records across federations. One that was only typed into an entry later must not do that.
_HAS_NO_TYPED_ID = (
    Q(person__is_registered=True)
    | Q(person__merged_into__isnull=False)
    | Q(person__fide_id=None)
    | Q(fide_id__isnull=False, person__fide_id=F("fide_id"))
)
HELD = (
    Q(state=Claim.State.CONFIRMED, person__is_anonymised=False)
    & (Q(is_provisional=False) | _UNKNOWN_TO_FEDERATION)
    & _HAS_NO_TYPED_ID
)
WAITING = Q(state__in=Claim.LIVE, person__is_anonymised=False) & ~HELD
