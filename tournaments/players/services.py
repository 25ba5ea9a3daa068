"""Entering players, and their byes and withdrawals."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import Max, Q

from config.core.changelog import Undo, differences, permanent
from config.core.errors import Refused
from config.core.languages import in_english
from config.core.models import User
from config.core.roles import Action
from config.core.text import Text, _, listed
from ratings.lists.queries import Standing
from ratings.rules.identity import Identity, names_agree
from tournaments.changes import lock, record
from tournaments.crosstable import MAX_PLAYERS
from tournaments.data.player_queries import entry_of, standing_of
from tournaments.data.players import Entry, EntryRating
from tournaments.data.round_queries import last_paired_round, last_published_round
from tournaments.data.rounds import Bye, Game, Round
from tournaments.data.teams import Board
from tournaments.models import Numbering, Play, Tournament
from tournaments.players.clashes import refuse_clash
from tournaments.players.fallback import store_fallbacks
from tournaments.players.half_byes import why_no_half_bye
from tournaments.players.linking import hand_over, link_entries, tidy_people
from tournaments.players.national import with_national_ratings
from tournaments.players.numbering import assign_numbers, numbers_of, renumber, undo_of_numbers
from tournaments.players.person import Person
from tournaments.players.withdrawal import set_withdrawal, withdrawal_rounds
from tournaments.results import Outcome

REQUESTED_BYES = (Outcome.HALF_BYE, Outcome.ZERO_BYE, Outcome.FULL_BYE)
Absences = tuple[Mapping[int, Outcome], int | None]  # The byes to come, and the round of the withdrawal.


@transaction.atomic
def add_player(
    *, actor: User, tournament: Tournament, person: Person, half_points: int = 0, moving: Entry | None = None
) -> Entry:
    """A late entrant gets a half-point bye in the first `half_points` of the rounds that they missed.

    `moving` is their entry in another section, which the caller removes next.
    """
    return insert_player(actor, lock(tournament, actor, Action.MANAGE_PLAYERS), person, half_points, moving)


def insert_player(
    actor: User | None,
    tournament: Tournament,
    person: Person,
    half_points: int = 0,
    moving: Entry | None = None,
    *,
    joins_squad: bool = False,
) -> Entry:
    """Call it with the tournament locked."""
    if tournament.has_teams and not joins_squad:
        raise Refused(_("Teams play this section. Add the player to a squad, under Teams."))
    paired = last_published_round(tournament)
    last_number = tournament.entries.aggregate(last=Max("start_number"))["last"] or 0
    if not tournament.is_paired_here:
        raise Refused(_("This section is paired elsewhere, so its players come with its report."))
    if last_number >= MAX_PLAYERS:
        raise Refused(_("A section holds at most %(limit)s players.", limit=MAX_PLAYERS))
    is_closed = paired and not tournament.pairing_system.allows_late_entry
    if not joins_squad and (tournament.play == Play.FINISHED or is_closed):
        raise Refused(_("Nobody can join a round robin that has begun, or a tournament that has ended."))
    entry = Entry(tournament=tournament, start_number=last_number + 1)
    entry.no_half_byes = bool(moving and moving.no_half_byes)
    [person] = with_national_ratings(tournament, [person])
    refuse_clash(tournament, person, moving)
    _write(tournament, entry, person)
    if moving:
        hand_over(moving, entry)
    renumber(tournament, entry)
    missed = tournament.rounds.filter(number__lte=min(half_points, paired))
    byes = Bye.objects.bulk_create(Bye(entry=entry, round=each, kind=Outcome.HALF_BYE) for each in missed)
    summary = _("Entered %(name)s", name=entry.name)
    record(
        actor,
        tournament,
        summary,
        changes=differences({}, person.described() | {_("Half-point byes"): len(byes) or None}),
        affects_integrity=bool(paired),
        undo=None if joins_squad or moving else {"kind": "late-entry", "entry": entry.pk},
    )
    return entry_of(tournament, entry.pk)


@transaction.atomic
def change_player(*, actor: User, entry: Entry, person: Person) -> None:
    tournament = lock(entry.tournament, actor, Action.MANAGE_PLAYERS)
    entry = entry_of(tournament, entry.pk)
    is_same = (person.rating, person.second_rating) == (entry.rating, entry.second_rating)
    person = replace(person, letter=entry.letter if is_same else "")
    Entry.objects.filter(pk=entry.pk).update(email=person.email, phone=person.phone)
    if changes := differences(Person.of(entry).described(), person.described()):
        ratings = {
            "before": [entry.rating, entry.second_rating],
            "after": [person.rating, person.second_rating],
        }
        _write(tournament, entry, person)
        moved = renumber(tournament) and bool(last_published_round(tournament))
        summary = _("Changed %(name)s, and with that the start numbers") if moved else _("Changed %(name)s")
        record(
            actor,
            tournament,
            summary.filled(name=entry.name),
            changes=changes,
            affects_integrity=moved,
            undo=None if is_same else {"kind": "ratings", "entry": entry.pk, **ratings},
        )


def _write(tournament: Tournament, entry: Entry, person: Person) -> None:
    others = tournament.entries.exclude(pk=entry.pk)
    has_new_id = person.fide_id and person.fide_id != entry.fide_id
    if has_new_id and (holder := others.filter(fide_id=person.fide_id).first()):
        raise Refused(
            _("%(name)s is entered with FIDE ID %(id)s already.", name=holder.name, id=person.fide_id)
        )
    identity = Identity.of(person)
    if identity.number and identity.number != Identity.of(entry).number:
        for other in tournament.entries.filter(national_id__iexact=identity.number):
            if names_agree(identity, Identity.of(other)):
                raise Refused(
                    _(
                        "%(name)s is entered with national ID %(id)s already.",
                        name=other.name,
                        id=identity.number,
                    )
                )
    if person.fixed_board and (sitter := others.filter(fixed_board=person.fixed_board).first()):
        raise Refused(
            _("Board %(board)s is fixed for %(name)s already.", board=person.fixed_board, name=sitter.name)
        )
    is_someone_else = not entry.pk or identity != Identity.of(entry)
    store_person(tournament, entry, person, standing_of(tournament, person.fide_id))
    if is_someone_else:
        store_fallbacks(tournament, [entry])


def store_person(tournament: Tournament, entry: Entry, person: Person, listed: Standing | None) -> None:
    before = {entry.pk: Identity.of(entry)} if entry.pk else {}
    person.fill(entry).save()
    if entry.person_id and before == {entry.pk: Identity.of(entry)}:
        tidy_people([entry.person_id])
    else:
        link_entries([entry], before)
    sources = {(each.rating_list, each.value): each.source for each in entry.ratings.all()}
    entry.ratings.all().delete()
    for rating in ratings_of(tournament, entry, person, listed):
        if rating.source == EntryRating.Source.TYPED:  # One that has not changed keeps its origin.
            rating.source = sources.get((rating.rating_list, rating.value), rating.source)
        rating.save()


def ratings_of(
    tournament: Tournament, entry: Entry, person: Person, listed: Standing | None
) -> Iterator[EntryRating]:
    """A rating that agrees with the list is recorded as the list's."""
    if person.rating:
        source = listed.source if listed and listed.rating == person.rating else EntryRating.Source.TYPED
        yield EntryRating(
            entry=entry,
            rating_list=tournament.main_list,
            value=person.rating,
            k_factor=person.k_factor,
            source=source,
        )
    if person.second_rating and tournament.second_list:
        yield EntryRating(entry=entry, rating_list=tournament.second_list, value=person.second_rating)


