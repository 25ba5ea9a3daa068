"""Keeping a list: its terms, its preview and its publication."""

from collections.abc import Mapping
from datetime import date

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from config.core.changelog import differences, log
from config.core.errors import Refused
from config.core.models import Job, User
from config.core.terms import from_texts, terms_of, with_defaults
from config.core.text import Text, _
from ratings.federations.access import lock_federation, rules_changed
from ratings.federations.models import Federation
from ratings.ledger.computing import last_mark
from ratings.ledger.models import Edition, RatingList
from ratings.ledger.tasks import preview_list, reproduce_list
from ratings.rules.names import name_key

_YEARS_BACK = 3


@transaction.atomic
def create_list(*, actor: User, federation: Federation, name: str, method_code: str) -> RatingList:
    lock_federation(actor, federation)
    code = slugify(f"{federation.code} {name_key(name)}")[:30]
    if RatingList.objects.filter(code=code).exists() or RatingList.objects.filter(name__iexact=name).exists():
        raise Refused(_("There is a list of that name, or one that begins like it. Choose another."))
    log(actor, federation, _("Started the list %(name)s", name=name))
    return federation.rating_lists.create(code=code, name=name, method_code=method_code)


def _locked(actor: User, rating_list: RatingList) -> RatingList:
    lock_federation(actor, rating_list.federation)
    return RatingList.objects.get(pk=rating_list.pk)


def _described(rating_list: RatingList) -> dict[Text, object]:
    kind = rating_list.method.terms
    described: dict[Text, object] = {
        terms_of(kind)[name].label: text for name, text in with_defaults(kind, rating_list.texts).items()
    }
    return described | {_("Confirmed"): _("yes") if rating_list.is_confirmed else _("no")}


@transaction.atomic
def set_terms(*, actor: User, rating_list: RatingList, texts: Mapping[str, str], is_confirmed: bool) -> None:
    rating_list = _locked(actor, rating_list)
    from_texts(rating_list.method.terms, texts)
    before = _described(rating_list)
    rating_list.texts, rating_list.is_confirmed = dict(texts), is_confirmed
    rating_list.save()
    rules_changed.send(None, federation=rating_list.federation)
    changes = differences(before, _described(rating_list))
    log(
        actor,
        rating_list.federation,
        _("Saved the parameters of %(name)s", name=rating_list),
        changes=changes,
    )


def open_days(rating_list: RatingList, today: date) -> dict[date, bool]:
    """After the last list, and up to the next that is due."""
    last = rating_list.published.last()
    years = range(last.day.year if last else today.year - _YEARS_BACK, today.year + 2)
    every = {
        day: kind
        for year in years
        for day, kind in rating_list.method.list_days(year, rating_list.terms).items()
    }
    latest = min(day for day in every if day > today)
    return {day: every[day] for day in sorted(every) if (not last or last.day < day) and day <= latest}


@transaction.atomic
def request_preview(*, actor: User, rating_list: RatingList, day: date) -> Job:
    rating_list = _locked(actor, rating_list)
    if day not in open_days(rating_list, timezone.localdate()):
        raise Refused(_("No list is due on that day, or a later one is published."))
    return preview_list.start(actor, rating_list, list_id=rating_list.pk, day=str(day))


def why_stale(edition: Edition) -> Text | None:
    rating_list = edition.rating_list
    terms = with_defaults(rating_list.method.terms, rating_list.texts)
    if edition.mark != last_mark(rating_list):
        return _("The recorded games or ratings have changed since this preview. Preview the list again.")
    if (edition.texts, edition.is_confirmed) != (terms, rating_list.is_confirmed):
        return _("The parameters have changed since this preview. Preview the list again.")
    return None


@transaction.atomic
def publish(*, actor: User, rating_list: RatingList, edition_id: int) -> Edition:
    rating_list = _locked(actor, rating_list)
    edition = rating_list.editions.filter(pk=edition_id, published_at=None).exclude(digest="").first()
    if edition is None:
        raise Refused(_("That preview has been published or replaced meanwhile."))
    if reason := why_stale(edition):
        raise Refused(reason)
    edition.published_at, edition.published_by = timezone.now(), actor
    edition.save()
    changes = differences({}, {_("SHA-256"): edition.digest})
    log(
        actor,
        rating_list.federation,
        _("Published %(name)s of %(day)s", name=rating_list, day=edition.day),
        changes=changes,
    )
    return edition


@transaction.atomic
def request_reproduction(*, actor: User, edition: Edition) -> Job:
    return reproduce_list.start(actor, _locked(actor, edition.rating_list), edition_id=edition.pk)
