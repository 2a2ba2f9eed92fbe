"""Power that knows the topology: limits for each domain, and sets' disruption budgets."""

from concurrent.futures import ThreadPoolExecutor

from support.manifests import SLICE, WHOLE, machine_set
from support.timeline import most_off_at_once
from support.waiting import wait_for

WINDOW_SECONDS = 2


def feeds(**limits):
    return {"kind": "PowerLimit", "name": "feeds", "topology_key": "feed", **limits}


def on_feeds(fleet, *names):
    credential, *nodes = fleet.manifests()
    return [credential, *({**n, "labels": {"feed": f}} for n, f in zip(nodes, names, strict=True))]


def test_starts_are_staggered_in_each_domain_and_none_waits_for_another(api, simulate):
    fleet = simulate(8)
    api.apply(*on_feeds(fleet, *"AAAAAABB"), feeds(max_starts=2, window_seconds=WINDOW_SECONDS))
    on_a, on_b = list(fleet.bmcs)[:6], list(fleet.bmcs)[6:]

    # While feed A's first two requests are unanswered, its slots stay taken, and B goes ahead.
    holds = [fleet.hold(name, reset="On") for name in on_a]
    with ThreadPoolExecutor(8) as clients:
        operations = list(clients.map(lambda name: api.power(name, "on"), fleet.bmcs))
    assert [api.ended(each)["state"] for each in operations[6:]] == ["succeeded"] * 2
    wait_for(lambda: sum(hold.arrived for hold in holds) == 2, "two starts on feed A")
    assert {write.node for write in fleet.log.writes()} == set(on_b)
    for hold in holds:
        hold.release()

    assert {(o["state"], o["attempts"]) for o in map(api.ended, operations)} == {("succeeded", 1)}
    starts = sorted(write.time for write in fleet.log.writes() if write.node in on_a)
    assert len(starts) == 6
    assert all(starts[at + 2] - starts[at] >= WINDOW_SECONDS for at in range(4))


def test_watts_bound_placement_and_manual_power_on_even_by_force(api, simulate):
    fleet = simulate(4)
    api.apply(*on_feeds(fleet, "A", "A", "A", ["A", "B"]), feeds(max_watts=1000), WHOLE)

    plan = api.place(machine_set(replicas=3))["result"]

    assert (plan["pending"], plan["reason"]["conflict"]) == (1, ["power_limit:feeds"])
    api.settled("db", pending=1)
    for name in set(fleet.bmcs) - set(plan["placements"]):
        error = api.ended(api.power(name, "on", force=True))["error"]
        assert error["code"] == "power_limit"
        assert "900 W is taken" in error["message"]
    assert api.ended(api.power(next(iter(plan["placements"])), "reboot"))["state"] == "succeeded"


def test_racing_power_ons_in_two_clusters_never_pass_a_domains_watts(api, simulate):
    fleet = simulate(6)
    credential, *nodes = on_feeds(fleet, *"AAAAAA")
    nodes = [{**node, "cluster": f"c{number % 2}"} for number, node in enumerate(nodes)]
    api.apply(credential, *nodes, feeds(max_watts=1000))

    result = api.act("power", {"action": "on", "selector": {"feed": "A"}})["result"]

    assert (result["succeeded"], result["failed"]) == (2, 4)
    assert len(fleet.log.resets()) == 2


def test_any_number_may_be_down_but_in_one_domain_at_a_time(api, simulate):
    fleet = simulate(6, nodes_per_rack=2)
    budget = {"one_domain_at_a_time": "rack"}
    api.run(*fleet.manifests(), WHOLE, machine_set(replicas=6, disruption=budget))

    for name in ("r1-n1", "r1-n2"):
        assert api.ended(api.power(name, "off"))["state"] == "succeeded"
    for back in ("r1-n1", "r1-n2"):
        error = api.ended(api.power("r2-n1", "off"))["error"]
        assert error["code"] == "disruption_budget"
        assert "set db allows one rack down at a time" in error["message"]
        api.ended(api.power(back, "on"))

    with ThreadPoolExecutor(3) as clients:
        raced = clients.map(lambda r: api.ended(api.power(f"r{r}-n1", "off")), (1, 2, 3))
    assert sorted(each["state"] for each in raced) == ["failed", "failed", "succeeded"]
    assert sum(bmc.power == "Off" for bmc in fleet.bmcs.values()) == 1


