"""A real SMTP server on loopback, which refuses what it is told to."""

import asyncio
import re
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP


class PostOffice:
    """`refusals` maps "MAIL", "RCPT", "DATA" or one address to the answer that it gets."""

    def __init__(self):
        self.refusals, self.received, self.port = {}, [], None

    async def handle_MAIL(self, _server, _session, envelope, address, _options):  # noqa: N802
        if "MAIL" not in self.refusals:
            envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, _server, _session, envelope, address, _options):  # noqa: N802
        if refusal := self.refusals.get("RCPT") or self.refusals.get(address):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802
        if "DATA" not in self.refusals:
            self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.refusals.get("DATA", "250 OK")

    @property
    def recipients(self):
        return [str(mail["To"]) for mail in self.received]

    def link_for(self, address):
        """The one link in the latest mail to that address."""
        mail = [each for each in self.received if each["To"] == address][-1]
        [link] = re.findall(r"https?://\S+", mail.get_content())
        return link


@contextmanager
def post_office():
    office, loop = PostOffice(), asyncio.new_event_loop()
    server = loop.run_until_complete(
        loop.create_server(lambda: SMTP(office, hostname="localhost", loop=loop), "127.0.0.1", 0)
    )
    office.port = server.sockets[0].getsockname()[1]
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield office
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        server.close()
        for session in asyncio.all_tasks(loop):
            session.cancel()
        loop.run_until_complete(asyncio.sleep(0))
        loop.close()


@contextmanager
def mail_server_in(settings):
    """For Django in this process, set up as EMAIL_URL would have it."""
    with post_office() as office:
        settings.EMAIL_URL = f"smtp://127.0.0.1:{office.port}"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", office.port
        settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
        yield office
