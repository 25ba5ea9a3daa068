"""Changing the site's settings."""

import hashlib

from django.db import transaction

from config.core.changelog import differences, log
from config.core.models import Site, User
from config.core.pictures import as_png
from config.core.roles import Role
from config.core.text import Text, _
from config.manage.access import lock_site


def _described(site: Site) -> dict[Text, object]:
    return {
        _("Name"): site.name,
        _("Logo"): site.logo_digest[:12],
        _("Privacy notice"): site.privacy_notice,
        _("Sign-up"): site.sign_up,
        _("New accounts need approval"): _("Yes") if site.needs_approval else _("No"),
    }


@transaction.atomic
def change_site(*, actor: User, logo: bytes | None = None, **settings: object) -> None:
    """`settings` are fields of `Site`. What is not given stays as it is, and an empty `logo` removes it."""
    lock_site(actor)
    site = Site.objects.first() or Site()
    before = _described(site)
    if settings.get("needs_approval") and not site.needs_approval:
        # Nothing leaves the calendar because of the switch.
        User.objects.filter(
            memberships__role=Role.ORGANISER, memberships__event__is_public=True, is_active=True
        ).update(is_approved=True)
    for field, value in settings.items():
        setattr(site, field, value)
    if logo is not None:
        site.logo = as_png(logo) if logo else b""
        site.logo_digest = hashlib.sha256(site.logo).hexdigest() if logo else ""
    if changes := differences(before, _described(site)):
        site.save()
        log(actor, site, _("Changed the site's settings"), changes=changes)
