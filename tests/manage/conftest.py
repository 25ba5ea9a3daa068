import pytest

from config.core.models import User
from tests.builders import signed_in
from tournaments.entries.models import EntryTerms
from tournaments.events.services import make_public


@pytest.fixture
def ada(db):
    return User.objects.create_superuser("ada@example.org", "Ada")


@pytest.fixture
def manager(ada):
    return signed_in(ada)


@pytest.fixture
def public(cast):
    """A section that takes entries, in the calendar."""
    tournament = cast.tournament(2)
    make_public(actor=cast.organiser, event=tournament.event)
    EntryTerms.objects.create(tournament=tournament, is_open=True)
    return tournament
