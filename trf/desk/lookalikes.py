"""The officer's answer to "Perhaps the same as" on the ID desk."""

from django.db import transaction

from config.core.changelog import log
from config.core.errors import Refused
from config.core.models import User
from config.core.text import _
from ratings.federations.access import lock_federation
from ratings.federations.models import Federation
from trf.desk.models import NewcomerDecision
from trf.desk.newcomers import lookalikes, newcomers_of


@transaction.atomic
def decide_on_lookalike(*, actor: User, federation: Federation, key: str, other: str, is_same: bool) -> None:
    """Two who are the same become one row, and the ID that it gets then links them."""
    lock_federation(actor, federation)
    everyone = newcomers_of(federation)
    first = next((each for each in everyone if each.key == key), None)
    second = (
        next((each for each in lookalikes(first, everyone) if each.key == other), None) if first else None
    )
    if not first or not second:
        raise Refused(
            _("One of those players has changed meanwhile. Nothing was saved. Look at the list again.")
        )
    if is_same and (shared := next((each for each in first.tournaments if each in second.tournaments), None)):
        raise Refused(_("Both are players of %(event)s, so they cannot get one ID.", event=shared))
    NewcomerDecision.objects.create(federation=federation, one=key, other=other, is_same=is_same)
    names = {"name": first.particulars.name, "other": second.particulars.name}
    summary = (
        _("Decided that %(name)s and %(other)s get one FIDE ID", **names)
        if is_same
        else _("Decided that %(name)s and %(other)s are different people", **names)
    )
    log(actor, federation, summary)


@transaction.atomic
def forget_decision(*, actor: User, federation: Federation, decision_id: int) -> None:
    lock_federation(actor, federation)
    for newcomer in newcomers_of(federation):
        for decision, _name in newcomer.decisions:
            if decision.pk == decision_id:
                decision.delete()
                log(
                    actor,
                    federation,
                    _("Undid a decision on who %(name)s is", name=newcomer.particulars.name),
                )
                return
    raise Refused(_("That decision has been undone already."))
