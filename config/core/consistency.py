"""Reading many tables as they were at one moment, and telling that a restore has replaced them."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.db import connection, transaction

_MARK = "restored"


@contextmanager
def one_moment() -> Iterator[None]:
    """For reading only. Writers go on meanwhile. Inside a transaction, the caller's locks must do."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the one write lock.
            try:
                yield
            finally:
                connection.connection.rollback()


def restore_mark() -> str:
    """It differs after each restore, which can bring back a revision's number with other contents."""
    return str(cache.get(_MARK, ""))


def renew_restore_mark() -> None:
    """The cache is a table, so every process sees the mark change together with the data."""
    cache.set(_MARK, f"-{secrets.token_hex(6)}", timeout=None)
