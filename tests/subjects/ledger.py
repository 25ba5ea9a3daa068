"""Merges, corrections of single games, and history."""

from datetime import date
from decimal import Decimal

from config.core.models import Job
from ratings.ledger.corrections import Change, correct_game
from ratings.ledger.effects import work_out_effect
from ratings.ledger.models import LedgerGame, Person
from ratings.ledger.recording import Played, Source, file_history

_PREVIEWED = ("merge_people", "add_game", "correct_game", "past_lists")
ALLOWED = {name: {"officer"} for name in (*_PREVIEWED, "undo_correction", "rating_effect")}
WRITE_NOTHING = {"rated_people", "rating_effect"}
OTHER_WRITES = dict.fromkeys(
    _PREVIEWED, "It saves only after a preview. See tests/ratings/test_corrections.py."
)
EXEMPT = {
    *("ledger.Merge.changes", "ledger.Merge.dropped_ratings", "ledger.GameCorrection.source"),
    *("ledger.GameCorrection.old", "ledger.GameCorrection.new"),
}


def corrected_game(cast, person_id, title, reason):
    day, federation = date(2020, 1, 1), cast.federation
    players = [federation.people.get(pk=person_id), Person(name="Past, Pia", national_id="PAST1")]
    games = [Played(day, 0, 1, Decimal(1), Decimal(0))]
    batch = file_history(
        cast.officer, federation, Source("old:1", title, "", "national", day), players, games
    )
    change = Change.of_result(batch.games.get(), 1, 1)
    correction = correct_game(actor=cast.officer, federation=federation, change=change, reason=reason)
    game = LedgerGame.objects.get(batch__source="old:1", batch__replaced_by=None)
    return {"ledger_game_id": game.pk, "correction_id": correction.pk}


def worked_out_effect(cast, person_id):
    rating_list = cast.federation.rating_lists.first()
    arguments = {"list_id": rating_list.pk, "day": "2020-02-01", "shown": [person_id]}
    job, _created = Job.objects.get_or_create(
        kind=work_out_effect.name,
        state=Job.State.DONE,
        defaults={"arguments": arguments, "result": {"ratings": [(person_id, 1500, 1510)]}},
    )
    return {"effect_id": job.pk}


def objects(cast, known):
    return corrections(cast, known) | worked_out_effect(cast, known["person_id"])


def corrections(cast, known):
    if correction := cast.federation.game_corrections.filter(source="old:1").first():
        game = LedgerGame.objects.get(batch__source="old:1", batch__replaced_by=None)
        return {"ledger_game_id": game.pk, "correction_id": correction.pk}
    return corrected_game(cast, known["person_id"], "Old Open", "The sheets say so.")


def fill(filling):
    person = filling.cast.federation.people.get(pk=filling.objects["person_id"])
    filling.objects |= corrected_game(filling.cast, person.pk, person.name, person.name)
    filling.objects |= worked_out_effect(filling.cast, person.pk)
    other = filling.cast.federation.people.create(
        name=person.name, name_key=person.name_key, club=person.club
    )
    merge = f"{filling.url('merge_people')}?person={person.pk}"
    filling.other_pages += [merge, f"{merge}&person={other.pk}"]
