"""The one table of roles and actions. It drives the checks and the table in docs/roles.md."""

from dataclasses import dataclass
from enum import Enum

from django.core.exceptions import PermissionDenied

from config.core.role_names import Role
from config.core.text import Text, _

__all__ = ["Access", "Action", "Role"]

_OFFICER, _ORGANISER, _ARBITER, _ASSISTANT, _PUBLIC = list(Role)[1:]


class Action(Enum):
    """What it is, and who may do it besides the administrator."""

    VIEW = (
        _("See players, published pairings, standings"),
        (_OFFICER, _ORGANISER, _ARBITER, _ASSISTANT, _PUBLIC),
    )
    INSPECT = _("See checks, reports, birth dates and the log"), (_OFFICER, _ORGANISER, _ARBITER)
    EDIT = _("Change the event and its sections; give out the assistants' link"), (_ORGANISER, _ARBITER)
    ORGANISE = _("Apply, invite staff, publish or delete the event"), (_ORGANISER,)
    MANAGE_PLAYERS = _("Enter players, byes and withdrawals; check in"), (_ORGANISER, _ARBITER)
    PAIR = _("Pair, see drafts, publish, correct earlier rounds, expel"), (_ARBITER,)
    ENTER_RESULTS = _("Enter results of the current round"), (_ARBITER, _ASSISTANT)
    REPORT = _("Generate, upload and submit reports"), (_ARBITER,)
    REVIEW = _("Decide on applications and reports; record FIDE's approvals"), (_OFFICER,)
    GOVERN = _("Manage the federation's policy, registers, fees and rating lists"), (_OFFICER,)
    KEEP_LISTS = _("Import FIDE's player lists"), (_OFFICER,)
    APPOINT = _("Appoint a federation's officers"), ()
    ADMINISTER = _("Change the site's settings; approve or suspend accounts; hide events"), ()

    def __init__(self, description: Text, roles: tuple[Role, ...]) -> None:
        self.description = description
        self.roles = frozenset({Role.ADMINISTRATOR, *roles})


@dataclass(frozen=True)
class Access:
    """What one person may do in one place. A template asks `can.pair`."""

    roles: frozenset[Role]

    def allows(self, action: Action) -> bool:
        return not self.roles.isdisjoint(action.roles)

    def require(self, action: Action) -> None:
        if not self.allows(action):
            roles = ", ".join(str(role.label) for role in Role if role in action.roles)
            raise PermissionDenied(str(_("This needs one of these roles: %(roles)s.", roles=roles)))

    def plays(self, role: Role) -> bool:
        return not self.roles.isdisjoint({role, Role.ADMINISTRATOR})

    def __getitem__(self, name: str) -> bool:
        return self.allows(Action[name.upper()])
