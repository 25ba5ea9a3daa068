"""The KNDB's list, for draughts in the Netherlands.

Who and what counts is from the KNDB's own summary. Its K, first rating and youth rules were not found, so
those are defaults.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from config.core.sheets.values import BadValue
from config.core.terms import Notation, count_between, read_words, term
from config.core.text import _
from ratings.rules.findings import Finding, Kind, Severity
from ratings.rules.national.bands import Band
from ratings.rules.national.k_factor import (
    BANDS,
    BANDS_HINT,
    CALCULATION,
    COUNT,
    LISTING,
    OPTIONAL,
    RECENT,
    YEARS,
    Bar,
    KFactorBase,
    KTerms,
)
from ratings.rules.national.method import Event, Facts, Line, Listing, Period, State, Why
from ratings.rules.policy.terms import EventClass, Outline
from ratings.rules.time_control import TimeControl

MINUTES_FOR_50_MOVES, MINUTES_FOR_THE_GAME = 90, 120
YEARLY = (6, 30)
ALWAYS_COUNTED = (EventClass.CHAMPIONSHIP, EventClass.FEDERAL, EventClass.PROVINCIAL)
_SOURCE = _("The KNDB's page on its rating list")

TOO_FAST = Kind(
    "kndb-time-control",
    Severity.ERROR,
    _(
        "The time control gives %(fifty)s minutes for 50 moves and %(whole)s for the game; it needs 90 "
        "and 120."
    ),
    _("Lengthen the time control, or make the event unrated."),
    _SOURCE,
)
FIELD_UNRATED = Kind(
    "kndb-field-unrated",
    Severity.WARNING,
    _(
        "%(rated)s of the %(count)s players are entered with a rating. The event counts only if more "
        "than half have one."
    ),
    _("That does not apply to championships, cups, leagues or international events."),
    _SOURCE,
)


def _read_days(text: str) -> tuple[tuple[int, int], ...]:
    with suppress(ValueError):
        if all(re.fullmatch(r"\d\d-\d\d", each) for each in read_words(text)):
            return tuple(date.fromisoformat(f"2001-{each}").timetuple()[1:3] for each in read_words(text))
    raise BadValue(_("Type months and days, as in 10-01, 01-01, 04-01."))


@dataclass(frozen=True)
class KndbTerms(KTerms):
    bands: tuple[Band, ...] = term(BANDS, "games < 125: 7.5\n5", _("K"), BANDS_HINT, CALCULATION)
    win_points: int = term(
        count_between(1, 2), "2", _("Points for a win"), _("These points are multiplied by K."), CALCULATION
    )
    first_games: int = term(count_between(1, 100), "10", _("Games for a first rating"), "", CALCULATION)
    gap_cap: int | None = term(
        OPTIONAL, "", _("Largest rating gap"), _("Leave it empty for no limit."), CALCULATION
    )
    listed_games: int = term(COUNT, "10", _("Games for the alphabetical list"), "", LISTING)
    ranked_games: int = term(COUNT, "25", _("Games for the ranking"), "", LISTING)
    recent_games: int = term(RECENT, "6", _("Of those, in the last two years"), "", LISTING)
    lapse_years: int | None = term(YEARS, "5", _("Years after which a rating expires"), "", LISTING)
    interim_days: tuple[tuple[int, int], ...] = term(
        Notation(_read_days),
        "10-01, 01-01, 04-01",
        _("Interim lists"),
        _("Type the month and the day."),
        LISTING,
    )
    whole_game_moves: int = term(
        count_between(50, 200),
        "60",
        _("Moves in a whole game"),
        _("This is used to calculate increments."),
        _("Time control"),
    )


class Kndb(KFactorBase[KndbTerms]):
    label, terms = _("KNDB draughts"), KndbTerms

    def bar(self, period: Period, ratings: Mapping[int, int | None], terms: KndbTerms) -> Bar:
        classes = {event.key: event.event_class for event in period.events}
        uncounted = {
            event.key for event in period.events if not counts(event.event_class, _field(event, ratings))
        }

        def why_not(person: int, line: Line) -> Why | None:
            pair = [period.facts.get(each, Facts()) for each in (person, line.opponent)]
            if line.event in uncounted:
                return Why.FIELD_UNRATED
            if any(each.member_until < line.day.toordinal() for each in pair):
                return Why.NOT_MEMBERS
            if any(each.is_expatriate for each in pair):
                return Why.EXPATRIATE
            is_international = classes[line.event] is EventClass.INTERNATIONAL
            if is_international and not (ratings[person] and ratings[line.opponent]):
                return Why.INTERNATIONAL
            return None

        return why_not

    def listing(self, state: State, facts: Facts, day: date, terms: KndbTerms) -> Listing:
        return Listing.NONE if facts.is_expatriate else super().listing(state, facts, day, terms)

    def list_days(self, year: int, terms: KndbTerms) -> dict[date, bool]:
        return {date(year, *each): True for each in terms.interim_days} | {date(year, *YEARLY): False}

    def last_day_counted(self, day: date, *, is_interim: bool) -> date:
        return day - timedelta(days=is_interim)

    def check_event(
        self, event: Outline, ratings: Sequence[int | None], terms: KndbTerms
    ) -> Iterator[Finding]:
        control = event.control or TimeControl(())
        fifty, whole = control.seconds_for(50) // 60, control.seconds_for(terms.whole_game_moves) // 60
        if fifty < MINUTES_FOR_50_MOVES or whole < MINUTES_FOR_THE_GAME:
            yield TOO_FAST(field="time_control", fifty=fifty, whole=whole)
        if ratings and not counts(event.event_class, ratings):
            yield FIELD_UNRATED(rated=sum(map(bool, ratings)), count=len(ratings))


def counts(event_class: EventClass, ratings: Sequence[int | None]) -> bool:
    """Our reading: every class that the KNDB does not name is judged as a national tournament."""
    is_mostly_rated = 2 * sum(map(bool, ratings)) > len(ratings)
    return is_mostly_rated or event_class in (*ALWAYS_COUNTED, EventClass.INTERNATIONAL)


def _field(event: Event, ratings: Mapping[int, int | None]) -> list[int | None]:
    return [ratings[each] for each in {person for game in event.games for person in (game.white, game.black)}]
