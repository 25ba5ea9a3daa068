"""Notices, and mail. A mail that the server does not take yet stays a row, and is tried again."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.cache import cache
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from config.core.controls import one_line, without_controls
from config.core.jobs import chore
from config.core.languages import ENGLISH, speaking
from config.core.mail_languages import languages_of
from config.core.models import Mail, Notice, Site, User
from config.core.text import Text, listed

RETRY_AFTER = timedelta(minutes=10)
MAX_ATTEMPTS = 144  # A day.
_MAILS_AT_A_TIME = 50
_FAILURE = "mail-failure"
_FAILURE_KEPT_FOR = timedelta(days=7)
_muted: ContextVar[frozenset[User]] = ContextVar("muted", default=frozenset())
_watched: ContextVar[list[Mail] | None] = ContextVar("watched", default=None)

logger = logging.getLogger(__name__)


class Delivery(Enum):
    SENT = auto()
    DELAYED = auto()  # It is queued, and will be tried again.
    FAILED = auto()


@dataclass(frozen=True)
class Failure:
    at: datetime
    reason: str
    is_final: bool


@transaction.atomic
def notify(users: Iterable[User], text: Text, url: str, *, but: User | None = None, once: str = "") -> None:
    """Nobody is told of their own act. A notice with a `once` key reaches each person one time only."""
    mails, particulars = [], {"summary": text.to_json(), "url": url}
    for user in {
        user for user in users if user != but and user.is_active and not user.is_guest
    } - _muted.get():
        if not once:
            Notice.objects.create(user=user, **particulars)
        elif not Notice.objects.get_or_create(user=user, key=once, defaults=particulars)[1]:
            continue
        mails.append((user.email, text, paragraphs(text, settings.SITE_URL + url)))
    queue_mails(mails)


@contextmanager
def muted(users: Iterable[User]) -> Iterator[None]:
    """They get no notices of the work inside, because its caller tells them once about all of it."""
    token = _muted.set(_muted.get() | frozenset(users))
    try:
        yield
    finally:
        _muted.reset(token)


@contextmanager
def queued_mail() -> Iterator[list[Mail]]:
    """The list fills with what the work inside queues."""
    mails: list[Mail] = []
    token = _watched.set(mails)
    try:
        yield mails
    finally:
        _watched.reset(token)


def last_failure() -> Failure | None:
    kept = cache.get(_FAILURE)
    return Failure(*kept) if kept else None


def _mail(address: str, subject: str, body: str) -> Mail:
    return Mail(address=address, subject=one_line(subject)[:150], body=without_controls(body))


def paragraphs(*parts: object) -> Text:
    """The body of a mail."""
    return listed([listed(parts, "\n\n"), ""], "\n")


def queue_mail(address: str, subject: Text | str, body: Text | str, otherwise: str = "") -> None:
    queue_mails([(address, subject, body)], otherwise)


def queue_mails(mails: Iterable[tuple[str, Text | str, Text | str]], otherwise: str = "") -> None:
    """Each is an address, a subject and a body. A `Text` is written in the recipient's language.

    `otherwise` is the language for those of whom none is known, such as the event's. Then comes English.
    """
    if not settings.EMAIL_URL:
        return
    wanted = [each for each in mails if each[0]]
    known, rows = languages_of(each[0] for each in wanted), []
    for address, subject, body in wanted:
        with speaking(known.get(address.lower(), ""), otherwise, ENGLISH):
            rows.append(_mail(address, str(subject), str(body)))
    Mail.objects.bulk_create(rows)
    if (watched := _watched.get()) is not None:
        watched.extend(rows)


def writing_to(address: str) -> AbstractContextManager[None]:
    """For mail from a template. A stranger gets the language of whoever causes the mail."""
    return speaking(*languages_of([address]).values())


def send_now(address: str, subject: str, body: str) -> Delivery:
    """For a page that says what became of its mail. Call it outside a transaction: it may take seconds."""
    mail = _mail(address, subject, body)
    mail.attempts, mail.next_try_at = 1, timezone.now() + RETRY_AFTER
    if (error := _attempt(mail)) is None:
        return Delivery.SENT
    if _is_final(mail, error):
        return Delivery.FAILED
    mail.save()
    return Delivery.DELAYED


@chore(every=timedelta(seconds=5))
def send_queued_mail() -> None:
    now = timezone.now()
    # A time further ahead than we ever set means that the clock has gone back.
    due = Mail.objects.exclude(next_try_at__gt=now, next_try_at__lt=now + 2 * RETRY_AFTER)
    for mail in due.order_by("attempts", "id")[:_MAILS_AT_A_TIME]:
        # Whichever worker moves its time on is the one that sends it.
        if not Mail.objects.filter(pk=mail.pk, attempts=mail.attempts).update(
            next_try_at=timezone.now() + RETRY_AFTER, attempts=F("attempts") + 1
        ):
            continue
        mail.attempts += 1
        error = _attempt(mail)
        if error is None or _is_final(mail, error):
            mail.delete()
        elif _refusal_code(error) is None:
            return  # The server itself is in trouble, and each further mail might wait for its timeout.


def _attempt(mail: Mail) -> Exception | None:
    """Gives what went wrong, if anything did."""
    try:
        send_mail(f"[{Site.current().name}] {mail.subject}", mail.body, None, [mail.address])
    except (OSError, ValueError) as error:
        failure = (timezone.now(), one_line(str(error))[:300], _is_final(mail, error))
        cache.set(_FAILURE, failure, _FAILURE_KEPT_FOR.total_seconds())
        outcome = "is dropped" if _is_final(mail, error) else "will be tried again"
        logger.warning("A mail failed at attempt %s, and %s: %s", mail.attempts, outcome, error)
        return error
    return None


def _refusal_code(error: Exception) -> int | None:
    """Of a refusal of this one mail. A refused sender or password is for the administrator to fix."""
    if isinstance(error, SMTPRecipientsRefused):
        return min(code for code, _words in error.recipients.values())
    return error.smtp_code if isinstance(error, SMTPDataError) else None


def _is_final(mail: Mail, error: Exception) -> bool:
    """Only a code from 500 up is a permanent refusal (RFC 5321, 4.2.1)."""
    is_malformed = not isinstance(error, OSError)
    return is_malformed or (_refusal_code(error) or 0) >= 500 or mail.attempts >= MAX_ATTEMPTS
