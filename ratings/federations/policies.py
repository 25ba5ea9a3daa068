"""A federation's policies: those shipped, and those that its officers saved."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from django.db import transaction

from config.core.changelog import differences, log
from config.core.errors import Refused
from config.core.models import User
from config.core.terms import from_texts, terms_of, with_defaults
from config.core.text import Text, _
from ratings.federations.access import lock_federation, rules_changed
from ratings.federations.models import Federation
from ratings.rules.policy.shipped import SHIPPED
from ratings.rules.policy.terms import Policy

_GRADE_TERMS = [name for name in terms_of(Policy) if name.startswith("grade_")]


class Edition(NamedTuple):
    valid_from: date
    texts: Mapping[str, str]
    is_confirmed: bool = False
    is_stored: bool = False


def editions_of(federation: Federation) -> list[Edition]:
    """The oldest first."""
    shipped = SHIPPED.get(federation.code, {}) if federation.is_in_fide else {}
    editions = {day: Edition(day, texts) for day, texts in shipped.items()}
    for each in federation.policies.all():
        editions[each.valid_from] = Edition(each.valid_from, each.texts, each.is_confirmed, is_stored=True)
    return [editions[day] for day in sorted(editions)]


def edition_for(editions: list[Edition], day: date) -> Edition | None:
    return next((each for each in reversed(editions) if each.valid_from <= day), None)


def policy_for(federation: Federation, day: date) -> Policy:
    """An event follows the one in force on its first day. Before the first one, there is none."""
    edition = edition_for(editions_of(federation), day)
    if edition is None:
        return Policy(federation.code)
    return from_texts(
        Policy,
        edition.texts,
        federation=federation.code,
        valid_from=edition.valid_from,
        is_confirmed=edition.is_confirmed,
    )


def tariff_for(federation: Federation, policy: Policy, last_day: date) -> Policy:
    return policy_for(federation, last_day) if policy.tariff_by_last_day else policy


@transaction.atomic
def save_policy(
    *, actor: User, federation: Federation, valid_from: date, texts: Mapping[str, str], is_confirmed: bool
) -> None:
    lock_federation(actor, federation)
    policy = from_texts(Policy, texts)
    if unknown := {getattr(policy, name) for name in _GRADE_TERMS} - {"", *policy.grades}:
        raise Refused(_("“%(grade)s” is not among the grades.", grade=min(unknown)))
    before = edition_for(editions_of(federation), valid_from) or Edition(valid_from, {})
    federation.policies.update_or_create(
        valid_from=valid_from, defaults={"texts": dict(texts), "is_confirmed": is_confirmed}
    )
    changes = differences(_described(before), _described(Edition(valid_from, texts, is_confirmed)))
    rules_changed.send(None, federation=federation)
    log(actor, federation, _("Saved the policy from %(day)s", day=valid_from), changes=changes)


@transaction.atomic
def remove_policy(*, actor: User, federation: Federation, valid_from: date) -> None:
    lock_federation(actor, federation)
    if federation.policies.filter(valid_from=valid_from).delete()[0]:
        rules_changed.send(None, federation=federation)
        log(actor, federation, _("Removed the policy from %(day)s", day=valid_from))


def _described(edition: Edition) -> dict[Text, object]:
    labels = {name: each.label for name, each in terms_of(Policy).items()}
    described: dict[Text, object] = {
        labels[name]: text for name, text in with_defaults(Policy, edition.texts).items()
    }
    return described | {_("Confirmed"): _("yes") if edition.is_confirmed else _("no")}
