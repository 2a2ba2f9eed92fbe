"""The CPU that one worker spends on probing many hosts over HTTP, each every 10 seconds."""

import asyncio
import contextlib
import threading
import time

from deployment import WHOLE, machine_set, node
from metering import expect
from rackspread.simulator.hosts import Host
from rackspread.simulator.ports import raise_file_limit
from support.waiting import free_port, wait_for

PERIOD_SECONDS = 10
PERIODS = 3


@contextlib.contextmanager
def serving_hosts(count, port):
    def on_loop(step):
        async def for_each():
            for host in hosts:
                step(host)

        asyncio.run_coroutine_threadsafe(for_each(), loop).result()

    raise_file_limit(count + 4096)
    hosts, loop = [Host(number + 1, 0) for number in range(count)], asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        on_loop(lambda host: host.attach(port, is_on=True))
        yield hosts
    finally:
        on_loop(Host.detach)
        loop.call_soon_threadsafe(loop.stop)


def probing(servers, workload):
    count, port = workload.audited_nodes, free_port()
    with serving_hosts(count, port) as hosts, servers.site() as site:
        api = site.api
        # With no BMCs, so that the power audit is not in the figure.
        api.apply(WHOLE, *({**node(2 * i), "host": each.address} for i, each in enumerate(hosts)))
        ready = {"port": port, "path": "/healthz", "period_seconds": PERIOD_SECONDS}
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
