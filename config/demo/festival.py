"""The festival that the demo opens on: three sections in play, with results still coming in."""

from dataclasses import replace
from decimal import Decimal
from itertools import cycle

from config.demo.people import invented_juniors
from config.demo.picture import canal_of_rooks
from config.demo.stage import Stage, section_in
from tournaments.attachments.services import save_sponsor, set_picture
from tournaments.attachments.uploads import event_picture
from tournaments.claims.models import Claim
from tournaments.claims.services import claim_person, decide_claim
from tournaments.crosstable import System
from tournaments.entries.accounts import account_of
from tournaments.entries.models import Payment
from tournaments.entries.payments import record_payment, set_details, set_discount
from tournaments.events.services import change_page
from tournaments.hall.announcements import post_announcement
from tournaments.models import UNRATED, Event, Tournament
from tournaments.players.services import set_absences
from tournaments.prizes.awards import Sharing
from tournaments.prizes.models import PrizeGroup
from tournaments.prizes.services import set_prizes
from tournaments.results import Outcome
from tournaments.rounds.tables import set_first_tables

_REGULATIONS = """\
Five rounds in three days, beside the old canal. The Masters and the Challengers are FIDE-rated.

## In the hall

- A player who is more than **30 minutes** late loses the game.
- Phones stay switched off, in a bag.

## Prizes

Players with equal points share the money by the Hort system. The prizes are given after round 5.
"""
_SPONSORS = ("Grachtzicht Bakery", "Rook & Rudder Boats", "The Quiet Bishop Bookshop")
_ANNOUNCEMENTS = (
    "Welcome! The analysis room is upstairs, and the café is open all day.",
    "A blue scarf was found at table 7. Ask for it at the arbiters' desk.",
    "Round 4 starts at 15:00. Before it, the top game is explained in the café.",
)


def canal_open(stage: Stage) -> None:
    rated = replace(section_in(-1, 5, "90+30", "fide-standard"), entry_fee=Decimal(45), youth_fee=Decimal(25))
    youth = section_in(-1, 5, "45+15", UNRATED, system=System.ROUND_ROBIN, name="Juniors")
    masters, challengers, juniors = stage.event(
        "Canal Open",
        "Utrecht",
        replace(rated, name="Masters"),
        replace(rated, name="Challengers", entry_fee=Decimal(35)),
        replace(youth, entry_fee=Decimal(10)),
    )
    event = masters.event
    _describe(stage, event)
    set_first_tables(
        actor=stage.organiser, event=event, firsts={masters.pk: 1, challengers.pk: 21, juniors.pk: 41}
    )
    for section in (masters, challengers):
        stage.approve(section)
    stage.enter(masters, stage.people[1:41:2])
    stage.enter(challengers, stage.people[54:98:2])
    stage.enter(juniors, invented_juniors(stage.chance))
    _set_prizes(stage, masters, challengers, juniors)
    _take_fees(stage, masters, challengers, juniors)
    entries = list(challengers.entries.all())
    set_absences(actor=stage.arbiter, entry=entries[4], byes={2: Outcome.HALF_BYE}, withdrawn_from=None)
    set_absences(actor=stage.arbiter, entry=entries[17], byes={}, withdrawn_from=3)
    for section, left_open in ((masters, 5), (challengers, 3), (juniors, 1)):
        stage.play(section, 3, left_open)
    for text in _ANNOUNCEMENTS:
        post_announcement(actor=stage.arbiter, event=event, text=text)
    _claim_the_record(stage, masters)


def _describe(stage: Stage, event: Event) -> None:
    page = {"regulations": _REGULATIONS, "contact": "organiser@demo.invalid", "currency": "EUR"}
    change_page(actor=stage.organiser, event=event, particulars=page | {"is_listed": True})
    set_picture(actor=stage.organiser, event=event, files=event_picture(canal_of_rooks()))
    for name in _SPONSORS:
        save_sponsor(actor=stage.organiser, event=event, name=name)


def _set_prizes(stage: Stage, masters: Tournament, challengers: Tournament, juniors: Tournament) -> None:
    prizes = {
        masters: [
            PrizeGroup(name="Overall", cents=[60_000, 40_000, 20_000]),
            PrizeGroup(name="Women", sex="w", cents=[15_000]),
        ],
        challengers: [
            PrizeGroup(name="Overall", cents=[30_000, 20_000, 10_000]),
            PrizeGroup(name="Under 1700", rating_to=1699, cents=[6000, 4000]),
        ],
        juniors: [PrizeGroup(name="Overall", cents=[2500], trophies=["Gold cup", "Silver cup"])],
    }
    for section, groups in prizes.items():
        set_prizes(actor=stage.organiser, tournament=section, sharing=Sharing.HORT, groups=groups)


def _take_fees(stage: Stage, *sections: Tournament) -> None:
    """The last two of each section have yet to pay."""
    details = {"instructions": "Pay at the desk beside the entrance, in cash or by card."}
    set_details(actor=stage.organiser, event=sections[0].event, details=details)
    methods = cycle((Payment.Method.TRANSFER, Payment.Method.CASH, Payment.Method.CARD))
    for section in sections:
        for entry in list(section.entries.all())[:-2]:
            fee = account_of(entry).fee
            if entry.title == "GM":
                set_discount(actor=stage.organiser, entry=entry, amount=fee, reason="Grandmasters play free.")
            else:
                record_payment(actor=stage.organiser, entry=entry, amount=fee, method=next(methods))


def _claim_the_record(stage: Stage, masters: Tournament) -> None:
    person = masters.entries.get(fide_id=stage.in_form.fide_id).person
    assert person, "An entry with an ID is linked."
    claim = claim_person(actor=stage.player, person=person, relation=Claim.Relation.SELF)
    decide_claim(actor=stage.officer, claim=claim, confirm=True)
