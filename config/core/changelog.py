"""Services write the log, inside their own transaction, so that no command or job can bypass it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db.models import Model, QuerySet

from config.core.languages import in_english
from config.core.models import LogEntry, User
from config.core.text import Text, listed

Change = tuple[str, str, str]  # What, before, after.
Undo = Mapping[str, Any]  # Its `kind` and what that kind restores, or `why` nothing can be.
_author: ContextVar[Text | None] = ContextVar("author", default=None)


@contextmanager
def written_by(author: Text) -> Iterator[None]:
    """Names whoever acts inside, such as a captain, who needs no account."""
    token = _author.set(author)
    try:
        yield
    finally:
        _author.reset(token)


def permanent(why: Text) -> Undo:
    return {"why": why.to_json()}


def key_of(thing: Model) -> str:
    return f"{thing._meta.model_name}:{thing.pk}"


def integrity_lines(scope: Model, part: Model) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(scope=key_of(scope), part=key_of(part), affects_integrity=True)


class _Worded(str):
    """English that knows how to say the same in other languages."""

    wording: dict[str, Any]


@in_english()
def differences(before: Mapping[Text, object], after: Mapping[Text, object]) -> list[Change]:
    """In English, which reports repeat and approvals are compared with. `log` adds what translates it."""
    return [
        (_worded(label) if label.values or label.context else label.template, was, now)
        for label in {**before, **after}
        if (was := _worded(before.get(label))) != (now := _worded(after.get(label)))
    ]


@in_english()
def change_of(name: str, before: object, after: object) -> Change:
    """Under a name, and even if nothing differs."""
    return name, _worded(before), _worded(after)


def _worded(value: object) -> str:
    english = "" if value is None else str(value).replace("\r\n", "\n")  # Browsers send CR LF.
    wording = (value if isinstance(value, Text) else listed([value])).to_json()
    if not english or (not isinstance(value, Text) and isinstance(wording["values"]["0"], str)):
        return english
    worded = _Worded(english)
    worded.wording = wording
    return worded


def log(
    actor: User | None,
    scope: Model,
    summary: Text,
    *,
    part: Model | None = None,
    changes: Sequence[Change] = (),
    reason: str = "",
    affects_integrity: bool = False,
    undo: Undo | None = None,
) -> None:
    if author := _author.get():
        summary = summary.filled(author=author)
    wordings = [[getattr(each, "wording", None) for each in change] for change in changes]
    LogEntry.objects.create(
        actor=actor,
        scope=key_of(scope),
        part=key_of(part) if part else "",
        summary=summary.to_json(),
        changes=list(changes),
        wordings=wordings if any(map(any, wordings)) else None,
        reason=reason,
        affects_integrity=affects_integrity,
        undo=undo,
    )
