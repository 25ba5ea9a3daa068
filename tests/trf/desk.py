"""What the tests of the desk share."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from ratings.federations.models import Federation, Officer
from tournaments.events.plans import Slot
from tournaments.models import Tournament
from trf.desk.dockets import catch_up
from trf.desk.models import Docket


def host(cast, code, sport="chess"):
    cast.federation = Federation.objects.get(code=code, sport=sport)
    Officer.objects.get_or_create(federation=cast.federation, user=cast.officer)
    return cast.federation


def on(*days):
    """The settings of a section with a round on each of these days."""
    dates = [date.fromisoformat(day) for day in days]
    return {"start_date": dates[0], "end_date": dates[-1], "schedule": tuple(map(Slot, dates))}


def at(day, clock="12:00", zone="UTC", days_later=0):
    return datetime.fromisoformat(f"{day} {clock}").replace(tzinfo=ZoneInfo(zone)) + timedelta(
        days=days_later
    )


def dockets(tournament):
    catch_up(Tournament.objects.all())
    return list(Docket.objects.filter(period__tournament=tournament).order_by("period__month"))


def duty(tournament):
    return dockets(tournament)[0].duty.value
