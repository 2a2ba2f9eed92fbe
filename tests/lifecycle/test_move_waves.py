"""Moves that need other moves: waves, the order in which they end, and what waiting costs."""

from collections import Counter

import pytest

from lifecycle.rig import NODES, enrolled
from support.manifests import apart, machine_set


def seat(rig, homes, *manifests, **fields):
    """Put db's machines on `homes`, in order, and then give the set its rules."""
    for count in range(1, len(homes) + 1):
        assert rig.apply(machine_set(replicas=count, selector={"node": homes[:count]}))
        rig.work()
    assert rig.apply(*manifests, machine_set(replicas=len(homes), **fields))
    rig.work()


def group(name, **fields):
    return {"kind": "AffinityGroup", "name": name, **fields}


def homes(rig):
    return {claim.machine: node for node, claim in rig.view.claims.items() if not claim.leaving}


def running(rig):
    return sorted(name for name, server in rig.servers.items() if server.power == "on")


def get(rig, path):
    return rig.post(path, method="GET")


def ended(rig, operation):
    for _ in range(100):
        rig.work()
        if operation["id"] not in rig.view.open:
            return get(rig, f"operations/{operation['id']}")
        rig.advance(2)
    raise AssertionError("\n".join(rig.story))


def rebalance(rig, **query):
    return rig.post("machine-sets/db/rebalance", **query)


def pin_behind_another(rig):
    """db-0 must go to r1-n2, where db-1 is. Only r2-n1 is free."""
    seat(
        rig,
        ["r1-n1", "r1-n2"],
        group("pin", node_rule={"nodes": ["r1-n1"]}),
        selector={"node": NODES[:3]},
    )
    rig.post("affinity-groups/pin/members", {"machine": "db-0"})
    rig.work()
    assert rig.apply(group("pin", node_rule={"nodes": ["r1-n2"]}))
    rig.work()


def test_a_rebalance_frees_a_node_and_then_uses_it_as_its_dry_run_said(rig):
    pin_behind_another(rig)
    steps = [(each["machine"], each["node"]) for each in rebalance(rig, dry_run=True)["steps"]]

    done = ended(rig, rebalance(rig))

    assert done["state"] == "succeeded"
    assert [(each["machine"], each["to"]) for each in done["result"]["moves"]] == steps
    assert homes(rig) == {"db-0": "r1-n2", "db-1": "r2-n1"}
    assert running(rig) == ["r1-n2", "r2-n1"]
    assert ended(rig, rebalance(rig))["result"] == {"moves": [], "stuck": []}


@pytest.mark.parametrize("trouble", ["the new server fails", "the old one will not stop", "cancel"])
def test_no_wave_follows_one_that_went_wrong(rig, trouble):
    pin_behind_another(rig)
    rig.servers["r2-n1"].host = {"the new server fails": "fails to start", "cancel": "slow"}.get(
        trouble, "obeys"
    )
    rig.servers["r1-n2"].host = "ignores all" if "not stop" in trouble else "obeys"
    operation = rebalance(rig)
    rig.work()
    if trouble == "cancel":
        rig.post(f"operations/{operation['id']}/cancel")

    done = ended(rig, operation)
    rig.run_audits(3)

    assert homes(rig) == {"db-0": "r1-n1", "db-1": "r1-n2"}
    assert running(rig) == ["r1-n1", "r1-n2"]
    if trouble != "cancel":
        assert {each["machine"] for each in done["result"]["stuck"]} == {"db-0", "db-1"}
        assert [each["rule"] for each in done["result"]["unmended"]] == ["affinity_group:pin"]


def test_a_drain_uses_the_watts_that_its_earlier_moves_free(rig):
    limit = {"kind": "PowerLimit", "name": "feeds", "topology_key": "feed", "max_watts": 400}
    fed = (enrolled(n, watts=100, labels={"rack": n[:2], "feed": "a"}) for n in NODES)
    seat(rig, list(NODES[:3]), limit, *fed)
    most_on = []
    rig.on_step = lambda _: most_on.append(len(running(rig)))
    assert len(rig.post("drain", {"nodes": NODES[:3]}, dry_run=True)["steps"]) == 3

    done = ended(rig, rig.post("drain", {"nodes": NODES[:3]}))

    assert (done["state"], len(done["result"]["moves"]), max(most_on)) == ("succeeded", 3, 4)


