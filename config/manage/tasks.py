from datetime import timedelta

from django.urls import reverse

from config.core.jobs import chore
from config.core.notices import notify
from config.core.text import _
from config.manage.access import administrators
from config.manage.queries import waiting_accounts


@chore(every=timedelta(minutes=1))
def announce_waiting_accounts() -> None:
    """One notice for the newest, however many have come, since the page lists them all."""
    if newest := waiting_accounts().order_by("-pk").first():
        text = _("Events of new accounts wait for your approval.")
        url = f"{reverse('manage_accounts')}?show=waiting"
        notify(administrators(), text, url, once=f"approval:{newest.pk}")
