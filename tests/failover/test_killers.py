"""An operation that keeps killing its worker ends as failed, and takes no other with it."""

import pytest

from failover.harness import FailingSite, Fleet, trap
from support.api import ENDED
from support.manifests import machine_set, node
from support.waiting import wait_for

pytestmark = pytest.mark.integration


def test_killer_fails_and_bystanders_finish(tmp_path, postgres, rabbitmq):
    """With one worker, and a slow BMC, the bystanders are there each time that it dies."""
    urls = {"database_url": postgres.create_database(), "broker_url": rabbitmq.create_vhost()}
    site = FailingSite(tmp_path, **urls, workers=1, max_attempts=3)
    with site, Fleet.of(site, 1) as fleet:
        api, slow = site.api, fleet.node()
        fleet.bmcs[slow].latency_seconds = 0.3
        plain = [node(f"plain{number}", pool="plain") for number in range(3)]
        api.apply(*plain, trap("deadly", deadly=True))
        api.come_to_rest()

        power = api.power(slow, "on")["id"]
        before, killer, after = api.apply(
            machine_set("before", selector={"pool": "plain"}),
            machine_set("killer", selector={"pool": "plain"}, policy="deadly"),
            machine_set("after", selector={"pool": "plain"}),
        )["operations"]

        def outcomes():
            site.replace_the_dead()
            found = [api.get(f"operations/{each}") for each in (killer, power, before, after)]
            return all(each["state"] in ENDED for each in found) and found

        failed, *bystanders = wait_for(outcomes, "every operation to end", 180)
        assert (failed["state"], failed["error"]["code"]) == ("failed", "worker_lost")
        assert [each["state"] for each in bystanders] == ["succeeded"] * 3
        assert fleet.log.resets(slow) == ["On"]

        api.audit("placement")
        assert "planning failed" in api.status("machine-sets", "killer")["reason"]["message"]
        assert [worker.alive for worker in site.workers] == [False, False, False, True]