def test_a_rebalance_mends_a_soft_spread_around_a_machine_that_cannot_move(rig):
    soft = [{"topology_key": "rack", "enforcing": False}]
    seat(rig, ["r1-n1", "r1-n2", "r2-n1", "r2-n2"], spread=soft)
    rig.post("maintenance", {"nodes": ["r1-n2", "r2-n1", "r2-n2"], "enabled": True})

    done = ended(rig, rebalance(rig))

    assert (done["state"], [m["machine"] for m in done["result"]["moves"]]) == (
        "succeeded",
        ["db-0"],
    )


def test_a_rebalance_succeeds_and_names_the_soft_rule_that_it_cannot_mend(rig):
    soft = apart(enforcing=False)
    seat(rig, ["r1-n1", "r1-n2"], soft, affinity_groups=["apart"], selector={"rack": "r1"})

    done = ended(rig, rebalance(rig))

    (left,) = done["result"]["unmended"]
    assert (done["state"], left["rule"]) == ("succeeded", "affinity_group:apart")
    assert rebalance(rig, dry_run=True)["warnings"] == [f"not mended: {left['message']}"]


def test_a_drain_has_a_node_group_take_a_spare_and_starts_it_once(rig):
    pool = {"kind": "NodeGroup", "name": "pool", "max_size": 1}
    seat(rig, ["r1-n1"], pool, *(enrolled(name, spare=True) for name in NODES[1:]))
    steps = rig.post("drain", {"nodes": ["r1-n1"]}, dry_run=True)["steps"]
    assert [each["action"] for each in steps] == ["take", "move"]

    assert ended(rig, rig.post("drain", {"nodes": ["r1-n1"]}))["state"] == "succeeded"

    rig.run_audits(2)
    assert get(rig, "node-groups/pool")["status"]["nodes"] == running(rig) == [steps[0]["node"]]


def move(rig, machine, to):
    operation = rig.post(f"machines/{machine}/move", {"to": to})
    rig.work()
    return operation


def chain_behind_a_stop_that_hangs(rig):
    """db-0 enters r2, which db-1 is leaving. Both new copies run."""
    seat(rig, ["r1-n1", "r2-n1"], apart(), affinity_groups=["apart"])
    rig.servers["r2-n1"].host = "ignores all"
    first, second = move(rig, "db-1", "r3-n1"), move(rig, "db-0", "r2-n2")
    assert running(rig) == ["r1-n1", "r2-n1", "r2-n2", "r3-n1"]
    return first, second


def test_a_move_that_waits_for_another_takes_no_turn_until_that_one_ends(rig):
    _, second = chain_behind_a_stop_that_hangs(rig)
    turns = Counter()
    rig.on_step = lambda step: turns.update([step.operation.target] if step.operation else [])
    rig.run_audits(1)
    assert not turns["db-0"]

    rig.servers["r2-n1"].switch("off")

    assert ended(rig, second)["state"] == "succeeded"
    assert running(rig) == ["r2-n2", "r3-n1"]


def test_a_move_is_rolled_back_when_the_old_server_of_the_one_before_it_does_not_stop(rig):
    first, second = chain_behind_a_stop_that_hangs(rig)

    assert ended(rig, first)["state"] == ended(rig, second)["state"] == "failed"

    rig.run_audits(1)
    assert running(rig) == sorted(homes(rig).values()) == ["r1-n1", "r2-n1"]


def test_a_waiting_move_goes_on_when_its_rule_is_dropped(rig):
    _, second = chain_behind_a_stop_that_hangs(rig)
    rig.apply(apart(enforcing=False))
    rig.work()
    assert ended(rig, second)["state"] == "succeeded"
    assert rig.view.claims["r2-n1"].state == "stopping"


def test_a_move_does_not_keep_two_copies_for_one_that_will_never_end(rig):
    seat(rig, ["r1-n1", "r2-n1"], apart(), affinity_groups=["apart"])
    rig.servers["r2-n1"].bmc = "silent once it accepts"
    move(rig, "db-1", "r3-n1")

    done = ended(rig, move(rig, "db-0", "r2-n2"))

    rig.run_audits(1)
    assert "waited 90 s for the move of db-1" in done["error"]["message"]
    assert (homes(rig)["db-0"], rig.servers["r2-n2"].power) == ("r1-n1", "off")


def test_a_group_whose_old_servers_stop_only_in_part_has_its_broken_rule_reported(rig):
    together = group("together", policy="affinity", topology_key="rack")
    seat(rig, ["r1-n1", "r1-n2"], together, affinity_groups=["together"])
    rig.servers["r1-n1"].host = "ignores all"

    done = ended(rig, rig.post("drain", {"selector": {"rack": "r1"}}))

    assert [each["rule"] for each in done["result"]["unmended"]] == ["affinity_group:together"]
    assert get(rig, "machine-sets/db")["status"]["violations"]
