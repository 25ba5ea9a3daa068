"""Lists of names follow the reader's alphabet, whatever the database does."""

import pytest
from django.urls import reverse

from config.core.models import User
from ratings.federations.models import Officer
from tests.builders import signed_in
from tests.clubs.building import Rooks
from tournaments.clubs.services import create_club
from tournaments.data.clubs import Club

IN_ORDER = {"da": ["Berg", "Zorn", "Østby", "Aagaard"], "tr": ["Cura", "Çakır", "Irmak", "İnan"]}


@pytest.mark.parametrize("language", IN_ORDER)
def test_clubs_members_arbiters_and_officers(cast, language):
    names = IN_ORDER[language]
    rooks = Rooks(ratings=dict.fromkeys(reversed(names), 1500))
    for place, name in enumerate(reversed(names)):
        create_club(actor=rooks.manager, federation=rooks.club.federation, name=name)
        cast.federation.arbiters.create(name=name)
        user = User.objects.create_user(f"officer{place}@example.org", name)
        Officer.objects.create(federation=cast.federation, user=user)
    Club.objects.update(is_listed=True)
    client = signed_in(User.objects.create_superuser("admin@example.org", "Admin"))
    wrong = []
    for route, *keys in [
        ("clubs",),
        ("club_members", rooks.club.pk),
        ("arbiter_register", cast.federation.pk),
        ("officers",),
    ]:
        page = client.get(reverse(route, args=keys), headers={"Accept-Language": language}).text
        wrong += [route] if sorted(names, key=page.index) != names else []
    assert not wrong
