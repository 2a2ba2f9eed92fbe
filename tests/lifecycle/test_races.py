"""Orders of work that chance seldom gives, each run by hand."""

from lifecycle.hardware import SLOW_SECONDS
from lifecycle.rig import NODES, enrolled
from support.manifests import machine_set


def run_due(rig, *types):
    while due := [each for each in rig.due() if each.type in types]:
        rig.run(due[0])


def test_an_audit_does_not_switch_on_a_server_whose_machine_is_about_to_be_replaced(rig):
    assert rig.apply(machine_set(selector={"rack": "r1"}))
    rig.work()
    rig.servers[NODES[0]].switch("off")
    assert rig.post("machines/db-0/replace")

    assert rig.post("audits/power")
    run_due(rig, "audit", "survey", "power")
    rig.work()

    assert rig.servers[NODES[0]].power == "off"
    assert {node: claim.state for node, claim in rig.view.claims.items()} == {NODES[1]: "running"}


def test_a_machine_that_returns_lets_the_next_of_its_domain_go_past_an_older_waiter(rig):
    zones = dict(zip(NODES[:4], "aaba", strict=True))
    budget = {"max_unavailable": 2, "one_domain_at_a_time": "zone"}
    assert rig.apply(*(enrolled(name, labels={"zone": zone}) for name, zone in zones.items()))
    assert rig.apply(machine_set(replicas=4, selector={"zone": ["a", "b"]}, disruption=budget))
    rig.work()
    quick, slow, other_zone, same_zone = zones
    rig.servers[quick].host = rig.servers[slow].host = "slow"
    assert rig.post("power", {"nodes": list(zones), "action": "reboot"})
    rig.work()

    rig.servers[quick].host = "obeys"
    rig.advance(SLOW_SECONDS + 1)
    rig.work()

    assert {each.target for each in rig.view.open.values() if each.parent} == {slow, other_zone}
    assert rig.servers[same_zone].power == "on"
