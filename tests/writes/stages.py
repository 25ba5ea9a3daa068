"""An installation at each stage of the chain, so that every form is shown at one of them."""

from datetime import timedelta

from django.urls import NoReverseMatch, reverse
from django.utils import timezone

from config.api.tokens import create_token
from config.core.models import SiteInvitation, User
from config.core.roles import Role
from ratings.federations.models import Federation, Officer
from ratings.federations.policies import save_policy
from tests.builders import person, section
from tests.config.test_permissions import URLS, objects_of
from tests.fide_lists import Listed, imported
from tests.samples import trf
from tests.subjects import declared
from tests.tournaments.test_entries import opened, sign_up
from tournaments.data.rounds import Game
from tournaments.events import registration
from tournaments.events.services import create_event
from tournaments.models import Elsewhere
from tournaments.players.presence import switch_check_in
from tournaments.results import Result
from tournaments.rounds.services import request_pairing
from trf.desk.dockets import catch_up_everywhere
from trf.desk.services import decide_on_report
from trf.reports.importing import keep_for_import


def _addresses(objects, needing=()):
    """Of the pages that these objects are enough for, and that need one of these."""
    catch_up_everywhere()
    for name, parameters in URLS.items():
        if set(parameters) <= set(objects) and (not needing or set(needing) & set(parameters)):
            try:
                yield reverse(name, kwargs={key: objects[key] for key in parameters})
            except NoReverseMatch:
                continue


def _pages_of(tournament, **more):
    tournament.refresh_from_db()
    found = {
        "entry_id": tournament.entries.first(),
        "game_id": Game.objects.filter(round__tournament=tournament).first(),
        "report_id": tournament.reports.first(),
    }
    objects = {key: row.pk for key, row in found.items() if row}
    objects |= {"event_id": tournament.event_id, "tournament_id": tournament.pk, "number": 1} | more
    return list(_addresses(objects, needing=objects))


def stages(cast, user, folder):
    """Gives someone and the addresses that they look at, and then moves on. `user` is an administrator."""
    Officer.objects.create(federation=cast.federation, user=user)
    texts = {"fee_fide": "10", "upload_step": "Mail the file."}
    save_policy(
        actor=user,
        federation=cast.federation,
        valid_from=timezone.localdate(),
        texts=texts,
        is_confirmed=True,
    )
    objects = objects_of(cast) | {"officer_id": cast.officer.offices.get().pk}
    create_token(actor=user, name="Site")
    upload = keep_for_import(actor=user, data=trf(), filename="a.trf")
    yield user, [*_addresses(objects), reverse("complete_import", args=[upload.pk])]

    stranger = User.objects.create_user("someone@example.org", "Stranger")
    links = [reverse(name, args=[objects["token"]]) for name in ("site_invitation", "officer_invitation")]
    SiteInvitation.objects.update(makes_administrator=True)
    yield stranger, [*links, reverse("delete_account")]

    cast.federation.people.create(name="Alpha, Anne")
    cast.submit(newcomer_event(cast))
    report = cast.submit(cast.finished(days_ahead=80))
    decide_on_report(actor=cast.officer, report=report, accept=True)
    federation = {"federation_id": cast.federation.pk}
    catch_up_everywhere()
    months = {
        "month_of_reports": report.period.docket.target_list,
        "fees": report.period.last_day.replace(day=1),
    }
    by_month = [f"{reverse(name, kwargs=federation)}?month={month}" for name, month in months.items()]
    yield user, [*_pages_of(report.tournament), *_addresses(federation, needing=federation), *by_month]

    plan = cast.plan(section(name="Open"), section(name="Minor", system="round-robin"))
    swiss, robin = create_event(actor=cast.organiser, plan=plan).tournaments.all()
    for number in range(1, 5):
        cast.enter(swiss, person(number))
        cast.enter(robin, person(10 + number))
    listed = [Listed(90_000_001, "Player1, Pat", standard=2150, k=20)]
    imported(folder, listed, timezone.localdate().replace(day=1))
    swiss.barred_pairings.create(first_round=1, last_round=3).entries.set(swiss.entries.all()[:2])
    switch_check_in(actor=cast.organiser, tournament=swiss, is_open=True)
    idea = f"federation=BEL&start={swiss.start_date}&end={swiss.end_date}&time_control=90%2B30"
    yield user, [*_pages_of(swiss), reverse("players", args=[robin.pk]), f"{reverse('planner')}?{idea}"]
    signup = sign_up(opened(cast, swiss), 5)
    registration.apply(actor=cast.organiser, tournament=swiss)
    enter = f"{reverse('enter', args=[swiss.event_id])}?new"
    yield user, [*_pages_of(swiss), signup.get_absolute_url(), enter]

    swiss.event.memberships.create(user=cast.arbiter, role=Role.ARBITER)
    request_pairing(actor=cast.arbiter, tournament=swiss, number=1)
    yield user, [reverse("round", args=[swiss.pk, 1])]
    cast.pair(swiss, 1)
    yield user, [reverse(name, args=[swiss.pk, 1]) for name in ("round", "by_hand")]

    long = cast.tournament(4, end_date=timezone.localdate() + timedelta(days=150))
    cast.approve(long)
    games = cast.publish(long, 1)
    yield user, _pages_of(long)
    for game in games:
        cast.score(game, Result.DRAW)
    yield user, [reverse("round", args=[long.pk, number]) for number in (1, 2)]

    drawn = cast.tournament(2, rounds=1, days_ahead=-3)
    cast.approve(drawn, "Late, but known.")
    cast.score(cast.publish(drawn, 1)[0], Result.DRAW)
    cast.report(drawn)
    yield user, _pages_of(drawn)

    abroad = {"federation": Federation.objects.get(code="ISL")}
    yield user, _pages_of(cast.tournament(event=abroad, system=Elsewhere.TEAM))

    for more in declared("stages"):
        yield from more(cast, user)


def newcomer_event(cast):
    tournament = cast.tournament(3, system="round-robin", days_ahead=70)
    birth = person(4).birth._replace(month=5, day=17)
    cast.enter(tournament, person(4, fide_id=None, rating=None, birth=birth, email="new@example.org"))
    cast.approve(tournament)
    cast.play(tournament, 1, 2, 3)
    return tournament


def administrator():
    return User.objects.create_superuser("administrator@example.org", "Administrator")
