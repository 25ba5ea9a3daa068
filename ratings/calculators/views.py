from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ratings.calculators.forms import FirstRatingForm, RatingChangeForm, TimeControlForm
from ratings.rules import elo
from ratings.rules.eligibility import MINUTES_A_DAY, NORM_MINUTES, ROUNDS_A_DAY
from ratings.rules.first_rating import PooledEvent, first_rating
from ratings.rules.tables import nearest
from ratings.rules.time_control import FideList, qualification


def time_control(request: HttpRequest) -> HttpResponse:
    form = TimeControlForm(request.GET or None)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        control = form.cleaned_data["time_control"]
        seconds, is_standard = control.seconds_for_60_moves, control.fide_list is FideList.STANDARD
        context |= {
            "control": control,
            "qualification": qualification(control),
            "rounds_a_day": MINUTES_A_DAY * 60 // (2 * seconds)
            if is_standard
            else ROUNDS_A_DAY.get(control.fide_list),
            "allows_norms": is_standard and seconds >= NORM_MINUTES * 60,
        }
    return render(request, "ratings/time_control.html", context)


def rating_change(request: HttpRequest) -> HttpResponse:
    form = RatingChangeForm(request.GET or None)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        data = form.cleaned_data
        typed = [game for _month, games in data["games"] for game in games]
        verdicts = [
            elo.rate_game(data["rating"], rating, score, data["list"], data["start"])
            for rating, score in typed
        ]
        change = elo.rating_change(data["rating"], data["k"], verdicts)
        logistic = elo.logistic_expected(change.games)
        context |= {
            "change": change,
            "rows": [
                (game[0], each if isinstance(each, elo.RatedGame) else None, each)
                for game, each in zip(typed, verdicts, strict=True)
            ],
            "logistic_expected": logistic,
            "logistic_rating": data["rating"] + nearest(change.k * (change.score - logistic)),
        }
    return render(request, "ratings/rating_change.html", context)


def first(request: HttpRequest) -> HttpResponse:
    form = FirstRatingForm(request.GET or None)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        events = [
            PooledEvent(
                [(rating, score) for rating, score in games if rating and score is not None],
                month or date.max,
            )
            for month, games in form.cleaned_data["games"]
        ]
        context["first"] = first_rating(events)
    return render(request, "ratings/first_rating.html", context)
