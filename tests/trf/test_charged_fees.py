"""Nothing that an organiser does alone lowers a fee that is charged."""

from datetime import date
from decimal import Decimal
from importlib import import_module

import pytest
from django.apps import apps

from config.core.models import Notice
from ratings.federations.policies import editions_of, save_policy
from tests.builders import person, signed_in
from tests.trf.desk import at, on
from tests.trf.settled import accepted, approve_amendment, decide, fee, french, pay
from tournaments.events import decisions, registration
from tournaments.models import Tournament
from tournaments.players.services import change_player, remove_player
from trf.desk.fees import bills_of
from trf.desk.models import Dossier
from trf.desk.services import record_rated, record_sent


@pytest.fixture(autouse=True)
def today(time_machine):
    time_machine.move_to(at("2027-02-25"))


def on_the_fees_page(cast, tournament, **posted):
    url = f"/desk/federations/{cast.federation.pk}/fees/?month=2027-03-01"
    return signed_in(cast.officer).post(url, {"tournament": tournament.pk} | posted, follow=True).text


@pytest.mark.parametrize("is_paid", [True, False])
def test_entry_fees_of_0_lower_the_fee_only_once_they_are_approved(cast, is_paid):
    tournament = french(cast)
    if is_paid:
        pay(cast, tournament)
    cast.change(tournament, entry_fee=Decimal(0))
    assert fee(tournament) == "36.30"
    decisions.refuse(actor=cast.officer, tournament=tournament, reason="They were collected")
    assert fee(tournament) == "36.30"
    decide(cast, tournament, "undo")
    approve_amendment(cast, tournament)
    assert (fee(tournament), tournament.entry_fee) == ("30.00", 0)
    decide(cast, tournament, "undo")
    assert fee(tournament) == "36.30"


@pytest.mark.long
def test_other_settings_do_not_lower_an_approved_fee_either(cast):
    cast.change(tournament := french(cast), rating_list="ffe-rapid")
    assert fee(tournament) == "36.30"


@pytest.mark.long
def test_a_paid_fee_stays_in_its_month_until_new_dates_are_approved(cast):
    pay(cast, tournament := french(cast))
    cast.change(tournament, **on("2027-04-05", "2027-04-06", "2027-04-07"))
    months = date(2027, 3, 1), date(2027, 4, 1)
    assert [len(bills_of(cast.federation, month)) for month in months] == [1, 0]
    approve_amendment(cast, tournament)
    assert [len(bills_of(cast.federation, month)) for month in months] == [0, 1]


def remove(cast, tournament):
    remove_player(actor=cast.organiser, entry=tournament.entries.first())


def give_title(cast, tournament):
    change_player(actor=cast.organiser, entry=tournament.entries.first(), person=person(1, title="IM"))


def cancel(cast, tournament):
    registration.cancel(actor=cast.organiser, tournament=tournament, reason="No hall")


@pytest.mark.parametrize(("act", "lower"), [(remove, "34.20"), (give_title, "34.20"), (cancel, "30.00")])
@pytest.mark.long
def test_a_lower_fee_is_a_proposal_which_the_officer_accepts_and_takes_back(cast, act, lower):
    pay(cast, tournament := french(cast))
    act(cast, tournament)
    assert fee(tournament) == "36.30"
    assert sum(lower in str(each.text) for each in Notice.objects.filter(user=cast.officer)) == 1
    assert "changed while" in on_the_fees_page(cast, tournament, decision="change", amount="35.00")
    assert "Overpaid" in on_the_fees_page(cast, tournament, decision="change", amount=lower)
    assert fee(tournament) == lower
    on_the_fees_page(cast, tournament, decision="undo", amount=lower)
    assert fee(tournament) == "36.30"


@pytest.mark.long
def test_a_paid_fee_still_grows_and_an_unpaid_one_follows_the_entries(cast):
    remove(cast, tournament := french(cast))
    pay(cast, tournament)
    late = cast.enter(tournament, person(7))
    assert (fee(tournament), Dossier.objects.get().owed) == ("36.30", Decimal("2.10"))
    remove_player(actor=cast.organiser, entry=late)
    assert (fee(tournament), Dossier.objects.get().owed) == ("34.20", 0)


def test_a_payment_from_before_the_upgrade_is_kept_too(cast):
    pay(cast, tournament := french(cast))
    Dossier.objects.update(charged_for={})
    remove(cast, tournament)
    assert fee(tournament) == "36.30"


@pytest.mark.long
def test_accepting_the_report_charges_the_fee_and_a_finished_event_keeps_its_tariff(cast):
    cast.play(tournament := french(cast, players=4), 1, 2, 3)
    report = accepted(cast, tournament)
    entry = tournament.entries.first()
    change_player(actor=cast.organiser, entry=entry, person=person(1, title="IM"))
    assert fee(tournament) == "38.40"
    record_sent(actor=cast.officer, reports=[report])
    record_rated(actor=cast.officer, reports=[report], month=date(2027, 4, 1))
    assert fee(tournament) == "38.40"
    policy = editions_of(cast.federation)[-1]
    dearer = {**policy.texts, "fee_fide": "50"}
    save_policy(
        actor=cast.officer,
        federation=cast.federation,
        valid_from=policy.valid_from,
        texts=dearer,
        is_confirmed=True,
    )
    cast.change(tournament, event={"venue": "Old library"})
    assert fee(tournament) == "38.40"


@pytest.mark.long
def test_a_fee_stays_on_the_page_when_its_only_organiser_has_gone(cast):
    french(cast).event.memberships.filter(role="organiser").delete()
    url, officer = f"/desk/federations/{cast.federation.pk}/fees/?month=2027-03-01", signed_in(cast.officer)
    assert "36.30 of 36.30" in officer.get(url).text
    assert "Nobody is told of these fees" in officer.get(url).text
    assert (
        officer.get(f"{url}&as=csv")
        .text.splitlines()[1]
        .startswith("Events without an organiser,,Lantern Weekend")
    )


@pytest.mark.long
def test_the_upgrade_finds_what_was_paid_and_finished(cast):
    paid, cancelled = french(cast, players=0), french(cast, players=0)
    pay(cast, paid)
    cancel(cast, cancelled)
    fee(cancelled)
    Tournament.objects.update(is_fee_paid=False)
    Dossier.objects.update(is_finished=False)
    import_module("trf.desk.migrations.0002_charged_fees_and_issued_ids").mark_paid_and_finished(apps, None)
    assert list(Tournament.objects.values_list("is_fee_paid", "dossier__is_finished")) == [
        (True, False),
        (False, True),
    ]
