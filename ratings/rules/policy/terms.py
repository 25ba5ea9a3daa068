"""A federation's policy, and an event as far as a policy judges it."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

from config.core.terms import (
    AMOUNT,
    FLAG,
    LINE,
    PROSE,
    WORDS,
    Notation,
    count_between,
    read_amount,
    read_words,
    step_for,
    steps_of,
    term,
)
from config.core.text import Text, _
from ratings.rules.policy.spans import Span, read_span
from ratings.rules.time_control import FideList, TimeControl


class EventClass(StrEnum):
    NATIONAL = "national"
    LOCAL = "local"
    INTERNATIONAL = "international"
    PROVINCIAL = "provincial"
    CHAMPIONSHIP = "championship"
    FEDERAL = "federal"
    SCHOOL = "school"
    YOUTH_QUALIFIER = "youth-qualifier"
    PARTNERSHIP = "partnership"

    @property
    def label(self) -> Text:
        return {
            "national": _("National tournament"),
            "local": _("Club or local tournament"),
            "international": _("International tournament"),
            "provincial": _("Provincial championship or team match"),
            "championship": _("National championship"),
            "federal": _("The federation's cup or league"),
            "school": _("School championship, or another open to every licence"),
            "youth-qualifier": _("Youth championship qualifier"),
            "partnership": _("Closed event in partnership with the federation"),
        }[self]


@dataclass(frozen=True)
class Outline:
    """A rated event."""

    start: date
    end: date
    fide_list: FideList | None  # None: it counts for a national list only.
    control: TimeControl | None = None
    event_class: EventClass = EventClass.NATIONAL
    norms: bool = False
    is_round_robin: bool = False
    is_team_event: bool = False
    highest_rating: int = 0
    highest_female_rating: int = 0

    @property
    def is_slow(self) -> bool:
        return self.control.minutes >= 60 if self.control else self.fide_list is FideList.STANDARD

    @property
    def offers_norms(self) -> bool:
        return self.norms and self.fide_list is FideList.STANDARD


_SPAN, _MINIMUM = Notation(read_span), count_between(0, 100)
_CLASSES = Notation(read_words, options=tuple((each.value, each.label) for each in EventClass))
_LISTS = Notation(read_words, options=tuple((each.value, each.label) for each in FideList))
_NOTICE, _AFTER, _FEES = _("Notice before the first day"), _("After the last day"), _("Fees")
_LICENCES, _GRADES, _HOUSE = _("Licences"), _("The chief arbiter's grade"), _("The federation's own minimums")


@dataclass(frozen=True)
class Policy:
    federation: str = ""
    valid_from: date | None = None  # None: the federation has set none.
    is_confirmed: bool = False

    source: str = term(PROSE, "", _("Source"), _("The texts and editions that the figures come from."))
    remarks: str = term(PROSE, "", _("Remarks"), _("The planner shows them."))

    notice_national: Span | None = term(
        _SPAN, "", _("National list only"), _("Such as 10 days, 6 weeks, 1 month or 2 working days."), _NOTICE
    )
    notice_fide: Span | None = term(
        _SPAN, "", _("FIDE-rated"), _("If several periods apply, the longest is used."), _NOTICE
    )
    notice_strong: Span | None = term(_SPAN, "", _("A player over 2700, or a woman over 2500"), "", _NOTICE)
    notice_norms: Span | None = term(_SPAN, "", _("With norms"), "", _NOTICE)
    notice_local: Span | None = term(_SPAN, "", _("Any local tournament"), "", _NOTICE)
    notice_countrywide: Span | None = term(_SPAN, "", _("Any national tournament"), "", _NOTICE)
    notice_international: Span | None = term(_SPAN, "", _("Any international tournament"), "", _NOTICE)

    report_within: Span | None = term(
        _SPAN, "", _("The report is due within"), _("If you leave it empty, it is 7 days."), _AFTER
    )
    payment_within: Span | None = term(_SPAN, "", _("Fees are due within"), "", _AFTER)
    upload_within: Span | None = term(
        _SPAN, "", _("The manual step is due within"), _("0 days means the same day."), _AFTER
    )
    upload_step: str = term(
        PROSE, "", _("Manual step"), _("What the arbiter must do outside Touchmove."), _AFTER
    )

    currency: str = term(LINE, "EUR", _("Currency"), "", _FEES)
    fee_national: Decimal = term(AMOUNT, "", _("Fixed fee, national list only"), "", _FEES)
    fee_fide: Decimal = term(AMOUNT, "", _("Fixed fee, FIDE-rated"), "", _FEES)
    fee_norms: Decimal = term(
        AMOUNT, "", _("Fixed fee, with norms"), _("This replaces the fixed fee for FIDE-rated events."), _FEES
    )
    fee_percent: Decimal = term(AMOUNT, "", _("Percent of the entry fees"), _("FIDE-rated only."), _FEES)
    free_titles: tuple[str, ...] = term(
        WORDS, "", _("Titles that are left out of that percentage"), "", _FEES
    )
    youth_under: int = term(
        count_between(1, 30), "20", _("The youth entry fee applies under the age of"), "", _FEES
    )
    fee_per_player: Decimal = term(AMOUNT, "", _("For each player"), _("FIDE-rated only."), _FEES)
    round_robin_fees: tuple[tuple[int, Decimal], ...] = term(
        steps_of(read_amount, "0: 3, 2230: 6"),
        "",
        _("For each player of a round robin"),
        _("It depends on the average rating. For example, 0: 3, 2230: 6."),
        _FEES,
    )
    late_factor: int = term(
        count_between(1, 10), "1", _("A late application multiplies the fixed fee by"), "", _FEES
    )
    late_report_fine: Decimal = term(AMOUNT, "", _("Fine for a late report"), "", _FEES)
    tariff_by_last_day: bool = term(FLAG, "", _("The event's last day decides which fees apply"), "", _FEES)
    free_lists: tuple[str, ...] = term(_LISTS, "", _("Lists without a fee"), "", _FEES)
    free_classes: tuple[str, ...] = term(_CLASSES, "", _("Classes of event without a fee"), "", _FEES)

    licences: tuple[str, ...] = term(
        WORDS,
        "",
        _("Licence classes"),
        _("Start with the class that is valid for all events. Leave it empty if no licence is needed."),
        _LICENCES,
    )
    slow_needs_full: bool = term(
        FLAG, "", _("Play of 60 minutes or more needs the first class"), "", _LICENCES
    )
    full_licence_classes: tuple[str, ...] = term(
        _CLASSES, "", _("Classes of event that need the first class at any time control"), "", _LICENCES
    )
    foreigners_exempt: bool = term(
        FLAG, "", _("Other federations' players with a FIDE ID need no licence"), "", _LICENCES
    )
    licence_mask: str = term(
        LINE,
        "",
        _("Format of a licence number"),
        _("L is a letter, 9 is a digit, and X is either. For example, LX9999."),
        _LICENCES,
    )
    licence_within: Span | None = term(
        _SPAN, "", _("A licence may be registered after the event within"), "", _LICENCES
    )
    barred_codes: tuple[str, ...] = term(WORDS, "", _("Federation codes that are not allowed"), "", _LICENCES)
    season_month: int = term(count_between(1, 12), "1", _("The season begins in month"), "", _LICENCES)
    age_categories: tuple[tuple[int, str], ...] = term(
        steps_of(str, "0: U8, 8: U10"),
        "",
        _("Age categories"),
        _("The age is the season's first year minus the year of birth. For example, 0: U8, 8: U10."),
        _LICENCES,
    )

    grades: tuple[str, ...] = term(WORDS, "", _("Grades"), _("Start with the lowest grade."), _GRADES)
    grade_youth: str = term(LINE, "", _("School and youth events"), _("National list only."), _GRADES)
    grade_closed: str = term(LINE, "", _("Round robins and team matches"), _("National list only."), _GRADES)
    grade_open: str = term(LINE, "", _("Any other event"), "", _GRADES)
    grade_norms: str = term(LINE, "", _("With norms"), "", _GRADES)
    grade_championship: str = term(LINE, "", _("National championships"), "", _GRADES)

    least_players: int = term(
        _MINIMUM,
        "5",
        _("Players"),
        _("These minimums only give a warning. Type 0 to switch one off."),
        _HOUSE,
    )
    least_in_round_robin: int = term(_MINIMUM, "3", _("Players in a round robin"), "", _HOUSE)
    least_games: int = term(_MINIMUM, "2", _("Games for each player"), "", _HOUSE)

    @property
    def cited(self) -> Text:
        if self.valid_from is None:
            return _("National rule not set: Touchmove's default")
        if self.is_confirmed:
            return _("%(code)s policy from %(day)s", code=self.federation, day=self.valid_from)
        return _("%(code)s policy from %(day)s, unconfirmed", code=self.federation, day=self.valid_from)

    def season_of(self, day: date) -> int:
        """Its first year."""
        return day.year - (day.month < self.season_month)

    def season_name(self, season: int) -> str:
        return str(season) if self.season_month == 1 else f"{season}–{(season + 1) % 100:02}"

    def age(self, birth_year: int, day: date) -> int:
        """As FFE R01 2.4 counts it."""
        return self.season_of(day) - birth_year

    def age_category(self, birth_year: int, day: date) -> str:
        return (step_for(self.age_categories, self.age(birth_year, day)) or "") if birth_year else ""

    def licences_for(self, event: Outline) -> tuple[str, ...]:
        """Those that admit to it."""
        needs_full = (
            self.slow_needs_full and event.is_slow
        ) or event.event_class in self.full_licence_classes
        return self.licences[:1] if needs_full else self.licences

    def grade_for(self, event: Outline) -> str:
        """The lowest that the chief arbiter may hold."""
        is_youth = event.event_class in (EventClass.SCHOOL, EventClass.YOUTH_QUALIFIER)
        is_closed = event.is_round_robin or event.is_team_event
        if event.fide_list is None and is_youth:
            return self.grade_youth or self.grade_open
        needed = (
            (not event.fide_list and is_closed and self.grade_closed) or self.grade_open,
            self.grade_norms if event.offers_norms else "",
            self.grade_championship if event.event_class is EventClass.CHAMPIONSHIP else "",
        )
        return max(needed, key=self.rank_of)

    def rank_of(self, grade: str) -> int:
        return self.grades.index(grade) if grade in self.grades else -1
