"""No file lifts a guard and passes it, and none undoes an adoption."""

import pytest

from support.manifests import PXE, WHOLE, machine_set
from support.node_groups import powered
from support.scenarios import acting_as, audit, availability, cases, maintenance, only_on, serving


@cases("origin", ("started",), ("adopted",))
def test_one_apply_cannot_both_drop_protection_and_scale_down(api, simulate, origin):
    fleet = simulate(2)
    serving(api, fleet, 2, origin, protected=True, release="hold")
    unguarded = {"items": [machine_set(replicas=1)]}

    assert api.refused("POST", "apply", unguarded)["code"] == "protected"

    audit(api, "placement")
    stored = api.get("machine-sets/db")
    assert (stored["protected"], stored["release"], stored["replicas"]) == (True, "hold", 2)
    assert fleet.log.writes() == []


@only_on("embedded")
@pytest.mark.parametrize("force", [False, True])
def test_a_server_released_by_the_apply_that_drops_release_hold_is_held(api, simulate, force):
    fleet = simulate(2)
    kept, released = serving(api, fleet, 2, release="hold", protected=force)

    api.apply(machine_set(replicas=1), force=force)
    api.come_to_rest()

    assert powered(fleet) == [kept.name]
    assert api.get(f"nodes/{released.name}")["maintenance"] is True

    api.succeed("machine-sets/db/scale", {"replicas": 0})
    api.come_to_rest()
    assert api.get(f"nodes/{kept.name}")["maintenance"] is False


@cases("fields", ({},), ({"protected": True},))
def test_applying_the_same_file_again_keeps_the_adopted_servers(api, simulate, fields):
    fleet = simulate(3)
    adopted = serving(api, fleet, 2, "adopted", **fields)
    file = [*fleet.manifests(), WHOLE, machine_set(replicas=0, **fields)]

    preview = api.apply(*file, dry_run=True)
    replies = [api.apply(*file) for _ in range(2)]
    audit(api, "placement", "power")

    assert (fleet.log.writes(), preview["stops"]) == ([], [])
    assert list(api.nodes_of("db").values()) == [bmc.name for bmc in adopted]
    for reply in (preview, *replies):
        assert "adopted" in " ".join(reply["warnings"])


@only_on("embedded")
def test_an_edit_keeps_adopted_servers_unless_it_changes_replicas(api, simulate):
    fleet = simulate(2)
    serving(api, fleet, 2, "adopted")

    api.apply(machine_set(replicas=0, metadata={"owner": "storage"}))
    audit(api, "placement")
    assert (fleet.log.writes(), api.get("machine-sets/db")["replicas"]) == ([], 2)

    api.apply(machine_set(replicas=1))
    api.come_to_rest()
    assert len(powered(fleet)) == api.get("machine-sets/db")["replicas"] == 1


def adopting(**machines):
    entries = {name.replace("_", "-"): node for name, node in machines.items()}
    return {"kind": "MachineSet", "name": "db", "flavor": "whole", "boot": PXE, "adopt": entries}


def test_a_file_adopts_by_name_however_often_it_is_applied(api, simulate):
    fleet = simulate(4, powered_on=True)
    fleet.bmcs["r1-n1"].power = "Off"
    fleet.bmcs["r1-n3"].unreachable = True
    api.apply(*fleet.manifests())
    maintenance(api, True, fleet.bmcs["r1-n2"])
    db = adopting(db_0="r1-n4", db_1="r1-n3", db_5="r1-n2")

    preview = api.apply(WHOLE, db, dry_run=True)
    api.apply(*fleet.manifests(), WHOLE, db)
    audit(api, "placement", "power")
    again = api.apply(*fleet.manifests(), WHOLE, db)
    audit(api, "placement")

    assert fleet.log.writes() == []
    assert api.nodes_of("db") == db["adopt"]
    assert [(s["action"], s["machine"], s["node"]) for s in preview["steps"] if s["machine"]] == [
        ("adopt", *entry) for entry in db["adopt"].items()
    ]
    assert {item["result"] for item in again["items"]} == {"unchanged"}
    assert availability(api) == ["up", "unknown", "unknown"]


@only_on("embedded")
def test_a_file_does_not_take_back_the_server_that_its_machine_has_left(api, simulate):
    fleet = simulate(2)
    fleet.bmcs["r1-n1"].power = "On"
    db = adopting(db_0="r1-n1")
    api.apply(*fleet.manifests(), WHOLE, db)
    api.come_to_rest()
    api.succeed("machines/db-0/move")
    fleet.log.clear()

    api.apply(db)
    audit(api, "placement", "power")

    assert (api.nodes_of("db"), fleet.log.writes()) == ({"db-0": "r1-n2"}, [])


