from concurrent.futures import ThreadPoolExecutor

import pytest

from rackspread.models.errors import Unavailable
from rackspread.store.db import connection_quota


def test_only_limited_work_waits_for_a_connection_and_not_for_ever(monkeypatch):
    monkeypatch.setattr(connection_quota, "WAIT_SECONDS", 0.01)
    one = connection_quota.ConnectionQuota(1)

    def use_connection(limited):
        with one.enforced(limited), one.slot(), one.slot():
            return "served"

    with ThreadPoolExecutor(1) as other:
        with one.enforced(), one.slot():
            assert other.submit(use_connection, False).result() == "served"
            with pytest.raises(Unavailable, match="too busy"):
                other.submit(use_connection, True).result()
        assert other.submit(use_connection, True).result() == "served"
