"""Who may enter which section, and whether there is room."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from config.core.text import Text, _
from ratings.federations.policies import policy_for
from ratings.federations.registers import licences_held
from ratings.rules.policy.checks import Licensee, is_foreigner, is_licence_number, needs_licence
from tournaments.crosstable import Crosstable, Player
from tournaments.entries.models import EntryTerms, Signup
from tournaments.models import Event, Play, Tournament
from tournaments.players.person import Person
from tournaments.rating.outline import outline_of
from tournaments.snapshot import details_of
from tournaments.standings.categories import Category


def terms_of(tournament: Tournament) -> EntryTerms:
    return EntryTerms.objects.filter(tournament=tournament).first() or EntryTerms(tournament=tournament)


def closing_day(terms: EntryTerms) -> date:
    return terms.closes_on or terms.tournament.start_date


def is_taking_entries(terms: EntryTerms) -> bool:
    tournament = terms.tournament
    can_start = (
        tournament.is_paired_here
        and tournament.play == Play.ENTRIES
        and tournament.registration != "cancelled"
    )
    return (
        terms.is_open
        and can_start
        and tournament.event.is_shown
        and tournament.event.today <= closing_day(terms)
    )


def open_sections(event: Event) -> list[EntryTerms]:
    every = EntryTerms.objects.filter(tournament__event=event).select_related("tournament__event__federation")
    return list(filter(is_taking_entries, every.order_by("tournament_id")))


def places_left(terms: EntryTerms) -> int | None:
    """None: there is no limit. An entry that waits for the organiser holds its place."""
    if terms.capacity is None:
        return None
    entered = terms.tournament.entries.filter(withdrawn_from=None).count()
    return max(
        terms.capacity - entered - terms.tournament.signups.filter(state=Signup.State.PENDING).count(), 0
    )


def why_not_admitted(terms: EntryTerms, person: Person) -> Text | None:
    tournament = terms.tournament
    player = Player(0, person.name, person.rating, sex=person.sex, birth=person.birth)
    if (
        tournament.fide_list
        and not person.fide_id
        and is_foreigner(person.federation, tournament.event.federation.code)
    ):
        return _(
            "It is FIDE-rated, and one player without a FIDE ID would cost everyone their rating. Only "
            "your own federation, %(code)s, can issue yours: ask it first, and then enter.",
            code=person.federation,
        )
    for part, reason in (
        (replace(terms.category, age="", sex=""), _("It is for players rated %(limit)s.")),
        (Category(age=terms.age), _("It is for the age group %(limit)s.")),
        (Category(sex=terms.sex), _("It is for women.") if terms.sex == "w" else _("It is for men.")),
    ):
        if not part.includes(player, tournament.start_date.year):
            return Text(reason.template, {"limit": part})
    return licence_lacking(tournament, person) if terms.needs_licence else None


def licence_lacking(tournament: Tournament, person: Person) -> Text | None:
    """Without a register of the season, a licence number of the right shape will do."""
    federation = tournament.event.federation
    policy = policy_for(federation, tournament.start_date)
    if not tournament.rating_lists or not needs_licence(policy, person.federation, person.fide_id):
        return None
    admitted = policy.licences_for(outline_of(Crosstable(0, details=details_of(tournament))))
    player = Licensee(0, person.name, person.federation, person.fide_id, person.national_id)
    held = licences_held(federation, policy.season_of(tournament.start_date), [player])
    if held[0] in admitted if held else person.national_id and is_licence_number(policy, person.national_id):
        return None
    return _("It needs licence %(classes)s: give your licence number.", classes=" / ".join(admitted))


def bye_rounds(terms: EntryTerms) -> Iterable[int]:
    tournament = terms.tournament
    return (
        range(1, tournament.rounds.count() + 1)
        if terms.max_byes and tournament.pairing_system.allows_requested_byes
        else ()
    )
