from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from config.core.downloads import attachment
from config.core.pages import actor_of, refusal_shown_on, search_text
from config.core.writes import once
from config.manage.access import administrator_view
from config.privacy import services
from config.privacy.search import search
from config.privacy.subjects import subject_of
from ratings.federations.access import federation_view
from ratings.federations.models import Federation, NationalLicence
from ratings.ledger.models import Person
from tournaments.models import Event


class AnonymiseForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)
    is_sure = forms.BooleanField(
        label=_("I have checked who is asking, and I know that this cannot be undone.")
    )


@administrator_view
def search_site(request: HttpRequest) -> HttpResponse:
    text = search_text(request)
    in_use = Federation.objects.filter(pk__in=Person.objects.values("federation"))
    in_use |= Federation.objects.filter(pk__in=Event.objects.values("federation"))
    in_use |= Federation.objects.filter(pk__in=NationalLicence.objects.values("federation"))
    results = [(each, search(actor_of(request), each, text)) for each in in_use] if text else []
    found = [(federation, matches) for federation, matches in results if any(matches)]
    return render(request, "privacy/site_search.html", {"search": text, "results": found})


@federation_view
def search_federation(request: HttpRequest, federation: Federation) -> HttpResponse:
    text = search_text(request)
    matches = search(actor_of(request), federation, text)
    context = {
        "federation": federation,
        "search": text,
        "results": [(federation, matches)] if any(matches) else [],
    }
    return render(request, "privacy/search.html", context)


@federation_view
def privacy_request(request: HttpRequest, federation: Federation, source: str, key: int) -> HttpResponse:
    actor, subject = actor_of(request), subject_of(federation, source, key)
    if "export" in request.POST:
        data = services.export(actor=actor, federation=federation, source=source, key=key)
        return once.saved(attachment(data, f"personal data {subject.name}", "json", "application/json"))
    form = AnonymiseForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            seen = form.cleaned_data["seen"]
            services.anonymise(actor=actor, federation=federation, source=source, key=key, seen=seen)
            messages.success(request, _("The person is anonymised. Tell them what stays."))
            if subject.person:
                return redirect("privacy_request", federation.pk, "person", subject.person.pk)
            return redirect("privacy_search", federation.pk)
    inventory = services.Inventory(subject)
    others = Person.objects.filter(fide_id__in=subject.fide_ids).exclude(federation=federation)
    context = {
        "federation": federation,
        "subject": subject,
        "inventory": inventory,
        "refusal": None if inventory.is_open_to(actor) else services.BEYOND_OFFICER,
        "elsewhere": others.filter(merged_into=None).select_related("federation"),
        "form": form,
    }
    return render(request, "privacy/request.html", context)
