"""During play, an arbiter lands on the control page, and an assistant on result entry."""

from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from config.core.guests import open_to_guests
from config.core.models import User
from config.core.roles import Action, Role
from tournaments.control.status import sections_of, statuses_of
from tournaments.events.quick_start_views import has_kept_list
from tournaments.models import Event, Membership, Play, Registration, Tournament
from tournaments.pages import EventPage, event_view


def events_in_play(user: User | AnonymousUser) -> dict[Event, str]:
    """Those that the user works at and that are played today, each with the name of the route to land on."""
    if not isinstance(user, User):
        return {}
    today, a_day = timezone.localdate(), timedelta(days=1)  # The event's own day can be another.
    sections = (
        Tournament.objects.filter(
            event__memberships__user=user, start_date__lte=today + a_day, end_date__gte=today - a_day
        )
        .exclude(registration=Registration.CANCELLED)
        .exclude(play=Play.FINISHED)
        .select_related("event")
    )
    events = {
        each.event_id: each.event
        for each in sections
        if each.is_paired_here and each.start_date <= each.event.today <= each.end_date
    }
    roles = set(Membership.objects.filter(user=user, event__in=events).values_list("event", "role"))
    return {
        event: "event_control" if (pk, Role.ARBITER) in roles else "event_results"
        for pk, event in events.items()
        if (pk, Role.ARBITER) in roles or (pk, Role.ASSISTANT) in roles
    }


@open_to_guests
def after_sign_in(request: HttpRequest) -> HttpResponse:
    """With several events in play, the home page offers each."""
    if has_kept_list(request):
        return redirect("quick_start")
    places = [reverse(route, args=[event.pk]) for event, route in events_in_play(request.user).items()]
    return redirect(places[0] if len(places) == 1 else "home")


@event_view(Action.ENTER_RESULTS)
def results(page: EventPage) -> HttpResponse:
    """The first section that waits for results. Before a round, its page opens result entry by itself."""
    playing = [each for each in statuses_of(sections_of(page.event)) if each.round]
    if not playing:
        return redirect(page.event)
    first = next((each for each in playing if each.is_in_play), playing[0])
    return redirect(
        first.facts.urls["round"] if first.is_in_play else reverse("rounds", args=[first.tournament.pk])
    )
