"""Entering an event without an account, and the private link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from config.core.errors import Refused
from config.core.guests import open_to_guests
from config.core.mail_languages import note_link_holder
from config.core.pages import is_within_limit, numbers_in, refusal_shown_on, search_text
from config.core.roles import Action
from config.core.sport_words import in_words_of
from config.core.writes.edits import edit_form
from ratings.lists import queries
from ratings.rules.people import parse_fide_id
from tournaments.data.player_queries import list_of
from tournaments.entries import admission, signups
from tournaments.entries.forms import ChoiceForm, SignupForm
from tournaments.entries.models import Signup
from tournaments.entries.team_views import own_team_entry
from tournaments.models import Play, Tournament
from tournaments.pages import EventPage, event_view
from tournaments.players.cautions import Cautions
from tournaments.players.half_byes import why_no_half_bye
from tournaments.players.national import chosen_member, has_members, search_members
from tournaments.players.person import Person
from tournaments.players.refresh import person_listed, rated_for


@event_view(Action.VIEW)
def enter(page: EventPage) -> HttpResponse:
    """FIDE's list may not be republished, so its search needs open entries, and has a rate limit."""
    request, sections = page.request, admission.open_sections(page.event)
    for_teams = [each.tournament for each in admission.open_sections(page.event, for_teams=True)]
    if not sections and len(for_teams) == 1:
        return redirect("enter_team", for_teams[0].pk)
    if not sections:
        return page.render("tournaments/entries/enter.html", for_teams=for_teams)
    if ({"q", "id", "member"} & set(request.GET)) and not is_within_limit(request, "find_self"):
        return render(request, "429.html", status=429)
    tournament, search = sections[0].tournament, search_text(request)
    listing = next(filter(None, (list_of(each.tournament) for each in sections)), None)
    has_own_list = has_members(tournament)
    has_list = bool(listing) or has_own_list
    person = _chosen(request, tournament, listing)
    if has_list and not person and "new" not in request.GET:
        found = (
            [(f"id={each.person.fide_id}", person_listed(each)) for each in queries.search(search, listing)]
            if listing
            else []
        )
        known = {each.fide_id for _query, each in found}
        found += [
            (f"member={member.pk}", each)
            for member, each in search_members(tournament, search)
            if each.fide_id not in known
        ]
        return page.render(
            "tournaments/entries/enter.html",
            for_teams=for_teams,
            is_searching=True,
            search=search,
            found=found,
            has_fide_list=bool(listing),
            has_own_list=has_own_list,
        )
    form = SignupForm(request.POST or None, sections, person, has_list=has_list)
    if form.is_valid():
        if not is_within_limit(request, "enter_event"):
            return render(request, "429.html", status=429)
        with refusal_shown_on(form):
            signup = signups.sign_up(tournament=form.tournament, person=form.person(), **form.wishes)
            return page.done(
                _("Your entry has arrived. Keep this page's address."), signup.get_absolute_url()
            )
    is_for_fide = any(each.tournament.fide_list for each in sections)
    return page.render(
        "tournaments/entries/enter.html",
        form=form,
        person=person,
        is_for_fide=is_for_fide,
        for_teams=for_teams,
    )


def _chosen(
    request: HttpRequest, tournament: Tournament, listing: queries.ListInForce | None
) -> Person | None:
    fide_id = parse_fide_id(request.GET.get("id", ""))
    if listing and fide_id and (listed := listing.standings([fide_id]).get(fide_id)):
        return person_listed(listed)
    member = chosen_member(tournament, numbers_in(request.GET, "member"))
    return rated_for(tournament, member) if member else None


@open_to_guests
@never_cache
def own_entry(request: HttpRequest, token: str) -> HttpResponse:
    shown = Signup.objects.filter(tournament__event__hidden="", sent_with=None)
    signup = get_object_or_404(shown.select_related("tournament__event__federation"), token=token)
    note_link_holder(request, signup.corrected_person.email)
    with in_words_of(signup.tournament.game):
        return own_team_entry(request, signup) if signup.team_name else _own_entry(request, signup)


def _own_entry(request: HttpRequest, signup: Signup) -> HttpResponse:
    tournament, person = signup.tournament, signup.corrected_person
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
        "email": person.email,
        "phone": person.phone,
    }
    offered = [sections[pk] for pk in sorted(sections)]
    answers = dict(signup.answers.values_list("question", "text"))
    is_barred = bool(signup.entry and why_no_half_bye(tournament, signup.entry))
    form = edit_form(
        request, lambda data: ChoiceForm(data, offered, person, answers, no_half_byes=is_barred, **initial)
    )
    if form.is_valid():
        with refusal_shown_on(form):
            contact = {
                name: form.cleaned_data.get(name, getattr(person, name)) for name in ("email", "phone")
            }
            signups.change(
                signup=signup, tournament=form.tournament, byes=form.byes, answers=form.answers, **contact
            )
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
    return render(request, "tournaments/entries/own_entry.html", context)
