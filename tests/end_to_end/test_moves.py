"""Move, drain and rebalance."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from support.manifests import PXE, SLICE, WHOLE, apart, machine_set, node, rack_of, racks
from support.timeline import fewest_on_at_once
from support.waiting import wait_for

ONE_AT_A_TIME = {"max_unavailable": 1}


def test_a_move_starts_the_replacement_before_it_releases_the_old_node(api, simulate):
    fleet = simulate(2, power_delay_seconds=0.1)
    api.run(*fleet.manifests(), WHOLE, machine_set(boot=PXE))
    fleet.log.clear()
    preview = api.post("machines/db-0/move", dry_run=True)

    result = api.succeed("machines/db-0/move")["result"]

    assert result == {"moves": [{"machine": "db-0", "from": "r1-n1", "to": "r1-n2"}], "stuck": []}
    assert (preview["steps"][0]["node"], preview["stops"]) == ("r1-n2", ["r1-n1"])
    changes = [(change.node, change.after) for change in fleet.log.transitions()]
    assert changes == [("r1-n2", "On"), ("r1-n1", "Off")]
    assert fleet.bmcs["r1-n2"].boots == ["Pxe"]
    assert api.nodes_of("db") == {"db-0": "r1-n2"}
    assert api.status("nodes", "r1-n1")["machines"] == []


def test_a_move_that_would_break_a_rule_or_not_fit_is_refused_and_harms_nothing(api):
    flavor = {**WHOLE, "resources": {"cpu": 32}}
    db = machine_set(replicas=2, affinity_groups=["apart"])
    api.run(*racks(2, 2), node("tiny", cpu=8, rack="r9"), flavor, apart(), db)
    before = api.nodes_of("db")
    assert before == {"db-0": "r1-n1", "db-1": "r2-n1"}

    beside = api.act("machines/db-0/move", {"to": "r2-n2", "force": True})["error"]
    small = api.act("machines/db-0/move", {"to": "tiny"})["error"]

    assert (beside["code"], "db-1" in beside["message"]) == ("rule_violation", True)
    assert "8 < 32" in small["message"]
    assert api.nodes_of("db") == before
    # Rules ignore the claim that is being left, so its own rack will do.
    api.succeed("machines/db-0/move", {"to": "r1-n2"})


def test_of_two_moves_into_one_rack_exactly_one_succeeds(api, simulate):
    fleet = simulate(6, nodes_per_rack=2)
    api.run(*fleet.manifests(), WHOLE, apart(), machine_set(replicas=2, affinity_groups=["apart"]))
    [free_rack] = {"r1", "r2", "r3"} - set(map(rack_of, api.nodes_of("db").values()))

    with ThreadPoolExecutor(2) as clients:
        ended = clients.map(
            lambda n: api.act(f"machines/db-{n}/move", {"to": f"{free_rack}-n{n + 1}"}), (0, 1)
        )
    lost, won = sorted(ended, key=lambda operation: operation["state"])

    assert (lost["state"], won["state"]) == ("failed", "succeeded")
    assert won["target"] in lost["error"]["message"]
    assert len(set(map(rack_of, api.nodes_of("db").values()))) == 2


def test_a_move_to_a_server_that_fails_or_is_somebodys_leaves_the_machine_as_it_was(api, simulate):
    fleet = simulate(3)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    fleet.bmcs["r1-n2"].unreachable = True
    fleet.bmcs["r1-n3"].power = "On"

    codes = [
        api.act("machines/db-0/move", {"to": to})["error"]["code"] for to in ("r1-n2", "r1-n3")
    ]

    assert codes == ["bmc_unreachable", "node_in_use"]
    assert [write.node for write in fleet.log.writes()] == ["r1-n1"]
    assert api.status("machines", "db-0") | {"power": 0} == {
        "phase": "running",
        "power": 0,
        "leaving": [],
        "error": None,
        "availability": "up",
        "availability_reason": None,
        "up_to_date": True,
        "boot": None,
    }
    assert api.nodes_of("db") == {"db-0": "r1-n1"}


def test_the_old_node_is_kept_until_the_new_one_is_ready_and_a_cancel_goes_back(api, simulate):
    fleet = simulate(2)
    budget = {**ONE_AT_A_TIME, "min_ready_seconds": 3600}
    api.run(*fleet.manifests(), WHOLE, machine_set(disruption=budget))

    def move_until_warming_up():
        move = api.post("machines/db-0/move")
        wait_for(
            lambda: any("to be ready" in (o["waiting_for"] or "") for o in api.open_operations()),
            "the new node to be up",
        )
        assert {bmc.power for bmc in fleet.bmcs.values()} == {"On"}
        return move

    api.post(f"operations/{move_until_warming_up()['id']}/cancel")
    api.come_to_rest()
    assert api.nodes_of("db") == {"db-0": "r1-n1"}
    assert [bmc.power for bmc in fleet.bmcs.values()] == ["On", "Off"]

    move = move_until_warming_up()
    api.post("machines/db-0/ready")
    assert api.ended(move)["state"] == "succeeded"
    assert [bmc.power for bmc in fleet.bmcs.values()] == ["Off", "On"]


def test_deleting_a_set_in_the_middle_of_a_move_frees_both_nodes(api, simulate):
    fleet = simulate(2)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    with fleet.hold(reset="On") as power_on:
        move = api.post("machines/db-0/move")
        power_on.wait()
        release = api.delete("machine-sets/db")
        wait_for(lambda: api.status("machine-sets", "db")["stopping"], "the release to begin")

    assert (api.ended(release)["state"], api.ended(move)["state"]) == ("succeeded", "failed")
    assert {bmc.power for bmc in fleet.bmcs.values()} == {"Off"}


def fill_first_rack(api, fleet):
    api.run(*fleet.manifests(), WHOLE, machine_set(replicas=3, selector={"rack": "r1"}))
    api.run(machine_set(replicas=3, disruption=ONE_AT_A_TIME))
    fleet.log.clear()
    return set(api.nodes_of("db").values())


def assert_moved_one_at_a_time(fleet, old):
    """Each machine's new server was seen on before the next one's was told to start."""
    assert fewest_on_at_once(fleet.log.transitions(), old) == 3
    told = {w.node: w.time for w in reversed(fleet.log.writes()) if w.reset_type == "On"}
    up = sorted((c.time, c.node) for c in fleet.log.transitions() if c.after == "On")
    assert len(up) == 3
    assert all(told[node] > time for (time, _), (_, node) in pairwise(up))
    assert {fleet.bmcs[name].power for name in old} == {"Off"}


def test_draining_a_rack_stays_within_the_budget(api, simulate):
    fleet = simulate(8, power_delay_seconds=0.2)
    old = fill_first_rack(api, fleet)

    result = api.succeed("drain", {"selector": {"rack": "r1"}})["result"]

    assert {move["from"] for move in result["moves"]} == old
    assert set(map(rack_of, api.nodes_of("db").values())) == {"r2"}
    assert_moved_one_at_a_time(fleet, old)


@pytest.mark.integration
def test_a_drain_survives_the_death_of_its_worker(own_site, simulate):
    site = own_site(distributed=True, lease_seconds=2, power_timeout_seconds=60)
    api = site.api
    fleet = simulate(8, power_delay_seconds=0.2)
    old = fill_first_rack(api, fleet)

    with fleet.hold(reset="On", skip=1, after=True) as second_start:
        drain = api.post("drain", {"selector": {"rack": "r1"}})
        [start] = api.list("operations", type="start", target=second_start.wait())
        site.worker_named(start["worker"]).kill()

    assert api.ended(drain)["state"] == "succeeded"
    assert api.events("lease.taken_over")
    assert_moved_one_at_a_time(fleet, old)


def test_a_drained_node_no_longer_counts_as_an_empty_domain(api):
    nodes = [node(f"n{number}") for number in range(1, 6)]
    api.run(*nodes, SLICE, machine_set("db", 5, "slice", spread=[{"topology_key": "node"}]))

    api.succeed("drain", {"nodes": ["n5"]})

    counts = Counter(api.nodes_of("db").values())
    assert (sorted(counts.values()), "n5" in counts) == ([1, 1, 1, 2], False)


def test_a_drain_moves_what_it_can_names_the_rest_and_undrain_reopens(api):
    on_first = {"selector": {"rack": "r1"}}
    sets = [machine_set(name, **on_first) for name in ("free", "pinned", "guarded")]
    api.run(*racks(2, 3), WHOLE, *sets)
    api.run(machine_set("free"), machine_set("guarded", protected=True))
    preview = api.post("drain", on_first, dry_run=True)
    assert not api.status("nodes", "r1-n1")["draining"]

    drain = api.act("drain", on_first)

    assert (drain["state"], len(preview["steps"]), len(preview["refusals"])) == ("failed", 1, 2)
    assert [move["machine"] for move in drain["result"]["moves"]] == ["free-0"]
    stuck = {each["machine"]: each["reason"] for each in drain["result"]["stuck"]}
    assert (len(stuck), "protected" in stuck["guarded-0"]) == (2, True)
    assert api.place(machine_set("late", **on_first))["state"] == "failed"

    api.post("undrain", on_first)
    api.settled("late")


def test_rebalance_makes_the_fewest_moves_and_none_when_none_is_needed(api):
    api.run(*racks(3, 4), WHOLE, machine_set(replicas=4, selector={"rack": "r1"}))
    api.run(machine_set(replicas=4, spread=[{"topology_key": "rack"}]))
    assert api.status("machine-sets", "db")["violations"]

    assert len(api.succeed("machine-sets/db/rebalance")["result"]["moves"]) == 2

    assert sorted(Counter(map(rack_of, api.nodes_of("db").values())).values()) == [1, 1, 2]
    assert api.status("machine-sets", "db")["violations"] == []
    assert api.succeed("machine-sets/db/rebalance")["result"] == {"moves": [], "stuck": []}
