"""A worker with more power actions in hand than it has connections."""

from contextlib import ExitStack

import psycopg
import pytest

from support.manifests import WHOLE, machine_set, node
from support.waiting import wait_for

pytestmark = pytest.mark.integration

WAITING = (
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


def test_power_actions_that_queue_for_a_lock_leave_connections_for_placement(own_site, simulate):
    site, simulator = own_site(distributed=True, workers=0, database_connections=4), simulate(12)
    api = site.api
    # One cluster's actions share a transaction, so it takes several to want every connection.
    credential, *servers = simulator.manifests()
    spread = [{**each, "cluster": f"busy-{index % 4}"} for index, each in enumerate(servers)]
    api.apply(credential, *spread, WHOLE, {**node("far"), "cluster": "other"})
    crowd = api.post("power", {"action": "on", "nodes": list(simulator.bmcs)})

    with (
        psycopg.connect(site.database_url) as blocker,
        psycopg.connect(site.database_url, autocommit=True) as watcher,
    ):
        blocker.execute("SELECT 1 FROM clusters WHERE name <> 'other' FOR UPDATE")
        site.start_worker()
        wait_for(lambda: watcher.execute(WAITING).fetchone()[0] >= 2, "power actions to queue")
        for name in ("first", "second", "third"):
            placed = api.place(machine_set(name, 0, cluster="other"))
            assert placed["state"] == "succeeded"
        assert watcher.execute(WAITING).fetchone()[0] == 2

    assert api.ended(crowd)["result"]["succeeded"] == 12


def test_stopping_with_actions_in_the_queue_hands_them_back_and_raises_no_alarm(own_site, simulate):
    site, simulator = own_site(distributed=True, workers=1, database_connections=2), simulate(6)
    api, (worker,) = site.api, site.workers
    api.apply(*simulator.manifests())

    with ExitStack() as stack:
        holds = [stack.enter_context(simulator.hold(each, reset="On")) for each in simulator.bmcs]
        crowd = api.post("power", {"action": "on", "nodes": list(simulator.bmcs)})
        for hold in holds:
            hold.wait()
        with psycopg.connect(site.database_url) as blocker:
            # The first to hand back its lease keeps the one turn, until the worker does the rest.
            blocker.execute("SELECT 1 FROM clusters WHERE name = 'default' FOR UPDATE")
            worker.popen.terminate()
            held = "SELECT count(*) FROM leases WHERE holder IS NOT NULL AND key LIKE 'node/%'"
            wait_for(lambda: blocker.execute(held).fetchone()[0] <= 1, "the leases' release")
        worker.popen.wait(60)
    site.start_worker()

    assert api.ended(crowd)["result"]["succeeded"] == 6
    assert {each["attempts"] for each in api.list("operations", type="power")} == {1}
    assert api.events("node.power.stale_request") == []
