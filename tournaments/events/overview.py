"""What an event's page says about its sections. They are read together, so more of them add no queries."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from django.db.models import Exists, F, prefetch_related_objects
from django.utils.translation import pgettext

from config.core.consistency import restore_mark
from tournaments.data.counts import count_in_section
from tournaments.data.players import Entry
from tournaments.data.rounds import Round
from tournaments.data.teams import Team
from tournaments.entries import admission
from tournaments.entries.models import EntryTerms, Signup
from tournaments.events.front_page import list_names
from tournaments.hall.cached import Published, published_of_each, standings_of, team_standings_of
from tournaments.hall.finding import round_in_play
from tournaments.hall.medals import Medal, medals_for
from tournaments.hall.team_tables import teams_as_places
from tournaments.models import FIDE_LISTS, Event, Play, Registration, Tournament
from tournaments.standings.ranking import Place

_PODIUM, _MOST_LEADERS = 3, 5


class Leader(NamedTuple):
    place: Place
    entry_id: int  # Or the key of the team.
    medal: Medal | None


@dataclass(frozen=True)
class Progress:
    """A section in play, or finished."""

    round: Round
    games: int
    results: int
    after_round: int
    leaders: list[Leader]
    more_on_same_score: int  # As the last leader shown.
    is_by_tiebreaks: bool
    next_round: Round | None


@dataclass(frozen=True)
class Section:
    tournament: Tournament
    terms: EntryTerms
    list_names: str
    players: int
    is_open: bool
    places_left: int | None
    unconfirmed: int  # They hold places, but are not among the players yet.
    withdrawn: int  # They are among the players, but hold no places.
    progress: Progress | None
    teams: int = 0
    is_league: bool = False

    @property
    def schedule(self) -> tuple[object, ...]:
        """All that the list of its rounds shows. A league has hundreds of them to write."""
        return tuple((each.number, each.date, each.time) for each in self.tournament.rounds.all())

    @property
    def leaders_shown(self) -> tuple[object, ...]:
        """All that the list of its leaders shows."""
        return tuple(
            (key, medal and medal.metal, at.rank, at.points, at.player.title, at.player.name, at.player.club)
            for at, key, medal in (self.progress.leaders if self.progress else ())
        )

    @property
    def closes_on(self) -> date:
        return admission.closing_day(self.terms)

    @property
    def is_finished(self) -> bool:
        return self.tournament.play == Play.FINISHED


@dataclass(frozen=True)
class Overview:
    sections: list[Section]

    @property
    def tournaments(self) -> list[Tournament]:
        return [each.tournament for each in self.sections]

    @property
    def _held(self) -> list[Section]:
        return [each for each in self.sections if each.tournament.registration != Registration.CANCELLED]

    @property
    def is_cancelled(self) -> bool:
        return not self._held

    @property
    def first_day(self) -> date:
        return min(each.tournament.start_date for each in self._held or self.sections)

    @property
    def last_day(self) -> date:
        return max(each.tournament.end_date for each in self._held or self.sections)

    @property
    def players(self) -> int:
        return sum(each.players for each in self._held)

    @property
    def started(self) -> list[Section]:
        """Those in play come first."""
        return sorted((each for each in self._held if each.progress), key=lambda each: each.is_finished)

    @property
    def is_in_play(self) -> bool:
        return any(not each.is_finished for each in self.started)

    @property
    def has_hall(self) -> bool:
        """People are looking for their boards. A league's teams meet at their own venues."""
        return any(not each.is_finished and not each.is_league for each in self.started)

    @property
    def only_division(self) -> Tournament | None:
        """In play. If there are several, each has its own links."""
        in_play = [each for each in self.started if not each.is_finished]
        return in_play[0].tournament if len(in_play) == 1 and in_play[0].is_league else None

    @cached_property
    def is_live(self) -> bool:
        """An event that was abandoned in mid-play stops being live after its last day."""
        return self.is_in_play and self.first_day <= self.tournaments[0].event.today <= self.last_day

    @property
    def is_finished(self) -> bool:
        return bool(self.started) and all(each.is_finished for each in self._held)

    @property
    def takes_entries(self) -> bool:
        return any(each.is_open for each in self.sections)


