"""Making a division's fixtures, taking them back, and dating its rounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from config.core.changelog import differences
from config.core.errors import Refused
from config.core.models import User
from config.core.notices import paragraphs, queue_mails
from config.core.roles import Action
from config.core.text import Text, _, n_
from tournaments.changes import lock, lock_sections, open_to_public, record
from tournaments.crosstable import MAX_ROUNDS
from tournaments.data.round_queries import last_paired_round, published_matches, update_play_state
from tournaments.data.rounds import Game, Round
from tournaments.data.teams import Match
from tournaments.events.copying import LAST_DAY
from tournaments.events.plans import EventPlan, SectionPlan, Slot
from tournaments.events.services import change_event
from tournaments.leagues.club_mates import numbers_for
from tournaments.leagues.fixture import fixtures_of, require_division
from tournaments.leagues.postponing import reopen_line_ups
from tournaments.matches.rounds import fixtures
from tournaments.models import Event, Tournament
from tournaments.periods import sync_periods
from tournaments.players.numbering import assign_team_numbers
from tournaments.rounds.drafts import clear_round, store_draft
from tournaments.snapshot import snapshot_of
from tournaments.teams.models import Captain


@dataclass(frozen=True)
class Rhythm:
    """When the rounds are played. What is left open follows from the division's own dates."""

    first_day: date | None = None
    days_between: int | None = None
    hour: time | None = None

    def schedule(self, plan: SectionPlan, count: int) -> tuple[Slot, ...]:
        stored = plan.schedule
        is_complete = len(stored) == count and all(slot.day for slot in stored)
        if is_complete and not (self.first_day or self.days_between):
            return tuple(Slot(slot.day, self.hour or slot.hour) for slot in stored)
        first = self.first_day or plan.start_date
        room = max((plan.end_date - first).days, 0) // max(count - 1, 1)
        gap = self.days_between or (room - room % 7) or room or 7  # Whole weeks keep the day of the week.
        hour = self.hour or next((slot.hour for slot in stored if slot.hour), None)
        return tuple(Slot(first + timedelta(days=gap * number), hour) for number in range(count))


def obstacle_to_fixtures(division: Tournament, teams: int) -> Text | None:
    if division.is_called_off:
        return _("%(name)s is cancelled.", name=division.short_name)
    if not division.pairing_system.is_predetermined:
        return _(
            "%(name)s is not a round robin. Change its system in the settings.", name=division.short_name
        )
    if teams < 2:
        return _("%(name)s needs at least two teams.", name=division.short_name)
    if division.pairing_system.rounds_needed(teams) > MAX_ROUNDS:
        return n_(
            "%(name)s has too many teams. A division has at most %(count)s round.",
            "%(name)s has too many teams. A division has at most %(count)s rounds.",
            name=division.short_name,
            count=MAX_ROUNDS,
        )
    return None


@transaction.atomic
def make_fixtures(
    *,
    actor: User,
    event: Event,
    divisions: Sequence[Tournament],
    rhythm: Rhythm | None = None,
    club_mates_first: bool = False,
) -> list[Text]:
    """Makes and publishes all their rounds. Says what waits for the officer."""
    chosen = [each for each in lock_sections(event, actor, Action.EDIT) if each in divisions]
    schedules = {}
    for division in chosen:
        require_division(division)
        if last_paired_round(division):
            raise Refused(_("%(name)s has its fixtures already.", name=division.short_name))
        teams = division.teams.count()
        if obstacle := obstacle_to_fixtures(division, teams):
            raise Refused(obstacle)
        count = division.pairing_system.rounds_needed(teams)
        schedules[division] = (rhythm or Rhythm()).schedule(SectionPlan.of(division), count)
    notes = _store_schedules(actor, event, schedules)
    for division in Tournament.objects.filter(pk__in=[each.pk for each in chosen]):
        if division.rounds.count() != len(schedules[division]):
            raise Refused(
                _(
                    "The federation must approve these dates for %(name)s. Propose them in the event's "
                    "settings first, or keep within the first and last day.",
                    name=division.short_name,
                )
            )
        _publish(actor, division, club_mates_first)
    open_to_public(event)
    return notes


