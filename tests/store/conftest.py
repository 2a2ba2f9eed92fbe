from contextlib import ExitStack
from itertools import count

import pytest

from rackspread.config.settings import Settings
from rackspread.control.context import AppContext


@pytest.fixture
def new_context(request, tmp_path):
    """Gives a context on an empty database of its own."""
    numbers = count()
    with ExitStack() as stack:

        def make(kind="postgresql"):
            on_postgresql = kind == "postgresql"
            url = request.getfixturevalue("postgres").create_database() if on_postgresql else None
            folder = tmp_path / f"data-{next(numbers)}"
            context = AppContext(Settings(data_dir=folder, database_url=url, power_audit_seconds=0))
            stack.callback(context.database.close)
            context.migrate()
            return context

        yield make


@pytest.fixture(params=["sqlite", "postgresql"])
def context(request, new_context):
    return new_context(request.param)
