"""Whose turn it can be, and the deadlines that there are. The values are stored."""

from enum import StrEnum

from config.core.roles import Role
from config.core.text import Text, _


class Duty(StrEnum):
    APPLY = "apply"
    DECIDE = "decide"
    AMENDMENT = "amendment"
    REGISTER = "register"
    REPORT = "report"
    MEND = "mend"
    CORRECT = "correct"
    ISSUE_IDS = "ids"
    REVIEW = "review"
    SEND = "send"
    AWAIT_FIDE = "await"
    RATED = "rated"
    DONE = "done"
    REFUSED = "refused"
    CANCELLED = "cancelled"

    @property
    def role(self) -> Role | None:
        return _DUTIES[self][0]

    @property
    def label(self) -> Text:
        return _DUTIES[self][1]


_DUTIES: dict[Duty, tuple[Role | None, Text]] = {
    Duty.APPLY: (Role.ORGANISER, _("Mend the application")),
    Duty.DECIDE: (Role.OFFICER, _("Decide on the application")),
    Duty.AMENDMENT: (Role.OFFICER, _("Decide on the amendment")),
    Duty.REGISTER: (Role.OFFICER, _("Register it with FIDE")),
    Duty.REPORT: (Role.ARBITER, _("Submit the report")),
    Duty.MEND: (Role.ARBITER, _("Mend the report")),
    Duty.CORRECT: (Role.ARBITER, _("Submit a correction")),
    Duty.ISSUE_IDS: (Role.OFFICER, _("Issue the FIDE IDs")),
    Duty.REVIEW: (Role.OFFICER, _("Review the report")),
    Duty.SEND: (Role.OFFICER, _("Send it to FIDE")),
    Duty.AWAIT_FIDE: (Role.OFFICER, _("Record FIDE's answer")),
    Duty.RATED: (None, _("Rated")),
    Duty.DONE: (None, _("Done")),
    Duty.REFUSED: (None, _("Refused")),
    Duty.CANCELLED: (None, _("Cancelled")),
}


class Deadline(StrEnum):
    APPLY = "apply"
    REGISTER = "register"
    MANUAL_STEP = "manual-step"
    REPORT = "report"
    PAY = "pay"
    TARGET_LIST = "target-list"
    LAST_LIST = "last-list"

    @property
    def roles(self) -> tuple[Role, ...]:
        """Those who are reminded."""
        return _DEADLINES[self][0]

    @property
    def label(self) -> Text:
        return _DEADLINES[self][1]

    @property
    def follows_play(self) -> bool:
        return self not in (Deadline.APPLY, Deadline.REGISTER)


_DEADLINES: dict[Deadline, tuple[tuple[Role, ...], Text]] = {
    Deadline.APPLY: ((Role.ORGANISER,), _("Last day to apply")),
    Deadline.REGISTER: ((Role.OFFICER,), _("Last day to register with FIDE")),
    Deadline.MANUAL_STEP: ((Role.ARBITER,), _("Last day for the federation's manual step")),
    Deadline.REPORT: ((Role.ARBITER,), _("Last day to submit the report")),
    Deadline.PAY: ((Role.ORGANISER,), _("Last day to pay the fee")),
    Deadline.TARGET_LIST: ((Role.OFFICER, Role.ARBITER), _("The target list closes")),
    Deadline.LAST_LIST: (
        (Role.OFFICER, Role.ARBITER, Role.ORGANISER),
        _("Last day before it is never rated"),
    ),
}
