"""allauth's mail goes the way of all other mail, and its pages say what really became of it."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context as current
from django.contrib import messages
from django.contrib.sites.shortcuts import get_current_site
from django.http import HttpRequest
from django.utils.translation import gettext as _

from config.core.notices import Delivery, send_now

_NOT_SENT = "touchmove.mail_not_sent"  # Marks a request in its `META`.
_SAYS_SENT = "account/messages/email_confirmation_sent.txt"


class MailingAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        request = current.request
        usual = {"request": request, "email": email, "current_site": get_current_site(request)}
        mail = self.render_mail(template_prefix, email, usual | context)
        # `send_now` puts the site's name in front.
        delivery = send_now(email, mail.subject.removeprefix(self.format_email_subject("")), mail.body)
        if delivery is Delivery.SENT:
            return
        request.META[_NOT_SENT] = True
        if delivery is Delivery.DELAYED:
            text = _(
                "The mail to %(email)s could not be sent yet. Touchmove will keep trying, every ten "
                "minutes for a day. If it does not arrive, tell the administrator."
            )
            messages.warning(request, text % {"email": email})
        else:
            text = _(
                "The mail to %(email)s could not be sent, because the mail server refused it. Check the "
                "address. If it is right, tell the administrator."
            )
            messages.error(request, text % {"email": email})

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *more: Any, **named: Any
    ) -> None:
        if not (message_template == _SAYS_SENT and _NOT_SENT in request.META):
            super().add_message(request, level, message_template, *more, **named)
