from django.utils.html import escape, strip_tags

from config.core.models import Job, Mail
from config.core.text import _


def words_on(manager):
    return " ".join(strip_tags(manager.get("/manage/").text).split())


def test_it_shows_jobs_mail_and_what_is_missing(manager, settings):
    assert "EMAIL_URL is not set" in words_on(manager)
    settings.EMAIL_URL = "memorymail://"
    Mail.objects.bulk_create(Mail(address="pat@example.org", attempts=attempts) for attempts in (0, 0, 2))
    Job.objects.create(kind="import-list", subject="a", queue="long")
    failure = _("The <list> is cut off.").to_json()
    Job.objects.create(kind="import-list", subject="b", queue="long", state="failed", message=failure)
    words = words_on(manager)
    assert "EMAIL_URL is not set" not in words
    assert "Long jobs The worker is not responding Running: 0. Waiting: 1." in words
    assert "Waiting3 Being tried again1" in words
    assert escape("The <list> is cut off.") in words
