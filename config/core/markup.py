"""Simple Markdown that users write for the public. Plain text reads as it was typed."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.html import urlize
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

_LINK_STARTS = ("http://", "https://", "mailto:", "tel:")
_TOP_HEADING = 3  # The page has the first two levels.


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return url.lower().startswith(_LINK_STARTS)


# Plain text indents and underlines for other reasons, and a line like "[1]: ..." must not vanish.
_MARKDOWN = _Markdown("js-default", {"html": False, "breaks": True}).disable(
    ["code", "image", "lheading", "reference", "escape"]
)


def _link_addresses(tokens: Sequence[Token]) -> None:
    """Bare addresses become links too."""
    is_in_link = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            is_in_link = token.type == "link_open"
            if is_in_link:
                token.attrSet("rel", "nofollow")
        elif token.type == "text" and not is_in_link:
            token.type, token.content = "html_inline", urlize(token.content, nofollow=True, autoescape=True)


def _keep_number(item: Token) -> None:
    """Regulations cite their articles, so a list is never renumbered."""
    if item.info.isdecimal():
        item.attrSet("value", int(item.info))


@lru_cache(maxsize=64)
def as_html(text: str) -> SafeString:
    tokens = _MARKDOWN.parse(text)
    levels = sorted({token.tag for token in tokens if token.type == "heading_open"})
    for token in tokens:
        token.attrs.pop("style", None)  # A table's alignment, which the page's policy forbids.
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(_TOP_HEADING + levels.index(token.tag), 6)}"
        elif token.type == "list_item_open":
            _keep_number(token)
        _link_addresses(token.children or ())
    return SafeString(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