@transaction.atomic
def remove_player(*, actor: User, entry: Entry) -> None:
    delete_entry(actor, lock(entry.tournament, actor, Action.MANAGE_PLAYERS), entry)


def delete_entry(actor: User | None, tournament: Tournament, entry: Entry) -> None:
    """Call it with the tournament locked."""
    entry = entry_of(tournament, entry.pk)
    was_paired = (
        Game.objects.filter(Q(white=entry) | Q(black=entry)).exists()
        or entry.byes.filter(kind=Outcome.PAIRING_BYE).exists()
    )
    if Board.objects.filter(Q(home=entry) | Q(away=entry)).exists():
        raise Refused(
            _(
                "%(name)s is in a line-up. Change that line-up, or give the player a last day in the squad.",
                name=entry.name,
            )
        )
    has_fixed_field = tournament.pairing_system.is_predetermined and not tournament.has_teams
    if was_paired or (has_fixed_field and last_paired_round(tournament)):
        raise Refused(
            _("%(name)s has been paired. Withdraw them instead, or discard the draft.", name=entry.name)
        )
    changes = differences(Person.of(entry).described(), {})
    entry.delete()
    tidy_people([entry.person_id])
    renumber(tournament)
    started = bool(last_published_round(tournament))
    record(
        actor,
        tournament,
        _("Removed %(name)s", name=entry.name),
        changes=changes,
        affects_integrity=started,
        undo=permanent(_("This cannot be undone, because the entry is deleted. Enter the player again.")),
    )


def requested_byes(entry: Entry) -> dict[int, Outcome]:
    """By round. The pairing bye is not among them, so they give no draft away."""
    byes = entry.byes.filter(kind__in=REQUESTED_BYES)
    return {number: Outcome(kind) for number, kind in byes.values_list("round__number", "kind")}


@transaction.atomic
def set_absences(
    *, actor: User, entry: Entry, byes: Mapping[int, Outcome], withdrawn_from: int | None
) -> None:
    replace_absences(actor, lock(entry.tournament, actor, Action.MANAGE_PLAYERS), entry, byes, withdrawn_from)


