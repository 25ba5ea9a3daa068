"""Accounts, the site's settings, the change log, notices and jobs."""

import secrets
import uuid
from datetime import datetime, timedelta
from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.text import Text

INVITATION_DAYS = 30


def new_token() -> str:
    return secrets.token_urlsafe(24)


def invitation_expiry() -> datetime:
    return timezone.now() + timedelta(days=INVITATION_DAYS)


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email__iexact=username)

    def create_user(self, email: str, name: str, password: str | None = None, **more: Any) -> "User":
        user = self.model(email=email.lower(), name=name, **more)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, email: str, name: str, password: str | None = None) -> "User":
        return self.create_user(email, name, password, is_superuser=True)


class User(AbstractBaseUser):
    email = models.EmailField(_("e-mail address"), unique=True)
    name = models.CharField(_("name"), max_length=100)
    is_active = models.BooleanField(default=True)
    is_superuser = models.BooleanField(_("administrator"), default=False)
    is_guest = models.BooleanField(default=False)  # See `config.core.guests`.
    calendar_token = models.CharField(max_length=40, unique=True, default=new_token)
    date_joined = models.DateTimeField(default=timezone.now)
    is_approved = models.BooleanField(default=False)  # It counts while `Site.needs_approval` is on.
    times_suspended = models.PositiveIntegerField(default=0)
    # The row of a deleted account stays, without name or address, since the log and reports point to it.
    deleted_at = models.DateTimeField(null=True)
    language = models.CharField(max_length=10, blank=True, db_default="", default="")  # Or the browser's.

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    class Meta:
        constraints = [models.UniqueConstraint(Lower("email"), name="one_account_per_address")]

    def __str__(self) -> str:
        return self.name

    @property
    def unread_notices(self) -> int:
        return self.notices.filter(is_read=False).count()

    @property
    def is_suspended(self) -> bool:
        return not self.is_active and self.deleted_at is None

    def get_session_auth_hash(self) -> str:
        """A suspension ends the account's sessions for good: lifting it does not bring them back."""
        suffix = f".{self.times_suspended}" if self.times_suspended else ""
        return super().get_session_auth_hash() + suffix


class Site(models.Model):
    """What the administrator has set. There is one row, or none while all is at its default."""

    class SignUp(models.TextChoices):
        OPEN = "open", _("Open: anyone can sign up")
        INVITED = "invited", _("By invitation: only with an invitation link")
        CLOSED = "closed", _("Closed: nobody can sign up, even with an invitation")

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    name = models.CharField(max_length=60, default="Touchmove")
    logo = models.BinaryField(default=bytes)  # A PNG. In the database, so that backups hold it.
    logo_digest = models.CharField(max_length=64, blank=True)
    privacy_notice = models.TextField(blank=True)
    sign_up = models.CharField(max_length=10, choices=SignUp, default=SignUp.OPEN)
    needs_approval = models.BooleanField(default=False)

    @classmethod
    def current(cls) -> Self:
        return cls.objects.defer("logo").first() or cls()

    @property
    def is_open(self) -> bool:
        return self.sign_up == self.SignUp.OPEN


class AdministratorsInvitation(models.Model):
    """A link that an administrator made. Whoever holds it may use it, once."""

    email = models.EmailField(blank=True)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField(default=invitation_expiry)

    class Meta:
        abstract = True
        ordering = ["-id"]

    def get_absolute_url(self) -> str:
        raise NotImplementedError

    @classmethod
    def usable(cls) -> models.QuerySet[Self]:
        """It ends when its maker is no longer an administrator, or they could let themselves back in."""
        return cls._default_manager.filter(
            expires_at__gt=timezone.now(), invited_by__is_active=True, invited_by__is_superuser=True
        )


class SiteInvitation(AdministratorsInvitation):
    """To sign up, or to become an administrator."""

    makes_administrator = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("site_invitation", args=[self.token])


class InvitedSignUp(models.Model):
    """An invitation of any kind lets one account sign up. This one has done so."""

    token_digest = models.CharField(max_length=64, primary_key=True)


