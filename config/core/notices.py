"""Notices in the application, and mail. Both are written with the change that causes them."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from config.core.controls import one_line, without_controls
from config.core.jobs import chore
from config.core.models import Mail, Notice, User
from config.core.text import Text

RETRY_AFTER = timedelta(minutes=10)
MAX_ATTEMPTS = 144  # A day.
_MAILS_AT_A_TIME = 50

logger = logging.getLogger(__name__)


@transaction.atomic
def notify(users: Iterable[User], text: Text, url: str, *, but: User | None = None, once: str = "") -> None:
    """Nobody is told of their own act. A notice with a `once` key reaches each person one time only."""
    for user in {user for user in users if user != but and user.is_active and not user.is_guest}:
        particulars = {"summary": text.to_json(), "url": url}
        if not once:
            Notice.objects.create(user=user, **particulars)
        elif not Notice.objects.get_or_create(user=user, key=once, defaults=particulars)[1]:
            continue
        queue_mail(user.email, str(text), f"{text}\n\n{settings.SITE_URL}{url}\n")


def queue_mail(address: str, subject: str, body: str) -> None:
    if settings.EMAIL_URL and address:
        Mail.objects.create(address=address, subject=one_line(subject)[:150], body=without_controls(body))


@chore(every=timedelta(seconds=5))
def send_queued_mail() -> None:
    due = Mail.objects.filter(next_try_at__lte=timezone.now())
    for mail in due.order_by("id")[:_MAILS_AT_A_TIME]:
        # Whichever worker moves its time on is the one that sends it.
        if not due.filter(pk=mail.pk).update(
            next_try_at=timezone.now() + RETRY_AFTER, attempts=F("attempts") + 1
        ):
            continue
        try:
            send_mail(f"[Touchmove] {mail.subject}", mail.body, None, [mail.address])
        except (SMTPRecipientsRefused, ValueError):
            logger.warning("Mail %s is dropped: its address was refused", mail.pk)
        except OSError as error:
            logger.warning("Mail %s could not be sent at attempt %s: %s", mail.pk, mail.attempts + 1, error)
            if mail.attempts + 1 < MAX_ATTEMPTS:
                return
        mail.delete()
