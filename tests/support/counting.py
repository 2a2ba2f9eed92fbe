"""Counts the statements that go to PostgreSQL, and the rows that come back."""

from contextlib import contextmanager
from dataclasses import dataclass

import psycopg
import pytest


@dataclass
class Count:
    statements: int = 0
    rows_read: int = 0


@contextmanager
def counting():
    """At the driver, where a statement that is run for each of many rows counts for each."""
    count = Count()
    execute, execute_many = psycopg.Cursor.execute, psycopg.Cursor.executemany

    def counted(cursor, query, *arguments, **options):
        execute(cursor, query, *arguments, **options)
        count.statements += query != "DISCARD PLANS"  # That one goes by the clock.
        count.rows_read += cursor.rowcount if cursor.description else 0
        return cursor

    def counted_many(cursor, query, rows, **options):
        rows = list(rows)
        count.statements += len(rows)
        execute_many(cursor, query, rows, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(psycopg.Cursor, "execute", counted)
        patch.setattr(psycopg.Cursor, "executemany", counted_many)
        yield count
