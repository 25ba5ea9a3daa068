"""Calendar files (RFC 5545)."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urljoin

import icalendar
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.encoding import iri_to_uri

from config.core.controls import one_line
from config.core.downloads import attachment
from config.core.languages import speaking, switched_to

_END = b"END:VCALENDAR\r\n"


class Appointment(NamedTuple):
    key: str  # It stays the same when the date moves, so that a calendar updates its copy.
    title: str
    start: date  # Or a datetime.
    end: date  # The first day, or the moment, after it.
    path: str
    place: str = ""


def unless_asked_in_another(request: HttpRequest, language: str) -> AbstractContextManager[None]:
    """A calendar program that subscribes often names no language, and would get English."""
    has_a_wish = "Accept-Language" in request.headers or switched_to(request)
    return speaking("" if has_a_wish else language)


def calendar_file(request: HttpRequest, name: str, appointments: Iterable[Appointment]) -> HttpResponse:
    calendar, name = icalendar.Calendar(), one_line(name)
    for key, value in (("prodid", "-//Touchmove//EN"), ("version", "2.0"), ("x-wr-calname", name)):
        calendar.add(key, value)
    # The library is slow, so it writes each appointment once, and only the time stamp is new.
    head = f"BEGIN:VEVENT\r\nDTSTAMP:{timezone.now():%Y%m%dT%H%M%SZ}\r\n".encode()
    host, site = request.get_host(), request.build_absolute_uri("/")
    translated = (each._replace(title=str(each.title)) for each in appointments)
    items = b"".join(head + _written(each, host, site) for each in translated)
    if not items:
        # A calendar must have a component (RFC 5545 3.6). A time zone is one that shows no appointment.
        calendar.add_component(icalendar.Timezone.from_tzid("UTC"))
    content = calendar.to_ical().removesuffix(_END) + items + _END
    return attachment(content, name, "ics", "text/calendar; charset=utf-8")


@lru_cache(maxsize=4000)  # An event has up to 30 sections of 120 rounds.
def _written(appointment: Appointment, host: str, site: str) -> bytes:
    """Without its first line."""
    item = icalendar.Event()
    item.add("uid", f"{appointment.key}@{host}")
    item.add("summary", one_line(appointment.title))
    item.add("url", urljoin(site, iri_to_uri(appointment.path)))
    for key, moment in (("dtstart", appointment.start), ("dtend", appointment.end)):
        item.add(key, moment.astimezone(UTC) if isinstance(moment, datetime) else moment)
    if appointment.place:
        item.add("location", one_line(appointment.place))
    return bytes(item.to_ical()).removeprefix(b"BEGIN:VEVENT\r\n")
