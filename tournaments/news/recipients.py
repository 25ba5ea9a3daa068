"""Who gets mail about a player: the entry's address, and the accounts that follow the player."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Q
from django.urls import reverse

from config.core.models import User
from tournaments.claims.holding import holds
from tournaments.data.players import Entry
from tournaments.entries.models import Signup
from tournaments.news.models import Follower


@dataclass(frozen=True)
class Recipient:
    entry: Entry
    address: str
    path: str  # Of their page.
    account: User | None = None

    @property
    def key(self) -> str:
        return f"{self.entry.pk}:{self.account.pk}" if self.account else str(self.entry.pk)

    @property
    def link(self) -> str:
        return settings.SITE_URL + self.path

    @property
    def is_entitled(self) -> bool:
        """A claim can end after its account chose to follow the player."""
        account, person = self.account, self.account and self.entry.person
        return account is None or bool(account.is_active and person and holds(account, person))


def address_of(signup: Signup) -> str:
    return (signup.entry and signup.entry.email) or signup.person.email


def recipients(signups: Q, followers: Q) -> Iterator[Recipient]:
    """In two queries. Check `is_entitled` before sending."""
    for signup in Signup.objects.filter(signups).select_related("entry"):
        if signup.entry and (address := address_of(signup)):
            yield Recipient(signup.entry, address, signup.get_absolute_url())
    for each in Follower.objects.filter(followers).select_related("entry__person", "user"):
        yield Recipient(each.entry, each.user.email, reverse("held_entry", args=[each.entry_id]), each.user)


def recipients_about(entry: Entry) -> list[Recipient]:
    found = recipients(Q(entry=entry), Q(entry=entry))
    return list({each.address.casefold(): each for each in found if each.is_entitled}.values())