def overview_of(event: Event) -> Overview:
    tournaments = list(
        event.tournaments.select_related("entry_terms").annotate(
            player_count=count_in_section(Entry.objects.all()),
            entered_count=count_in_section(Entry.objects.filter(withdrawn_from=None)),
            team_count=count_in_section(Team.objects.all()),
            teams_entered_count=count_in_section(Team.objects.filter(withdrawn_from=None)),
            is_league=F("team_settings__is_league"),
            pending_count=count_in_section(Signup.objects.filter(state=Signup.State.PENDING)),
            # Few events have either, and the others then need no query for them.
            has_rankings=Exists(Event.objects.filter(pk=event.pk, club_rankings__isnull=False)),
            has_series=Exists(Event.objects.filter(pk=event.pk, series_legs__isnull=False)),
        )
    )
    prefetch_related_objects(tournaments, "rounds", "prize_groups")
    prefetch_related_objects([event], "officials")
    if any(each.youth_fee is not None for each in tournaments):  # The policy has its age limit.
        prefetch_related_objects([event], "federation__policies")
    started = [
        each
        for each in tournaments
        if each.is_paired_here and each.play != Play.ENTRIES and each.registration != Registration.CANCELLED
    ]
    states, names = _states_of(started), _list_names(tournaments)
    return Overview([_section(each, names, states.get(each.pk)) for each in tournaments])


def _list_names(tournaments: Sequence[Tournament]) -> dict[str, str]:
    if any(each.national_code for each in tournaments):
        return list_names()
    return {code: str(each.label) for code, each in FIDE_LISTS.items()}


def _states_of(started: Sequence[Tournament]) -> dict[int, Published]:
    mark = restore_mark() if started else ""
    for each in started:
        each.restore_mark = mark  # Otherwise each would look it up.
    return published_of_each(started)


def _section(tournament: Tournament, names: dict[str, str], state: Published | None) -> Section:
    terms = getattr(tournament, "entry_terms", None) or EntryTerms(tournament=tournament)
    counts = vars(tournament)
    players, entered, unconfirmed = (counts[f"{kind}_count"] for kind in ("player", "entered", "pending"))
    teams = counts["team_count"]
    if tournament.has_teams:  # Each team takes one place.
        entered = counts["teams_entered_count"]
    return Section(
        tournament,
        terms,
        list_names=", ".join(names[code] for code in tournament.rating_lists if code in names)
        or pgettext("event", "Unrated"),
        players=players,
        is_open=admission.is_taking_entries(terms),
        places_left=None if terms.capacity is None else max(terms.capacity - entered - unconfirmed, 0),
        unconfirmed=unconfirmed,
        withdrawn=(teams if tournament.has_teams else players) - entered,
        progress=_progress(tournament, state) if state else None,
        teams=teams,
        is_league=bool(counts["is_league"]),
    )


def _progress(tournament: Tournament, state: Published) -> Progress | None:
    table, rounds = state.table, {each.number: each for each in tournament.rounds.all()}
    number = round_in_play(tournament, table)
    if number not in rounds:  # Round 1 has just been taken back.
        return None
    if table.teams:  # Its matches count in place of games.
        are_over = [not match.is_waiting for match in table.teams.matches_in(number)]
        keys = {team.number: team.pk for team in state.teams.values()}
        after_round = team_standings_of(tournament, table).after_round
        everyone: Sequence[Place] = teams_as_places(tournament, state)
    else:
        are_over = [not game.result.is_open for game in table.games if game.round == number]
        standings, keys = standings_of(tournament, table), state.entry_ids
        after_round, everyone = standings.after_round, standings.places
    places, level = _podium(everyone if after_round else ())
    medals = medals_for((place.rank for place in places + level), table.is_finished)
    return Progress(
        rounds[number],
        games=len(are_over),
        results=sum(are_over),
        after_round=after_round,
        leaders=[Leader(place, keys[place.player.number], medals.get(place.rank)) for place in places],
        more_on_same_score=len(level),
        is_by_tiebreaks=any(a.points == b.points and a.rank != b.rank for a, b in pairwise(places + level)),
        next_round=rounds.get(number + 1),
    )


def _podium(everyone: Sequence[Place]) -> tuple[list[Place], list[Place]]:
    """The first three places, and the others on the last one's score. Nobody leads without a point."""
    places = takewhile(lambda place: place.rank <= _PODIUM and place.points > 0, everyone)
    shown = list(islice(places, _MOST_LEADERS))
    rest = islice(everyone, len(shown), None) if shown else ()
    return shown, list(takewhile(lambda place: place.points == shown[-1].points, rest))
