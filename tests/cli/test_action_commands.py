"""The commands that start operations, and those that ask the scheduler."""

import pytest
import yaml

from support.manifests import PXE, WHOLE, apart, machine_set, node, rack_of, racks


def servers_on(fleet):
    return {name for name, bmc in fleet.bmcs.items() if bmc.power == "On"}


def test_scale_waits_both_ways_and_removes_the_chosen_machine(cli, api, fleet):
    api.run(machine_set("db", 1))
    assert cli.json("scale", "db", 3)["state"] == "succeeded"
    assert len(servers_on(fleet)) == 3
    cli("scale", "db", 2, "--remove", "db-0")
    assert list(api.nodes_of("db")) == ["db-1", "db-2"]
    assert servers_on(fleet) == set(api.nodes_of("db").values())
    assert cli.json("scale", "db", 7, status=1)["error"]["code"] == "unschedulable"


def test_a_server_that_will_not_shut_down_ends_the_wait_with_its_cause(cli, api, fleet):
    api.run(machine_set("db", 1, selector={"node": "r1-n1"}))
    fleet.bmcs["r1-n1"].read_only = True
    assert "db-0 on r1-n1" in cli("scale", "db", 0, status=1).stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["scale", "db", 0],
        ["delete", "machine-set", "db"],
        ["power", "off", "-l", "rack=r1"],
        ["apply", "-f", "items.json"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_stopping_several_servers_without_a_terminal_needs_yes(cli, api, fleet, arguments):
    api.run(machine_set("db", 2, selector={"rack": "r1"}))
    cli.file(machine_set("db", 0))
    refused = cli(*arguments, status=2, stdin="y\n")
    assert "2 running servers: r1-n1, r1-n2" in refused.stderr
    assert "--yes" in refused.stderr
    assert cli.json(*arguments, "--dry-run")["stops"]
    assert servers_on(fleet) == {"r1-n1", "r1-n2"}
    cli(*arguments, "--yes")
    assert servers_on(fleet) == set()


def test_power_takes_one_node_or_many(cli, api, fleet):
    api.audit("power")
    assert cli.json("power", "on", "r1-n1")["type"] == "power"
    assert "2 of 2 servers on" in cli("power", "on", "-l", "rack=r2").stdout
    assert servers_on(fleet) == {"r1-n1", "r2-n1", "r2-n2"}
    # Only one of these is running, so there is nothing to ask.
    assert cli.json("power", "soft-off", "r1-n1", "r1-n2")["type"] == "power-many"
    assert servers_on(fleet) == {"r2-n1", "r2-n2"}
    assert "did you mean 'rack'" in cli("power", "on", "-l", "rakc=r1", status=2).stderr


def test_a_reboot_does_not_count_the_servers_that_it_left_off(cli, fleet):
    cli("power", "on", "r1-n1")
    shown = cli("power", "reboot", "-l", "rack=r1", "--yes").stdout
    assert "1 of 1 server on again; 1 found off and left off" in shown
    assert "r1-n2" not in shown


def test_power_names_the_node_that_failed(cli, fleet):
    fleet.bmcs["r1-n2"].read_only = True
    rows = cli.rows("power", "on", "-l", "rack=r1", status=1)
    assert [row[:2] for row in rows[1:3]] == [["r1-n1", "succeeded"], ["r1-n2", "failed"]]


def test_a_budget_refuses_until_forced_and_soft_becomes_hard_only_if_allowed(cli, api, fleet):
    api.run(machine_set(selector={"node": "r1-n1"}, disruption={"max_unavailable": 0}))
    fleet.bmcs["r1-n1"].has_graceful_shutdown = False
    assert "disruption_budget" in cli("power", "off", "r1-n1", "--dry-run", status=1).stdout
    assert "disruption_budget" in cli("power", "off", "r1-n1", status=1).stderr
    assert cli("ready", "db-0").stdout == "db-0 is ready\n"
    cli("power", "soft-off", "r1-n1", "--force", status=1)
    assert cli("power", "soft-off", "r1-n1", "--force", "--fallback").stdout == "r1-n1 is off\n"


def test_cancel_stops_a_queued_operation_and_refuses_one_that_is_done(cli, api, fleet):
    held = fleet.hold("r1-n1", reset="On")
    first = cli.json("power", "on", "r1-n1", "--no-wait")
    second = cli.json("power", "off", "r1-n1", "--no-wait")
    assert cli.json("cancel", second["id"])["state"] == "cancelled"
    held.release()
    api.ended(first)
    assert "succeeded" in cli("cancel", first["id"], status=2).stderr
    assert servers_on(fleet) == {"r1-n1"}


def test_join_and_leave_change_membership_unless_a_rule_forbids(cli, api):
    api.run(*racks(1, 2), WHOLE, apart(), machine_set("db", 2))
    cli("join", "apart", "db-0")
    assert "db-0" in cli("join", "apart", "db-1", status=1).stderr
    assert api.status("affinity-groups", "apart")["members"] == ["db-0"]
    cli("leave", "apart", "db-0")
    assert api.status("affinity-groups", "apart")["members"] == []
    assert "was not found on cluster" in cli("join", "absent", "db-0", status=2).stderr


def test_inspect_shows_hardware_and_begins_nothing_if_a_name_is_wrong(cli, api, fleet):
    cli("inspect", "r1-n1", "absent", status=2)
    assert not fleet.log.requests()
    assert cli.json("inspect", "r1-n1")["result"]["cpu_threads"] == 64
    fleet.bmcs["r2-n1"].password = "another"
    result = cli("inspect", "r1-n2", "r2-n1", status=1)
    assert api.status("nodes", "r1-n2")["hardware"]["serial"] in result.stdout
    assert "inspect r2-n1 failed" in result.stderr
    assert not fleet.log.writes()


def test_discover_prints_manifests_that_apply_even_if_one_address_fails(cli, api, simulate):
    simulator = simulate(2)
    api.apply(simulator.manifests()[0])
    good, bad = simulator.bmcs.values()
    bad.password = "another"
    options = ["--credential", "simulator", "--ca-file", simulator.ca_file]
    result = cli("discover", good.origin, bad.origin, *options, status=1)
    [error] = [line for line in result.stderr.splitlines() if line.startswith("error: ")]
    assert (error.count(bad.origin), "bmc_login_refused" in error) == (1, True)
    assert [item["macs"] for item in yaml.safe_load(result.stdout)] == [good.macs]
    assert api.list("nodes") == []
    cli("apply", "-f", "-", stdin=result.stdout)
    assert [each["bmc"]["address"] for each in api.list("nodes")] == [good.address]


def test_audit_finds_a_server_that_was_switched_on_by_hand(cli, api, fleet):
    fleet.bmcs["r3-n1"].power = "On"
    assert "read=6" in cli("audit", "power").stdout
    assert api.status("nodes", "r3-n1")["power"]["observed"] == "on"


def test_plan_gives_the_same_answer_with_and_without_a_server(cli, api):
    name = cli.file(*racks(2, 2), WHOLE, apart(), machine_set("db", 3, affinity_groups=["apart"]))
    online = cli.json("plan", "-f", name, status=1)
    assert online["machine_sets"][0]["reason"]["conflict"] == ["affinity_group:apart"]
    assert cli.json("plan", "-f", name, "--offline", status=1, url="nowhere") == online
    assert "max_per_domain 2" in cli("plan", "-f", name, status=1).stdout
    assert api.list("nodes") == []


def test_questions_are_answered_in_figures(cli, api):
    flavor = {"kind": "Flavor", "name": "whole", "resources": {"cpu": 32}}
    api.run(*racks(2), node("small", cpu=8, rack="r3"), flavor, machine_set("db", 2))
    assert "8 < 32" in cli("explain", "db", "--node", "small").stdout
    assert "r1=1, r2=1" in cli("state", "--key", "rack").stdout
    assert ["r1", "db", "1", "1", "0", "-"] in cli.rows("blast-radius", "rack")
    assert "none survives" in cli("blast-radius", "rack=r1", "rack=r2").stdout
    assert cli.json("explain", "db") == api.get("machine-sets/db/explain")
    assert cli.json("state") == api.get("state")
    assert cli.json("blast-radius", "rack") == api.get("blast-radius", key="rack")
    assert "did you mean 'rack'" in cli("blast-radius", "rakc", status=2).stderr


def test_events_shows_the_latest_in_order_and_can_be_filtered(cli, api):
    api.run(*racks(3), WHOLE, machine_set("db", 3))
    api.come_to_rest()
    assert cli.json("events", "--last", 2)["items"] == api.events()[-2:]
    after = api.events()[0]["sequence"] - 1
    rows = cli.rows("events", "--after", after, "--type", "machine.running")
    assert sorted(row[3] for row in rows[1:]) == ["db-0", "db-1", "db-2"]


def test_adopt_takes_running_servers_untouched_and_rebalance_mends_their_rule(cli, api, fleet):
    for name in ("r1-n1", "r1-n2"):
        fleet.bmcs[name].power = "On"
    api.run(apart(), machine_set("db", 0, affinity_groups=["apart"]))
    adopted = cli("adopt", "db", "r1-n1", "r1-n2")
    assert adopted.stdout.split()[2:] == ["db-0", "r1-n1", "db-1", "r1-n2"]
    assert "warning: " in adopted.stderr
    assert not fleet.log.writes()
    assert len(cli.rows("rebalance", "db")) == 2
    assert len({rack_of(name) for name in api.nodes_of("db").values()}) == 2


def test_move_reprovision_and_replace_return_with_the_machine_running(cli, api, fleet):
    api.run(machine_set("db", 1, boot=PXE))
    before = api.nodes_of("db")["db-0"]
    assert ["db-0", before, "r3-n2"] in cli.rows("move", "db-0", "--to", "r3-n2")
    assert servers_on(fleet) == {"r3-n2"}
    cli("reprovision", "db-0")
    assert fleet.bmcs["r3-n2"].boots == ["Pxe", "Pxe"]
    fleet.bmcs["r3-n2"].unreachable = True
    rows = cli.rows("replace", "db-0", "--confirm-off")
    assert ["db-0", api.nodes_of("db")["db-0"], "running"] in rows
    assert api.nodes_of("db")["db-0"] != "r3-n2"


def test_drain_fails_naming_the_machine_that_has_nowhere_to_go(cli, api):
    api.run(*racks(2), WHOLE, machine_set("db", 1, selector={"rack": "r1"}))
    assert cli.rows("drain", "-l", "rack=r1", status=1)[1][:2] == ["db-0", "r1-n1"]
    assert "draining" in cli("get", "nodes").stdout
    cli("undrain", "-l", "rack=r1")
    assert not api.status("nodes", "r1-n1")["draining"]


def test_maintenance_goes_on_with_its_reason_and_off(cli, api):
    api.apply(node("n1"))
    cli("maintenance", "on", "n1", "--reason", "new DIMM")
    assert cli.rows("get", "nodes")[1][-3:] == ["maintenance", "new", "DIMM"]
    cli("maintenance", "off", "n1")
    assert not api.get("nodes/n1")["maintenance"]


def test_a_dry_run_makes_and_revokes_no_token(cli):
    assert cli("token", "create", "bot", "--dry-run").stdout == "token bot would be created\n"
    cli("token", "revoke", "bot", "--dry-run", status=2)
    cli("token", "create", "bot")
    assert cli("token", "revoke", "bot", "--dry-run").stdout == "token bot would be revoked\n"
    tokens = {each["name"]: each for each in cli.json("token", "list")["items"]}
    assert tokens["bot"]["revoked_at"] is None
