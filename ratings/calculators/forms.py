import re
from datetime import date
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from config.core.forms import DayField
from ratings.fields import TimeControlField
from ratings.rules.elo import FLOOR
from ratings.rules.time_control import FideList

MAX_GAMES = 300
_GAME = re.compile(r"(\d{1,4}|unrated|u)[\s,;:]+(\S+)", re.ASCII)
_MONTH = re.compile(r"(20\d\d)[-/](0?[1-9]|1[0-2])", re.ASCII)
_SCORES = {"1": Decimal(1), "0": Decimal(0), "+": None, "-": None} | dict.fromkeys(
    ("0.5", "0,5", ".5", "1/2", "½", "="), Decimal("0.5")
)
Games = list[tuple[int | None, Decimal | None]]  # An unrated opponent and a forfeit are None.


class GamesField(forms.Field):
    """A game a line. A line with a month begins another event."""

    widget = forms.Textarea({"rows": 8, "spellcheck": "false"})

    def to_python(self, value: Any) -> list[tuple[date | None, Games]]:
        lines = str(value or "").lower().splitlines()
        if len(lines) > MAX_GAMES:
            raise forms.ValidationError(_("You can enter at most %(limit)s lines.") % {"limit": MAX_GAMES})
        events: list[tuple[date | None, Games]] = [(None, [])]
        for number, line in enumerate(map(str.strip, lines), 1):
            if month := _MONTH.fullmatch(line):
                events.append((date(int(month[1]), int(month[2]), 1), []))
            elif (game := _GAME.fullmatch(line)) and game[2] in _SCORES and _is_rating(game[1]):
                events[-1][1].append(
                    ((int(game[1]) or None) if game[1].isdigit() else None, _SCORES[game[2]])
                )
            elif line:
                message = _("Line %(line)s should be a rating and a result, such as “2080 1” or “1950 0.5”.")
                raise forms.ValidationError(message % {"line": number})
        return [event for event in events if event[1]]


def _is_rating(text: str) -> bool:
    return not text.isdigit() or not int(text) or 1000 <= int(text) <= 3500


class TimeControlForm(forms.Form):
    time_control = TimeControlField(
        label=_("Time control"),
        help_text=_(
            "Type the minutes + the seconds per move, as in 90+30. With periods, type 40/90+30, 30+30."
        ),
    )


class RatingChangeForm(forms.Form):
    rating = forms.IntegerField(label=_("Your rating"), min_value=FLOOR, max_value=3500)
    k = forms.IntegerField(
        label=_("K"), min_value=1, max_value=40, initial=20, help_text=_("Use the K from FIDE's list.")
    )
    list = forms.TypedChoiceField(
        label=_("List"), coerce=FideList, choices=lambda: [(each.value, str(each.label)) for each in FideList]
    )
    start = DayField(
        label=_("First day"),
        required=False,
        help_text=_("The first day of the event. Leave it empty to use the newest rules."),
    )
    games = GamesField(
        label=_("All your games of the month"),
        help_text=_(
            "Type one game on each line: the opponent's rating (0 if unrated) and 1, 0.5 or 0. A forfeit is "
            "+ or -."
        ),
    )


class FirstRatingForm(forms.Form):
    games = GamesField(
        label=_("All your games so far"),
        help_text=_(
            "Type one game on each line: the opponent's rating (0 if unrated) and 1, 0.5 or 0. With several "
            "events, begin each with a line for the month of its list, such as 2026-03."
        ),
    )

    def clean_games(self) -> list[tuple[date | None, Games]]:
        events: list[tuple[date | None, Games]] = self.cleaned_data["games"]
        if len(events) > 1 and events[0][0] is None:
            raise forms.ValidationError(_("Add the month of the first event too."))
        return events
