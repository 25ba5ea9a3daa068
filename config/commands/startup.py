"""Starts Django for the commands that need it, and puts a bad set-up into words."""

from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line, get_commands
from django.db import DatabaseError

from config import installation
from config.commands import Problem


@contextmanager
def explained_failures() -> Iterator[None]:
    try:
        yield
    except ImproperlyConfigured as error:
        raise Problem(f"The settings are wrong: {error}") from None
    except DatabaseError as error:
        raise Problem(f"The database cannot be used: {error}") from None


def start_django(*, migrate: bool = False) -> None:
    try:
        installation.prepare()
    except OSError as error:
        raise Problem(
            f"The data folder {installation.data_folder()} cannot be used: {error.strerror}."
        ) from None
    with explained_failures():
        django.setup()
        if migrate:
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def run_django_command(arguments: list[str]) -> int:
    start_django()
    with explained_failures():
        try:
            execute_from_command_line(["touchmove", *arguments])
        except SystemExit as end:
            if arguments[0] not in get_commands() and end.code:
                return 2
            raise
    return 0
