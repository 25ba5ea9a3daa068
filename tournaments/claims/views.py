"""The claim form, a holder's own page, and the page of those who confirm."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from config.core.errors import Refused
from config.core.forms import ReasonForm
from config.core.guests import open_to_guests
from config.core.models import User
from config.core.pages import actor_of, numbers_in, paged, refusal_shown_on, search_text
from ratings.ledger.models import Person
from ratings.rules.names import name_key
from tournaments.claims import services
from tournaments.claims.deciders import revocable_by, waiting_for
from tournaments.claims.entering import signups_of
from tournaments.claims.holding import claims_on, held_by, holds, public_name
from tournaments.claims.models import HELD, WAITING, Claim
from tournaments.people.groups import groups_of
from tournaments.people.records import profile_or_404
from tournaments.people.views import render_record

_PAGE_SIZE = 25


class ClaimForm(forms.Form):
    relation = forms.ChoiceField(label=_("Who is this?"), choices=Claim.Relation, widget=forms.RadioSelect)
    note = forms.CharField(
        label=_("How can the organiser or officer recognise you?"),
        help_text=_("For example, name your club and the last event where you met."),
        max_length=500,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


@login_required
def claim(request: HttpRequest, person_id: int) -> HttpResponse:
    person = get_object_or_404(Person, pk=person_id).survivor
    if not (name := public_name(person)):
        raise Http404
    form = ClaimForm(request.POST or None, initial={"relation": request.GET.get("as", Claim.Relation.SELF)})
    if form.is_valid():
        with refusal_shown_on(form):
            services.claim_person(actor=actor_of(request), person=person, **form.cleaned_data)
            messages.success(request, _("Your claim is sent. You get a notice when it is answered."))
            return redirect("my_players")
    limits = {"most_a_day": services.MAX_A_DAY, "most": services.MAX_LIVE}
    return render(
        request, "tournaments/claims/claim.html", {"person": person, "name": name, "form": form, **limits}
    )


@login_required
def my_players(request: HttpRequest) -> HttpResponse:
    user = actor_of(request)
    own, held = user.claims.select_related("person"), held_by(user)
    if "claim" in request.POST:
        chosen = get_object_or_404(own, pk__in=numbers_in(request.POST, "claim")[:1])
        if "give_up" in request.POST:
            services.give_up(actor=user, claim=chosen)
            messages.success(request, _("You have given up the claim."))
        else:
            services.set_searchable(actor=user, person=chosen.person, is_searchable="show" in request.POST)
            messages.success(request, _("Your choice is saved."))
        return redirect("my_players")
    ended = own.filter(state__in=(Claim.State.REFUSED, Claim.State.REVOKED)).reverse()[:_PAGE_SIZE]
    groups = groups_of([person.pk for person in held])
    context = {
        "held": [
            (person, each, groups[person.pk].is_searchable, signups_of(user, person))
            for person, each in held.items()
        ],
        "waiting": [(each, public_name(each.person)) for each in own.filter(WAITING)],
        "ended": [(each, public_name(each.person)) for each in ended],
    }
    return render(request, "tournaments/claims/my_players.html", context)


@login_required
def claims(request: HttpRequest) -> HttpResponse:
    user, search, refused = actor_of(request), search_text(request), None
    if "claim" in request.POST:
        chosen = get_object_or_404(Claim, pk__in=numbers_in(request.POST, "claim")[:1])
        try:
            reason = ReasonForm(request.POST).reason_given()
            if "revoke" in request.POST:
                services.revoke_claim(actor=user, claim=chosen, reason=reason)
            else:
                confirm = "confirm" in request.POST
                services.decide_claim(actor=user, claim=chosen, confirm=confirm, reason=reason)
            messages.success(request, _("Your answer is saved and sent."))
            return redirect(request.get_full_path())
        except Refused as refusal:
            messages.error(request, str(refusal.args[0]))
            refused = chosen
    waiting = paged(request, waiting_for(user), _PAGE_SIZE)
    confirmed = revocable_by(user).select_related("user", "person", "decided_by").order_by("-decided_at")
    for word in search.replace(",", " ").split():
        confirmed = confirmed.filter(
            Q(person__name_key__contains=name_key(word) or word) | Q(user__email__icontains=word)
        )
    context = {
        "waiting": waiting,
        "rows": [
            (each, each.person.survivor, claims_on(each.person).filter(HELD).select_related("user"))
            for each in waiting
        ],
        "confirmed": paged(request, confirmed, _PAGE_SIZE, "confirmed"),
        "search": search,
        "refused": refused,
    }
    return render(request, "tournaments/claims/claims.html", context)


@open_to_guests
def record(request: HttpRequest, person_id: int) -> HttpResponse:
    profile, user = profile_or_404(person_id), request.user
    if profile.person.pk != person_id:
        return redirect("person_record", profile.person.pk)
    is_held = isinstance(user, User) and not user.is_guest and holds(user, profile.person)
    return render_record(request, profile, is_held=is_held)
