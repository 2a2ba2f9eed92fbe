"""What listings, audits and a rolling dry run cost with ten times as much of everything."""

import time

from deployment import SLICE, WHOLE, machine_set, node
from metering import Figure, expect, median

COLLECTIONS = (
    "affinity-groups",
    "aggregates",
    "machine-sets",
    "machines",
    "nodes",
    "node-groups",
    "operations",
    "events",
)
AUDITS = ("placement", "node-groups", "housekeeping")


def _sizes(workload):
    return {"smaller": workload.nodes // 10, "larger": workload.nodes}.items()


def _timed(rounds, work):
    def round_():
        start = time.perf_counter()
        work()
        return Figure(seconds=time.perf_counter() - start)

    work()
    return median([round_() for _ in range(rounds)])


def _manifests(count):
    """So many racks of two nodes, each with an aggregate, a node group, a group and its set."""
    for index in range(count):
        name, rack = f"x{index}", {"rack": f"r{index}"}
        yield from ({**node(2 * index + place), "labels": rack} for place in (0, 1))
        yield {"kind": "Aggregate", "name": name, "selector": rack}
        yield {"kind": "NodeGroup", "name": name, "selector": rack, "max_size": 1}
        yield {"kind": "AffinityGroup", "name": name, "policy": "anti-affinity"}
        yield machine_set(name, SLICE, replicas=2, selector=rack, affinity_groups=[name])


def _readings(api, count):
    def page(collection):
        found = api.get(collection, limit=count)["items"]
        expect(len(found) == count, f"a page of {collection} has {len(found)} items")

    for collection in COLLECTIONS:
        yield f"List {collection.replace('-', ' ')}", lambda each=collection: page(each)
    yield "The map", lambda: api.get("map")
    yield "The metrics", lambda: api.http.get(api.http.base_url.join("/metrics")).raise_for_status()
    yield "The blast radius of each rack", lambda: api.get("blast-radius", key="rack")
    for audit in AUDITS:
        yield f"The {audit} audit", lambda each=audit: api.succeed(f"audits/{each}")


def listings(servers, workload):
    for size, count in _sizes(workload):
        with servers.site(power_audit_seconds=0, reconcile_seconds=0) as site:
            api = site.api
            items = [SLICE, *_manifests(count)]
            applied = api.apply(*(each for each in items if each["kind"] != "NodeGroup"))
            api.ended(applied["operations"][-1], 600)
            api.apply(*(each for each in items if each["kind"] == "NodeGroup"))
            api.come_to_rest(600)
            members = [each["status"]["members"] for each in api.list("affinity-groups")]
            expect(list(map(len, members)) == [2] * count, "a group lacks its members")
            servers.await_quiet(site)
            for title, work in _readings(api, count):
                yield f"{title}/{size}", _timed(2 * workload.rounds + 1, work)


def rolling_dry_run(servers, workload):
    """Every server of one set with a budget, so that each is checked against all the others."""
    for size, count in _sizes(workload):
        with (
            workload.bmcs(count, powered_on=True, latency_seconds=0) as bmcs,
            servers.site(power_audit_seconds=0, reconcile_seconds=0) as site,
        ):
            api, names = site.api, list(bmcs.bmcs)
            adopt = {f"db-{number}": name for number, name in enumerate(names)}
            flavor = {**WHOLE, "extra_specs": {}}
            db = machine_set("db", flavor, adopt=adopt, disruption={"max_unavailable": 1})
            api.apply(*bmcs.manifests(), flavor, db)
            api.audit("power")
            servers.await_quiet(site)

            def rehearse(api=api, names=names):
                shown = api.post("power", {"action": "reboot", "nodes": names}, dry_run=True)
                expect(len(shown["stops"]) == len(names), f"refused: {shown['refusals'][:1]}")

            yield f"A dry run of a rolling reboot/{size}", _timed(workload.rounds, rehearse)


SCENARIOS = (listings, rolling_dry_run)
