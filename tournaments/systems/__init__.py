"""Pure: how each kind of tournament is paired and scored. A module with `SYSTEMS` in it adds those."""

from importlib import import_module
from pkgutil import iter_modules

from tournaments.systems.base import PairingSystem

_found: list[PairingSystem] = [
    system
    for module in iter_modules(__path__)
    for system in getattr(import_module(f"{__name__}.{module.name}"), "SYSTEMS", ())
]
SYSTEMS = {system.code: system for system in sorted(_found, key=lambda system: system.position)}
