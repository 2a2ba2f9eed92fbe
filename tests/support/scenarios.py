"""The steps that the safety tests share: a serving set, and the things that happen to it."""

from contextlib import closing, contextmanager
from uuid import uuid4

import pytest
from prometheus_client.parser import text_string_to_metric_families

from support.api import Api
from support.manifests import WHOLE, machine_set
from support.waiting import wait_for

ONE_AT_A_TIME = {"max_unavailable": 1}
UNTIL_READY = {**ONE_AT_A_TIME, "min_ready_seconds": 3600}
"""A budget under which a machine is available only once it says so."""


def cases(names, main, *neighbours, site="embedded"):
    """Runs the main case on both databases, and its neighbours on `site` alone."""
    distributed = pytest.param("distributed", *main, marks=pytest.mark.integration)
    rows = [distributed, *((site, *each) for each in (main, *neighbours))]
    return pytest.mark.parametrize(f"site, {names}", rows, indirect=["site"])


def only_on(site):
    return pytest.mark.parametrize("site", [site], indirect=True)


def serving(api, fleet, replicas=1, origin="started", **fields):
    """Runs set db on servers that it `started` or `adopted`, and returns their BMCs in order."""
    if origin == "adopted":
        names = list(fleet.bmcs)[:replicas]
        for name in names:
            fleet.bmcs[name].power = "On"
        api.run(*fleet.manifests(), WHOLE, machine_set(replicas=0, **fields))
        api.succeed("machine-sets/db/adopt", {"nodes": names})
    else:
        api.run(*fleet.manifests(), WHOLE, machine_set(replicas=replicas, **fields))
    api.come_to_rest()
    nodes = api.nodes_of("db")
    if fields.get("disruption") == UNTIL_READY:
        for machine in nodes:
            api.post(f"machines/{machine}/ready")
    fleet.log.clear()
    return [fleet.bmcs[nodes[f"db-{number}"]] for number in range(replicas)]


def audit(api, *names):
    """Runs each audit, and whatever it starts, to the end."""
    for name in names:
        api.audit(name)
        api.come_to_rest()


def silence(api, bmc):
    bmc.unreachable = True
    audit(api, "power")


def maintenance(api, enabled, *bmcs, **fields):
    return api.post("maintenance", {"enabled": enabled, "nodes": [b.name for b in bmcs], **fields})


def begin_trouble(api, trouble, bmc):
    """Hides a server from us, by `silence` or by `maintenance`."""
    if trouble == "silence":
        silence(api, bmc)
    else:
        maintenance(api, True, bmc)


def end_trouble(api, trouble, bmc):
    if trouble == "silence":
        bmc.unreachable = False
    else:
        maintenance(api, False, bmc)


def power_request(action, manner, *bmcs):
    """Returns the path and body that switch the first server `alone`, or all of them `rolling`."""
    if manner == "alone":
        return f"nodes/{bmcs[0].name}/power", {"action": action}
    return "power", {"action": action, "nodes": [bmc.name for bmc in bmcs]}


def wait_until_waiting(api, words, **query):
    """Returns the open operations that wait for something with these words, once there is one."""

    def waiting():
        running = api.list("operations", state="running", **query)
        queued = api.list("operations", state="queued", **query)
        return [each for each in running + queued if words in (each["waiting_for"] or "")]

    return wait_for(waiting, f"an operation to wait for {words}")


def conditions(api, bmc):
    return {each["type"] for each in api.status("nodes", bmc.name)["conditions"]}


def availability(api):
    """Returns the availability of each of db's machines, in order."""
    return [each["status"]["availability"] for each in api.list("machines", machine_set="db")]


def samples(api, metric, **labels):
    """Returns the values of the metric's samples that have these labels."""
    scrape = api.http.get(api.http.base_url.join("/metrics")).raise_for_status()
    return [
        sample.value
        for family in text_string_to_metric_families(scrape.text)
        for sample in family.samples
        if sample.name == f"rackspread_{metric}" and labels.items() <= sample.labels.items()
    ]


@contextmanager
def acting_as(site, role):
    """Yields the API as a new token with this role uses it."""
    issued = site.api.post("tokens", {"name": f"{role}-{uuid4().hex[:8]}", "role": role})
    try:
        with closing(Api(site.url, issued["token"])) as api:
            yield api
    finally:
        site.api.delete(f"tokens/{issued['name']}")
