"""Starts Django for the commands that need it, and puts a bad set-up into words."""

from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command, execute_from_command_line, get_commands
from django.db import DatabaseError, connection

from config import installation
from config.backups.writing import back_up_before_migrating, schema_in_use
from config.commands import Problem
from config.core.errors import Refused
from config.core.text import _


@contextmanager
def explained_failures() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Problem(refusal.args[0]) from None
    except ImproperlyConfigured as error:
        raise Problem(f"The settings are wrong: {error}") from None
    except DatabaseError as error:
        raise Problem(f"The database cannot be used: {error}") from None


def prepare_data_folder() -> None:
    try:
        installation.prepare()
    except OSError as error:
        raise Problem(
            f"The data folder {installation.data_folder()} cannot be used: {error.strerror}."
        ) from None


def start_django(*, migrate: bool = False) -> None:
    prepare_data_folder()
    with explained_failures():
        django.setup()
        if migrate:
            _prepare_to_migrate()
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _prepare_to_migrate() -> None:
    """A server's database may be large, and has an administrator who backs it up."""
    if installation.is_demo():
        return
    try:
        if connection.vendor != "sqlite":
            schema_in_use()
        elif path := back_up_before_migrating():
            print(_("The data from before this upgrade is kept in %(file)s", file=path))
    except OSError as error:
        raise Problem(_("The backup before the upgrade failed: %(why)s", why=error)) from None


def run_django_command(arguments: list[str]) -> int:
    start_django()
    with explained_failures():
        if arguments[0] == "migrate":
            _prepare_to_migrate()
        try:
            execute_from_command_line(["touchmove", *arguments])
        except SystemExit as end:
            if arguments[0] not in get_commands() and end.code:
                return 2
            raise
    return 0
