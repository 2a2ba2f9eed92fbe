"""The CPU that one worker spends on probing many hosts over HTTP, each every 10 seconds."""

import time

from deployment import WHOLE, machine_set, node
from metering import expect
from support.waiting import wait_for

PERIOD_SECONDS = 10
PERIODS = 3


def probing(servers, workload):
    count = workload.audited_nodes
    with (
        workload.bmcs(count, hosts=True, powered_on=True, tls=False) as fleet,
        servers.site() as site,
    ):
        api, hosts = site.api, list(fleet.hosts.values())
        # With no BMCs, so that the power audit is not in the figure.
        api.apply(WHOLE, *({**node(2 * i), "host": each.address} for i, each in enumerate(hosts)))
        ready = {"port": fleet.host_port, "path": "/healthz", "period_seconds": PERIOD_SECONDS}
        api.place(machine_set("probed", WHOLE, replicas=count, ready=ready))

        def is_whole():
            time.sleep(1)
            return api.status("machine-sets", "probed")["available"] == count

        wait_for(is_whole, "every host to have answered", 300)
        time.sleep(PERIOD_SECONDS)
        events, before = api.get("events", order="newest", limit=1), sum(h.probes for h in hosts)
        with servers.timing(site, count, settle=False) as figure:
            time.sleep(PERIODS * PERIOD_SECONDS)
        made = sum(host.probes for host in hosts) - before
        expect(made > 0.98 * PERIODS * count, f"only {made} probes were made")
        expect(api.get("events", order="newest", limit=1) == events, "a verdict changed")
        figure.notes["cores"] = sum(figure.cpu_seconds.values()) / figure.seconds
        yield "probing", figure


SCENARIOS = (probing,)
