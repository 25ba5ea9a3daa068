from allauth.core import ratelimit
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from config.core.downloads import attachment
from config.core.pages import actor_of, refusal_shown_on
from config.core.roles import Action
from tournaments.pages import EventPage, event_view
from tournaments.transfer.container import FORMAT, MAX_BYTES, MAX_MEGABYTES
from tournaments.transfer.exporting import event_file
from tournaments.transfer.importing import import_event


class EventFileForm(forms.Form):
    file = forms.FileField(
        help_text=format_lazy(_("A .{ending} file, up to {limit} MB."), ending=FORMAT, limit=MAX_MEGABYTES),
        widget=forms.FileInput({"data-max-bytes": MAX_BYTES}),
    )


@event_view(Action.EDIT)
def download(page: EventPage) -> HttpResponse:
    name = f"{page.event.name[:80]} {timezone.localtime():%Y-%m-%d %H%M}"
    return attachment(event_file(page.event), name, FORMAT)


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    form = EventFileForm(request.POST, request.FILES) if request.method == "POST" else EventFileForm()
    if form.is_valid():
        if not ratelimit.consume(request, action="import_event"):
            return render(request, "429.html", status=429)
        with refusal_shown_on(form):
            # One byte over the limit is enough for it to be refused.
            data = form.cleaned_data["file"].read(MAX_BYTES + 1)
            event, notes = import_event(actor=actor_of(request), data=data)
            messages.success(request, _("The event is imported. You are its organiser and arbiter."))
            for note in notes:
                messages.warning(request, str(note))
            return redirect(event)
    return render(request, "tournaments/events/import_event.html", {"form": form})
