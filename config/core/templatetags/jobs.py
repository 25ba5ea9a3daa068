from django.template import Library

from config.core import queues

register = Library()
register.filter(queues.lacks_worker)
register.filter(queues.why_waiting)
