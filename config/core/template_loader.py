"""Loads our pages without their indentation, so that phones need not fetch it."""

from django.template import Origin
from django.template.loaders import filesystem


class Loader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source = super().get_contents(origin)
        if not origin.name.endswith(".html"):
            return source
        return " ".join(map(str.strip, source.splitlines()))
