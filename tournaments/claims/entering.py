"""Entering a held player in one tap. It goes through the public form's own checks and service."""

from dataclasses import replace
from itertools import chain
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from config.core import text
from config.core.errors import Refused
from config.core.models import User
from config.core.pages import is_within_limit, refusal_shown_on
from config.core.roles import Action
from ratings.ledger.models import Person
from tournaments.claims.deciders import IN_APPROVED_SECTION
from tournaments.claims.holding import held_by, whole_record
from tournaments.claims.models import Claim
from tournaments.data.players import Entry, EntryRating
from tournaments.entries import admission, signups
from tournaments.entries.forms import Offer, SignupForm
from tournaments.entries.models import Asked, EntryTerms, Signup
from tournaments.models import Event, Play, Tournament
from tournaments.pages import TournamentPage, tournament_view
from tournaments.players.national import as_person
from tournaments.players.person import Person as Particulars
from tournaments.players.refresh import rated_for


def _with_ids(
    known: Particulars, claim: Claim, record: list[int], entries: QuerySet[Entry], host_id: int
) -> Particulars:
    """The record's IDs, or else those last used. A membership number holds in one federation only."""
    sent = Signup.objects.filter(record__in=record, link_seen_by=claim.user_id, state__in=Signup.UNSETTLED)
    sent, at_host = sent.order_by("-pk"), Q(tournament__event__federation=host_id)
    members = Person.objects.filter(pk__in=record, federation=host_id, merged_into=None)
    numbers = chain(
        members.order_by("-is_registered").values_list("national_id", flat=True),
        entries.filter(at_host).values_list("national_id", flat=True),
        (each.person.national_id for each in sent.filter(at_host)),
    )
    fide_ids = chain(entries.values_list("fide_id", flat=True), (each.person.fide_id for each in sent))
    return replace(
        known,
        national_id=next(filter(None, numbers), ""),
        fide_id=known.fide_id or next(filter(None, fide_ids), None),
    )


def particulars_for(claim: Claim, tournament: Tournament) -> Particulars:
    """The record has only a year of birth and no rating, so earlier entries fill those in.

    Not every entry does: a stranger may have typed this player's ID into an event.
    """
    person = claim.person.survivor
    record = whole_record(person)
    trusted = Q(signup__link_seen_by=claim.user_id) | Q(
        tournament__event__memberships__user=claim.decided_by_id
    )
    entries = Entry.objects.filter(
        trusted if claim.is_provisional else trusted | IN_APPROVED_SECTION, person__in=record
    ).order_by("-tournament__start_date", "-pk")
    known = _with_ids(as_person(person), claim, record, entries, tournament.event.federation_id)
    if last := entries.first():
        known = replace(known, title=last.title, women_title=last.women_title, club=known.club or last.club)
    if last and not person.is_registered:
        known = replace(known, family_name=last.family_name, given_name=last.given_name, club=last.club)
        known = replace(known, sex=last.sex or known.sex, birth=last.birth or known.birth)
    if known.birth and (dated := entries.filter(birth_year=known.birth.year, birth_day__gt=0).first()):
        known = replace(known, birth=dated.birth)
    ratings = EntryRating.objects.filter(entry__in=entries, rating_list=tournament.main_list)
    if rating := ratings.order_by("-entry__tournament__start_date", "-pk").first():
        known = replace(known, rating=rating.value, k_factor=rating.k_factor)
    return rated_for(tournament, known)


def signups_of(user: User, person: Person) -> list[Signup]:
    """Those that this account made, and whose private link has not been replaced since."""
    own: QuerySet[Signup] = Signup.objects.filter(record__in=whole_record(person), link_seen_by=user)
    coming = own.exclude(tournament__play=Play.FINISHED).filter(tournament__event__hidden="")
    return [each for each in coming.select_related("tournament__event", "entry") if each.is_live]


def offers_for(user: User, event: Event) -> list[tuple[Person, Claim, list[Signup], list[Offer]]]:
    held = {person: claim for person, claim in held_by(user).items() if plays_in(person, event)}
    sections, rows = admission.open_sections(event) if held else [], []
    for person, claim in held.items() if sections else ():
        made = [each for each in signups_of(user, person) if each.tournament.event_id == event.pk]
        offers = [
            _form(None, terms, particulars_for(claim, terms.tournament)).offers[0]
            for terms in sections
            if terms.tournament not in [each.tournament for each in made]
        ]
        rows.append((person, claim, made, offers))
    return rows


def plays_in(person: Person, event: Event) -> bool:
    return person.federation.sport == event.federation.sport


def _form(data: Any, terms: EntryTerms, known: Particulars) -> SignupForm:
    return SignupForm(data, [terms], known, has_list=True, is_held=True)


@transaction.atomic
def enter_held(
    *, claim: Claim, tournament: Tournament, particulars: Particulars, byes: list[int], **wishes: Any
) -> Signup:
    record = claim.person.survivor
    signup = signups.sign_up(tournament=tournament, person=particulars, byes=byes, record=record, **wishes)
    signup.link_seen_by.add(claim.user)
    return signup


@tournament_view(Action.VIEW)
def enter(page: TournamentPage, claim_id: int) -> HttpResponse:
    """The tap sends nothing but its button. If more is needed, or it is refused, the form is shown."""
    request, terms = page.request, admission.terms_of(page.tournament)
    if not request.user.is_authenticated:
        return redirect_to_login(page.event.get_absolute_url())
    claim = next((each for each in held_by(page.actor).values() if each.pk == claim_id), None)
    if not claim or not plays_in(claim.person, page.event):
        raise Http404
    if not admission.is_taking_entries(terms):
        raise Refused(text._("Entries for %(event)s are closed. Ask the organiser.", event=page.tournament))
    known = particulars_for(claim, page.tournament)
    usual = {
        "section": page.tournament.pk,
        "email": page.actor.email,
        "national_id": known.national_id,
        "club": known.club,
        "federation": known.federation,
    }
    has_questions = page.event.questions.exclude(asked=Asked.OFF).exists()
    tapped = None if has_questions else usual
    form = _form(tapped if "tap" in request.POST else request.POST or None, terms, known)
    form.initial = {**form.initial, **usual}
    if form.is_valid():
        if not is_within_limit(request, "enter_event"):
            return render(request, "429.html", status=429)
        with refusal_shown_on(form):
            signup = enter_held(
                claim=claim, tournament=page.tournament, particulars=form.person(), **form.wishes
            )
            return page.done(
                _("Your entry has arrived. You can find it under My players."), signup.get_absolute_url()
            )
    return page.render("tournaments/claims/enter.html", form=form, person=known)
