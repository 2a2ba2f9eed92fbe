"""Placement goes on, however much work there is for servers."""

import psycopg

from support.manifests import WHOLE, machine_set, node
from support.waiting import wait_for

WAITING = (
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


def test_power_actions_that_queue_for_a_lock_leave_connections_for_placement(own_site, simulate):
    site, simulator = own_site(distributed=True, workers=0, database_connections=4), simulate(12)
    api = site.api
    api.apply(*simulator.manifests(), WHOLE, {**node("far"), "cluster": "other"})
    crowd = api.post("power", {"action": "on", "nodes": list(simulator.bmcs)})

    with (
        psycopg.connect(site.database_url) as blocker,
        psycopg.connect(site.database_url, autocommit=True) as watcher,
    ):
        blocker.execute("SELECT 1 FROM clusters WHERE name = 'default' FOR UPDATE")
        site.start_worker()
        wait_for(lambda: watcher.execute(WAITING).fetchone()[0] >= 2, "power actions to queue")
        for name in ("first", "second", "third"):
            placed = api.place(machine_set(name, 0, cluster="other"))
            assert placed["state"] == "succeeded"
        assert watcher.execute(WAITING).fetchone()[0] == 2

    assert api.ended(crowd)["result"]["succeeded"] == 12
