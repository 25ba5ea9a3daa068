from django.db import transaction
from django.urls import reverse

from config.core.changelog import log
from config.core.errors import Refused
from config.core.models import User
from config.core.notices import notify
from config.core.roles import Access, Action, Role
from config.core.text import _
from ratings.federations.access import rules_changed
from ratings.federations.models import Federation, Officer


def require_administrator(actor: User) -> None:
    Access(frozenset([Role.ADMINISTRATOR] if actor.is_superuser else [])).require(Action.APPOINT)


@transaction.atomic
def appoint_officer(*, actor: User, federation: Federation, email: str) -> Officer:
    require_administrator(actor)
    user = User.objects.filter(email__iexact=email).first()
    if user is None:
        raise Refused(_("No account has the address %(email)s. Ask them to sign up first.", email=email))
    officer, created = Officer.objects.get_or_create(federation=federation, user=user)
    if created:
        rules_changed.send(None, federation=federation)
        log(actor, federation, _("Appointed %(name)s as officer", name=user.name))
        notify(
            [user],
            _("You are an officer of %(federation)s.", federation=federation),
            reverse("desk"),
            but=actor,
        )
    return officer


@transaction.atomic
def dismiss_officer(*, actor: User, officer: Officer) -> None:
    require_administrator(actor)
    rules_changed.send(None, federation=officer.federation)
    officer.delete()
    log(actor, officer.federation, _("Removed %(name)s as officer", name=officer.user.name))
