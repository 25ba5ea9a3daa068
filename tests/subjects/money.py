"""The entry form's questions, and payments."""

from django.urls import reverse

from config.core.controls import one_line
from tests.hostile.text import HOSTILE
from tests.subjects import BOTH
from tournaments.data.players import Entry
from tournaments.entries.models import Answer, Payment, Question
from tournaments.models import Tournament

_QUESTIONS = ("entry_questions", "add_question", "edit_question", "remove_question", "entry_answers")
_PAYMENTS = ("payments", "player_payments", "former_payments", "remove_payment")
ALLOWED = dict.fromkeys(_QUESTIONS + _PAYMENTS, BOTH) | {"payment_details": {"organiser"}}
WRITE_NOTHING = {"entry_answers", "payments"}
EXEMPT = {"entries.PaymentDetails.iban", "entries.PaymentDetails.link"}  # Each has a strict form.
TYPED = {"link": "https://pay.example.org/", "iban": "GB82WEST12345698765432", "age": "U11"}


def _rows(event_id):
    question = Question.objects.create(event_id=event_id, label="Lunch?", kind="yes-no")
    payment = Payment.objects.create(event_id=event_id, payer="Gone, Gus", amount=5, method="cash")
    return {"question_id": question.pk, "payment_id": payment.pk}


def objects(cast, known):
    return _rows(known["event_id"])


def stages(cast, user):
    tournament = cast.tournament(4, entry_fee=20)
    event, rows = tournament.event_id, _rows(tournament.event_id)
    pages = [reverse(name, args=[event]) for name in ("entry_questions", "add_question", "payment_details")]
    pages.append(reverse("edit_question", args=[event, rows["question_id"]]))
    pages.append(reverse("former_payments", args=[event, rows["payment_id"]]))
    yield user, [*pages, reverse("player_payments", args=[event, tournament.entries.first().pk])]


def fill(filling):
    filling.fill("add_question", "label", kind="choice", options=f"{one_line(HOSTILE)[:100]}\nOther")
    question, signup = Question.objects.get(), filling.tournament.signups.first()
    Answer.objects.create(signup=signup, question=question, text=question.label)
    filling.fill("payment_details", "holder", link="https://pay.example.org/?a=\"><b>'", iban=TYPED["iban"])
    section = Tournament.objects.filter(entries=Entry.objects.get(pk=filling.objects["entry_id"]))
    fee = section.get().entry_fee
    section.update(entry_fee=20)
    filling.fill("player_payments", "note", amount="1")
    filling.fill("player_payments", "discount", discount="1")
    section.update(entry_fee=fee)
    gone = Payment.objects.last()
    gone.pk, gone.entry, gone.payer = None, None, gone.note
    gone.save()
    filling.objects |= {"question_id": question.pk, "payment_id": gone.pk}
