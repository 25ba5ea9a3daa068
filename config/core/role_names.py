"""The roles alone, for modules that import no Django. `roles` says what each may do."""

from enum import StrEnum

from config.core.text import Text, _


class Role(StrEnum):
    ADMINISTRATOR = "administrator"
    OFFICER = "officer"  # Of the host federation, once the event has come before it.
    ORGANISER = "organiser"
    ARBITER = "arbiter"
    ASSISTANT = "assistant"
    PUBLIC = "public"  # Everyone, once the event is public.

    @property
    def label(self) -> Text:
        return {
            "administrator": _("Administrator"),
            "officer": _("Officer"),
            "organiser": _("Organiser"),
            "arbiter": _("Arbiter"),
            "assistant": _("Assistant"),
            "public": _("Public"),
        }[self]
