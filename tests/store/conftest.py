from contextlib import ExitStack
from itertools import count

import pytest

from rackspread.config.settings import Settings
from rackspread.control.plane import Plane


@pytest.fixture
def new_plane(request, tmp_path):
    """Gives a plane on an empty database of its own."""
    numbers = count()
    with ExitStack() as stack:

        def make(kind="postgresql"):
            on_postgresql = kind == "postgresql"
            url = request.getfixturevalue("postgres").create_database() if on_postgresql else None
            folder = tmp_path / f"data-{next(numbers)}"
            plane = Plane(Settings(data_dir=folder, database_url=url, power_audit_seconds=0))
            stack.callback(plane.database.close)
            plane.migrate()
            return plane

        yield make


@pytest.fixture(params=["sqlite", "postgresql"])
def plane(request, new_plane):
    return new_plane(request.param)
