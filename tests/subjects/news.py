"""The player's private page, requests for byes, and mail to entrants."""

from django.urls import reverse

from config.core.models import User
from tests.hostile.text import HOSTILE, ONE_LINE
from tests.subjects import BOTH, EVERYONE
from tests.subjects.claims import _held
from tournaments.entries.links import signup_for
from tournaments.news import byes
from tournaments.results import Outcome

ALLOWED = dict.fromkeys(("entry_link", "mail_entrants", "answer_bye"), BOTH) | {"own_news": EVERYONE}
CLOSED = {"held_entry"}  # It is a holder's.
WRITE_NOTHING = {"entry_link"}


def stages(cast, user):
    tournament = cast.tournament(4, days_ahead=150)
    cast.play(tournament, 1)
    tournament.entries.update(email="pat@example.org")
    first, second = tournament.entries.all()[:2]
    byes.ask(entry=first, number=2, kind=Outcome.HALF_BYE)
    link = signup_for(actor=user, entry=first).get_absolute_url()
    yield (
        user,
        [link, *(reverse(name, args=[tournament.event_id]) for name in ("event_control", "mail_entrants"))],
    )
    holder = User.objects.create_user("holder@example.org", "Holder")
    _held(holder, second.person, cast.officer)
    yield holder, [reverse("held_entry", args=[second.pk])]


def fill(filling):
    filling.tokens["own_news"] = filling.tokens["own_entry"]
    subject, message = (each.replace("\0", "") for each in (ONE_LINE[:100], HOSTILE))
    filling.tournament.event.mailings.create(subject=subject, message=message, recipients=1)
