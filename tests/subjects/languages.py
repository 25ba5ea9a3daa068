"""The switcher, and the languages of accounts, events and addresses."""

from tests.subjects import EVERYONE

ALLOWED = {"language": EVERYONE}
OTHER_WRITES = {"language": "It sets one value of whoever sends it, so the last choice counts."}
EXEMPT = {
    *("core.User.language", "tournaments.Event.language", "core.MailLanguage.language"),  # From a list.
}
