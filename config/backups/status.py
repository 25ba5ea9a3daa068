"""Jobs, mail, storage and backups at a glance, for the administrator. It changes nothing."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.db.models import Min
from django.utils import timezone

from config import installation
from config.backups import daily
from config.backups.writing import backups_folder
from config.core import disk
from config.core.life_signs import living_queues
from config.core.models import Job, Mail, User
from config.core.notices import last_failure
from config.core.storage import used_by_account
from config.core.text import Text, _

_SHOWN = 10
_RECENT = timedelta(days=7)
_LITTLE_ROOM = 1024**3
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class Queue:
    def __init__(self, name: str) -> None:
        waiting = Job.objects.filter(queue=name, state=Job.State.QUEUED)
        self.name = name
        self.is_alive = name in living_queues()
        self.running = Job.objects.filter(queue=name, state=Job.State.RUNNING).count()
        self.waiting = waiting.count()
        self.waiting_since = waiting.aggregate(first=Min("created_at"))["first"]


class Jobs:
    def __init__(self) -> None:
        failed = Job.objects.filter(state=Job.State.FAILED, created_at__gte=timezone.now() - _RECENT)
        self.queues = [Queue(name) for name in Job.Queue.values]
        self.failed = list(failed.select_related("actor").order_by("-created_at")[:_SHOWN])


class Post:
    def __init__(self) -> None:
        self.is_on = bool(settings.EMAIL_URL)
        self.sender = settings.DEFAULT_FROM_EMAIL
        self.site_url = settings.SITE_URL  # Where its links lead.
        self.waiting = Mail.objects.count()
        self.retrying = Mail.objects.filter(attempts__gt=0).count()
        self.last_failure = last_failure()  # Of the last seven days.


class Storage:
    """Sizes are in bytes."""

    def __init__(self) -> None:
        used = +used_by_account()
        largest = used.most_common(_SHOWN)
        users = User.objects.in_bulk([key for key, _size in largest])
        self.folder = installation.data_folder()
        self.free = disk.free_bytes()
        self.database = _database_size()
        self.uploads = used.total()
        self.limit = settings.ACCOUNT_STORAGE_BYTES  # For each account.
        self.largest = [(users[key], size) for key, size in largest if key in users]


class Backups:
    def __init__(self) -> None:
        files = daily.backup_files()
        self.folder = backups_folder()
        self.daily_kept = settings.DAILY_BACKUPS if daily.is_on() else 0
        self.latest = files[0] if files else None
        self.count = len(files)
        self.size = sum(file.size for file in files)


class Status:
    def __init__(self) -> None:
        self.jobs = Jobs()
        self.mail = Post()
        self.storage = Storage()
        self.backups = Backups()
        self.warnings = [*_faults(self), *([] if settings.DEMO else _missing_settings())]


def _database_size() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])


def _faults(facts: Status) -> Iterator[Text]:
    if disk.is_full():
        yield _("The disk is full, or cannot be written to. Nothing can be saved until you free some space.")
    elif facts.storage.free < _LITTLE_ROOM:
        yield _("The data folder's disk has less than 1 GB free. Free some space before it is full.")
    for queue in facts.jobs.queues:
        if not queue.is_alive and settings.REDIS_URL:
            yield _(
                "No worker of the %(queue)s queue has answered for a minute. Check that “touchmove worker”, "
                "“touchmove beat” and Redis are running.",
                queue=queue.name,
            )
        elif not queue.is_alive:
            yield _(
                "The %(queue)s queue does not respond. If this continues, restart Touchmove.",
                queue=queue.name,
            )
    if facts.mail.retrying and facts.mail.last_failure:
        yield _(
            "Some mail could not be sent yet. The last error was: %(why)s", why=facts.mail.last_failure.reason
        )
    age = timezone.now() - facts.backups.latest.made_at if facts.backups.latest else timedelta.max
    if daily.last_failure:
        yield _("The daily backup failed, and is tried every ten minutes. %(why)s", why=daily.last_failure)
    elif facts.backups.daily_kept and facts.backups.latest and age > 2 * daily.EVERY:
        yield _("The latest backup is more than two days old.")
    elif not facts.backups.daily_kept and not settings.DEMO and age > _RECENT:
        yield _(
            "No daily backup is made here, and the data folder has none from the last seven days. Run "
            "“touchmove backup” every day, unless you keep backups somewhere else."
        )


def _missing_settings() -> Iterator[Text]:
    if not settings.EMAIL_URL:
        yield _(
            "EMAIL_URL is not set, so no mail is sent. Addresses are not confirmed, and links to reset a "
            "password appear only in the server's log."
        )
    if settings.DEFAULT_FROM_EMAIL.endswith("@localhost"):
        yield _("EMAIL_FROM is not set. Most mail servers refuse mail from touchmove@localhost.")
    if not settings.GIVEN_SITE_URL:
        yield _("SITE_URL is not set, so links in mail lead to %(address)s.", address=settings.SITE_URL)
    elif not settings.SITE_URL.startswith(("http://", "https://")):
        yield _("SITE_URL must start with https:// or http://, or links in mail do not work.")
    if set(settings.ALLOWED_HOSTS) <= set(_LOOPBACK):
        yield _("ALLOWED_HOSTS is not set, so only this computer can open the site.")
    if not settings.HTTPS:
        yield _("TOUCHMOVE_HTTPS is off. On a public site, others could read passwords while they are sent.")
    elif not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
        yield _("TRUSTED_PROXIES is not set, so behind a proxy all visitors share the same rate limits.")
    if settings.DEBUG:
        yield _("TOUCHMOVE_DEBUG is on, so error pages show private details. Turn it off.")
