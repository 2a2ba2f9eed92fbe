"""How long a node stays locked after its worker is killed, with default settings.

In each trial a simulated BMC keeps a power-on waiting, and the worker that sent it gets SIGKILL,
at a random point between two renewals of its lease.
"""

import random
import time
from datetime import datetime

from metering import expect
from rackspread.simulator.service import Simulator


def trials(servers, count):
    """For each: the seconds until the other worker holds the node, and until the action ends."""
    with Simulator(count) as bmcs, servers.site(workers=2) as site:
        site.api.apply(*bmcs.manifests())
        site.api.come_to_rest()
        for node in bmcs.bmcs:
            yield _trial(site, bmcs, node)
            site.start_worker()


def _trial(site, bmcs, node):
    api = site.api
    with bmcs.hold(node, reset="On") as hold:
        operation = api.power(node, "on")["id"]
        hold.wait()
        victim = site.worker_named(api.get(f"operations/{operation}")["worker"])
        time.sleep(random.uniform(0, 1))
        killed_at = time.time()
        victim.kill()
        ended = api.ended(operation)
        hold.drop()
    (takeover,) = api.events("lease.taken_over", operation=operation)
    expect(ended["state"] == "succeeded", f"the action was not finished: {ended}")
    expect(ended["worker"] == takeover["data"]["holder"] != victim.name, "nobody took over")
    expect(bmcs.log.resets(node) == ["On"], f"{node} got {bmcs.log.resets(node)}")
    moments = takeover["time"], ended["finished_at"]
    return [datetime.fromisoformat(moment).timestamp() - killed_at for moment in moments]
