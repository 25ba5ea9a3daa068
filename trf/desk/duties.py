"""The deadlines that there are. The values are stored."""

from enum import StrEnum

from config.core.roles import Role
from config.core.text import Text, _
from tournaments.events.duties import Duty

__all__ = ["Deadline", "Duty"]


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
    Deadline.REPORT: ((Role.ARBITER,), _("Last day to submit the report to the federation")),
    Deadline.PAY: ((Role.ORGANISER,), _("Last day to pay the fee")),
    Deadline.TARGET_LIST: ((Role.OFFICER, Role.ARBITER), _("The target list closes")),
    Deadline.LAST_LIST: ((Role.OFFICER, Role.ARBITER, Role.ORGANISER), _("Final deadline for rating")),
}
