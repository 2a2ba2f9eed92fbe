"""Maintenance is a list of holds, and ending one leaves the others."""

from support.manifests import WHOLE, machine_set, racks
from support.scenarios import acting_as, audit, maintenance, only_on, serving

RACK = {"selector": {"rack": "r1"}}
DIMM = {"enabled": True, "nodes": ["r1-n1"], "reason": "bad DIMM"}


def reasons(api, node):
    return [hold["reason"] for hold in api.status("nodes", node)["holds"]]


def held(api):
    return [node["name"] for node in api.list("nodes") if node["maintenance"]]


def test_a_nodes_own_hold_outlasts_its_racks_maintenance(site, simulate):
    api, fleet = site.api, simulate(2)
    bad, _ = serving(api, fleet, 2)
    with acting_as(site, "operator") as operator:
        operator.post("maintenance", DIMM)
        name = operator.get("whoami")["name"]
    bad.power = "Off"

    api.post("maintenance", {"enabled": True, **RACK, "reason": "new switch"})
    both = api.status("nodes", bad.name)
    api.post("maintenance", {"enabled": False, **RACK})
    audit(api, "power", "placement")

    assert (held(api), fleet.log.writes()) == ([bad.name], [])
    assert [(hold["reason"], hold["by"]) for hold in both["holds"]] == [
        ("bad DIMM", name),
        ("new switch", "admin"),
    ]
    assert api.status("nodes", bad.name)["holds"] == both["holds"][:1]
    assert api.status("nodes", bad.name)["maintenance_reason"] == "bad DIMM"


@only_on("embedded")
def test_ending_maintenance_by_name_ends_every_hold_and_lists_them(api):
    api.apply(*racks(1, 2))
    api.post("maintenance", DIMM)
    api.post("maintenance", {"enabled": True, **RACK, "reason": "new switch"})
    ending = {"enabled": False, "nodes": ["r1-n1"]}

    preview = api.post("maintenance", ending, dry_run=True)
    assert reasons(api, "r1-n1") == ["bad DIMM", "new switch"]
    ended = api.post("maintenance", ending)

    assert held(api) == ["r1-n2"]
    assert preview["warnings"] == ended["warnings"]
    assert all(reason in " ".join(ended["warnings"]) for reason in ("bad DIMM", "new switch"))


@only_on("embedded")
def test_a_selector_that_placed_no_hold_ends_them_all_and_lists_them(api):
    api.apply(*racks(1, 2))
    api.post("maintenance", DIMM)

    ended = api.post("maintenance", {"enabled": False, **RACK})

    assert (held(api), "bad DIMM" in " ".join(ended["warnings"])) == ([], True)


@only_on("embedded")
def test_the_same_request_or_file_twice_makes_one_hold_and_ends_none(api):
    first, second = racks(1, 2)
    file = [first, {**second, "maintenance": True}]
    api.apply(*file)
    api.post("maintenance", DIMM)

    replies = [api.post("maintenance", DIMM), api.apply(*file)]

    assert {item["result"] for reply in replies for item in reply["items"]} == {"unchanged"}
    assert (reasons(api, "r1-n1"), len(reasons(api, "r1-n2"))) == (["bad DIMM"], 1)


@only_on("embedded")
def test_a_disk_held_for_wiping_outlasts_its_racks_maintenance(api):
    api.run(*racks(1), WHOLE, machine_set(release="hold"))
    api.post("maintenance", {"enabled": True, **RACK})
    api.ended(api.delete("machine-sets/db"))

    api.post("maintenance", {"enabled": False, **RACK})

    assert api.place(machine_set("next"))["state"] == "failed"
    [reason] = reasons(api, "r1-n1")
    assert "db-0 ran here" in reason


@only_on("embedded")
def test_a_replaced_server_stays_held_when_its_racks_maintenance_ends(api, simulate):
    fleet = simulate(2, nodes_per_rack=1)
    [dead] = serving(api, fleet)
    api.post("maintenance", {"enabled": True, "selector": {"rack": dead.rack}})
    dead.power = "Off"
    api.succeed("machines/db-0/replace")

    api.post("maintenance", {"enabled": False, "selector": {"rack": dead.rack}})
    assert held(api) == [dead.name]

    maintenance(api, False, dead)
    assert held(api) == []