def replace_absences(
    actor: User | None,
    tournament: Tournament,
    entry: Entry,
    byes: Mapping[int, Outcome],
    withdrawn_from: int | None,
) -> None:
    """`byes` replace all that the player has in the rounds not yet published. Call it with the lock."""
    entry = entry_of(tournament, entry.pk)
    if tournament.has_teams and (byes or withdrawn_from not in (None, entry.withdrawn_from)):
        raise Refused(
            _("In this section only a whole team takes a bye or withdraws. Change its squad instead.")
        )
    coming = {each.number: each for each in tournament.rounds.exclude(state=Round.State.PUBLISHED)}
    if not {*byes} <= {*coming}:
        raise Refused(_("That round has been published meanwhile. Enter a forfeit there instead."))
    if withdrawn_from not in (None, entry.withdrawn_from, *withdrawal_rounds(tournament, entry)):
        raise Refused(_("That round has been published or played meanwhile. Choose a later one."))
    if entry.is_expelled:
        raise Refused(_("%(name)s is expelled. An arbiter lifts that first.", name=entry.name))
    if byes and not tournament.pairing_system.allows_requested_byes:
        raise Refused(
            _("A round robin has no requested byes. Enter a forfeit, or play the game on another day.")
        )
    if Outcome.HALF_BYE in byes.values() and (barred := why_no_half_bye(tournament, entry)):
        raise Refused(barred)
    if withdrawn_from and any(number >= withdrawn_from for number in byes):
        raise Refused(_("A player who has withdrawn takes no byes. Cancel the bye, or withdraw them later."))
    requested = entry.byes.filter(round__in=coming.values(), kind__in=REQUESTED_BYES)
    earlier = {bye.round.number: Outcome(bye.kind) for bye in requested}, entry.withdrawn_from
    before = absences_described(tournament, *earlier)
    if not (changes := differences(before, absences_described(tournament, byes, withdrawn_from))):
        return
    requested.exclude(round__number__in=byes).delete()  # One that stays keeps its reason.
    for number, kind in byes.items():  # It replaces the pairing bye of a draft, which is stale now.
        Bye.objects.update_or_create(entry=entry, round=coming[number], defaults={"kind": kind})
    changes = [*changes, *set_withdrawal(tournament, entry, withdrawn_from)]
    summary = _("Changed the absences of %(name)s", name=entry.name)
    record(
        actor,
        tournament,
        summary,
        changes=changes,
        affects_integrity=Outcome.FULL_BYE in byes.values(),
        undo=undo_of_absences(entry.pk, earlier, (byes, withdrawn_from)),
    )


def undo_of_absences(side: int, before: Absences, after: Absences) -> Undo:
    """`side` is the key of the player or the team."""
    return {"kind": "absences", "side": side, "before": before, "after": after}


@in_english()
def absences_described(
    tournament: Tournament, byes: Mapping[int, Outcome], withdrawn_from: int | None
) -> dict[Text, object]:
    named = (
        listed([number, tournament.pairing_system.bye_label(byes[number])], ": ") for number in sorted(byes)
    )
    return {_("Byes by round"): listed(named), _("Withdrawn from round"): withdrawn_from}


@transaction.atomic
def draw_lots(*, actor: User, tournament: Tournament) -> None:
    tournament = lock(tournament, actor, Action.MANAGE_PLAYERS)
    if tournament.has_teams:
        raise Refused(_("Teams play this section. Draw lots for their numbers under Teams."))
    if not tournament.pairing_system.draws_start_numbers or last_paired_round(tournament):
        raise Refused(_("Lots are drawn for a round robin, before its first round is paired."))
    entries = list(tournament.entries.all())
    secrets.SystemRandom().shuffle(entries)
    _set_numbers(actor, tournament, entries, _("Drew lots for the start numbers"))


def can_set_numbers(tournament: Tournament) -> bool:
    """A Swiss is numbered by rating, and teams have numbers of their own."""
    is_free = tournament.pairing_system.draws_start_numbers and not tournament.has_teams
    return is_free and not last_paired_round(tournament)


@transaction.atomic
def number_players(*, actor: User, tournament: Tournament, entries: Sequence[int] | None) -> None:
    """`entries` are the keys of all of them, from number 1 on. With None, the numbers follow the ratings."""
    tournament = lock(tournament, actor, Action.MANAGE_PLAYERS)
    if not can_set_numbers(tournament):
        raise Refused(_("Start numbers are set by hand in a round robin, before its first round is paired."))
    stored = tournament.entries.in_bulk()
    if entries is None:
        _set_numbers(actor, tournament, None, _("Ordered the start list by rating"))
    elif sorted(entries) != sorted(stored):
        raise Refused(_("Someone added or removed a player meanwhile. Check the numbers again."))
    else:
        _set_numbers(actor, tournament, [stored[key] for key in entries], _("Set the start numbers by hand"))


def _set_numbers(actor: User, tournament: Tournament, order: list[Entry] | None, summary: Text) -> None:
    before = numbers_of(tournament)
    tournament.numbering = Numbering.BY_RATING if order is None else Numbering.FIXED
    tournament.save(update_fields=["numbering"])
    if order is None:
        renumber(tournament)
    else:
        assign_numbers(tournament, order)
    changes = differences({}, {_("Order"): "; ".join(entry.name for entry in tournament.entries.all())})
    undo = None if order is None else undo_of_numbers(tournament, before)
    record(actor, tournament, summary, changes=changes, affects_integrity=order is not None, undo=undo)
