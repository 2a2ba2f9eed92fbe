"""Periodic audits have no leader."""

from collections import Counter
from datetime import datetime

import pytest

from failover.harness import FailingSite, Fleet
from support.waiting import wait_for

pytestmark = pytest.mark.integration

PERIOD_SECONDS = 1.5


def test_audits_run_once_a_period_whichever_workers_are_left(tmp_path, postgres, rabbitmq):
    urls = {"database_url": postgres.create_database(), "broker_url": rabbitmq.create_vhost()}
    periods = dict.fromkeys(
        ("power_audit_seconds", "reconcile_seconds", "housekeeping_seconds"), PERIOD_SECONDS
    )
    with FailingSite(tmp_path, **urls, **periods, workers=3) as site, Fleet.of(site, 1) as fleet:
        api, node = site.api, fleet.node()

        def runs():
            return Counter(
                a["target"] for a in api.list("operations", type="audit", state="succeeded")
            )

        def see_each_run(times):
            goal = runs() + Counter(dict.fromkeys(("power", "placement", "housekeeping"), times))
            fleet.bmcs[node].power = flipped = "On" if fleet.bmcs[node].power == "Off" else "Off"
            wait_for(lambda: runs() >= goal, f"each audit to run {times} more times")
            wait_for(
                lambda: api.status("nodes", node)["power"]["observed"] == flipped.lower(),
                "the power audit to read the BMC",
            )

        see_each_run(3)
        first_three = site.living
        for victim in first_three:
            victim.kill()
            if victim is first_three[1]:
                site.start_worker(wait=False)
            see_each_run(1)

        for name in ("power", "placement", "housekeeping"):
            audits = api.list("operations", type="audit", target=name)
            times = [datetime.fromisoformat(each["created_at"]).timestamp() for each in audits]
            # A run may be up to half a period late for its slot, but no slot has two.
            for first, began in enumerate(times):
                for slots, later in enumerate(times[first:]):
                    assert later - began >= (slots - 0.75) * PERIOD_SECONDS
