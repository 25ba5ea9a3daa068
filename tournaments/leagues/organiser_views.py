"""A team's captains, and next season."""

import re
from functools import cache

from django.conf import settings
from django.http import HttpResponse
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext as _

from config.core.pages import count_mail, numbers_in, refusal_shown_on
from config.core.roles import Action
from tournaments.events.public_views import CopyForm, next_year
from tournaments.leagues import captains, seasons
from tournaments.leagues.fixture import divisions_of
from tournaments.leagues.forms import CaptainForm
from tournaments.models import Play
from tournaments.pages import EventPage, TournamentPage, event_view, tournament_view

_TARGET = re.compile(r"team-([0-9]{1,17})")


def _count_mail(page: TournamentPage) -> None:
    """Anyone can sign up, and a link is mailed to any address that they type."""
    if settings.EMAIL_URL:
        count_mail(page.request, "captain_mail")


@tournament_view(Action.MANAGE_PLAYERS)
def team_captains(page: TournamentPage, team_id: int) -> HttpResponse:
    request, team = page.request, page.tournament.teams.get(pk=team_id)
    if chosen := numbers_in(request.POST, "renew"):
        if team.captains.filter(pk=chosen[0]).exclude(email="").exists():
            _count_mail(page)
        captains.renew_captain(actor=page.actor, team=team, captain_id=chosen[0])
        return page.done(_("The link is replaced. The old one no longer works."), request.path)
    if chosen := numbers_in(request.POST, "remove"):
        captains.remove_captain(actor=page.actor, team=team, captain_id=chosen[0])
        return page.done(_("The captain is removed. Their link no longer works."), request.path)
    form = CaptainForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            if form.cleaned_data["email"]:
                _count_mail(page)
            captain = captains.add_captain(actor=page.actor, team=team, **form.cleaned_data)
            captain.link_seen_by.add(page.actor)
            return page.done(_("The captain is added."), request.path)
    shown = list(team.captains.select_related("user"))
    for each in shown:
        each.link_seen_by.add(page.actor)
    rows = [(each, request.build_absolute_uri(each.get_absolute_url())) for each in shown]
    return page.render("tournaments/leagues/captains.html", team=team, rows=rows, form=form)


@event_view(Action.ORGANISE)
def next_season(page: EventPage) -> HttpResponse:
    divisions, posted = divisions_of(page.event), page.request.POST
    form = CopyForm(posted or None, initial=next_year(page.event))
    form.fields["first_day"].help_text = _("All other dates move with it.")
    targets = {
        int(found[1]): max(numbers_in(posted, name), default=None)
        for name in posted
        if (found := _TARGET.fullmatch(name))
    }
    if form.is_valid():
        with refusal_shown_on(form):
            made = seasons.start_next_season(
                actor=page.actor, event=page.event, targets=targets, **form.cleaned_data
            )
            message = _(
                "Next season is a draft. Check its dates, squads and ratings, and then make its fixtures."
            )
            return page.done(message, reverse("league", args=[made.pk]))

    @cache  # A form's widgets would take seconds for 300 teams.
    def options(selected: int | None) -> str:
        choices = [*((each.pk, each.short_name) for each in divisions), (None, _("Does not play"))]
        rows = ((key or "", " selected" if key == selected else "", name) for key, name in choices)
        return format_html_join("", '<option value="{}"{}>{}</option>', rows)

    rows = [
        {"origin": move.origin, "move": move, "options": options(targets.get(move.team.pk, proposed))}
        for move in seasons.proposed_moves(divisions)
        for proposed in [move.target.pk if move.target else None]
    ]
    is_open = any(each.play != Play.FINISHED for each in divisions)
    return page.render(
        "tournaments/leagues/next_season.html",
        form=form,
        rows=rows,
        is_open=is_open,
        why_no_moves=seasons.why_no_moves(divisions),
    )
