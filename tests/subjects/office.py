"""Yearly statistics, and privacy requests."""

from django.urls import reverse

ALLOWED = {name: {"officer"} for name in ("statistics", "privacy_search", "privacy_request")}
ALLOWED["manage_privacy"] = set()
WRITE_NOTHING = {"statistics", "privacy_search", "manage_privacy"}
EXEMPT = {"ledger.Person.last_fide_ratings"}


def objects(cast, known):
    return {"source": "person", "key": known["person_id"]}


def stages(cast, user):
    leaving = cast.federation.people.create(name="Leaving, Lou", name_key="leaving lou")
    yield user, [reverse("privacy_request", args=[cast.federation.pk, "person", leaving.pk])]


def fill(filling):
    filling.objects |= objects(filling.cast, filling.objects)
    sign_up = reverse(
        "privacy_request", args=[filling.cast.federation.pk, "sign-up", filling.objects["signup_id"]]
    )
    filling.other_pages += [
        sign_up,
        *(f"{filling.url(name)}?q=zq" for name in ("privacy_search", "manage_privacy")),
    ]
    filling.other_pages += [f"{filling.url('statistics')}?as={ending}" for ending in ("csv", "xlsx")]
