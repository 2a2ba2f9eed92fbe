"""What befalls sets that are planned together, before their plans are committed."""

import pytest

from lifecycle.rig import enrolled
from rackspread.tasks.placement import propose
from support.manifests import machine_set

FOUR = {"node": ["r1-n1", "r1-n2", "r2-n1", "r3-n1"]}
FILE = (
    {"kind": "AffinityGroup", "name": "close", "policy": "affinity", "topology_key": "rack"},
    machine_set("plain", 2, selector=FOUR),
    machine_set("db", 2, selector=FOUR, affinity_groups=["close"]),
)


@pytest.fixture
def solved(rig, monkeypatch):
    """The solver has left rack r1 to db, and the planner has not seen its answer yet."""
    reconsider = propose.reconsider
    monkeypatch.setattr(propose, "reconsider", lambda *given: reconsider(*given[:2], 0))
    rig.work()
    operations = rig.apply(*FILE)["operations"]
    while (due := rig.due()[0]).type != "solve":
        rig.run(due)
    rig.run(due)
    return operations


def states(rig, operations):
    rig.work()
    return [rig.post(f"operations/{each}", method="GET")["state"] for each in operations]


def test_the_earlier_set_still_comes_first_when_a_node_of_its_answer_is_lost(rig, solved):
    rig.post("maintenance", {"nodes": ["r3-n1"], "enabled": True})

    assert states(rig, solved) == ["succeeded", "failed"]


def test_all_are_placed_when_an_answer_is_outdated_but_another_exists(rig, solved):
    rig.apply(enrolled("r1-n1", labels={"rack": "r9"}), enrolled("r3-n1", labels={"rack": "r1"}))

    assert states(rig, solved) == ["succeeded", "succeeded"]
    assert sorted(rig.view.claims) == ["r1-n2", "r3-n1"]


def test_sets_are_still_planned_together_after_a_worker_dies_in_their_round(rig, monkeypatch):
    monkeypatch.setitem(vars(rig.settings), "max_attempts", 5)
    rig.work()
    operations = rig.apply(*FILE)["operations"]

    rig.die_on(rig.view.open[operations[0]])

    assert states(rig, operations) == ["succeeded", "succeeded"]
