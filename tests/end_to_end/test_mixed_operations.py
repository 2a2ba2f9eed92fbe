"""Seeded mixes of everything that an operator and failing hardware do.

Steps do not wait for one another, so they race. The rules are checked after every step.
"""

import random
from collections import Counter

import pytest

from support.manifests import SLICE, WHOLE, apart, machine_set, rack_of
from support.node_groups import group, spare
from support.waiting import wait_for

STEPS = 60
SETS = ("db", "web", "jobs")
GROUPS = {"eager": ["r2", "r3", "r4"], "patient": ["r5", "r6"]}


class Operator:
    def __init__(self, api, fleet, seed):
        self.api, self.fleet, self.random = api, fleet, random.Random(seed)

    def ask(self, path, body=None):
        """A refusal is an answer like any other, but the server must never break."""
        response = self.api.http.post(path, json=body)
        assert response.status_code < 500, response.text
        if response.status_code == 202 and self.random.random() < 0.4:
            self.api.get(f"operations/{response.json()['id']}", wait=0.5)

    def machine(self):
        return f"{self.random.choice(SETS)}-{self.random.randrange(3)}"

    def node(self):
        return self.random.choice(list(self.fleet.bmcs))

    def scale(self):
        replicas = self.random.randrange(6)
        self.ask(f"machine-sets/{self.random.choice(SETS)}/scale", {"replicas": replicas})

    def join(self):
        self.ask("affinity-groups/by-hand/members", {"machine": self.machine()})

    def move(self):
        to = self.random.choice([None, self.node()])
        self.ask(f"machines/{self.machine()}/move", {"to": to})

    def drain(self):
        self.ask(
            self.random.choice(["drain", "undrain"]), {"selector": {"rack": rack_of(self.node())}}
        )

    def replace(self):
        machine = self.api.http.get(f"machines/{self.machine()}").json()
        if machine.get("node"):
            self.fleet.bmcs[machine["node"]].power = "Off"
            self.ask(f"machines/{machine['name']}/replace")

    def reboot(self):
        self.ask(f"nodes/{self.node()}/power", {"action": "reboot"})

    def resize(self):
        size = self.random.choice([{"size": self.random.randrange(6)}, {"delta": -1}, {"delta": 2}])
        self.ask(f"node-groups/{self.random.choice(list(GROUPS))}/resize", size)

    def fail(self):
        bmc = self.fleet.bmcs[self.node()]
        if self.random.random() < 0.5:
            bmc.power = "Off"
        else:
            bmc.unreachable = not bmc.unreachable

    def audit(self):
        name = self.random.choice(["power", "placement", "node-groups", "housekeeping"])
        self.ask(f"audits/{name}")

    def step(self):
        usual = [self.scale, self.scale, self.move, self.move, self.audit, self.audit, self.resize]
        self.random.choice([*usual, self.join, self.drain, self.replace, self.reboot, self.fail])()


def handovers(api, **equal):
    return {each["id"]: each["target"] for each in api.list("operations", type="handover", **equal)}


def check_rules(api, of_other_tests):
    """From one listing of the nodes, which reads all their claims in one statement."""
    for node in api.list("nodes"):
        held = node["status"]["machines"]
        shared = [name for name in held if name.startswith("jobs-")]
        assert len(held) <= 1 or (shared == held and len(held) <= 4), node
        assert node["status"]["node_group"] or not (held and node["spare"]), node
    done = of_other_tests | handovers(api, state="succeeded")
    staying = [m for m in api.list("machines") if m["node"] and m["status"]["phase"] != "stopping"]
    # Rules count a machine where it is going, so not one that is shown on its way, or came back.
    moving = {machine for id, machine in handovers(api).items() if id not in done}
    for name, most in (("apart", 1), ("by-hand", 2)):
        members = [m for m in staying if name in m["affinity_groups"] and m["name"] not in moving]
        assert max(Counter(rack_of(m["node"]) for m in members).values(), default=0) <= most


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.integration
def test_the_rules_hold_at_every_step_and_the_fleet_comes_to_rest(api, simulate, seed):
    of_other_tests = handovers(api)
    fleet = simulate(24, power_delay_seconds=0.02)
    credential, *nodes = fleet.manifests()
    api.run(
        credential,
        *nodes[:4],
        *spare(nodes[4:]),
        group("eager", 10, selector={"rack": GROUPS["eager"]}, idle_seconds=0),
        group("patient", 6, selector={"rack": GROUPS["patient"]}, min_size=1),
        WHOLE,
        SLICE,
        apart(),
        apart("by-hand", max_per_domain=2),
        machine_set("db", 3, affinity_groups=["apart"], disruption={"max_unavailable": 1}),
        machine_set("web", 3, spread=[{"topology_key": "zone"}]),
        machine_set("jobs", 6, "slice", compact=True, selector={"rack": GROUPS["eager"]}),
    )
    # Two half-empty nodes, so that the steps begin in a race with a compaction.
    one_on_each = {node: machine for machine, node in api.nodes_of("jobs").items()}.values()
    others = sorted(set(api.nodes_of("jobs")) - set(one_on_each))
    api.succeed("machine-sets/jobs/scale", {"replicas": len(one_on_each), "remove": others})
    api.audit("node-groups")
    assert len(api.events("machine.placed")) > 12
    operator = Operator(api, fleet, seed)

    for _ in range(STEPS):
        operator.step()
        check_rules(api, of_other_tests)

    for bmc in fleet.bmcs.values():
        bmc.unreachable = False
    api.come_to_rest()
    api.post("undrain", {"nodes": list(fleet.bmcs)})

    def nothing_left_to_do():
        fleet.log.clear()
        changed = api.audit("power")["changed"]
        before = api.events("nodegroup.scaled"), api.events("machine.placed")
        api.audit("placement")
        api.audit("node-groups")
        api.come_to_rest()
        still = before == (api.events("nodegroup.scaled"), api.events("machine.placed"))
        return still and not changed and not fleet.log.writes()

    wait_for(nothing_left_to_do, "a round of audits that changes nothing")
    check_rules(api, of_other_tests)
    for machine in api.list("machines"):
        assert machine["status"]["phase"] in ("running", "pending"), machine
        assert machine["status"]["leaving"] == []
    for each in api.list("node-groups"):
        assert len(each["status"]["nodes"]) <= each["max_size"], each
    for node in api.list("nodes"):
        wanted = node["status"]["power"]["wanted"]
        if wanted and not node["maintenance"] and not node["status"]["fault"]:
            assert fleet.bmcs[node["name"]].power.lower() == wanted, node
            assert wanted == "on" or not node["status"]["machines"], node
    assert not [
        e for e in api.events("operation.failed") if e["data"]["error"]["code"] == "internal"
    ]
