"""Orders of work that chance seldom gives, each run by hand."""

from lifecycle.rig import NODES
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