def test_a_budget_is_charged_for_every_set_on_the_node_unless_forced(api, simulate):
    fleet = simulate(1)
    careful = machine_set("careful", 2, "slice", disruption={"max_unavailable": 1})
    api.run(*fleet.manifests(), SLICE, machine_set("easy", 1, "slice"), careful)

    preview = api.post("nodes/r1-n1/power", {"action": "off"}, dry_run=True)
    error = api.ended(api.power("r1-n1", "off"))["error"]
    assert "set careful allows 1 unavailable" in error["message"]
    assert error["message"] in preview["refusals"][0]["message"]
    assert api.status("nodes", "r1-n1")["power"]["wanted"] == "on"

    assert api.ended(api.power("r1-n1", "off", force=True))["state"] == "succeeded"
    # They are down already, so this needs no budget.
    assert api.ended(api.power("r1-n1", "reboot"))["state"] == "succeeded"


def test_a_rolling_reboot_takes_one_machine_at_a_time(api, simulate):
    fleet = simulate(4, power_delay_seconds=0.1)
    api.run(*fleet.manifests(), WHOLE, machine_set(replicas=4, disruption={"max_unavailable": 1}))
    fleet.log.clear()

    rolled = api.succeed("power", {"action": "soft-reboot", "selector": {"zone": "a"}})

    assert rolled["result"]["succeeded"] == len(api.list("operations", parent=rolled["id"])) == 4
    assert most_off_at_once(fleet.log.transitions()) == 1
    assert all(fleet.log.resets(name) == ["GracefulShutdown", "On"] for name in fleet.bmcs)


def start_slow_roll(api, fleet):
    """A rolling reboot of three machines, each of which is available only once it says so."""
    budget = {"max_unavailable": 1, "min_ready_seconds": 3600}
    api.run(*fleet.manifests(), WHOLE, machine_set(replicas=3, disruption=budget))
    for machine in api.nodes_of("db"):
        api.post(f"machines/{machine}/ready")
    fleet.log.clear()
    roll = api.post("power", {"action": "reboot", "selector": {"zone": "a"}})

    def parts(state):
        return api.list("operations", parent=roll["id"], state=state)

    [first] = wait_for(lambda: parts("succeeded"), "the first reboot")
    wait_for(
        lambda: (
            [p["waiting_for"] for p in parts("running")] == ["the disruption budget of set db"] * 2
        ),
        "the others to wait",
    )
    [machine] = api.status("nodes", first["target"])["machines"]
    return roll, machine


def test_a_rolling_reboot_waits_for_each_machine_to_be_ready_and_can_be_cancelled(api, simulate):
    fleet = simulate(3)
    roll, rebooted = start_slow_roll(api, fleet)
    assert len(fleet.log.resets()) == 2

    api.post(f"machines/{rebooted}/ready")
    wait_for(lambda: len(fleet.log.resets()) == 4, "the second reboot")
    api.post(f"operations/{roll['id']}/cancel")

    assert api.ended(roll)["state"] == "cancelled"
    api.come_to_rest()
    assert len(fleet.log.resets()) == 4
    assert {bmc.power for bmc in fleet.bmcs.values()} == {"On"}


def test_a_rolling_reboot_halts_at_the_first_failure(api, simulate):
    fleet = simulate(3)
    roll, rebooted = start_slow_roll(api, fleet)
    for bmc in fleet.bmcs.values():
        bmc.read_only = True

    api.post(f"machines/{rebooted}/ready")

    ended = api.ended(roll)
    assert ended["error"]["code"] == "bmc_forbidden"
    assert ended["result"] == {"succeeded": 1, "failed": 1, "cancelled": 1}
    assert len({write.node for write in fleet.log.writes()}) == 2


def test_waiting_for_a_budget_has_a_deadline(own_site, simulate):
    api = own_site(disruption_wait_seconds=1).api
    fleet = simulate(2)
    budget = {"max_unavailable": 1, "min_ready_seconds": 3600}
    api.run(*fleet.manifests(), WHOLE, machine_set(replicas=2, disruption=budget))
    api.post("machines/db-0/ready")

    error = api.ended(api.power(api.nodes_of("db")["db-0"], "off"))["error"]

    assert error["code"] == "disruption_budget"
    assert "db-1 is unavailable, still after 1 s" in error["message"]


def test_a_server_that_may_have_gone_down_in_a_failed_reboot_counts_as_down(api, simulate):
    fleet = simulate(2)
    api.run(*fleet.manifests(), WHOLE, machine_set(replicas=2, disruption={"max_unavailable": 1}))
    with fleet.hold(reset="ForceOff", after=True) as reply:
        reboot = api.power("r1-n1", "reboot")
        reply.wait()
        fleet.bmcs["r1-n1"].unreachable = True
        reply.drop()
    assert api.ended(reboot)["state"] == "failed"

    assert api.ended(api.power("r1-n2", "off"))["error"]["code"] == "disruption_budget"
