"""A federation's policy and fees."""

from contextlib import suppress
from datetime import date

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.changelog import key_of
from config.core.downloads import sheet_download
from config.core.forms import DayField, MoneyField, MonthField
from config.core.models import LogEntry
from config.core.pages import actor_of, paged, refusal_shown_on
from config.core.terms_form import TermsForm
from config.core.writes.edits import edit_form
from ratings.federations import policies
from ratings.federations.access import federation_view
from ratings.federations.models import Federation
from ratings.rules.deadlines import list_in_force
from ratings.rules.policy.terms import Policy
from tournaments.models import Tournament
from trf.desk import fees


class PolicyForm(TermsForm):
    valid_from = DayField(
        label=_("For events starting from"),
        help_text=_("If you enter a new date, the earlier policy is kept too."),
    )
    is_confirmed = forms.BooleanField(
        label=_("I confirm that these are the federation's rules"), required=False
    )


@federation_view
def policy(request: HttpRequest, federation: Federation) -> HttpResponse:
    editions, day, actor = policies.editions_of(federation), timezone.localdate(), actor_of(request)
    with suppress(ValueError):
        day = date.fromisoformat(request.GET.get("from", ""))
    shown = policies.edition_for(editions, day) or policies.Edition(day, {})
    stored = {"valid_from": shown.valid_from, "is_confirmed": shown.is_confirmed}
    form = edit_form(
        request,
        lambda data: PolicyForm(data, Policy, shown.texts, **stored),
        is_sent="remove" not in request.POST,
    )
    if "remove" in request.POST:
        policies.remove_policy(actor=actor, federation=federation, valid_from=shown.valid_from)
        return redirect("policy", federation.pk)
    if form.is_valid():
        with refusal_shown_on(form):
            own = {name: form.cleaned_data[name] for name in ("valid_from", "is_confirmed")}
            policies.save_policy(actor=actor, federation=federation, texts=form.texts(), **own)
            messages.success(request, _("The policy is saved. Events that are not finished follow it."))
            return redirect(f"{request.path}?from={own['valid_from']}")
    return render(
        request,
        "trf/policy.html",
        {"federation": federation, "form": form, "editions": editions, "shown": shown},
    )


class FeesForm(forms.Form):
    month = MonthField(label=_("Events ending in"))


class PaymentForm(forms.Form):
    tournament = forms.IntegerField(max_value=2**62)
    amount = MoneyField()
    decision = forms.CharField(required=False)  # Empty: the amount is paid.


@federation_view
def fee_list(request: HttpRequest, federation: Federation) -> HttpResponse:
    payment, this_month = PaymentForm(request.POST or None), list_in_force(timezone.localdate())
    if payment.is_valid():
        tournament = Tournament.objects.get(
            pk=payment.cleaned_data["tournament"], event__federation=federation
        )
        services = {"change": fees.change_fee, "undo": fees.take_back_fee_change}
        service = services.get(payment.cleaned_data["decision"], fees.record_payment)
        service(actor=actor_of(request), tournament=tournament, amount=payment.cleaned_data["amount"])
        return redirect(request.get_full_path())
    form = FeesForm({"month": request.GET.get("month", this_month.isoformat())})
    month = form.cleaned_data["month"] if form.is_valid() else this_month
    bills = fees.bills_of(federation, month)
    if ending := request.GET.get("as"):
        return sheet_download(fees.sheet_of(bills), f"fees {federation.code} {month:%Y-%m}", ending)
    return render(
        request, "trf/fees.html", {"federation": federation, "form": form, "month": month, "bills": bills}
    )


@federation_view
def change_log(request: HttpRequest, federation: Federation) -> HttpResponse:
    entries = LogEntry.objects.filter(scope=key_of(federation)).select_related("actor")
    return render(
        request, "trf/federation_log.html", {"federation": federation, "entries": paged(request, entries, 50)}
    )
