"""The control page, and printing for the hall."""

from django.urls import reverse

from tests.subjects import BOTH, EVERYONE

_CARDS = [
    f"{scope}{name}"
    for scope in ("", "event_")
    for name in ("badges", "table_cards", "name_cards", "diplomas")
]
ALLOWED = ALLOWED_TO_POST = {
    **dict.fromkeys(("event_control", *_CARDS), BOTH),
    **dict.fromkeys(("pair_all", "publish_all"), frozenset({"arbiter"})),
    **dict.fromkeys(("print_round", "event_print_round", "after_sign_in"), EVERYONE),
    "event_results": {"arbiter", "assistant"},
}
WRITE_NOTHING = set(ALLOWED) - {"pair_all", "publish_all"}


def stages(cast, user):
    tournament = cast.tournament(4, system="round-robin")
    pages = [reverse("event_control", args=[tournament.event_id])]
    yield cast.arbiter, pages
    cast.pair(tournament, 1)
    yield cast.arbiter, pages