class LogEntry(models.Model):
    """Who changed what, from what, to what, when and why. It outlives the things that it names."""

    at = models.DateTimeField(default=timezone.now)
    # None: a player by their private link, or whoever the summary has as its `author`.
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    scope = models.CharField(max_length=40, db_index=True)  # Such as "event:12".
    part = models.CharField(max_length=40, blank=True)  # Such as "tournament:31".
    summary = models.JSONField()
    changes = models.JSONField(default=list)  # Of [what, before, after], in English.
    wordings = models.JSONField(null=True)  # In the same shape: a stored `Text`, or None for plain words.
    reason = models.TextField(blank=True)
    affects_integrity = models.BooleanField(default=False)
    undo = models.JSONField(null=True)  # What would restore it: keys and settings, never a person's name.
    is_undone = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ["-id"]

    @property
    def text(self) -> Text:
        return Text.from_json(self.summary)

    @property
    def shown_changes(self) -> list[list[object]]:
        """For the reader. Without wordings, as in older and imported lines, the values are English."""
        shown = []
        for place, (label, *values) in enumerate(self.changes):
            if label.startswith(("Result", "Board ", "Round ")):  # Alone, that notation says nothing.
                values = [_("Adjourned") if each == "…" else each for each in values]
            wordings = self.wordings[place] if self.wordings else [None] * 3
            pairs = zip(wordings, (Text(label), *values), strict=True)
            shown.append([Text.from_json(wording) if wording else plain for wording, plain in pairs])
        return shown

    @property
    def author(self) -> str:
        named = self.text.values.get("author")
        return str(named or (self.actor.name if self.actor else _("The player")))

    @property
    def why_permanent(self) -> Text | None:
        return Text.from_json(self.undo["why"]) if self.undo and "why" in self.undo else None


class Notice(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    summary = models.JSONField()
    url = models.CharField(max_length=200)
    key = models.CharField(max_length=80, blank=True)  # Of one that must not be repeated.
    at = models.DateTimeField(default=timezone.now)
    is_read = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "key"], condition=~models.Q(key=""), name="one_notice_per_key"
            )
        ]

    @property
    def text(self) -> Text:
        return Text.from_json(self.summary)


class Mail(models.Model):
    """Waiting to be sent. It is deleted once it has been."""

    address = models.EmailField()
    subject = models.CharField(max_length=150)
    body = models.TextField()
    attempts = models.PositiveSmallIntegerField(default=0)
    next_try_at = models.DateTimeField(default=timezone.now)


class MailLanguage(models.Model):
    """In which language the owner of an address last used the site. Most entrants have no account."""

    address = models.EmailField(unique=True)  # In lower case.
    language = models.CharField(max_length=10)
    noted_at = models.DateTimeField(default=timezone.now)


class KeptSheet(models.Model):
    """Kept between its preview and its import."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    data = models.BinaryField()
    path = models.CharField(max_length=200, blank=True)  # Of the page that imports it.
    created_at = models.DateTimeField(default=timezone.now)


class Job(models.Model):
    """The row is the truth: a message to Celery only says that it is worth looking at."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    class Queue(models.TextChoices):
        QUICK = "quick"
        LONG = "long"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=40)
    subject = models.CharField(max_length=40)
    queue = models.CharField(max_length=10, choices=Queue)
    arguments = models.JSONField(default=dict)
    actor = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+"
    )  # None: a command or a chore.
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    message = models.JSONField(null=True)  # The step that it is at, or why it failed.
    result = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)  # When last sent, or last known to be alive.

    class Meta:
        indexes = [models.Index(fields=["subject", "kind"])]
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "subject"],
                condition=models.Q(state__in=["queued", "running"]),
                name="one_active_job_per_subject",
            )
        ]

    @property
    def is_active(self) -> bool:
        return self.state in (self.State.QUEUED, self.State.RUNNING)

    @property
    def has_failed(self) -> bool:
        return self.state == self.State.FAILED

    @property
    def seconds(self) -> int:
        return max(0, int((timezone.now() - self.created_at).total_seconds()))  # The clock may go back.

    @property
    def text(self) -> Text | None:
        return Text.from_json(self.message) if self.message else None
