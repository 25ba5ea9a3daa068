"""Claims on players, one-tap entry, and reports of wrong games."""

from django.urls import reverse

from config.core.models import User
from ratings.ledger.models import LedgerGame
from tests.hostile.text import HOSTILE
from tests.subjects import SIGNED_IN
from tests.tournaments.test_entries import opened
from tournaments.claims.models import Claim
from tournaments.data.rounds import Game
from trf.complaints import drafts
from trf.complaints.services import complain
from trf.desk.services import decide_on_report

EXEMPT = {"complaints.Complaint.was"}  # The code of a result.
ALLOWED = dict.fromkeys(("claim_person", "my_players", "claims", "complaints"), SIGNED_IN)
CLOSED = {"enter_held", "report_game", "report_rated_game", "complaint"}  # They are a holder's.
WRITE_NOTHING = {"complaints"}


def _held(user, person, by):
    return user.claims.create(
        person=person, fide_id=person.fide_id, relation="self", state="confirmed", decided_by=by
    )


def stages(cast, user):
    tournament, coming = cast.finished(days_ahead=90), opened(cast, cast.tournament(days_ahead=120))
    decide_on_report(actor=cast.officer, report=cast.submit(tournament), accept=True)
    game, other = Game.objects.filter(round__tournament=tournament, round__number=1)
    person, parent = game.white.person, User.objects.create_user("parent@example.org", "Parent")
    claim = _held(parent, person, cast.officer)
    loser = _held(parent, game.black.person, cast.officer).person  # The form's first choice is a win.
    rated = LedgerGame.objects.filter(white=person, black=loser, batch__replaced_by=None).last()
    pages = [
        reverse("claim_person", args=[other.white.person_id]),
        reverse("my_players"),
        tournament.event.get_absolute_url(),
        coming.event.get_absolute_url(),
        reverse("enter_held", args=[coming.pk, claim.pk]),
        reverse("report_game", args=[person.pk, game.pk]),
        reverse("report_rated_game", args=[loser.pk, rated.pk]),
    ]
    yield parent, pages
    complaint = drafts.about_game(person, game.pk)
    complaint.wanted, complaint.message = "0-1", "See the scoresheet."
    complain(actor=parent, complaint=complaint)
    Claim.objects.create(user=parent, person=other.white.person, relation="child")
    yield parent, [complaint.get_absolute_url()]
    yield user, [reverse("claims"), complaint.get_absolute_url()]


def fill(filling):
    game, parent = Game.objects.get(pk=filling.objects["game_id"]), filling.cast.assistant
    person, shown = game.white.person, filling.objects
    filling.fill(reverse("claim_person", args=[person.pk]), "note", relation="self")
    Claim.objects.update(state="confirmed", decided_by=filling.cast.officer, fide_id=person.fide_id)
    refused = Claim.objects.create(user=parent, person=person, relation="child")
    filling.post("claims", {"claim": refused.pk, "refuse": "", "reason": HOSTILE})
    Claim.objects.create(user=parent, person=person, relation="child", note=filling.user.claims.get().note)
    rated = LedgerGame.objects.filter(
        batch__replaced_by=None, batch__source__startswith="reportingperiod"
    ).first()
    _held(filling.user, rated.white, filling.cast.officer)
    shown |= {"held_id": person.pk, "wrong_game_id": game.pk}
    shown |= {"rated_held_id": rated.white_id, "wrong_ledger_game_id": rated.pk}
    shown["claim_id"] = filling.user.claims.filter(person=person).last().pk
    answered = filling.fill("report_game", "message", wanted="-/-").url
    filling.post(answered, {"refuse": "", "reason": HOSTILE})
    filling.fill("report_game", "message", wanted="-/-")
    shown["complaint_id"] = filling.user.complaints.last().pk
    filling.other_pages.append(answered)
