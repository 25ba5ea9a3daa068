"""Posting, editing and removing announcements."""

from django import forms
from django.http import HttpResponse
from django.urls import reverse
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from config.core.forms import LineField
from config.core.pages import refusal_shown_on
from config.core.roles import Action
from config.core.writes.edits import edit_form
from tournaments.hall.announcements import change_announcement, post_announcement, remove_announcement
from tournaments.models import Announcement
from tournaments.pages import EventPage, event_view


class AnnouncementForm(forms.Form):
    text = LineField(
        label=_("Announcement"),
        max_length=Announcement.MAX_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text=format_lazy(
            _("One paragraph of up to {most} characters. Everyone can read it."), most=Announcement.MAX_LENGTH
        ),
    )


def _list_url(page: EventPage) -> str:
    return reverse("announcements", args=[page.event.pk])


@event_view(Action.EDIT)
def announcements(page: EventPage) -> HttpResponse:
    form = AnnouncementForm(page.request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            post_announcement(actor=page.actor, event=page.event, text=form.cleaned_data["text"])
            return page.done(_("The announcement is posted."), _list_url(page))
    return page.render(
        "tournaments/hall/edit_announcements.html", form=form, announcements=page.event.announcements.all()
    )


@event_view(Action.EDIT)
def edit(page: EventPage, announcement_id: int) -> HttpResponse:
    stored = page.event.announcements.get(pk=announcement_id)
    form = edit_form(page.request, lambda data: AnnouncementForm(data, initial={"text": stored.text}))
    if form.is_valid():
        text = form.cleaned_data["text"]
        change_announcement(actor=page.actor, event=page.event, announcement_id=stored.pk, text=text)
        return page.done(_("The announcement is saved."), _list_url(page))
    return page.render(
        "tournaments/events/event_action.html",
        form=form,
        title=_("Edit the announcement"),
        submit=_("Save the announcement"),
    )


@event_view(Action.EDIT, post_only=True)
def remove(page: EventPage, announcement_id: int) -> HttpResponse:
    remove_announcement(actor=page.actor, event=page.event, announcement_id=announcement_id)
    return page.done(_("The announcement is removed."), _list_url(page))
