"""The calendar of events, an event's public page, and what its organiser puts there."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import Max, Min, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.calendars import Appointment, calendar_file
from config.core.forms import DayField, LineField
from config.core.guests import open_to_guests
from config.core.pages import actor_of, paged, refusal_shown_on, search_text
from config.core.roles import Action
from config.core.writes.edits import edit_form
from ratings.ledger.models import RatingList
from ratings.rules.names import name_key
from tournaments.arbiters.invitees import invitations_for
from tournaments.entries.admission import open_sections
from tournaments.events import services
from tournaments.events.copying import copy_event
from tournaments.events.listing import listed_events
from tournaments.models import FIDE_LISTS, Event, Registration, Tournament
from tournaments.pages import EventPage, event_view

_A_YEAR = timedelta(weeks=52)  # So that the weekdays stay.
_SHOWN_AFTER_ITS_END = timedelta(days=7)


def _calendar(request: HttpRequest) -> QuerySet[Event]:
    """A search looks at past events too."""
    search, wanted = search_text(request), request.GET.get("list", "")
    sections = Tournament.objects.exclude(registration=Registration.CANCELLED)
    if wanted.isascii() and wanted.isprintable() and wanted:
        sections = sections.filter(rating_lists__icontains=wanted[:30])
    events = listed_events().filter(tournaments__in=sections)
    for word in name_key(search).split():
        events = events.filter(Q(search_key__contains=word) | Q(federation__code=word.upper()))
    dated = events.annotate(start=Min("tournaments__start_date"), end=Max("tournaments__end_date"))
    if search or "past" in request.GET:
        return (dated if search else dated.filter(end__lt=timezone.localdate())).order_by("-start", "-id")
    return dated.filter(end__gte=timezone.localdate() - _SHOWN_AFTER_ITS_END).order_by("start", "id")


@open_to_guests
def home(request: HttpRequest) -> HttpResponse:
    events = _calendar(request).select_related("federation").prefetch_related("tournaments")
    lists = {code: str(each.label) for code, each in FIDE_LISTS.items()} | dict(
        RatingList.objects.values_list("code", "name")
    )
    shown = paged(request, events, 25)
    context: dict[str, object] = {
        "events": shown,
        "rows": [
            (
                event,
                list(
                    dict.fromkeys(
                        lists[code] for each in event.tournaments.all() for code in each.rating_lists
                    )
                ),
            )
            for event in shown
        ],
        "lists": lists.items(),
        "search": search_text(request),
    }
    if request.user.is_authenticated:
        own = Tournament.objects.filter(event__memberships__user=request.user).distinct()
        context["invitations"] = [] if request.user.is_guest else invitations_for(actor_of(request))[:5]
        context["own"] = paged(
            request, own.select_related("event__federation").order_by("-end_date", "id"), 15, "own"
        )
    return render(request, "tournaments/events/home.html", context)


@event_view(Action.VIEW)
def overview(page: EventPage) -> HttpResponse:
    sections = page.event.tournaments.prefetch_related("rounds", "prize_groups")
    return page.render(
        "tournaments/events/event.html", sections=sections, takes_entries=bool(open_sections(page.event))
    )


@event_view(Action.VIEW)
def calendar(page: EventPage) -> HttpResponse:
    sections = page.event.tournaments.exclude(registration=Registration.CANCELLED)
    return calendar_file(
        page.request, page.event.name, (each for section in sections for each in _appointments(section))
    )


def _appointments(tournament: Tournament) -> Iterator[Appointment]:
    """Each dated round, for as long as 60 moves can take. Without any, the section as a whole."""
    event, control, day = tournament.event, tournament.time_control, timedelta(days=1)
    path, place = tournament.get_absolute_url(), ", ".join(filter(None, (event.venue, event.city)))
    length = timedelta(seconds=2 * control.seconds_for_60_moves if control else 3600)
    for each in tournament.rounds.all():
        if each.date:
            start = (
                datetime.combine(each.date, each.time, ZoneInfo(event.time_zone)) if each.time else each.date
            )
            title = _("%(name)s, round %(round)s") % {"name": tournament, "round": each.number}
            yield Appointment(
                f"round-{tournament.pk}-{each.number}",
                title,
                start,
                start + (length if each.time else day),
                path,
                place,
            )
    if not tournament.rounds.filter(date__isnull=False).exists():
        yield Appointment(
            f"section-{tournament.pk}",
            str(tournament),
            tournament.start_date,
            tournament.end_date + day,
            path,
            place,
        )


class PageForm(forms.Form):
    regulations = forms.CharField(
        label=_("Regulations"),
        max_length=30_000,
        required=False,
        widget=forms.Textarea({"rows": 12}),
        help_text=_("Plain text. Say how to pay, and which rating the event counts for."),
    )
    contact = LineField(label=_("Contact, shown to everyone"), max_length=200, required=False)
    currency = LineField(label=_("Currency of entry fees and prizes"), max_length=10, required=False)
    is_listed = forms.BooleanField(
        label=_("Show it in the calendar"),
        required=False,
        help_text=_("Otherwise only those with the link find it."),
    )


@event_view(Action.ORGANISE)
def edit_page(page: EventPage) -> HttpResponse:
    form = edit_form(page.request, lambda data: PageForm(data, initial=vars(page.event)))
    if form.is_valid():
        services.change_page(actor=page.actor, event=page.event, particulars=form.cleaned_data)
        return page.done(_("The page is saved."))
    return page.render(
        "tournaments/events/event_action.html",
        form=form,
        title=_("The public page"),
        submit=_("Save the page"),
    )


class CopyForm(forms.Form):
    name = LineField(label=_("Event name"), max_length=150)
    first_day = DayField(
        label=_("First day"), help_text=_("All other dates move with it. Players are not copied.")
    )


@event_view(Action.ORGANISE)
def copy(page: EventPage) -> HttpResponse:
    first_day = min(each.start_date for each in page.event.tournaments.all())
    name = page.event.name.replace(str(first_day.year), str(first_day.year + 1))
    form = CopyForm(page.request.POST or None, initial={"name": name, "first_day": first_day + _A_YEAR})
    if form.is_valid():
        with refusal_shown_on(form):
            made = copy_event(actor=page.actor, event=page.event, **form.cleaned_data)
            message = _(
                "The copy is a draft. Check its arbiters' licences, and the dates in its regulations."
            )
            return page.done(message, reverse("edit_event", args=[made.pk]))
    return page.render(
        "tournaments/events/event_action.html",
        form=form,
        title=_("Copy with new dates"),
        submit=_("Make the copy"),
    )
