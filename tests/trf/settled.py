"""What the tests of settled reports, fees and lists share."""

from decimal import Decimal

from ratings.ledger.models import Batch
from ratings.ledger.services import create_list
from tests.builders import signed_in
from tests.trf.desk import dockets, host, on
from tournaments.events import decisions
from trf.desk.fees import record_payment
from trf.desk.models import Dossier
from trf.desk.services import decide_on_report
from trf.reports.uploading import upload_report

MARCH = on("2027-03-05", "2027-03-06", "2027-03-07")


def club_list(cast):
    return create_list(
        actor=cast.officer, federation=cast.federation, name="Club", method_code="k-factor"
    ).code


def accepted(cast, tournament, **more):
    report = cast.submit(tournament, **more)
    decide_on_report(actor=cast.officer, report=report, accept=True)
    return report


def uploaded(cast, rating_list, *, accept=True):
    """A section that is paired elsewhere, whose report of six games is with the federation."""
    source = cast.finished(rating_list=rating_list, **MARCH)
    data = bytes(cast.report(source).data)
    tournament = cast.tournament(system="elsewhere", rating_list=rating_list, **MARCH)
    cast.approve(tournament)
    report = cast.hand_in(
        upload_report(actor=cast.arbiter, tournament=tournament, data=data, filename="a.trf")
    )
    if accept:
        decide_on_report(actor=cast.officer, report=report, accept=True)
    return tournament


def counted():
    """The games that move ratings, by list."""
    batches = Batch.objects.filter(kind="games", replaced_by=None, count__gt=0)
    return {batch.list_code: batch.games.count() for batch in batches}


def french(cast, players=3):
    """With three players and a late application it owes the FFE 36.30: twice 15, and 7 percent of 3 × 30."""
    host(cast, "FRA")
    tournament = cast.tournament(players, entry_fee=Decimal(30), **MARCH)
    cast.approve(tournament, "No register")
    return tournament


def fee(tournament):
    dockets(tournament)
    return str(Dossier.objects.get(pk=tournament.pk).fee)


def pay(cast, tournament):
    record_payment(actor=cast.officer, tournament=tournament, amount=Decimal(fee(tournament)))


def approve_amendment(cast, tournament):
    tournament.refresh_from_db()
    decisions.approve(
        actor=cast.officer, tournament=tournament, seen_revision=tournament.revision, reason="Agreed"
    )
    tournament.refresh_from_db()


def decide(cast, tournament, decision, **more):
    """On the application's page, freshly loaded."""
    tournament.refresh_from_db()
    seen = {f"seen_{tournament.pk}": tournament.revision, "seen_state": tournament.registration}
    answer = signed_in(cast.officer).post(
        f"/desk/{tournament.pk}/application/",
        seen | {"decision": decision, "reason": "So"} | more,
        follow=True,
    )
    tournament.refresh_from_db()
    return answer.text
