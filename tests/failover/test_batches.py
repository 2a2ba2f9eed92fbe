"""Many nodes' work shares leases, transactions and workers, and no node suffers for another."""

from collections import Counter

import psycopg
import pytest

from failover.harness import FailingSite, Fleet, endings, tapping
from support.manifests import machine_set
from support.waiting import wait_for

pytestmark = [pytest.mark.integration, pytest.mark.xdist_group("batches")]

WATCHING = "the server's power to change"


@pytest.fixture(scope="module")
def shared(tmp_path_factory, postgres, rabbitmq):
    urls = {"database_url": postgres.create_database(), "broker_url": rabbitmq.create_vhost()}
    folder = tmp_path_factory.mktemp("batches")
    with FailingSite(folder, workers=3, lease_seconds=3, **urls) as site, Fleet.of(site, 150) as f:
        yield site, f


@pytest.fixture
def site(shared):
    site, _ = shared
    site.restore()
    wait_for(lambda: len(site.api.list("workers")) == 3, "three workers to report")
    yield site
    assert "Traceback" not in site.output, site.output
    assert "Failed to bind" not in site.output


@pytest.fixture
def fleet(shared):
    return shared[1]


def start_slowly(api, fleet, count):
    """Gives the parent, and its parts once each is watching a server that never comes on."""
    nodes = fleet.nodes(count)
    for node in nodes:
        fleet.bmcs[node].power_delay_seconds = 3600
    parent = api.post("power", {"action": "on", "nodes": nodes})

    def watching():
        parts = api.list("operations", parent=parent["id"])
        return all(part["waiting_for"] == WATCHING for part in parts) and parts

    return parent, wait_for(watching, "every server to be watched")


def held_leases(api):
    return {lease["key"] for worker in api.list("workers") for lease in worker["leases"]}


def test_each_bmc_is_asked_by_one_worker_and_a_message_wakes_many(site, api, fleet):
    nodes = fleet.nodes(30)
    api.audit("power")
    logins = len(fleet.log.logins())

    with tapping(site.broker_url) as messages:
        parent = api.succeed("power", {"action": "on", "nodes": nodes})
    for _ in range(3):
        api.audit("power")

    parts = api.list("operations", parent=parent["id"])
    assert len(Counter(part["worker"] for part in parts)) == 3
    assert 3 <= sum(messages[part["id"]] for part in parts) <= 10
    assert len(fleet.log.logins()) == logins


@pytest.mark.parametrize("fault", ["kill", "freeze"])
def test_a_batch_is_finished_when_its_worker_is_lost_half_way(site, api, fleet, fault):
    nodes = fleet.nodes(24)
    holds = [fleet.hold(node, reset="On", after=True) for node in nodes]
    parent = api.post("power", {"action": "on", "nodes": nodes})
    for hold in holds:
        hold.wait()
    parts = api.list("operations", parent=parent["id"])
    ((name, _),) = Counter(part["worker"] for part in parts).most_common(1)
    getattr(victim := site.worker_named(name), fault)()
    for hold in holds:
        hold.release()

    assert api.ended(parent)["result"] == {"succeeded": 24, "failed": 0, "cancelled": 0}
    if victim.alive:
        victim.thaw()
        victim.wait_for_output("gave up an attempt")
    ended = api.list("operations", parent=parent["id"])
    assert name not in {part["worker"] for part in ended}
    assert [fleet.log.resets(node) for node in nodes] == [["On"]] * 24
    assert {endings(api.events())[part["id"]] for part in ended} == {1}


@pytest.mark.parametrize("fault", ["kill", "terminate"])
def test_servers_are_watched_again_when_their_worker_goes(site, api, fleet, fault):
    parent, parts = start_slowly(api, fleet, 12)
    getattr(victim := site.worker_on(parts[0]), fault)()

    def all_moved():
        return victim.name not in {e["worker"] for e in api.list("operations", parent=parent["id"])}

    # Sooner than the operations are due by themselves.
    wait_for(all_moved, "other workers to watch", 25)
    for part in parts:
        fleet.bmcs[part["target"]].power = "On"

    assert api.ended(parent)["state"] == "succeeded"
    assert {each["attempts"] for each in api.list("operations", parent=parent["id"])} == {1}
    assert [fleet.log.resets(part["target"]) for part in parts] == [["On"]] * 12


def test_a_cancel_ends_a_watch_at_once_and_frees_the_node(site, api, fleet):
    parent, (part, other) = start_slowly(api, fleet, 2)
    assert {f"node/{part['target']}", f"node/{other['target']}"} <= held_leases(api)

    assert api.post(f"operations/{part['id']}/cancel")["state"] == "cancelled"

    wait_for(lambda: f"node/{part['target']}" not in held_leases(api), "the lease to end", 20)
    fleet.bmcs[other["target"]].power = "On"
    assert api.ended(parent)["result"] == {"succeeded": 1, "failed": 0, "cancelled": 1}


def test_a_refusal_in_a_batch_fails_only_its_own_node(site, api, fleet):
    nodes = fleet.nodes(20)
    limit = {"kind": "PowerLimit", "name": "strip", "topology_key": "strip", "max_watts": 1500}
    stored = [api.get(f"nodes/{node}") for node in nodes]
    api.apply(limit, *({**each, "labels": {"strip": "a"}, "watts": 100} for each in stored))

    ended = api.act("power", {"action": "on", "nodes": nodes})

    api.delete("power-limits/strip")
    assert ended["result"] == {"succeeded": 15, "failed": 5, "cancelled": 0}
    assert Counter(fleet.bmcs[node].power for node in nodes) == {"On": 15, "Off": 5}
    wanted = Counter(api.status("nodes", node)["power"]["wanted"] for node in nodes)
    assert wanted == {"on": 15, None: 5}


def test_power_actions_in_one_cluster_do_not_wait_for_each_other(site, api, fleet):
    node = fleet.node()
    with fleet.hold(node, method="GET") as reading, psycopg.connect(site.database_url) as other:
        operation = api.power(node, "on")
        reading.wait()
        # As another worker's batch would hold it.
        other.execute("SELECT 1 FROM clusters FOR KEY SHARE")
        reading.release()

        assert api.ended(operation, 30)["state"] == "succeeded"


def test_events_of_a_batch_name_their_own_operations(site, api, fleet):
    api.run(machine_set("batched", 9, selector={"node": fleet.nodes(9)}))
    api.succeed("machine-sets/batched/scale", {"replicas": 0})
    api.come_to_rest()

    stops = {each["id"]: each["target"] for each in api.list("operations", type="stop")}
    released = api.events("machine.released")
    assert len(released) == 9
    assert all(stops[event["operation"]] == event["data"]["node"] for event in released)
    assert all(event["operation"] for event in api.events("machineset.ready"))


def test_a_password_that_changes_during_a_watch_fails_nothing(site, api, fleet):
    node = fleet.node()
    bmc, stored = fleet.bmcs[node], api.get(f"nodes/{node}")
    login = {"kind": "Credential", "name": "own", "username": bmc.username}
    own = {**stored, "bmc": {**stored["bmc"], "credential": "own", "auth": "basic"}}
    api.apply({**login, "password": bmc.password}, own)
    bmc.power_delay_seconds = 3600
    operation = api.power(node, "on")
    wait_for(lambda: api.get(f"operations/{operation['id']}")["waiting_for"], "the watch")

    with fleet.hold(node, method="GET") as look:
        look.wait()
        api.apply({**login, "password": "another"})
        bmc.password, bmc.power = "another", "On"

    assert api.ended(operation)["state"] == "succeeded"
