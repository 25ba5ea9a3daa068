"""What the board shows, worked out ahead so that thousands of events sort in the database. See `dockets`."""

from datetime import date
from decimal import Decimal

from django.db import models

from config.core.text import Text, listed, numeral, p_
from ratings.federations.models import Federation
from ratings.ledger.models import Person
from ratings.rules.identity import Identity
from ratings.rules.policy.fees import Fee
from ratings.rules.time_control import FideList
from tournaments.models import ReportingPeriod, Tournament
from trf.desk.duties import Deadline, Duty


class Dossier(models.Model):
    """One tournament's. Its payment, and what the fee was charged for, cannot be worked out again."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="dossier")
    seen_revision = models.PositiveIntegerField(default=0)  # The tournament's `desk_revision`.
    fee = models.DecimalField(max_digits=12, decimal_places=2, default=0)
    fee_lines = models.JSONField(default=list)
    currency = models.CharField(max_length=300, blank=True)
    paid = models.DecimalField(max_digits=12, decimal_places=2, default=0)
    paid_on = models.DateField(null=True)
    charged_for = models.JSONField(default=dict)  # See `charges.Counts`.
    is_finished = models.BooleanField(default=False)  # It then keeps its fee, whatever the policy becomes.
    proposed_fee = models.DecimalField(max_digits=12, decimal_places=2, null=True)  # By today's counts.
    before_change = models.JSONField(default=dict)  # To take back an officer's change of the fee.

    @property
    def owed(self) -> Decimal:
        return self.fee - self.paid

    @property
    def unpaid(self) -> Decimal:
        return max(Decimal("0.00"), self.owed)

    @property
    def overpaid(self) -> Decimal:
        return max(-self.owed, Decimal(0))

    def set_fee(self, fee: Fee) -> None:
        self.fee, self.currency = fee.total, fee.currency
        self.fee_lines = [[what.to_json(), str(amount)] for what, amount in fee.lines]

    @property
    def lines(self) -> list[tuple[Text, str]]:
        return [(Text.from_json(what), numeral(amount)) for what, amount in self.fee_lines]


class IssuedId(models.Model):
    """Where a FIDE ID that an officer entered went, so that it can be corrected or taken back."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    fide_id = models.BigIntegerField()
    name = models.CharField(max_length=202)
    issued_at = models.DateTimeField()  # The same for all the tournaments that got it at once.
    birth = models.JSONField(default=list)  # Year, month and day, as far as they are known.
    # Nobody in the register had the ID, so whoever has it now got it from here.
    is_first_use = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    @property
    def identity(self) -> Identity:
        """As the player was known while they waited for it."""
        return Identity(self.name, birth=tuple(self.birth))


class NewcomerDecision(models.Model):
    """Whether two rows of the ID desk are one player. Each is named by one of a `Newcomer`'s marks."""

    federation = models.ForeignKey(Federation, models.CASCADE, related_name="+")
    one = models.CharField(max_length=16)
    other = models.CharField(max_length=16)
    is_same = models.BooleanField()


class PlayerMatch(models.Model):
    """Who one player of a report is, kept for its corrected versions. See `matching`."""

    period = models.ForeignKey(ReportingPeriod, models.CASCADE, related_name="matches")
    mark = models.CharField(max_length=32)  # A digest of the name, birth and IDs in the file.
    name_mark = models.CharField(max_length=32)  # Of the name and the year of birth alone.
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")  # None: new, or waiting.
    is_decided = models.BooleanField(default=False)  # By an officer.
    is_recorded = models.BooleanField(default=False)  # The ledger and the entry have followed.
    is_waiting = models.BooleanField(default=False, db_index=True)  # Accepted, but the games are held back.
    # To undo a wrong match: the IDs that it gave the person, and the entry's own person whom it merged.
    given = models.JSONField(default=dict)
    entered = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")


class Docket(models.Model):
    """One reporting period of a rated tournament."""

    period = models.OneToOneField(ReportingPeriod, models.CASCADE, primary_key=True, related_name="docket")
    federation = models.ForeignKey(Federation, models.CASCADE, related_name="+")
    is_on_board = models.BooleanField()  # Not a draft, nor a later month of an event that is still applying.
    search_key = models.TextField()
    lists = models.CharField(max_length=200)  # Their names, in English.
    duty_code = models.CharField(max_length=20)
    role = models.CharField(max_length=20, blank=True)  # Empty: nothing is left to do.
    stored_turns = models.JSONField(default=list)  # Each open task with its duty, the most pressing first.
    due = models.DateField(null=True)
    url = models.CharField(max_length=100)
    errors = models.PositiveSmallIntegerField(default=0)  # Of an application.
    target_list = models.DateField(null=True)
    last_list = models.DateField(null=True)
    open_deadlines = models.JSONField()  # Days, by `Deadline`.
    last_deadline = models.DateField(null=True, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["federation", "due"])]

    @property
    def duty(self) -> Duty:
        return Duty(self.duty_code)

    @property
    def lists_label(self) -> Text:
        labels = [*(each.label for each in FideList), p_("event", "Unrated")]
        known = {each.template: each for each in labels}
        return listed(known.get(name, name) for name in self.lists.split(", "))

    @property
    def turns(self) -> list[tuple[Duty, Text]]:
        stored = [(Duty(code), Text.from_json(task)) for code, task in self.stored_turns]
        return stored or [(self.duty, self.duty.label)]

    @property
    def deadlines(self) -> list[tuple[Deadline, date]]:
        days = ((Deadline(kind), date.fromisoformat(day)) for kind, day in self.open_deadlines.items())
        return sorted(days, key=lambda pair: pair[1])

    @property
    def days_left(self) -> int | None:
        """In the event's time zone. 0 on the last day."""
        return (self.due - self.period.tournament.event.today).days if self.due else None

    @property
    def has_missed_target(self) -> bool:
        return self._has_missed(Deadline.TARGET_LIST)

    @property
    def is_lost(self) -> bool:
        return self._has_missed(Deadline.LAST_LIST)

    def _has_missed(self, deadline: Deadline) -> bool:
        return self.period.tournament.event.today > dict(self.deadlines).get(deadline, date.max)
