"""What `Prepared` saves: this process's CPU for a placement, with it and with SQLAlchemy alone.

python benchmarks/prepared.py
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing, nullcontext
from pathlib import Path
from unittest.mock import patch

sys.path.insert(1, str(Path(__file__).parents[1] / "tests"))

from deployment import WHOLE, machine_set, node
from rackspread.config.logs import configure_logging
from rackspread.config.settings import Settings
from rackspread.control.context import AppContext
from rackspread.control.manifests.apply import apply
from rackspread.models.parsing import parse_manifests
from rackspread.store import operations
from rackspread.store.db.dialects import INSERTS
from rackspread.store.db.statements import Prepared, Rows
from rackspread.tasks import runner
from rackspread.tasks.engine.runtime import Runtime
from support.servers import Postgres

ROUNDS = 5
PLACEMENTS = 40

_built = {}


def through_sqlalchemy(prepared, connection, parameters):
    if prepared not in _built:
        given = prepared._statement
        _built[prepared] = given(INSERTS["postgresql"]) if callable(given) else given
    result = connection.execute(_built[prepared], parameters)
    return Rows(result.all() if result.returns_rows else (), result.rowcount)


def applied(runtime, *items):
    with runtime.database.write() as tx:
        apply(runtime.context, tx, parse_manifests(items))
    with runtime.database.read() as reading:
        stored = operations.get_many(reading, tx.recorded)
    for operation in stored:
        assert runner.run(runtime, operation).state == "succeeded"


def measure(runtime):
    applied(runtime, WHOLE, *map(node, range(4 * ROUNDS * PLACEMENTS)))
    seconds = {"Prepared": [], "SQLAlchemy": []}
    for round_ in range(ROUNDS):
        for way, found in seconds.items():
            plain = patch.object(Prepared, "run", through_sqlalchemy)
            with plain if way == "SQLAlchemy" else nullcontext():
                start = time.process_time()
                for number in range(PLACEMENTS):
                    applied(runtime, machine_set(f"{way.lower()}-{round_}-{number}", WHOLE))
                found.append((time.process_time() - start) / PLACEMENTS)
    for way, found in seconds.items():
        print(f"{way}: {statistics.median(found) * 1000:.1f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Postgres(Path(folder)) as postgres:
        url = postgres.create_database()
        settings = Settings(data_dir=folder, database_url=url, log_level="error")
        configure_logging(settings)
        (context := AppContext(settings)).migrate()
        with closing(context.database):
            measure(Runtime(context))