@only_on("embedded")
def test_a_file_that_adopts_another_sets_server_stores_nothing(api, simulate):
    fleet = simulate(2)
    api.run(*fleet.manifests(), WHOLE, machine_set("owner"))
    [taken] = api.nodes_of("owner").values()
    fleet.log.clear()

    problem = api.refused("POST", "apply", {"items": [adopting(db_0=taken)]})

    assert (problem["code"], taken in str(problem)) == ("in_use", True)
    audit(api, "placement")
    assert [each["name"] for each in api.list("machine-sets")] == ["owner"]
    assert fleet.log.writes() == []


def test_adoption_takes_machine_names_and_a_selector(api, simulate):
    fleet = simulate(4, nodes_per_rack=2, powered_on=True)
    api.run(*fleet.manifests(), WHOLE, machine_set(replicas=0))
    path = "machine-sets/db/adopt"

    api.succeed(path, {"machines": {"db-7": "r1-n2"}})
    api.succeed(path, {"selector": {"rack": "r2"}})

    nodes = api.nodes_of("db")
    assert (nodes.pop("db-7"), sorted(nodes.values())) == ("r1-n2", ["r2-n1", "r2-n2"])
    assert api.refused("POST", path, {"selector": {"rack": "r9"}})["code"] == "selector_unmatched"
    assert api.refused("POST", path, {"selector": {}})["status"] == 422
    api.come_to_rest()
    assert (api.get("machine-sets/db")["replicas"], fleet.log.writes()) == (3, [])


def without_bmc(node):
    return {field: value for field, value in node.items() if field != "bmc"}


def test_only_an_admin_removes_a_nodes_bmc(site, simulate):
    api, fleet = site.api, simulate(1)
    credential, node = fleet.manifests()
    api.apply(credential, node)

    with acting_as(site, "operator") as operator:
        for erasing in (without_bmc(node), {**node, "bmc": None, "maintenance": True}):
            assert operator.refused("POST", "apply", {"items": [erasing]})["status"] == 403
        operator.apply({**node, "labels": {"rack": "r7"}})

    assert api.get("nodes/r1-n1")["bmc"]["address"] == node["bmc"]["address"]
    api.apply(without_bmc(node))
    assert api.get("nodes/r1-n1")["bmc"] is None


@cases("change", ("another system",), ("no bmc",))
def test_hardware_facts_do_not_outlive_their_bmc_system(api, simulate, change):
    credential, node, other = simulate(2).manifests()
    node = {"kind": "Node", "name": node["name"], "bmc": node["bmc"]}
    api.apply(credential, node)
    api.succeed("nodes/r1-n1/inspect")
    api.apply({**node, "labels": {"rack": "r7"}})
    inspected = api.status("nodes", "r1-n1")
    assert inspected["hardware"]
    assert inspected["resources"]

    api.apply({**node, "bmc": other["bmc"] if change == "another system" else None})

    status = api.status("nodes", "r1-n1")
    assert (status["hardware"], status["resources"]) == (None, {})


@cases("origin", ("started",), ("adopted",))
def test_a_set_that_only_records_drift_leaves_a_server_switched_off_by_hand(api, simulate, origin):
    fleet = simulate(2)
    [recorded] = serving(api, fleet, 1, origin, power_drift="record")
    api.run(machine_set("web"))
    restored = fleet.bmcs[api.nodes_of("web")["web-0"]]
    recorded.power = restored.power = "Off"

    audit(api, "power", "placement", "power")

    assert (fleet.log.writes(recorded.name), powered(fleet)) == ([], [restored.name])
    drifts = [(e["subject"], e["data"]["restoring"]) for e in api.events("node.power.drifted")]
    assert sorted(drifts) == [(recorded.name, False), (restored.name, True)]
    assert availability(api) == ["down"]


@only_on("embedded")
def test_a_set_cannot_be_protected_and_still_lose_machines_to_a_waiting_scale_down(api, simulate):
    serving(api, simulate(2), 2)
    api.post("pause")
    try:
        api.post("machine-sets/db/scale", {"replicas": 1})
        protected = {"kind": "MachineSet", "name": "db", "flavor": "whole", "protected": True}
        assert api.refused("POST", "apply", {"items": [protected]})["code"] == "protected"
        api.apply({**protected, "replicas": 2})
    finally:
        api.post("resume")
    assert api.settled("db")["available"] == 2
