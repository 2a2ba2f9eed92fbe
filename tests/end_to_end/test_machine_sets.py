"""The main job: place a set, boot it, scale it, delete it."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import psycopg

from support.manifests import PXE, SLICE, WHOLE, apart, machine_set, node, rack_of, racks
from support.waiting import wait_for


def test_three_machines_land_in_three_racks_and_boot_from_the_network(api, simulate):
    fleet = simulate(12)
    db = machine_set(replicas=3, affinity_groups=["apart"], boot=PXE, metadata={"role": "etcd"})

    placement = api.place(db, *fleet.manifests(), WHOLE, apart())
    api.settled("db")

    nodes = api.nodes_of("db")
    assert list(nodes) == ["db-0", "db-1", "db-2"]
    assert sorted(map(rack_of, nodes.values())) == ["r1", "r2", "r3"]
    assert placement["result"]["verdict"] == "placed"
    assert placement["result"]["placements"] == dict.fromkeys(nodes.values(), 1)
    for name, bmc in fleet.bmcs.items():
        assert bmc.boots == (["Pxe"] if name in nodes.values() else [])
    assert {write.node for write in fleet.log.writes()} == set(nodes.values())
    machine = api.get("machines/db-0")
    assert (machine["affinity_groups"], machine["metadata"]) == (["apart"], {"role": "etcd"})
    status = api.status("nodes", machine["node"])
    assert (status["power"]["wanted"], status["power"]["observed"]) == ("on", "on")
    assert status["machines"] == ["db-0"]
    assert api.status("affinity-groups", "apart")["members"] == list(nodes)
    story = [event["type"] for event in api.events(subject="db-0")]
    assert story == ["rackspread.machine.placed", "rackspread.machine.running"]
    assert len(api.events("machineset.ready", subject="db")) == 1


def test_a_machine_is_found_by_mac_before_its_server_is_on_and_runs_only_after(api, simulate):
    fleet = simulate(1)
    with fleet.hold(reset="On") as power_on:
        api.place(*fleet.manifests(), WHOLE, machine_set(boot=PXE))
        power_on.wait()
        [found] = api.list("machines", mac=fleet.bmcs["r1-n1"].macs[0].upper().replace(":", "-"))
        assert (found["name"], found["status"]["phase"]) == ("db-0", "starting")
        assert api.list("machines", mac="52:54:00:ff:ff:ff") == []
    api.settled("db")


def test_scaling_down_keeps_the_spread_and_leaves_the_survivors_alone(api, simulate):
    fleet = simulate(12)
    api.run(*fleet.manifests(), WHOLE, machine_set(replicas=6, spread=[{"topology_key": "zone"}]))
    before = api.nodes_of("db")

    api.succeed("machine-sets/db/scale", {"replicas": 3})
    api.settled("db")

    after = api.nodes_of("db")
    assert after.items() <= before.items()
    assert sorted(map(rack_of, after.values())) == ["r1", "r2", "r3"]
    for name in before.values():
        kept = name in after.values()
        assert fleet.log.resets(name) == (["On"] if kept else ["On", "GracefulShutdown"])
        assert fleet.bmcs[name].power == ("On" if kept else "Off")


def test_a_release_forces_a_server_that_ignores_shutdown_and_only_then_frees_it(api, simulate):
    fleet = simulate(1)
    api.run(*fleet.manifests(), WHOLE, machine_set())
    fleet.bmcs["r1-n1"].ignores_graceful_shutdown = True

    with fleet.hold(reset="ForceOff") as forced:
        release = api.delete("machine-sets/db")
        forced.wait()
        assert api.status("machines", "db-0")["phase"] == "stopping"
        assert api.place(machine_set("next"))["error"]["code"] == "unschedulable"
        assert api.refused("POST", "apply", {"items": [machine_set()]})["code"] == "in_use"

    assert api.ended(release)["state"] == "succeeded"
    api.settled("next")
    assert api.refused("GET", "machine-sets/db")["code"] == "not_found"
    resets = fleet.log.resets()
    assert (resets[1], resets[-2:]) == ("GracefulShutdown", ["ForceOff", "On"])


def test_a_set_that_does_not_fit_keeps_what_it_placed_and_says_why(api):
    placement = api.place(
        *racks(2, 2), WHOLE, apart(), machine_set(replicas=3, affinity_groups=["apart"])
    )

    assert (placement["state"], placement["error"]["code"]) == ("failed", "unschedulable")
    assert (placement["result"]["verdict"], placement["result"]["pending"]) == ("partial", 1)
    status = api.settled("db", pending=1)
    assert status["reason"]["conflict"] == ["affinity_group:apart"]
    assert "only 2 racks" in status["reason"]["message"]
    assert api.get("machines/db-2")["node"] is None
    assert api.wait_for_event("machineset.unschedulable")["data"]["pending"] == 1

    api.apply(*racks(1, first=3))
    assert api.settled("db")["reason"] is None


def test_thirty_requests_at_once_for_ten_racks_give_ten_machines(api, simulate):
    fleet = simulate(24, nodes_per_rack=2)
    credential, *nodes = fleet.manifests()
    api.apply(credential, *nodes[:20], WHOLE, apart())
    sets = [machine_set(f"s{number}", affinity_groups=["apart"]) for number in range(30)]

    with ThreadPoolExecutor(30) as clients:
        outcomes = Counter(each["state"] for each in clients.map(api.place, sets))

    def running():
        return [m["node"] for m in api.list("machines") if m["status"]["phase"] == "running"]

    assert outcomes == {"succeeded": 10, "failed": 20}
    for rack_count, added in ((10, []), (11, nodes[20:22]), (12, nodes[22:])):
        api.apply(*added)
        wait_for(lambda wanted=rack_count: len(running()) >= wanted, f"{rack_count} machines")
        api.come_to_rest()
        assert len(running()) == len(set(map(rack_of, running()))) == rack_count
        assert sum(bmc.power == "On" for bmc in fleet.bmcs.values()) == rack_count
        waiting = [s["status"] for s in api.list("machine-sets") if s["status"]["pending"]]
        assert len(waiting) == 30 - rack_count
        assert all(each["reason"]["conflict"] == ["affinity_group:apart"] for each in waiting)


def test_requests_at_once_never_over_commit_a_node(api):
    api.apply(node("n1", cpu=160), node("n2", cpu=160), SLICE)
    sets = [machine_set(name, 10, "slice", all_or_nothing=True) for name in "abc"]

    with ThreadPoolExecutor(3) as clients:
        verdicts = sorted(each["result"]["verdict"] for each in clients.map(api.place, sets))

    assert verdicts == ["infeasible", "placed", "placed"]
    assert [len(each["status"]["machines"]) for each in api.list("nodes")] == [10, 10]


def test_a_claim_transaction_that_fails_once_leaves_no_stray_claim(distributed):
    api = distributed.api
    api.apply(*racks(10), WHOLE, apart())
    sets = [machine_set(f"s{number}", affinity_groups=["apart"]) for number in range(10)]

    # A sequence is not rolled back, so this fails the third claim and no later one.
    with psycopg.connect(distributed.database_url, autocommit=True) as database:
        database.execute("""
            CREATE SEQUENCE claimed;
            CREATE FUNCTION fail_once() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
              IF nextval('claimed') = 3 THEN RAISE 'injected' USING errcode = '40001'; END IF;
              RETURN NEW;
            END $$;
            CREATE TRIGGER fail_once BEFORE INSERT ON claims
              FOR EACH ROW EXECUTE FUNCTION fail_once()
        """)
        with ThreadPoolExecutor(10) as clients:
            states = {each["state"] for each in clients.map(api.place, sets)}
        [tried] = database.execute("SELECT last_value FROM claimed").fetchone()
        database.execute("DROP FUNCTION fail_once CASCADE; DROP SEQUENCE claimed")

    assert (states, tried > 10) == ({"succeeded"}, True)
    assert [len(each["status"]["machines"]) for each in api.list("nodes")] == [1] * 10
    kinds = ("rackspread.group.joined", "rackspread.machine.running")
    story = [(e["data"]["machine"], e["type"]) for e in api.events() if e["type"] in kinds]
    assert sorted(story, key=lambda each: each[0]) == [
        (f"s{n}-0", k) for n in range(10) for k in kinds
    ]


def test_shared_machines_start_their_node_once_and_never_stop_it(api, simulate):
    fleet = simulate(1)
    api.run(*fleet.manifests(), SLICE, machine_set("a", 2, "slice"), machine_set("b", 2, "slice"))
    assert api.place(machine_set("c", 1, "slice"))["result"]["verdict"] == "infeasible"

    for name in "abc":
        assert api.ended(api.delete(f"machine-sets/{name}"))["state"] == "succeeded"
    api.come_to_rest()

    assert fleet.log.resets() == ["On"]
    assert api.status("nodes", "r1-n1")["machines"] == []

    # We started it, so it is nobody else's, and may be rebooted into an installer.
    api.run(WHOLE, machine_set(boot=PXE))
    assert fleet.bmcs["r1-n1"].boots == ["Hdd", "Pxe"]


def test_a_protected_set_gives_up_a_machine_only_by_force(api):
    api.run(*racks(3), WHOLE, machine_set(replicas=3, protected=True))
    smaller = machine_set(replicas=2, protected=True)

    for request in (
        ("DELETE", "machine-sets/db"),
        ("DELETE", "machines/db-0"),
        ("POST", "machine-sets/db/scale", {"replicas": 2}),
        ("POST", "apply", {"items": [smaller]}),
    ):
        problem = api.refused(*request)
        assert (problem["status"], problem["code"]) == (409, "protected")
    assert api.status("machine-sets", "db")["running"] == 3

    api.succeed("machine-sets/db/scale", {"replicas": 2, "force": True})
    assert api.ended(api.delete("machine-sets/db", force=True))["state"] == "succeeded"


def test_scale_removes_the_machines_that_it_is_told_to(api):
    api.run(*racks(4), WHOLE, machine_set(replicas=4))

    api.succeed("machine-sets/db/scale", {"replicas": 3, "remove": ["db-1"]})
    api.ended(api.delete("machines/db-0"))

    assert list(api.nodes_of("db")) == ["db-2", "db-3"]
    for remove, complaint in ((["db-9"], "no machine db-9"), (["db-2", "db-3"], "fewer than 1")):
        problem = api.refused("POST", "machine-sets/db/scale", {"replicas": 1, "remove": remove})
        assert complaint in problem["detail"]


def test_a_plan_and_a_dry_run_say_what_a_real_run_does_and_change_nothing(api, simulate):
    fleet = simulate(8)
    db = machine_set(replicas=3, affinity_groups=["apart"])
    items = [*fleet.manifests(), WHOLE, apart(), db]

    plan = api.post("plan", {"items": items})
    preview = api.apply(*items, dry_run=True)
    assert api.list("nodes") == api.events() == []

    assert plan["machine_sets"] == preview["machine_sets"] == [api.place(*items)["result"]]
    placed = api.nodes_of("db")
    assert {step["machine"]: step["node"] for step in preview["steps"]}.items() < placed.items()
    api.settled("db", pending=1)
    assert sorted(api.delete("machine-sets/db", dry_run=True)["stops"]) == ["r1-n1", "r2-n1"]
    assert api.nodes_of("db") == placed


def test_explain_state_and_blast_radius_answer_from_the_stored_fleet(api):
    small = node("tiny", cpu=8, rack="r9")
    flavor = {**WHOLE, "resources": {"cpu": 32}}
    api.place(*racks(2), small, flavor, machine_set(replicas=3))

    [verdict] = api.get("machine-sets/db/explain", node="tiny")["nodes"]
    assert "8 < 32" in verdict["reasons"][0]["message"]
    state = api.get("state", key="rack")
    assert (state["expected"], state["reserved"], state["pending"]) == (3, 2, 1)
    losses = {i["domain"]: i["machine_sets"] for i in api.get("blast-radius", key="rack")["items"]}
    assert losses["r1"] == [{"name": "db", "lost": 1, "left": 1, "unknown": 0}]
    [both] = api.get("blast-radius", key=["rack=r1", "rack=r2"])["items"]
    assert both["machine_sets"] == [{"name": "db", "lost": 2, "left": 0, "unknown": 0}]


def test_sets_are_served_in_file_order_however_many_there_are(own_site):
    api = own_site().api
    sets = [machine_set(f"s{number}") for number in range(520, 0, -1)]

    applied = api.apply(*racks(2), WHOLE, *sets)

    api.ended(applied["operations"][-1])
    assert [node["status"]["machines"] for node in api.list("nodes")] == [["s520-0"], ["s519-0"]]


def test_clusters_are_planned_apart(api):
    there = {**node("far"), "cluster": "edge"}
    api.run(node("near"), there, WHOLE, machine_set("a"), machine_set("b", cluster="edge"))

    assert api.nodes_of("a") | api.nodes_of("b") == {"a-0": "near", "b-0": "far"}


def test_crossing_rules_that_defeat_greedy_are_solved_exactly(api):
    nodes = [
        node("n1", rack="r1", row="w1"),
        node("n2", rack="r1", row="w2"),
        node("n3", rack="r2", row="w1"),
    ]
    db = machine_set(replicas=2, affinity_groups=["racks", "rows"])

    placement = api.place(*nodes, WHOLE, apart("racks"), apart("rows", "row"), db)

    assert placement["result"]["placements"] == {"n2": 1, "n3": 1}
