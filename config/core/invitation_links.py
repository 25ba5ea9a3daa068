"""What the pages share on which an administrator makes invitations."""

from collections.abc import Iterable
from typing import TypeVar

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.core.models import INVITATION_DAYS, AdministratorsInvitation
from config.core.notices import queue_mail

_Invitation = TypeVar("_Invitation", bound=AdministratorsInvitation)


class InvitationForm(forms.Form):
    email = forms.EmailField(
        label=_("E-mail address"),
        required=False,
        max_length=254,
        help_text=_("Leave it empty if you will send the link yourself."),
    )


def with_links(request: HttpRequest, invitations: Iterable[_Invitation]) -> list[tuple[_Invitation, str]]:
    return [(each, request.build_absolute_uri(each.get_absolute_url())) for each in invitations]


def hand_out(request: HttpRequest, invitation: AdministratorsInvitation, offer: str) -> None:
    """Mails the link where that is possible, and tells the administrator what is left to do."""
    if not (invitation.email and settings.EMAIL_URL):
        messages.success(request, _("The invitation is ready. Copy the link below, and send it yourself."))
        return
    how = _("Open this link to accept. It works once, within %(days)s days.") % {"days": INVITATION_DAYS}
    link = request.build_absolute_uri(invitation.get_absolute_url())
    queue_mail(invitation.email, offer, f"{offer}\n\n{how}\n{link}\n")
    messages.success(request, _("The link will be mailed to %(email)s.") % {"email": invitation.email})
