"""Rackspread's side of each comparison. Each yields figures under the keys that the peers use."""

import collections
import statistics

import planning
import takeover
from deployment import (
    CREDENTIAL,
    DEFAULTS,
    SLICE,
    WHOLE,
    machine_set,
    node,
    placed,
)
from metering import Figure, at_rest, expect, median
from support.site import Site
from workload import labels


def plan(servers, workload):
    yield "plan", planning.as_nova_does(workload.nodes)


def enrol(servers, workload):
    def round_():
        with servers.site(power_audit_seconds=0) as site:
            site.api.apply(CREDENTIAL)
            servers.await_quiet(site)
            nodes = [node(index, bmc=True) for index in range(workload.nodes)]
            with servers.timing(site, workload.nodes) as figure:
                site.api.apply(*nodes)
            expect(len(site.api.list("nodes")) == workload.nodes, "some nodes were not stored")
            return figure

    yield "enrol", median([round_() for _ in range(workload.rounds)])


def allocate(servers, workload):
    def round_():
        with servers.site() as site:
            api = site.api
            api.apply(WHOLE, *map(node, range(workload.nodes)))
            placed(api, machine_set("warm-up", WHOLE))
            servers.await_quiet(site)
            with servers.timing(site, workload.allocations) as figure:
                sets = (
                    machine_set(f"one-{number}", WHOLE) for number in range(workload.allocations)
                )
                taken = {name for each in sets for name in placed(api, each)}
            expect(len(taken) == workload.allocations, "a node was given out twice")
            expect(all(int(name[1:]) % 2 == 0 for name in taken), "a node lacks the trait")
        return figure

    yield "allocate", median([round_() for _ in range(workload.rounds)])


def spread(servers, workload):
    def round_(name, count):
        wanted = machine_set(name, SLICE, replicas=count, spread=[{"topology_key": "zone"}])
        with servers.timing(site, count) as figure:
            placed(site.api, wanted)
        stored = site.api.nodes_of(name).values()
        zones = collections.Counter(labels(int(each[1:]))["zone"] for each in stored).values()
        expect(sum(zones) == count and max(zones) - min(zones) <= 1, f"uneven zones: {zones}")
        return figure

    with servers.site() as site:
        site.api.apply(SLICE, *map(node, range(workload.nodes)))
        round_("warm-up", 20)
        rounds = [round_(f"app{number}", workload.nodes) for number in range(workload.rounds)]
    yield "spread", median(rounds)


def power(servers, workload):
    # As for Ironic, the periodic audit is kept out of the figures.
    with workload.bmcs() as bmcs, servers.site(power_audit_seconds=0) as site:
        site.api.apply(*bmcs.manifests())
        yield "audit_cold", audit(servers, site, bmcs)
        audits = [audit(servers, site, bmcs) for _ in range(workload.rounds)]
        starts = power_on(servers, site, bmcs, workload.rounds, warm_ups=1)
    expect(not any(each.notes["logins"] for each in audits + starts), "a session was not warm")
    yield "audit", median(audits)
    yield "power", median(starts)


def power_on(servers, site, bmcs, rounds, *, warm_ups):
    actions = ("on", "off") * (warm_ups + rounds)
    return [_switch(servers, site, bmcs, action) for action in actions][2 * warm_ups :: 2]


def audit(servers, site, bmcs):
    bmcs.log.clear()
    with servers.timing(site, len(bmcs.bmcs)) as figure:
        operation = site.api.ended(site.api.post("audits/power"), 600)
    read = {request.node for request in bmcs.log.requests() if request.status == 200}
    expect(operation["state"] == "succeeded", f"the audit failed: {operation}")
    expect(operation["result"]["read"] == len(read) == figure.count, f"unread BMCs: {operation}")
    return _with_requests(figure, bmcs)


def _switch(servers, site, bmcs, action):
    bmcs.log.clear()
    with servers.timing(site, len(bmcs.bmcs)) as figure:
        site.api.succeed("power", {"action": action, "nodes": list(bmcs.bmcs)})
    levels = {bmc.power for bmc in bmcs.bmcs.values()}
    expect(levels == {action.title()}, f"the servers are {levels} after power {action}")
    return _with_requests(figure, bmcs)


def _with_requests(figure, bmcs):
    figure.notes["bmc_requests_each"] = len(bmcs.log.requests()) / figure.count
    figure.notes["logins"] = len(bmcs.log.logins())
    return figure


def take_over(servers, workload):
    held, finished = zip(*takeover.trials(servers, 3 * workload.rounds), strict=True)
    notes = {"finished": True, "finished_seconds": statistics.median(finished)}
    yield "takeover", median([Figure(seconds=seconds, notes=notes) for seconds in held])


def idle_memory(servers, workload):
    site = Site(servers.folder / "embedded", **DEFAULTS)
    # As for Ironic, another process makes the schema.
    site.run("migrate").check_returncode()
    with workload.bmcs(1) as bmcs, site:
        site.api.apply(*bmcs.manifests())
        site.api.succeed("power", {"action": "on", "nodes": list(bmcs.bmcs)})
        yield "idle_memory", at_rest(site.server.popen.pid)


SCENARIOS = (plan, enrol, allocate, spread, power, take_over, idle_memory)
