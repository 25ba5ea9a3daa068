"""Making the fixtures, dating them, and showing them to the public."""

from collections.abc import Iterable
from datetime import timedelta

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from config.core.calendars import Appointment, calendar_file
from config.core.collation import alphabetical
from config.core.pages import numbers_in, paged, refusal_shown_on
from config.core.roles import Action
from config.core.text import Text
from config.core.writes.edits import edit_form
from tournaments.data.teams import Team
from tournaments.events.plans import Slot
from tournaments.hall.cached import published
from tournaments.hall.matches import match_cards, unmatched_in
from tournaments.leagues import scheduling
from tournaments.leagues.card_views import mailing_about
from tournaments.leagues.fixture import divisions_of, fixtures_of, matches_of, require_division
from tournaments.leagues.forms import RhythmForm, RoundDatesForm
from tournaments.models import Play, Tournament
from tournaments.pages import EventPage, TournamentPage, event_view, tournament_view

_MATCHES_ON_A_PAGE = 200


def team_counts(divisions: Iterable[Tournament]) -> dict[int, int]:
    teams = Team.objects.filter(tournament__in=divisions).order_by()
    return dict(teams.values_list("tournament").annotate(Count("pk")))


def _tell(page: EventPage, notes: Iterable[Text]) -> None:
    for note in notes:
        messages.info(page.request, str(note))


@event_view(Action.EDIT)
def make(page: EventPage) -> HttpResponse:
    divisions, posted = divisions_of(page.event), page.request.POST
    form, ticked = RhythmForm(posted or None), numbers_in(posted, "division")
    chosen = [each for each in divisions if each.pk in ticked]
    if form.is_valid() and not chosen:
        form.add_error(None, _("Choose at least one division."))
    if form.is_valid():
        with refusal_shown_on(form):
            first = form.cleaned_data.pop("club_mates_first")
            notes = scheduling.make_fixtures(
                actor=page.actor,
                event=page.event,
                divisions=chosen,
                rhythm=scheduling.Rhythm(**form.cleaned_data),
                club_mates_first=first,
            )
            _tell(page, notes)
            to = ("division_fixtures", chosen[0].pk) if len(chosen) == 1 else ("league", page.event.pk)
            return page.done(_("The fixtures are published."), reverse(to[0], args=[to[1]]))
    counts = team_counts(divisions)
    rows = [
        {
            "division": each,
            "teams": (teams := counts.get(each.pk, 0)),
            "rounds": each.pairing_system.rounds_needed(teams),
            "obstacle": scheduling.obstacle_to_fixtures(each, teams),
            "is_ticked": each in chosen or not posted,
        }
        for each in divisions
        if each.play == Play.ENTRIES
    ]
    return page.render("tournaments/leagues/make_fixtures.html", form=form, rows=rows)


@tournament_view(Action.VIEW)
def fixtures(page: TournamentPage) -> HttpResponse:
    division = page.tournament
    require_division(division)
    state = published(division)
    size = max(2 * _MATCHES_ON_A_PAGE // max(len(state.teams), 1), 1)
    shown = paged(page.request, [each for each in division.rounds.all() if each.is_published], size)
    return page.render(
        "tournaments/leagues/fixtures.html",
        shown=shown,
        rounds=[
            (each, match_cards(division, each.number, state), unmatched_in(state, each.number))
            for each in shown
        ],
        teams=sorted(state.teams.values(), key=lambda team: alphabetical(team.name)),
    )


@tournament_view(Action.EDIT)
def dates(page: TournamentPage) -> HttpResponse:
    division, request = page.tournament, page.request
    require_division(division)
    if "take_back" in request.POST:
        with mailing_about(request, division):
            scheduling.take_back_fixtures(actor=page.actor, division=division)
        return page.done(_("The fixtures are taken back."), reverse("league", args=[page.event.pk]))
    schedule = [Slot(each.date, each.time) for each in division.rounds.all()]
    form = edit_form(request, lambda data: RoundDatesForm(data, schedule))
    if form.is_valid():
        with refusal_shown_on(form):
            with mailing_about(request, division):
                notes = scheduling.date_rounds(actor=page.actor, division=division, schedule=form.schedule())
            _tell(page, notes)
            return page.done(_("The dates are saved."), reverse("division_fixtures", args=[division.pk]))
    may_take_back = division.play != Play.ENTRIES and not scheduling.has_begun(division)
    return page.render("tournaments/leagues/dates.html", form=form, may_take_back=may_take_back)


@tournament_view(Action.VIEW)
def calendar(page: TournamentPage, team_id: int) -> HttpResponse:
    division = page.tournament
    team, control = division.teams.get(pk=team_id), division.time_control
    length = timedelta(seconds=2 * control.seconds_for_60_moves) if control else timedelta(hours=3)
    appointments = (
        Appointment(
            f"match-{each.match.pk}",
            str(each),
            each.starts_at or each.day,
            each.starts_at + length if each.starts_at else each.day + timedelta(days=1),
            reverse("match", args=[division.pk, each.match.pk]),
            each.venue or ("" if each.settings.is_league else page.event.place),
        )
        for each in fixtures_of([division], matches_of(team).filter(forfeit=""))
        if each.day
    )
    return calendar_file(page.request, f"{team.name} – {page.event.name}", appointments)
