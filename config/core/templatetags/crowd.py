"""Parts of a page that need not be rendered again.

`{% shared KEY ... %}` is the same, for some seconds, for all visitors in a crowd. `{% reused VALUE ... %}`
is the same for everyone and for good, so it must name every value that it shows. Both are
kept for each language and sport.
"""

from dataclasses import dataclass
from functools import lru_cache

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from config.core.crowd import IN_CROWD, LONGEST, crowd
from config.core.languages import active_language
from config.core.sport_words import active_sport

register = template.Library()


@dataclass(eq=False)
class _Part(template.Node):
    nodelist: NodeList
    keys: list[FilterExpression]

    def key(self, context: template.Context) -> tuple[object, ...]:
        return (self, active_language(), active_sport(), *(each.resolve(context) for each in self.keys))


class _Shared(_Part):
    def render(self, context: template.Context) -> str:
        request = getattr(context, "request", None)
        if not (request and request.META.get(IN_CROWD)):
            return self.nodelist.render(context)
        return crowd.shared(self.key(context), lambda: self.nodelist.render(context), seconds=LONGEST)


class _Reused(_Part):
    def render(self, context: template.Context) -> str:
        kept = _kept(self.key(context))
        if not kept:
            kept.append(self.nodelist.render(context))
        return kept[0]


@lru_cache(maxsize=25_000)
def _kept(_key: object) -> list[str]:
    return []


@register.tag("shared")
@register.tag("reused")
def part(parser: Parser, token: Token) -> template.Node:
    name, *keys = token.split_contents()
    nodelist = parser.parse((f"end{name}",))
    parser.delete_first_token()
    return (_Shared if name == "shared" else _Reused)(nodelist, list(map(parser.compile_filter, keys)))
