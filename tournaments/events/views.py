"""The form that creates an event, its log, and publishing or deleting it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from config.core.changelog import key_of
from config.core.models import LogEntry
from config.core.pages import actor_of, paged, refusal_shown_on
from config.core.roles import Action
from config.core.sport_words import in_words_of
from config.core.text import dated
from config.core.writes import once
from config.core.writes.edits import edit_form
from tournaments.data.reports import count_reports
from tournaments.events import services
from tournaments.events.copying import repeat_event
from tournaments.events.forms import RegistrationForms, opened_in
from tournaments.events.habits import habits_of
from tournaments.events.kinds import kinds_of_event
from tournaments.models import UNRATED, Event
from tournaments.pages import EventPage, event_view
from tournaments.sports import CHESS, SPORTS


@login_required
def register(request: HttpRequest) -> HttpResponse:
    # After Back, the form has its token but not its added sections, so `once` sees no repeat.
    token = request.POST.get(once.FIELD)
    key = f"event-made:{salted_hmac(str(request.user.pk), token or '').hexdigest()}"
    if token and (event := Event.objects.filter(pk=cache.get(key)).first()):
        news = _(
            "This form has already made this event, so nothing more was saved. Change the event under "
            "Settings. For another event, open a new form."
        )
        messages.warning(request, news)
        return redirect(_landing(event))
    forms = RegistrationForms(request.POST, sport=_sport(request)) if request.POST else _new_forms(request)
    if forms.is_valid():
        with refusal_shown_on(forms.event):
            event = services.create_event(actor=actor_of(request), plan=forms.plan())
            cache.set(key, event.pk, once.KEPT_SECONDS)
            messages.success(request, _("The event is saved as a draft. Nobody else can see it yet."))
            return redirect(_landing(event))
    kinds = kinds_of_event(forms.sport, forms.lists)
    context = {"forms": forms, "kinds": kinds, "chosen_kind": request.POST.get("kind", kinds[0].code)}
    with in_words_of(_sport(request)):
        return render(request, "tournaments/events/event_form.html", context)


def _new_forms(request: HttpRequest) -> RegistrationForms:
    sport = _sport(request)
    habits = habits_of(actor_of(request), SPORTS[sport])
    section = {"start_date": habits.today, "end_date": habits.today, "rating_list": UNRATED}
    return RegistrationForms(None, initial=vars(habits), sections=[section], sport=sport)


def _sport(request: HttpRequest) -> str:
    return SPORTS.get(request.GET.get("sport", ""), CHESS).code


def _landing(event: Event) -> str:
    sections = event.tournaments.all()
    return (sections[0] if len(sections) == 1 else event).get_absolute_url()


@login_required
@require_POST
def check_new(request: HttpRequest) -> HttpResponse:
    checks = RegistrationForms(request.POST, sport=_sport(request)).checks(timezone.localdate())
    return render(request, "tournaments/events/event_checks.html", {"checks": list(checks)})


@event_view(Action.EDIT, post_only=True)
def check(page: EventPage) -> HttpResponse:
    opened = opened_in(page.request.GET, page.request.POST)
    checks = RegistrationForms(page.request.POST, event=page.event, opened=opened).checks(page.event.today)
    return page.render("tournaments/events/event_checks.html", checks=list(checks))


@event_view(Action.EDIT)
def edit(page: EventPage) -> HttpResponse:
    opened = opened_in(page.request.GET, page.request.POST)
    forms = edit_form(page.request, lambda data: RegistrationForms(data, event=page.event, opened=opened))
    if forms.is_valid():
        with refusal_shown_on(forms.event):
            for note in services.change_event(actor=page.actor, event=page.event, plan=forms.plan()):
                messages.info(page.request, str(note))
            after = page.request.path if forms.is_one_at_a_time else _landing(page.event)
            return page.done(_("The changes are saved."), after)
        page.event.refresh_from_db()
    is_approved = page.event.tournaments.filter(first_approved_at__isnull=False).exists()
    return page.render("tournaments/events/event_form.html", forms=forms, is_approved=is_approved)


@event_view(Action.ORGANISE, post_only=True)
def make_public(page: EventPage) -> HttpResponse:
    services.make_public(actor=page.actor, event=page.event)
    return page.done(_("Anyone can now see the event."))


@event_view(Action.ORGANISE, post_only=True)
def repeat(page: EventPage) -> HttpResponse:
    made = repeat_event(actor=page.actor, event=page.event)
    sections = list(made.tournaments.all())
    news = _("This is the event of %(day)s, with the same players and staff. Remove those who do not come.")
    day = dated(min(each.start_date for each in sections), "long_day_month")
    is_one = len(sections) == 1 and sections[0].is_paired_here
    response = page.done(
        news % {"day": day},
        reverse("teams" if sections[0].has_teams else "players", args=[sections[0].pk])
        if is_one
        else _landing(made),
    )
    named = _("It is called “%(name)s”.") % {"name": made.name}
    settings = reverse("edit_event", args=[made.pk])
    messages.info(page.request, format_html('{} <a href="{}">{}</a>', named, settings, _("Change the name")))
    return response


@event_view(Action.ORGANISE)
def delete(page: EventPage) -> HttpResponse:
    if page.request.method == "POST":
        services.delete_event(actor=page.actor, event=page.event)
        return page.done(_("The event is deleted."), reverse("home"))
    sections = [(each, count_reports(each)) for each in page.event.tournaments.all()]
    return page.render("tournaments/events/event_delete.html", sections=sections)


@event_view(Action.INSPECT)
def change_log(page: EventPage) -> HttpResponse:
    entries = LogEntry.objects.filter(scope=key_of(page.event)).select_related("actor")
    if only_integrity := "integrity" in page.request.GET:
        entries = entries.filter(affects_integrity=True)
    shown = paged(page.request, entries, 50)
    sections = {key_of(section): section for section in page.event.tournaments.all()}
    rows = [(entry, sections.get(entry.part)) for entry in shown]
    return page.render("tournaments/events/log.html", entries=shown, rows=rows, only_integrity=only_integrity)
