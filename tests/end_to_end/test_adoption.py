"""Taking over a fleet that is already in production."""

from support.manifests import PXE, WHOLE, apart, machine_set, node, racks


def adopt(api, name, *nodes):
    return api.act(f"machine-sets/{name}/adopt", {"nodes": nodes})


def test_a_running_fleet_is_adopted_and_asked_for_its_blast_radius_with_no_write(api, simulate):
    fleet = simulate(12, powered_on=True)
    sets = [
        machine_set("db", 0, affinity_groups=["apart"], boot={**PXE, "always": True}),
        machine_set("web", 0, spread=[{"topology_key": "zone"}]),
        machine_set("cache", 0),
    ]
    api.run(*fleet.manifests(), WHOLE, apart(), *sets)
    api.post("maintenance", {"enabled": True, "selector": {"rack": "r3"}})

    db = adopt(api, "db", "r1-n1", "r1-n2", "r2-n1")["result"]
    adopt(api, "web", "r1-n3", "r2-n2", "r3-n1")
    adopt(api, "cache", "r3-n2", "r3-n3")
    api.come_to_rest()
    for name in ("power", "placement", "housekeeping"):
        api.audit(name)

    assert db["machines"] == {"db-0": "r1-n1", "db-1": "r1-n2", "db-2": "r2-n1"}
    assert [each["machines"] for each in db["violations"]] == [["db-0", "db-1"]]
    assert api.status("machine-sets", "db")["violations"] == db["violations"]
    assert [(s["replicas"], s["status"]["running"]) for s in api.list("machine-sets")] == [
        (2, 2),
        (3, 3),
        (3, 3),
    ]
    losses = {i["domain"]: i["machine_sets"] for i in api.get("blast-radius", key="rack")["items"]}
    assert {"name": "db", "lost": 2, "left": 1, "unknown": 0} in losses["r1"]
    assert {"name": "cache", "lost": 2, "left": 0, "unknown": 0} in losses["r3"]
    assert api.status("nodes", "r1-n1")["power"]["wanted"] == "on"
    assert fleet.log.writes() == []

    api.ended(api.power("r1-n1", "reboot"))
    assert fleet.bmcs["r1-n1"].boots == ["Hdd"]


def test_adoption_fills_pending_machines_first(api):
    held = {**node("old"), "maintenance": True}
    api.place(held, {**held, "name": "older"}, WHOLE, machine_set())

    preview = api.post("machine-sets/db/adopt", {"nodes": ["old", "older"]}, dry_run=True)
    result = adopt(api, "db", "old", "older")["result"]

    assert (result["machines"], result["replicas"]) == ({"db-0": "old", "db-1": "older"}, 2)
    assert {step["machine"]: step["node"] for step in preview["steps"]} == result["machines"]
    api.come_to_rest()
    assert api.settled("db")["reason"] is None


def test_adoption_is_all_or_none(api):
    far = {**node("far"), "cluster": "edge"}
    api.run(*racks(2), far, WHOLE, machine_set("owner"), machine_set(replicas=0))
    [taken] = api.nodes_of("owner").values()

    error = adopt(api, "db", "r1-n1", "r2-n1")["error"]
    problem = api.refused("POST", "machine-sets/db/adopt", {"nodes": ["r2-n1", "far"]})

    assert (error["code"], taken in error["message"]) == ("in_use", True)
    assert "far is on cluster edge" in problem["detail"]
    assert (api.nodes_of("db"), api.get("machine-sets/db")["replicas"]) == ({}, 0)


def test_adopting_a_server_that_we_once_released_does_not_switch_it_off(api, simulate):
    fleet = simulate(1)
    api.run(*fleet.manifests(), WHOLE, machine_set("old"), machine_set(replicas=0))
    api.ended(api.delete("machine-sets/old"))
    fleet.bmcs["r1-n1"].power = "On"
    fleet.log.clear()

    adopt(api, "db", "r1-n1")
    api.audit("power")
    api.come_to_rest()

    assert fleet.log.writes() == []


def test_an_old_reading_does_not_make_adoption_switch_a_server_on(api, simulate):
    fleet = simulate(1, powered_on=True)
    api.run(*fleet.manifests(), WHOLE, machine_set(replicas=0))
    api.audit("power")
    fleet.bmcs["r1-n1"].power = "Off"

    adopt(api, "db", "r1-n1")
    api.audit("power")
    api.come_to_rest()

    assert fleet.log.writes() == []
