"""Players who have no FIDE ID yet."""

from config.core.text import Text, _
from ratings.rules.policy.checks import is_foreigner
from tournaments.models import Tournament
from tournaments.players.models import Entry


def missing_particulars(entry: Entry) -> list[Text]:
    """B.03 1.14: what a rating officer needs in order to issue an ID."""
    needed = {
        _("given name"): entry.given_name,
        _("sex"): entry.sex,
        _("full date of birth"): entry.birth_day,
        _("e-mail address"): entry.email,
    }
    return [what for what, value in needed.items() if not value]


def lacks_for_an_id(tournament: Tournament, entry: Entry) -> Text | None:
    if entry.fide_id or not tournament.fide_list:
        return None
    if is_foreigner(entry.federation, tournament.event.federation.code):
        return _(
            "%(name)s needs a FIDE ID from %(code)s before playing. Without it the whole event goes unrated.",
            name=entry.name,
            code=entry.federation,
        )
    what = ", ".join(map(str, missing_particulars(entry)))
    return (
        _("To get a FIDE ID, %(name)s still needs: %(what)s.", name=entry.name, what=what) if what else None
    )
