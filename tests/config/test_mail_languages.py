"""Mail that does not start as a notice is in the recipient's language too."""

from django.core import mail
from django.test import Client
from django.urls import reverse

from config.core.mail_languages import note_language
from config.core.models import Mail, User
from tests.clubs.building import Rooks
from tests.languages import languages_in


def test_a_password_reset_follows_the_account_and_not_the_browser(cast, pseudo_languages, settings):
    settings.EMAIL_URL = "memorymail://"
    User.objects.filter(pk=cast.officer.pk).update(language="fr")
    asked = {"email": cast.officer.email}
    Client().post(reverse("account_reset_password"), asked, headers={"Accept-Language": "tr"})
    assert [languages_in(each.subject + each.body) for each in mail.outbox] == [{"fr"}]


def test_a_member_s_link_follows_the_member_and_not_the_manager(cast, pseudo_languages, settings):
    settings.EMAIL_URL = "memorymail://"
    rooks = Rooks(ratings={"Berg": 1500})
    rooks.club.members.update(email="berg@example.org")
    note_language("berg@example.org", "da")
    url = rooks.url("club_member", rooks.member("Berg").pk)
    rooks.client.post(url, {"mail": "1"}, headers={"Accept-Language": "tr"})
    assert [languages_in(each.subject + each.body) for each in Mail.objects.all()] == [{"da"}]
