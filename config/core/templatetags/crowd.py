"""`{% shared KEY ... %}`: a part of a page that is the same for all visitors in a crowd with those keys."""

from dataclasses import dataclass

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from config.core.crowd import IN_CROWD, crowd

register = template.Library()


@dataclass(eq=False)
class _Shared(template.Node):
    nodelist: NodeList
    keys: list[FilterExpression]

    def render(self, context: template.Context) -> str:
        request = getattr(context, "request", None)
        if not (request and request.META.get(IN_CROWD)):
            return self.nodelist.render(context)
        key = (self, *(each.resolve(context) for each in self.keys))
        return crowd.shared(key, lambda: self.nodelist.render(context), seconds=5)


@register.tag
def shared(parser: Parser, token: Token) -> template.Node:
    nodelist = parser.parse(("endshared",))
    parser.delete_first_token()
    return _Shared(nodelist, [parser.compile_filter(each) for each in token.split_contents()[1:]])
