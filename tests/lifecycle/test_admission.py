"""Every way of stopping a machine asks `disruption.admit`, and stops nothing if that refuses."""

import pytest

from lifecycle.rig import NODES, REMEDIATE_AFTER_SECONDS, enrolled
from rackspread.control import disruption
from rackspread.control.disruption import StopReason
from rackspread.models.errors import Conflict
from support.manifests import PXE, machine_set

NODE = NODES[0]
GROUP = {"kind": "NodeGroup", "name": "spares", "max_size": 1, "min_size": 1, "idle_seconds": 0}


def running(rig, flavor="whole", **fields):
    assert rig.apply(machine_set(flavor=flavor, selector={"rack": "r1"}, **fields))
    rig.work()
    assert {node: claim.state for node, claim in rig.view.claims.items()} == {NODE: "running"}


def power_off(rig):
    running(rig)
    return lambda: rig.post(f"nodes/{NODE}/power", {"action": "off"})


def reboot(rig):
    running(rig)
    return lambda: rig.post("power", {"nodes": [NODE], "action": "soft-reboot"})


def drift_restore(rig):
    power_off(rig)()
    rig.work()
    rig.servers[NODE].switch("on")
    return lambda: rig.post("audits/power")


def reprovision(rig):
    running(rig, boot=PXE)
    return lambda: rig.post("machines/db-0/reprovision")


def exclusive_release(rig):
    running(rig)
    return lambda: rig.post("machine-sets/db/scale", {"replicas": 0})


def shared_release(rig):
    running(rig, "slice")
    return lambda: rig.post("machine-sets/db/scale", {"replicas": 0})


def move(rig):
    running(rig)
    return lambda: rig.post("machines/db-0/move")


def end_of_move(rig):
    return move(rig)


def take_running(rig):
    for server in rig.servers.values():
        server.switch("on")
    return lambda: rig.apply(machine_set(selector={"rack": "r1"}, take_running=True, boot=PXE))


def replace(rig):
    running(rig)
    return lambda: rig.post("machines/db-0/replace", {"confirm_off": True})


def retire(rig):
    assert rig.apply(enrolled(NODE, spare=True), GROUP)
    rig.work()
    return lambda: rig.apply({**GROUP, "min_size": 0})


def hung_host(rig):
    running(rig, ready={"port": 80}, remediate=True)
    rig.record_probe(None)
    rig.record_probe("it is hung")
    rig.advance(REMEDIATE_AFTER_SECONDS)
    return lambda: rig.post("audits/placement")


def outage(rig):
    running(rig)
    return lambda: rig.post("outages", {"name": "a", "domains": {"rack": "r1"}, "shutdown": True})


def rollout(rig):
    running(rig)
    return lambda: rig.post("machine-sets/db/rollout", {"action": "reboot"})


WAYS = {
    hung_host: StopReason.REMEDY,
    outage: StopReason.OUTAGE,
    rollout: StopReason.POWER,
    power_off: StopReason.POWER,
    reboot: StopReason.POWER,
    drift_restore: StopReason.POWER,
    reprovision: StopReason.REPROVISION,
    exclusive_release: StopReason.RELEASE,
    shared_release: StopReason.RELEASE,
    move: StopReason.MOVE,
    end_of_move: StopReason.MOVED,
    take_running: StopReason.TAKE_RUNNING,
    replace: StopReason.REPLACE,
    retire: StopReason.RETIRE,
}


@pytest.mark.parametrize("admitted", [True, False], ids=["admitted", "refused"])
@pytest.mark.parametrize("prepare", WAYS, ids=lambda way: way.__name__)
def test_a_machine_is_stopped_only_if_that_is_admitted(rig, monkeypatch, prepare, admitted):
    ask = prepare(rig)
    assert rig.servers[NODE].power == "on"
    held = NODE in rig.view.claims
    reasons, steps = [], []

    def admit(tx, stop):
        reasons.append(stop.reason)
        if stop.reason is WAYS[prepare] and not admitted:
            raise Conflict("the test refuses it")

    monkeypatch.setattr(disruption, "admit", admit)
    rig.on_step = steps.append
    assert ask() or (prepare is outage and not admitted)
    rig.work()

    switched_off = any(each.stops and each.node == NODE for step in steps for each in step.writes)
    released = held and NODE not in rig.view.claims
    assert WAYS[prepare] in reasons
    assert (switched_off or released) == admitted


def test_every_reason_to_stop_is_among_those_ways():
    assert set(WAYS.values()) == set(StopReason)
