"""The lists of all accounts and events, and one account's page."""

from collections.abc import Callable
from functools import partial

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.db.models import Min, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from config.core.changelog import key_of
from config.core.forms import ReasonForm
from config.core.pages import actor_of, came_from, paged, search_text
from config.core.roles import Role
from config.core.storage import used_by
from config.manage import moderation, queries
from config.manage.access import administrator_view
from tournaments.events.listing import approved_accounts, waiting_events
from tournaments.models import Event, Membership

_PAGE_SIZE = 50


@administrator_view
def accounts(request: HttpRequest) -> HttpResponse:
    everyone, search = queries.accounts(), search_text(request)
    groups = {
        "": (_("All"), everyone),
        "waiting": (_("Waiting for approval"), queries.waiting_accounts()),
        "suspended": (_("Suspended"), everyone.filter(is_active=False)),
        "administrators": (_("Administrators"), everyone.filter(is_superuser=True)),
    }
    _label, among = groups.get(request.GET.get("show", ""), groups[""])
    keys = paged(request, queries.search_accounts(among, search), _PAGE_SIZE)
    context = {
        "groups": groups.items(),
        "search": search,
        "keys": keys,
        "accounts": everyone.filter(pk__in=list(keys)).prefetch_related("offices__federation"),
        "waiting": set(queries.waiting_accounts().values_list("pk", flat=True)),
    }
    return render(request, "manage/accounts.html", context)


@administrator_view
def account(request: HttpRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(queries.accounts(), pk=user_id)
    if request.method == "POST":
        reason = ReasonForm(request.POST).reason_given()
        steps: dict[str, tuple[Callable[..., None], object]] = {
            "suspend": (partial(moderation.suspend, reason=reason), _("The account is suspended.")),
            "lift": (moderation.lift_suspension, _("The suspension is lifted.")),
            "approve": (partial(moderation.set_approval, is_approved=True), _("The account is approved.")),
            "disapprove": (
                partial(moderation.set_approval, is_approved=False),
                _("The approval is withdrawn."),
            ),
            "demote": (moderation.remove_administrator, _("They are no longer an administrator.")),
        }
        if chosen := steps.get(request.POST.get("do", "")):
            step, message = chosen
            step(actor=actor_of(request), user=user)
            messages.success(request, str(message))
        return redirect(request.path)
    context = {
        "account": user,
        "is_confirmed": EmailAddress.objects.filter(user=user, email=user.email, verified=True).exists(),
        "is_approved": approved_accounts().filter(pk=user.pk).exists(),
        "memberships": paged(request, user.memberships.select_related("event").order_by("-pk"), _PAGE_SIZE),
        "organised": moderation.organised_by(user).count(),
        "storage": used_by(user),
        "history": queries.site_log().filter(part=key_of(user))[:20],
    }
    return render(request, "manage/account.html", context)


@administrator_view
def events(request: HttpRequest) -> HttpResponse:
    every, search = Event.objects.all(), search_text(request)
    groups = {
        "": (_("All"), every),
        "waiting": (_("Waiting for approval"), waiting_events()),
        "hidden": (_("Hidden"), every.exclude(hidden="")),
    }
    _label, among = groups.get(request.GET.get("show", ""), groups[""])
    organisers = Membership.objects.filter(role=Role.ORGANISER).select_related("user")
    found = (
        queries.search_events(among, search)
        .annotate(start=Min("tournaments__start_date"))
        .select_related("federation")
        .prefetch_related(Prefetch("memberships", organisers, to_attr="organisers"))
    )
    shown = paged(request, found.order_by("-pk"), _PAGE_SIZE)
    waiting = waiting_events().filter(pk__in=[each.pk for each in shown]).values_list("pk", flat=True)
    context = {"groups": groups.items(), "search": search, "events": shown, "waiting": set(waiting)}
    return render(request, "manage/events.html", context)


@administrator_view
@require_POST
def hide_event(request: HttpRequest, event_id: int) -> HttpResponse:
    event, is_hidden = get_object_or_404(Event, pk=event_id), "hide" in request.POST
    moderation.hide_event(actor=actor_of(request), event=event, is_hidden=is_hidden)
    message = _("%(name)s is hidden from the public.") if is_hidden else _("%(name)s is no longer hidden.")
    messages.success(request, message % {"name": event})
    return redirect(came_from(request, reverse("manage_events")))
