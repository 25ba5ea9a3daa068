from django import template

from tournaments.players.withdrawal import would_be_struck_out

register = template.Library()
register.simple_tag(would_be_struck_out)
