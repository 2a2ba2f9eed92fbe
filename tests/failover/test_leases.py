"""Leases on SQLite, where one writer holds up every renewal."""

import time

import pytest

from rackspread.config.settings import Settings
from rackspread.store import leases, versions
from rackspread.store.db.database import Database


@pytest.mark.parametrize("commit", [True, False], ids=["committed", "rolled back"])
def test_time_in_a_long_transaction_counts_against_no_lease(tmp_path, commit):
    database = Database(Settings(data_dir=tmp_path, database_url=None, lease_seconds=1))
    versions.migrate(database)
    with database.write() as tx:
        leases.acquire(tx, ["node/n1"], "worker", 1)
        leases.acquire(tx, ["node/dead"], "other", -1)
        granted_at = tx.now

    with database.write(commit=commit):
        time.sleep(1.2)

    with database.read() as tx:
        query = "SELECT key, expires_at FROM leases"
        expiries = dict(tx.connection.exec_driver_sql(query).all())
    assert expiries["node/n1"] > granted_at + 2
    with database.write() as tx:
        assert "node/dead" in leases.sweep(tx)
    database.close()