def _store_schedules(actor: User, event: Event, schedules: Mapping[Tournament, Sequence[Slot]]) -> list[Text]:
    """As a change of the settings, so that the officer sees it. The season grows to hold its rounds."""
    plans = []
    for division, schedule in schedules.items():
        plan, days = SectionPlan.of(division), [slot.day for slot in schedule if slot.day]
        first, last = min([plan.start_date, *days]), max([plan.end_date, *days])
        if last > LAST_DAY:
            raise Refused(_("The event would end after %(day)s.", day=LAST_DAY))
        plans.append(replace(plan, schedule=tuple(schedule), start_date=first, end_date=last))
    whole = replace(EventPlan.without_sections(event), sections=tuple(plans))
    return change_event(actor=actor, event=event, plan=whole)


def _publish(actor: User, division: Tournament, club_mates_first: bool) -> None:
    snapshot = snapshot_of(division)
    rounds = fixtures(snapshot.table)
    if club_mates_first:
        numbers = numbers_for({number: team.club for number, team in snapshot.teams.items()}, rounds)
        assign_team_numbers(
            division, [snapshot.teams[old] for old in sorted(numbers, key=numbers.__getitem__)]
        )
        snapshot = snapshot_of(division)
    for stored, pairing in zip(division.rounds.all(), rounds, strict=True):
        store_draft(stored, pairing, snapshot)
    division.rounds.update(state=Round.State.PUBLISHED)
    update_play_state(division)
    order = differences({}, {_("Order"): "; ".join(team.name for team in snapshot.teams.values())})
    record(actor, division, _("Published the fixtures"), changes=order)
    _tell_all(division, _("The fixtures of %(name)s are published.", name=division))


def _tell_all(division: Tournament, news: Text) -> None:
    mails = (
        (each.email, news, paragraphs(news, settings.SITE_URL + each.get_absolute_url()))
        for each in Captain.objects.filter(team__tournament=division)
    )
    queue_mails(mails, division.event.language)


def has_begun(division: Tournament) -> bool:
    matches = published_matches([division])
    played = Game.objects.filter(round__tournament=division).exclude(result="")
    return played.exists() or matches.filter(~Q(card="") | ~Q(reason="")).exists()


@transaction.atomic
def take_back_fixtures(*, actor: User, division: Tournament) -> None:
    """So that a team can be added or removed."""
    division = lock(division, actor, Action.EDIT)
    if not last_paired_round(division):
        raise Refused(_("%(name)s has no fixtures.", name=division.short_name))
    if has_begun(division):
        raise Refused(_("A match has a result already, so the fixtures must stay."))
    for each in division.rounds.all():
        clear_round(each)
    sync_periods(division)
    update_play_state(division)
    record(actor, division, _("Took the fixtures back"), affects_integrity=True)
    _tell_all(division, _("The fixtures of %(name)s were taken back. New ones will follow.", name=division))


@transaction.atomic
def date_rounds(*, actor: User, division: Tournament, schedule: Sequence[Slot]) -> list[Text]:
    """A match that has a day or a time of its own keeps it."""
    division = lock(division, actor, Action.EDIT)
    rounds = list(division.rounds.all())
    if len(rounds) != len(schedule):
        raise Refused(_("The number of rounds has changed meanwhile. Open the page again."))
    changed = [each for each, slot in zip(rounds, schedule, strict=True) if (each.date, each.time) != slot]
    moved = [each for each in changed if each.date != schedule[each.number - 1].day]
    held = Game.objects.filter(round__in=moved, played_on=None, reported_in__isnull=False)
    for number in held.values_list("round__number", flat=True)[:1]:
        raise Refused(
            _("Round %(round)s is in a report that was submitted, so its day cannot change.", round=number)
        )
    if not changed:
        return []
    notes = _store_schedules(actor, division.event, {division: schedule})
    if [*division.rounds.values_list("date", "time")] != [*schedule]:
        return notes  # They wait for the officer.
    for fixture in fixtures_of([division], Match.objects.filter(round__in=moved, date=None, is_seated=True)):
        reopen_line_ups(fixture)
    if last_paired_round(division):
        numbers = ", ".join(str(each.number) for each in changed)
        news = _(
            "In %(name)s, these rounds have a new day or time: %(rounds)s.", name=division, rounds=numbers
        )
        _tell_all(division, news)
    days = [schedule[each.number - 1].day for each in moved]
    postponed = fixtures_of([division], published_matches([division]).filter(date__in=days))
    return [*notes, *(clash for fixture in postponed for clash in fixture.clashes)]
