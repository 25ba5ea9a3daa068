"""Serving an event's files to those who may see the event, and editing its sponsors."""

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from config.core.downloads import attachment
from config.core.pages import refusal_shown_on
from config.core.roles import Action
from config.core.writes.edits import edit_form
from tournaments.attachments import services
from tournaments.attachments.forms import SponsorForm
from tournaments.attachments.models import Attachment
from tournaments.attachments.queries import sponsors_of
from tournaments.pages import EventPage, event_view

_PRIVATE_FOR_A_YEAR = "private, max-age=31536000, immutable"  # No proxy may keep it: events can be hidden.


@event_view(Action.VIEW)
def picture(page: EventPage, digest: str) -> HttpResponse:
    file = page.event.attachments.exclude(kind=Attachment.Kind.PDF).filter(digest=digest).first()
    if not file:
        raise Http404
    kind = "image/jpeg" if file.kind == Attachment.Kind.PREVIEW else "image/webp"
    return HttpResponse(bytes(file.data), kind, headers={"Cache-Control": _PRIVATE_FOR_A_YEAR})


@event_view(Action.VIEW)
def regulations(page: EventPage) -> HttpResponse:
    """As a download, so that nothing in it runs as a part of this site."""
    file = page.event.attachments.get(kind=Attachment.Kind.PDF)
    return attachment(bytes(file.data), f"{page.event.name[:80]} regulations", "pdf", "application/pdf")


def _list_url(page: EventPage) -> str:
    return reverse("sponsors", args=[page.event.pk])


def _save(page: EventPage, form: SponsorForm, sponsor_id: int | None = None) -> None:
    services.save_sponsor(
        actor=page.actor,
        event=page.event,
        sponsor_id=sponsor_id,
        name=form.cleaned_data["name"],
        link=form.cleaned_data["link"],
        logo=form.files_for("logo"),
    )


@event_view(Action.ORGANISE)
def sponsors(page: EventPage) -> HttpResponse:
    form = SponsorForm(page.request.POST or None, page.request.FILES, stored={"logo": False})
    if form.is_valid():
        with refusal_shown_on(form):
            _save(page, form)
            return page.done(_("The sponsor is added."), _list_url(page))
    return page.render("tournaments/attachments/sponsors.html", form=form, sponsors=sponsors_of(page.event))


@event_view(Action.ORGANISE)
def edit_sponsor(page: EventPage, sponsor_id: int) -> HttpResponse:
    sponsor = sponsors_of(page.event).get(pk=sponsor_id)
    stored, shown = {"logo": hasattr(sponsor, "logo")}, {"name": sponsor.name, "link": sponsor.link}
    form = edit_form(
        page.request, lambda data: SponsorForm(data, page.request.FILES, stored=stored, initial=shown)
    )
    if form.is_valid():
        with refusal_shown_on(form):
            _save(page, form, sponsor.pk)
            return page.done(_("The sponsor is saved."), _list_url(page))
    return page.render("tournaments/attachments/edit_sponsor.html", form=form, sponsor=sponsor)


@event_view(Action.ORGANISE, post_only=True)
def remove_sponsor(page: EventPage, sponsor_id: int) -> HttpResponse:
    services.remove_sponsor(actor=page.actor, event=page.event, sponsor_id=sponsor_id)
    return page.done(_("The sponsor is removed."), _list_url(page))
