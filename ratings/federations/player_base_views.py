from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from config.core.pages import actor_of, refusal_shown_on
from config.core.request_size import takes_large_files
from ratings.federations.access import federation_view
from ratings.federations.models import Federation
from ratings.federations.player_base import has_player_base
from ratings.federations.policies import policy_for
from ratings.federations.register_views import SeasonForm
from ratings.federations.tasks import import_base, start_base_import
from ratings.lists.services import is_keeper
from ratings.rules.policy.terms import Policy


class PlayerBaseForm(SeasonForm):
    file = forms.FileField(
        label=_("Player base"),
        max_length=255,
        help_text=_("PapiData.zip, or the Data.mdb that is in it, up to 400 MB."),
        widget=forms.FileInput({"data-max-bytes": settings.MAX_REQUEST_BYTES - 2**16}),
    )

    def __init__(self, data: Any, files: Any, policy: Policy) -> None:
        super().__init__(data, policy)
        self.files = files
        del self.fields["replaces"]


@takes_large_files(of=is_keeper)
@federation_view
def import_player_base(request: HttpRequest, federation: Federation) -> HttpResponse:
    policy = policy_for(federation, timezone.localdate())
    form = PlayerBaseForm(request.POST if request.method == "POST" else None, request.FILES, policy)
    if form.is_valid():
        with refusal_shown_on(form):
            season, file = form.cleaned_data["season"], form.cleaned_data["file"]
            start_base_import(
                actor=actor_of(request), federation=federation, season=season, chunks=file.chunks()
            )
            return redirect("import_player_base", federation.pk)
    context = {
        "federation": federation,
        "form": form if has_player_base(federation) else None,
        "job": import_base.latest(federation),
    }
    return render(request, "ratings/import_player_base.html", context)
