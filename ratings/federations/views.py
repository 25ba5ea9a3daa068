from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from config.core.pages import actor_of, refusal_shown_on
from ratings.federations import services
from ratings.federations.models import Federation, Officer


class OfficerForm(forms.Form):
    federation = forms.ModelChoiceField(Federation.objects.all(), label=_("Federation"))
    email = forms.EmailField(label=_("E-mail address of their account"))


@login_required
def officers(request: HttpRequest) -> HttpResponse:
    services.require_administrator(actor_of(request))
    form = OfficerForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            officer = services.appoint_officer(actor=actor_of(request), **form.cleaned_data)
            names = {"name": officer.user, "federation": officer.federation}
            messages.success(request, _("%(name)s is an officer of %(federation)s.") % names)
            return redirect("officers")
    rows = Officer.objects.select_related("federation", "user")
    return render(request, "ratings/officers.html", {"form": form, "officers": rows})


@login_required
@require_POST
def dismiss(request: HttpRequest, officer_id: int) -> HttpResponse:
    services.require_administrator(actor_of(request))
    services.dismiss_officer(actor=actor_of(request), officer=get_object_or_404(Officer, pk=officer_id))
    return redirect("officers")
