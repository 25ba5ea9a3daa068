"""The choice of a code page, which every page that reads a user's file offers."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from config.core.decoding import CODE_PAGES, accented_names, code_page_for, label_of


def chosen_code_page(request: HttpRequest) -> str:
    """The user's choice, or else the code page of their browser's language."""
    chosen = request.POST.get("encoding") or request.GET.get("encoding", "")
    return chosen if chosen in CODE_PAGES else code_page_for(request.headers.get("Accept-Language", ""))


class CodePageField(forms.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            label=_("Code page, if the file is not Unicode"),
            required=False,
            choices=lambda: [
                ("", _("The usual one for my language")),
                *((page, label_of(page)) for page in CODE_PAGES),
            ],
            **options,
        )


@dataclass(frozen=True)
class CodePageChoice:
    """What `core/code_page.html` shows of a file that is not Unicode."""

    data: bytes
    code_page: str

    @property
    def label(self) -> str:
        return label_of(self.code_page)

    def names(self) -> list[str]:
        return [name.decode(self.code_page, "replace") for name in accented_names(self.data)]

    def options(self) -> list[tuple[str, str, str]]:
        """Each code page, with its label and the first names as it reads them."""
        names = b"; ".join(accented_names(self.data, most=2))
        return [(page, label_of(page), names.decode(page, "replace")) for page in CODE_PAGES]
