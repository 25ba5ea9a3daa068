"""Entering an event without an account, and the private link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from config.core.errors import Refused
from config.core.guests import open_to_guests
from config.core.pages import is_within_limit, refusal_shown_on, search_text
from config.core.roles import Action
from ratings.lists import queries
from ratings.rules.people import parse_fide_id
from tournaments.entries import admission, signups
from tournaments.entries.forms import ChoiceForm, SignupForm
from tournaments.entries.models import Signup
from tournaments.models import Play
from tournaments.pages import EventPage, event_view
from tournaments.players.cautions import Cautions
from tournaments.players.queries import list_of
from tournaments.players.refresh import as_listed
from tournaments.players.services import Person


@event_view(Action.VIEW)
def enter(page: EventPage) -> HttpResponse:
    """FIDE's list may not be republished, so its search needs open entries, and has a rate limit."""
    request, sections = page.request, admission.open_sections(page.event)
    if not sections:
        return page.render("tournaments/enter.html")
    listing, search = list_of(sections[0].tournament), search_text(request)
    fide_id = parse_fide_id(request.GET.get("id", ""))
    if (search or fide_id) and not is_within_limit(request, "find_self"):
        return render(request, "429.html", status=429)
    listed = listing.standings([fide_id]).get(fide_id) if listing and fide_id else None
    if listing and not listed and "new" not in request.GET:
        found = queries.search(search, listing) if search else []
        return page.render("tournaments/enter.html", is_searching=True, search=search, found=found)
    family_name, _comma, given_name = (
        map(str.strip, listed.person.name.partition(",")) if listed else ("", "", "")
    )
    person = as_listed(Person(family_name, given_name), listed) if listed else None
    form = SignupForm(request.POST or None, sections, person, has_list=bool(listing))
    if form.is_valid():
        if not is_within_limit(request, "enter_event"):
            return render(request, "429.html", status=429)
        with refusal_shown_on(form):
            signup = signups.sign_up(tournament=form.tournament, person=form.person(), byes=form.byes)
            return page.done(
                _("Your entry has arrived. Keep this page's address."), signup.get_absolute_url()
            )
    is_for_fide = any(each.tournament.fide_list for each in sections)
    return page.render("tournaments/enter.html", form=form, person=person, is_for_fide=is_for_fide)


@open_to_guests
@never_cache
def own_entry(request: HttpRequest, token: str) -> HttpResponse:
    signup = get_object_or_404(Signup.objects.select_related("tournament__event__federation"), token=token)
    tournament, person = signup.tournament, signup.person
    if "withdraw" in request.POST:
        try:
            signups.withdraw(signup=signup)
        except Refused as refusal:
            messages.error(request, str(refusal.args[0]))
        return redirect(signup)
    sections = {
        each.tournament_id: each
        for each in (admission.terms_of(tournament), *admission.open_sections(tournament.event))
    }
    initial = {
        "section": tournament.pk,
        "own": tournament.pk,
        f"byes_{tournament.pk}": signups.bye_rounds_of(signup),
    }
    form = ChoiceForm(
        request.POST or None,
        [sections[pk] for pk in sorted(sections)],
        person,
        **initial,
        email=person.email,
        phone=person.phone,
    )
    if form.is_valid():
        with refusal_shown_on(form):
            contact = {name: form.cleaned_data[name] for name in ("email", "phone")}
            signups.change(signup=signup, tournament=form.tournament, byes=form.byes, **contact)
            messages.success(request, _("Your entry is saved."))
            return redirect(signup)
    waiting = list(tournament.signups.filter(state=Signup.State.WAITING).values_list("pk", flat=True))
    context = {
        "signup": signup,
        "person": person,
        "tournament": tournament,
        "event": tournament.event,
        "form": form if signup.is_live and tournament.play == Play.ENTRIES else None,
        "place": waiting.index(signup.pk) + 1 if signup.pk in waiting else None,
        "too_fast": Cautions(tournament).pace(person),
        "lacks_licence": admission.licence_lacking(tournament, person),
        "address": request.build_absolute_uri(signup.get_absolute_url()),
    }
    return render(request, "tournaments/own_entry.html", context)
