"""The calendar of events, an event's public page, and what its organiser puts there."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.text import Truncator, format_lazy
from django.utils.translation import gettext_lazy as _

from config.core.calendars import Appointment, calendar_file, unless_asked_in_another
from config.core.forms import DayField, LineField
from config.core.guests import open_to_guests
from config.core.languages import offered
from config.core.markup import as_html
from config.core.pages import actor_of, paged, refusal_shown_on, search_text
from config.core.roles import Action
from config.core.writes.edits import edit_form
from tournaments.arbiters.invitees import invitations_for
from tournaments.attachments import uploads
from tournaments.attachments.forms import AttachmentField, FormWithFiles, picture_field
from tournaments.attachments.models import Attachment
from tournaments.attachments.queries import files_of, sponsors_of
from tournaments.attachments.services import set_pdf, set_picture
from tournaments.events import front_page, services
from tournaments.events.copying import copy_event
from tournaments.events.overview import Overview, overview_of
from tournaments.models import Event, Registration, Tournament
from tournaments.pages import EventPage, event_view

_A_YEAR = timedelta(weeks=52)  # So that the weekdays stay.
_LIVE_CARDS = 6


@open_to_guests
def home(request: HttpRequest) -> HttpResponse:
    search, lists = search_text(request), front_page.list_names()
    events = paged(request, front_page.calendar_events(request), 25)
    rows = front_page.listings(events, lists)
    largest_first = sorted(rows, key=lambda each: -each.players)
    live = [] if search else [each for each in largest_first if each.live][:_LIVE_CARDS]
    context: dict[str, object] = {
        "events": events,
        "live": live,
        "rows": [each for each in rows if each not in live],
        "lists": lists.items(),
        "chosen_list": lists.get(request.GET.get("list", "")),
        "search": search,
    }
    if request.user.is_authenticated and not search:
        context["invitations"] = [] if request.user.is_guest else invitations_for(actor_of(request))[:5]
        context["own"] = paged(request, front_page.own_sections(actor_of(request)), 15, "own")
    return render(request, "tournaments/events/home.html", context)


@event_view(Action.VIEW)
def overview(page: EventPage) -> HttpResponse:
    shown, files, absolute = overview_of(page.event), files_of(page.event), page.request.build_absolute_uri
    preview = files.get(Attachment.Kind.PREVIEW)
    return page.render(
        "tournaments/events/event.html",
        overview=shown,
        summary=_summary(page.event, shown),
        files=files,
        sponsors=sponsors_of(page.event),
        regulations=as_html(page.event.regulations),
        address=absolute(page.home),
        preview_address=preview and absolute(preview.get_absolute_url()),
    )


def _summary(event: Event, shown: Overview) -> str:
    """For a link preview: when, where, and which sections."""
    days = render_to_string(
        "tournaments/events/dates.html", {"start": shown.first_day, "end": shown.last_day}
    )
    names = ", ".join(each.name for each in shown.tournaments if each.name and not each.is_called_off)
    return Truncator(" · ".join(filter(None, (" ".join(days.split()), event.place, names)))).chars(200)


@event_view(Action.VIEW)
def calendar(page: EventPage) -> HttpResponse:
    sections = page.event.tournaments.exclude(registration=Registration.CANCELLED).prefetch_related("rounds")
    return calendar_file(page.request, page.event.name, appointments_for(page.request, sections))


def appointments_for(request: HttpRequest, sections: Iterable[Tournament]) -> list[Appointment]:
    appointments: list[Appointment] = []
    for section in sections:
        with unless_asked_in_another(request, section.event.language):
            appointments += appointments_of(section)
    return appointments


def appointments_of(tournament: Tournament) -> Iterator[Appointment]:
    """Each dated round, for as long as 60 moves can take. Without any, the section as a whole."""
    event, control, day = tournament.event, tournament.time_control, timedelta(days=1)
    path, place = tournament.get_absolute_url(), ", ".join(filter(None, (event.venue, event.city)))
    length = timedelta(seconds=2 * control.seconds_for_60_moves if control else 3600)
    rounds = list(tournament.rounds.all())
    for each in rounds:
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
    if not any(each.date for each in rounds):
        yield Appointment(
            f"section-{tournament.pk}",
            str(tournament),
            tournament.start_date,
            tournament.end_date + day,
            path,
            place,
        )


class PageForm(FormWithFiles):
    logo = picture_field(uploads.event_picture, _("Logo or picture"))
    remove_logo = forms.BooleanField(label=_("Remove the current picture"), required=False)
    regulations = forms.CharField(
        label=_("Regulations"),
        max_length=30_000,
        required=False,
        widget=forms.Textarea({"rows": 12}),
        help_text=_(
            "Say how to pay, and which rating the event counts for. Start a line with # for a heading, or "
            "with - for a list. Write **bold**, and [a link](https://example.org)."
        ),
    )
    pdf = AttachmentField(
        uploads.regulations_pdf,
        "application/pdf",
        label=_("Regulations as a PDF"),
        help_text=format_lazy(
            _("Up to {megabytes} MB. Everyone who sees the event can download it."),
            megabytes=uploads.MAX_MEGABYTES,
        ),
    )
    remove_pdf = forms.BooleanField(label=_("Remove the current PDF"), required=False)
    contact = LineField(label=_("Contact, shown to everyone"), max_length=200, required=False)
    currency = LineField(label=_("Currency of entry fees and prizes"), max_length=10, required=False)
    is_listed = forms.BooleanField(
        label=_("Show it in the calendar"),
        required=False,
        help_text=_("Otherwise only those with the link find it."),
    )
    language = forms.ChoiceField(
        label=_("Language of the projector and printouts"),
        required=False,
        choices=lambda: [("", _("The language of whoever opens them")), *offered().items()],
        help_text=_("Mail also uses it, for an entrant whose own language is not known."),
    )


@event_view(Action.ORGANISE)
def edit_page(page: EventPage) -> HttpResponse:
    files = files_of(page.event)
    stored = {"logo": Attachment.Kind.PICTURE in files, "pdf": Attachment.Kind.PDF in files}
    form = edit_form(
        page.request, lambda data: PageForm(data, page.request.FILES, stored=stored, initial=vars(page.event))
    )
    if form.is_valid():
        with refusal_shown_on(form), transaction.atomic():
            services.change_page(actor=page.actor, event=page.event, particulars=form.cleaned_data)
            if (picture := form.files_for("logo")) is not None:
                set_picture(actor=page.actor, event=page.event, files=picture)
            if (pdf := form.files_for("pdf")) is not None:
                set_pdf(actor=page.actor, event=page.event, files=pdf)
            return page.done(_("The page is saved."))
    return page.render("tournaments/events/edit_page.html", form=form, files=files)


class CopyForm(forms.Form):
    name = LineField(label=_("Event name"), max_length=150)
    first_day = DayField(
        label=_("First day"), help_text=_("All other dates move with it. Players are not copied.")
    )


def next_year(event: Event) -> dict[str, object]:
    """What `CopyForm` starts with. In the name, a season such as 2026/27 moves on as a whole."""
    first_day = min(each.start_date for each in event.tournaments.all())

    def moved(found: re.Match[str]) -> str:
        return re.sub("[0-9]+", lambda year: str(int(year[0]) + 1).zfill(len(year[0])), found[0])

    year = first_day.year
    name = re.sub(rf"{year}(?:[-–/](?:{year + 1}|{(year + 1) % 100:02})\b)?", moved, event.name)
    return {"name": name, "first_day": first_day + _A_YEAR}


@event_view(Action.ORGANISE)
def copy(page: EventPage) -> HttpResponse:
    form = CopyForm(page.request.POST or None, initial=next_year(page.event))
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
