"""How Rackspread's costs grow with the fleet, the work in flight and the number of workers."""

import statistics
import time
from collections import Counter, defaultdict

from deployment import CREDENTIAL, WHOLE, machine_set, node, placed
from metering import Figure, expect, median, peak_mib
from ours import audit, power_on

PLACEMENTS = 25


def fleets(servers, workload):
    def round_(size):
        # The placement audit would warm the planner before its cold placement.
        with servers.site(power_audit_seconds=0, reconcile_seconds=0) as site:
            return {f"{key}/{size}": figure for key, figure in _fleet(servers, site, size)}

    # Sizes take turns, so that a slow spell of the machine does not pass for growth.
    rounds = defaultdict(list)
    for size in workload.fleet_sizes * workload.rounds:
        for key, figure in round_(size).items():
            rounds[key].append(figure)
    yield from ((key, median(figures)) for key, figures in rounds.items())


def _fleet(servers, site, size):
    api = site.api
    # Nodes with a BMC cost more to enrol. The machines go to the others, so none is contacted.
    nodes = [node(index, bmc=index % 2 == 1) for index in range(size)]
    api.apply(CREDENTIAL, WHOLE)
    servers.await_quiet(site)
    with servers.timing(site, size) as figure:
        api.apply(*nodes)
    yield "apply", figure

    with servers.timing(site, 1) as figure:
        placed(api, machine_set("cold", WHOLE))
    yield "cold", figure
    yield "warm", _warm_placements(api)

    def page():
        start = time.perf_counter()
        found = api.get("nodes", limit=100, after=f"n{size // 2}")["items"]
        expect(found, "the page is empty")
        return Figure(seconds=time.perf_counter() - start)

    yield "page", median([page() for _ in range(9)])
    peaks = {"worker_mib": site.workers[0], "api_mib": site.server}
    yield "memory", Figure(notes={key: peak_mib(each.popen.pid) for key, each in peaks.items()})


def _warm_placements(api):
    seconds = []
    for number in range(PLACEMENTS):
        start = time.perf_counter()
        placed(api, machine_set(f"warm-{number}", WHOLE))
        seconds.append(time.perf_counter() - start)
    return Figure(seconds=statistics.median(seconds), notes={"slowest_seconds": max(seconds)})


def large_audit(servers, workload):
    count = workload.audited_nodes
    # The longest period that keeps sessions open. Its own audit comes after both of ours.
    with workload.bmcs(count) as bmcs, servers.site(power_audit_seconds=3600) as site:
        site.api.come_to_rest()
        with servers.timing(site, count) as figure:
            site.api.apply(*bmcs.manifests())
            site.api.come_to_rest(600)
        seen = Counter(each["status"]["power"]["observed"] for each in site.api.list("nodes"))
        expect(seen == {"off": count}, f"some BMCs were not read: {seen}")
        yield "large_audit_cold", figure
        figure = audit(servers, site, bmcs)
        figure.notes["worker_mib"] = peak_mib(site.workers[0].popen.pid)
        yield "large_audit", figure


def busy(servers, workload):
    """Placement, for as long as a crowd of power actions is under way."""
    count = workload.nodes
    with (
        workload.bmcs(count, power_delay_seconds=workload.start_seconds) as bmcs,
        servers.site(power_audit_seconds=0) as site,
    ):
        api = site.api
        api.apply(WHOLE, *bmcs.manifests(), *map(node, range(2 * count)))
        audit(servers, site, bmcs)
        placed(api, machine_set("warm-up", WHOLE))
        seconds = []
        with servers.timing(site, count) as figure:
            crowd = api.post("power", {"action": "on", "nodes": list(bmcs.bmcs)})["id"]
            while not api.get(f"operations/{crowd}", wait=0.2)["finished_at"]:
                start = time.perf_counter()
                placed(api, machine_set(f"beside-{len(seconds)}", WHOLE))
                seconds.append(time.perf_counter() - start)
        expect({bmc.power for bmc in bmcs.bmcs.values()} == {"On"}, "some servers are not on")
    figure.notes = {
        "placements": len(seconds),
        "median_seconds": statistics.median(seconds),
        "slowest_seconds": max(seconds),
    }
    yield "busy", figure


def workers(servers, workload):
    for count in (1, 2, 4):
        with workload.bmcs() as bmcs, servers.site(count, power_audit_seconds=0) as site:
            site.api.apply(*bmcs.manifests())
            rounds = power_on(servers, site, bmcs, workload.rounds, warm_ups=1)
        yield f"workers/{count}", median(rounds)


def start_up(servers, workload):
    def run(site):
        start = time.perf_counter()
        done = site.run("get", "flavors")
        expect(WHOLE["name"] in done.stdout, f"`get` failed: {done.stderr}")
        return Figure(seconds=time.perf_counter() - start)

    with servers.site() as site:
        site.api.apply(WHOLE)
        servers.await_quiet(site)
        yield "start_up", median([run(site) for _ in range(5 * workload.rounds)])


SCENARIOS = (fleets, large_audit, busy, workers, start_up)
