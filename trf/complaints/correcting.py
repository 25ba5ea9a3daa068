"""What upholding a complaint changes. Call these with the locks of `services._locked`."""

from django.db.models import F

from config.core.changelog import differences, key_of
from config.core.errors import Refused
from config.core.models import User
from config.core.notices import notify
from config.core.roles import Role
from config.core.text import _
from ratings.ledger.corrections import LONGEST_REASON, Change, correct_game, preview_change
from ratings.ledger.effects import Effect
from ratings.ledger.models import Batch
from ratings.ledger.versions import Outcome
from tournaments.access import people_of
from tournaments.changes import record
from tournaments.data.rounds import Game
from tournaments.models import Tournament
from tournaments.rounds import manual
from tournaments.rounds.scores import counts_for_rating_only, enter_result
from trf.complaints.cases import Case, halves_of

_NOT_FOUND = _(
    "This game was not found among the recorded games. Correct it on the player's page at the desk, "
    "or ask the arbiter for a corrected report."
)


def correct_as_arbiter(actor: User, case: Case, reason: str) -> None:
    game, tournament, needs_swap = case.game, case.tournament, case.needs_swap
    assert game, "Only a game that was played here goes to an arbiter."
    assert tournament
    if game.is_disputed:
        raise Refused(_("This game has two results. Choose the right one first."))
    if case.wanted is not case.recorded:
        enter_result(
            actor=actor,
            game=game,
            result=case.wanted,
            seen_version=game.version,
            reason=reason,
            for_rating_only=counts_for_rating_only(tournament, game),
        )
    if needs_swap:  # The game has been played that way, whatever the pairing rules wanted.
        change = manual.Change(actor, tournament, game.round.number, reason, despite_warnings=True)
        manual.swap_colours(change, game.pk)


def correct_as_officer(actor: User, case: Case, reason: str) -> None:
    if change := _ledger_change(case):
        federation = case.complaint.federation
        correct_game(actor=actor, federation=federation, change=change, reason=reason[:LONGEST_REASON])
    if case.game and case.tournament and (case.wanted is not case.recorded or case.needs_swap):
        _correct_for_rating(actor, case, case.tournament, case.game, reason)


def _correct_for_rating(actor: User, case: Case, tournament: Tournament, game: Game, reason: str) -> None:
    """So that the player's record, and any later report, agree with the ledger. The standings stay."""
    label = _("Result for rating only")
    changes = differences({label: str(case.recorded_line)}, {label: str(case.wanted_line)})
    Game.objects.filter(pk=game.pk).update(
        rating_result="" if case.wanted is game.outcome else case.wanted,
        colours_reversed=game.colours_reversed != case.needs_swap,
        version=F("version") + 1,
    )
    news = _("The officer corrected a game for rating: %(game)s.", game=case.title)
    record(actor, tournament, news, changes=changes, reason=reason, affects_integrity=True)
    notify(people_of(tournament.event, Role.ARBITER), news, case.complaint.get_absolute_url(), but=actor)


def ledger_effects(case: Case) -> list[Effect]:
    """It refuses what `correct_as_officer` would refuse."""
    change = _ledger_change(case)
    return preview_change(case.complaint.federation, change) if change else []


def _ledger_change(case: Case) -> Change | None:
    """None if the ledger is right as it is."""
    rated, game, halves = case.ledger_game, case.game, halves_of(case.wanted)
    if not rated and halves_of(case.recorded):
        # For FIDE the ledger has only the games that count. For a national list it has all that were played.
        if case.tournament and case.tournament.national_code:
            raise Refused(_NOT_FOUND)
        return None
    if not halves:
        return Change.voiding(rated) if rated else None
    if not game:
        assert rated, "The case exists."
        is_right = halves == (rated.white_halves, rated.black_halves)
        return None if is_right else Change.of_result(rated, *halves)
    if not game.white.person or not game.black.person:
        raise Refused(_NOT_FOUND)
    white, black = game.white.person.survivor.pk, game.black.person.survivor.pk
    is_reversed = game.colours_reversed != case.needs_swap
    new = Outcome(black, white, halves[1], halves[0]) if is_reversed else Outcome(white, black, *halves)
    if rated:
        now = (rated.white.survivor.pk, rated.black.survivor.pk, rated.white_halves, rated.black_halves)
        return None if now == tuple(new) else Change.replacing(rated, new)
    # It was reported as not played. The national list comes last, and has every game.
    assert case.accepted_period
    batches = Batch.objects.filter(source=key_of(case.accepted_period), replaced_by=None)
    batch = batches.filter(list_code__in=case.accepted_period.tournament.rating_lists[-1:]).first()
    return Change.adding(batch, case.day or batch.last_day, new) if batch else None
