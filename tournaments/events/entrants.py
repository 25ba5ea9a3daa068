"""News for everyone who has entered a section."""

from config.core.notices import queue_mail
from config.core.text import Text, _
from tournaments.models import Tournament


def tell_entrants(tournament: Tournament, news: Text, reason: str = "") -> None:
    """One mail to each address, whether the player entered, waits for a place, or was entered by staff."""
    signups = tournament.signups.filter(entry=None)
    addresses = [
        *tournament.entries.filter(withdrawn_from=None).values_list("email", flat=True),
        *(each.person.email for each in signups if each.is_live),
    ]
    lines = [str(news)]
    if reason:
        lines.append(str(_("The organiser writes: %(reason)s", reason=reason)))
    if contact := tournament.event.contact:
        lines.append(str(_("Contact: %(contact)s", contact=contact)))
    for address in {each.casefold(): each for each in addresses}.values():
        queue_mail(address, str(news), "\n\n".join(lines) + "\n")
