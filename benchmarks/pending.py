"""What sets that cannot fit cost the jobs that come and go beside them."""

from deployment import WHOLE, machine_set, node, placed
from metering import expect, median
from workload import NODES_PER_RACK

JOBS = 5
NODES = 100
HUGE = {"kind": "Flavor", "name": "huge", "resources": {"cpu": 4096}}
APART = {"kind": "AffinityGroup", "policy": "anti-affinity", "topology_key": "rack"}


def hopeless(count):
    """A third are too large for any node, a third need too many, and a third too many racks."""
    racks = NODES // NODES_PER_RACK
    for number in range(count):
        name = f"stuck-{number}"
        if number % 3 == 0:
            yield machine_set(name, HUGE)
        elif number % 3 == 1:
            few = {"node": ["n0", "n2"]}
            yield machine_set(name, WHOLE, replicas=3, selector=few, all_or_nothing=True)
        else:
            yield {**APART, "name": name}
            rules = {"affinity_groups": [name], "all_or_nothing": True}
            yield machine_set(name, WHOLE, replicas=racks + 1, **rules)


def jobs_beside_pending_sets(servers, workload):
    def round_():
        servers.await_quiet(site)
        with servers.timing(site, JOBS) as figure:
            for _ in range(JOBS):
                placed(api, machine_set("job", WHOLE))
                release = api.delete("machine-sets/job")
                expect(api.ended(release)["state"] == "succeeded", "a release failed")
        return figure

    def rounds():
        round_()
        figures = [round_() for _ in range(workload.rounds)]
        for figure in figures:
            figure.seconds = sum(figure.cpu_seconds.values())
        return median(figures)

    with servers.site() as site:
        api = site.api
        api.apply(WHOLE, HUGE, *map(node, range(NODES)))
        yield "jobs_alone", rounds()
        last = api.apply(*hopeless(workload.pending_sets))["operations"][-1]
        expect(api.ended(last, 600)["state"] == "failed", "a set that cannot fit was placed")
        api.come_to_rest(600)
        yield "jobs_beside_pending", rounds()


SCENARIOS = (jobs_beside_pending_sets,)
