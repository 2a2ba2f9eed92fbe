"""Node groups that are made on demand, by the built-in pair and by a third party's."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from rackspread.config.settings import BadSettings, Settings
from rackspread.control.node_groups import autoscaler, provisioning
from rackspread.models.manifests import NodeGroup
from rackspread.models.placement import NodeGroupFacts
from rackspread.store.db.database import Database
from support.manifests import WHOLE, apart, machine_set, node, rack_of, racks
from support.node_groups import group, members, powered, spare
from support.waiting import wait_for

THIRD_PARTY = {
    "node_group_processor": "managers:Processor",
    "node_group_manager": "managers:Manager",
}


@pytest.fixture(autouse=True)
def _plugins(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "plugins"), prepend=os.pathsep)


def names(api):
    return [each["name"] for each in api.list("node-groups")]


def test_groups_appear_for_a_set_and_go_with_it_and_then_the_planner_sleeps(own_site, simulate):
    settings = {"auto_provision_idle_seconds": 0.5, "auto_provision_max_groups": 3}
    api = own_site(auto_provision=True, reconcile_seconds=0.2, **settings).api
    fleet = simulate(6, nodes_per_rack=2)
    mine = group("mine", selector={"rack": "none"})
    db = machine_set(replicas=3, affinity_groups=["apart"])
    api.apply(*spare(fleet.manifests()), WHOLE, apart(), mine)
    planned = api.post("plan", {"items": [db]})

    api.run(db)

    on = powered(fleet)
    assert len(on) == len(set(map(rack_of, on))) == 3
    made = [each for each in api.list("node-groups") if each["status"]["auto_provisioned"]]
    assert [each["selector"] for each in made] == [{"zone": zone} for zone in "abc"]
    assert [each["group"] for each in planned["node_groups"]] == [each["name"] for each in made]
    assert not api.events("machineset.unschedulable")
    big = {"kind": "Flavor", "name": "big", "resources": {"cpu": 512}}
    capped = api.place(*spare([node("large", cpu=512)]), big, machine_set("more", 1, "big"))
    assert "at most 3 groups are auto-provisioned" in capped["error"]["message"]

    for name in ("more", "db"):
        api.ended(api.delete(f"machine-sets/{name}"))
    wait_for(lambda: names(api) == ["mine"], "the groups to go")

    assert powered(fleet) == []
    assert len(api.events("nodegroup.removed")) == 3

    def count(kind, target):
        return len(api.list("operations", type=kind, target=target))

    def audits_pass_without_the_planner():
        rounds, audits = count("reconcile", "default"), count("audit", "node-groups")
        wait_for(lambda: count("audit", "node-groups") >= audits + 3, "more audits")
        return count("reconcile", "default") == rounds

    wait_for(audits_pass_without_the_planner, "the planner to be left alone")
    assert api.audit("node-groups")["saved_watt_hours"] > 0


def test_with_the_default_pair_no_group_is_made(embedded):
    api = embedded.api
    assert api.place(*spare(racks(1)), WHOLE, machine_set())["error"]["code"] == "unschedulable"
    assert names(api) == []


@pytest.mark.parametrize("killed", [False, True])
def test_set_3_add_2_take_1_during_creation_ends_at_4(own_site, simulate, killed):
    site = own_site(distributed=killed, workers=1, lease_seconds=3, **THIRD_PARTY)
    api, fleet = site.api, simulate(6, zones=1)
    gate = site.directory / ("hang" if killed else "later")
    gate.touch()
    [placing] = api.apply(*spare(fleet.manifests()), WHOLE, machine_set())["operations"]
    wait_for((site.directory / "asked").exists, "the manager to be asked")
    [upcoming] = names(api)

    def resize(**body):
        return api.succeed(f"node-groups/{upcoming}/resize", body)["result"]["target_size"]

    assert [resize(size=2), resize(delta=-5), resize(size=3), resize(delta=2)] == [2, 0, 3, 5]
    if killed:
        site.workers[0].kill()
        site.start_worker()
    assert resize(delta=-1) == 4
    status = api.status("node-groups", upcoming)
    assert (status["phase"], status["target_size"], powered(fleet)) == ("upcoming", 4, [])
    gate.unlink()

    assert api.ended(placing)["state"] == "succeeded"
    api.come_to_rest()
    assert names(api) == [f"my-{upcoming}"]
    assert len(powered(fleet)) == 4

    [creation] = api.list("operations", type="provision")
    again = {upcoming: NodeGroupFacts(NodeGroup(name=f"my-{upcoming}", max_size=9))}
    settings = Settings(data_dir=site.settings["data_dir"], database_url=site.database_url)
    with closing(Database(settings)) as database, database.write() as tx:
        assert provisioning.initialize(tx, creation["id"], again) == {}
    api.audit("node-groups")
    assert members(api, f"my-{upcoming}") == powered(fleet)


def test_a_failed_creation_frees_its_nodes_says_why_and_is_tried_again(own_site):
    site = own_site(node_group_backoff_seconds=3, reconcile_seconds=0.2, **THIRD_PARTY)
    api = site.api
    (site.directory / "fail").touch()

    api.apply(*spare(racks(2)), WHOLE, machine_set(replicas=2))

    def backing_off():
        return [each["status"] for each in api.list("node-groups") if each["status"]["backoff"]]

    [status] = wait_for(backing_off, "a back-off")
    assert (status["phase"], status["nodes"]) == ("backoff", [])
    assert "the quota is spent" in status["backoff"]["message"]
    (site.directory / "fail").unlink()
    api.settled("db")
    site.server.terminate()
    assert len(list(site.directory.glob("*-cleaned-up"))) == 2


@pytest.mark.parametrize(
    ("setting", "complaint"),
    [
        ({"expanders": "least-wast"}, "EXPANDERS: .*did you mean 'least-waste'"),
        ({"node_group_manager": "nowhere:Manager"}, "MANAGER: nowhere:Manager cannot be loaded"),
        ({"node_group_processor": "pathlib:Path"}, "is not a NodeGroupListProcessor"),
    ],
)
def test_a_bad_setting_stops_the_start_and_is_named(setting, complaint):
    with pytest.raises(BadSettings, match=complaint):
        autoscaler.load(Settings(**setting))
