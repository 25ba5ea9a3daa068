"""What is printed is in the event's language. The page around it, with its buttons, stays in the reader's."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, NamedTuple, TypeVar

from django.http import HttpResponse

from config.core.languages import active_language, speaking
from tournaments.pages import EventPage, PageView

_Page = TypeVar("_Page", bound=EventPage)


class Paper(NamedTuple):
    """The template puts what is printed inside `{% language paper_language %}`."""

    template: str
    context: dict[str, object]


def on_paper(build: Callable[Concatenate[_Page, ...], Paper]) -> PageView[_Page]:
    """`build` runs in the event's language, so that its lists are in that alphabet's order."""

    @wraps(build)
    def view(page: _Page, /, *arguments: Any, **more: Any) -> HttpResponse:
        with speaking(page.event.language):
            paper, language = build(page, *arguments, **more), active_language()
        return page.render(paper.template, paper_language=language, **paper.context)

    return view
