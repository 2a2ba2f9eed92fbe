"""apply, get and delete."""

import json
from functools import partial

import pytest
import yaml

from rackspread.cli.kinds import KINDS
from rackspread.models.manifests import COLLECTIONS
from support.manifests import PXE, SLICE, WHOLE, apart, machine_set, node, racks
from support.sushy import sushy_emulator
from support.waiting import wait_for

EVERY_KIND = [
    {"kind": "Credential", "name": "lab", "username": "admin", "password": "planted-password"},
    {**node("n1", rack="01", ssd="true", feed=["a", "b"]), "capabilities": {"slots": 2, "v": "2"}},
    {"kind": "Aggregate", "name": "fast", "nodes": ["n1"], "metadata": {"ssd": "true"}},
    {"kind": "Policy", "name": "packed", "scores": [{"name": "LowestOrdinalPriority"}]},
    {"kind": "PowerLimit", "name": "feeds", "topology_key": "feed", "max_starts": 2},
    WHOLE,
    apart(),
    machine_set(affinity_groups=["apart"]),
]


def test_apply_returns_once_the_servers_are_booted_and_says_who_is_where(cli, api, fleet):
    for bmc in fleet.bmcs.values():
        bmc.power_delay_seconds = 0.3
    shown = cli.apply(apart(), machine_set("db", 3, affinity_groups=["apart"], boot=PXE)).stdout

    nodes = api.nodes_of("db")
    assert {n: bmc.boots for n, bmc in fleet.bmcs.items() if bmc.power == "On"} == {
        name: ["Pxe"] for name in nodes.values()
    }
    rows = [line.split() for line in shown.splitlines()]
    assert all([machine, name, "running"] in rows for machine, name in nodes.items())
    assert "db: 3 of 3 running" in shown


def test_a_set_that_does_not_fit_fails_with_the_reason_and_a_suggestion(cli):
    name = cli.file(*racks(2, 2), WHOLE, apart(), machine_set("db", 3, affinity_groups=["apart"]))
    shown = cli("apply", "-f", name, status=1).stdout
    assert "2 of 3 running, 1 pending" in shown
    assert "allows 1 per rack" in shown
    assert "max_per_domain 2" in shown

    again = cli("apply", "-f", name, "-o", "json", status=1)
    assert {item["result"] for item in json.loads(again.stdout)["items"]} == {"unchanged"}
    assert "allows 1 per rack" in again.stderr


def test_a_machine_that_cannot_start_fails_the_apply_with_its_cause(cli, fleet):
    fleet.bmcs["r1-n1"].read_only = True
    result = cli.apply(machine_set(selector={"node": "r1-n1"}, boot=PXE), status=1)
    assert "db-0 on r1-n1" in result.stderr
    assert "403" in result.stderr


def test_a_server_that_one_set_gives_up_goes_to_another_within_the_apply(cli, api, fleet):
    fleet.bmcs["r1-n1"].power_delay_seconds = 0.2
    only = {"selector": {"node": "r1-n1"}}
    cli.apply(machine_set("old", 1, **only))
    cli.apply(machine_set("old", 0, **only), machine_set("new", 1, **only))
    assert api.status("machines", "new-0")["phase"] == "running"


def test_no_wait_returns_while_the_server_is_still_starting(cli, api, fleet):
    held = fleet.hold(reset="On")
    reply = cli.json("apply", "-f", cli.file(machine_set()), "--no-wait")
    assert api.ended(reply["operations"][0])["state"] == "succeeded"
    assert api.status("machines", "db-0")["phase"] == "starting"
    held.release()


def test_a_dry_run_shows_the_placements_and_stores_nothing(cli, api):
    name = cli.file(*racks(1), WHOLE, machine_set())
    assert ["place", "db-0", "r1-n1", "-"] in cli.rows("apply", "-f", name, "--dry-run")
    cli("apply", "-f", cli.file(*racks(1), WHOLE, machine_set("db", 2)), "--dry-run", status=1)
    assert api.list("nodes") == []


def test_hand_written_yaml_is_stored_as_typed(embedded, api, tmp_path):
    lines = [
        "kind: Node",
        "name: 007",
        "labels: {rack: 01, ssd: true, pdu: on}",
        "---",
        "{kind: Flavor, name: any}",
        "---",
        "{kind: MachineSet, name: db, flavor: any, selector: {rack: 01, ssd: true}}",
    ]
    (tmp_path / "fleet.yaml").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    result = embedded.run("apply", "-f", tmp_path / "fleet.yaml")
    assert result.returncode == 0, result.stderr
    assert api.get("nodes/007")["labels"] == {"rack": "01", "ssd": "true", "pdu": "on"}
    assert api.nodes_of("db") == {"db-0": "007"}


@pytest.mark.parametrize("command", [["apply"], ["plan"], ["plan", "--offline"]], ids=" ".join)
@pytest.mark.parametrize(
    ("bad", "expected"),
    [
        ("{kind: Node, name: n2, lables: {}}", ["Node n2: lables:", "did you mean 'labels'"]),
        ("{kind: MachineSet, name: db, flavor: nope}", ["MachineSet db: flavor:", "nope"]),
        ("{kind: Node, name: n2, resources: {cpu: lots}}", ["resources.cpu: must be a whole"]),
        ("{kind: MachineSet, name: [], replicas: 2, flavor: whole}", ["name: must be text"]),
    ],
)
def test_a_bad_item_is_named_by_file_line_and_field_and_nothing_is_stored(
    cli, api, tmp_path, command, bad, expected
):
    (tmp_path / "bad.yaml").write_text(f"kind: Node\nname: n1\n---\n{bad}\n")
    error = cli(*command, "-f", cli.file(WHOLE), "bad.yaml", status=2).stderr
    assert error.startswith("error: bad.yaml:4, item 2: ")
    assert all(part in error for part in expected)
    assert api.list("nodes") == api.list("flavors") == []


def test_files_that_cannot_be_read_are_named(serverless, tmp_path):
    (tmp_path / "broken.yaml").write_text("kind: Node\nname: [n1\n")
    assert "broken.yaml:" in serverless("apply", "-f", "broken.yaml", status=2).stderr
    assert "absent.yaml" in serverless("apply", "-f", "absent.yaml", status=2).stderr


def test_a_refusal_in_json_is_the_problem_document(cli):
    assert cli.json("get", "node", "absent", status=2)["code"] == "not_found"


def test_a_constraint_that_cannot_be_met_never_hands_out_another_server(cli, api):
    fleet = [node("n1", zone="z1"), node("n2", zone="z2"), WHOLE]
    cli.apply(*fleet, machine_set("tenant", selector={"node": "n1"}))

    for name, selector in {"by-name": {"node": "n1"}, "by-zone": {"zone": "z1"}}.items():
        assert "0 of 1 running" in cli.apply(machine_set(name, selector=selector), status=1).stdout
    misspelt = cli.apply(machine_set("misspelt", selector={"zoen": "z1"}), status=1)
    assert "did you mean 'zone'" in misspelt.stdout
    assert api.status("nodes", "n2")["machines"] == []


@pytest.mark.integration
def test_a_set_boots_on_an_independent_redfish_service(embedded, api, tmp_path):
    with sushy_emulator(tmp_path, nodes=3) as sushy:
        wanted = [WHOLE, apart(), machine_set("db", 2, affinity_groups=["apart"], boot=PXE)]
        result = embedded.run("apply", "-f", "-", stdin=json.dumps([*sushy.manifests(), *wanted]))
        assert result.returncode == 0, result.stderr

        systems = {name: sushy.system(name) for name in sushy.uuids}
        on = {name for name, system in systems.items() if system["PowerState"] == "On"}
        assert on == set(api.nodes_of("db").values())
        assert [systems[name]["Boot"]["BootSourceOverrideTarget"] for name in on] == ["Pxe"] * 2


def test_every_listing_has_a_table_and_its_json_is_the_servers(cli, api):
    api.run(*EVERY_KIND)
    api.come_to_rest()
    assert set(COLLECTIONS) <= {kind.plural for kind in KINDS}

    def is_as_listed(plural):
        return cli.json("get", plural) == {"items": api.list(plural), "next": None}

    for kind in KINDS:
        # A worker may report, or renew a lease, between the two requests.
        wait_for(partial(is_as_listed, kind.plural), f"the {kind.plural} to be as listed")
        expected = api.list(kind.plural)
        shown = cli("get", kind.singular)
        assert all(item["name"] in shown.stdout for item in expected if "name" in item)
        assert bool(shown.stdout) != ("found" in shown.stderr)
        assert "planted-password" not in shown.output


def test_what_get_prints_applies_again_unchanged(cli, api):
    api.run(*EVERY_KIND)
    for item in EVERY_KIND:
        for name in ([], [item["name"]]):
            printed = cli("get", item["kind"], *name, "-o", "yaml").stdout
            reply = cli.json("apply", "-f", "-", stdin=printed)
            assert {each["result"] for each in reply["items"]} == {"unchanged"}


def test_get_reads_every_page_and_sorts_naturally(cli, api):
    api.run(node("n1", cpu=16 * 1002), SLICE, machine_set("web", 1002, "slice"))
    names = [row[0] for row in cli.rows("get", "machines")[1:]]
    assert names == [f"web-{number}" for number in range(1002)]


def test_get_filters_machines_as_an_installer_would(cli, api, fleet):
    api.run(machine_set("db", selector={"node": "r2-n1"}), machine_set("web"))
    api.succeed("nodes/r2-n1/inspect")
    serial = api.status("nodes", "r2-n1")["hardware"]["serial"]
    mac = fleet.bmcs["r2-n1"].macs[0].upper()
    for option in (["--mac", mac], ["--serial", serial], ["--machine-set", "db"], ["-lnode=r2-n1"]):
        assert [row[0] for row in cli.rows("get", "machines", *option)] == ["NAME", "db-0"]
    both = cli.json("get", "nodes", "-l", "rack=r2", "-l", "feed=b2")
    assert [item["name"] for item in both["items"]] == ["r2-n2"]
    assert serial in cli("get", "node", "r2-n1").stdout


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["get", "noeds"], "did you mean 'nodes'"),
        (["get", "flavors", "-l", "a=b"], "--selector does not go with flavors"),
        (["get", "nodes", "--mac", ""], "--mac does not go with nodes"),
        (["get", "nodes", "-l", "rack"], "KEY=VALUE"),
        (["get", "nodes", "-l", ""], "KEY=VALUE"),
        (["get", "nodes", ""], "must not be empty"),
        (["get", "events", "7"], "can only be listed"),
        (["delete", "operation", "x"], "cannot be deleted"),
        (["power", "off"], "name some nodes"),
        (["worker", "--queues", "powr"], "did you mean 'power'"),
    ],
)
def test_a_mistaken_command_is_refused_before_any_request(serverless, arguments, expected):
    assert expected in serverless(*arguments, status=2).stderr


def test_the_operations_table_hides_routine_ones_unless_asked(cli, api):
    api.run(node("n1"), WHOLE, machine_set())
    api.apply(node("n2"))
    api.come_to_rest()
    routine = api.list("operations", routine=True)[-1]["id"]
    assert routine not in cli("get", "operations").stdout
    assert routine in cli("get", "operations", "--routine").stdout
    assert yaml.safe_load(cli("get", "operation", routine, "-o", "yaml").stdout)["id"] == routine


def test_delete_refuses_what_is_in_use_or_protected(cli, api):
    api.run(node("n1"), WHOLE, SLICE, machine_set(protected=True))
    assert "db names it in flavor" in cli("delete", "flavor", "whole", status=2).stderr
    assert "protected" in cli("delete", "machine-set", "db", status=2).stderr
    assert "protected" in cli.apply(machine_set("db", 0, protected=True), status=2).stderr
    assert "would be deleted" in cli("delete", "flavor", "slice", "--dry-run").stdout
    assert cli("delete", "Flavor", "slice").stdout == "Flavor slice deleted\n"
    assert cli.json("delete", "machine-set", "db", "--force")["state"] == "succeeded"
    assert api.list("machines") == []


def test_deleting_a_machine_returns_once_its_server_is_off(cli, api, fleet):
    api.run(machine_set("db", 2))
    bmc = fleet.bmcs[api.nodes_of("db")["db-0"]]
    bmc.power_delay_seconds = 0.3
    cli("delete", "machine", "db-0")
    assert (bmc.power, list(api.nodes_of("db"))) == ("Off", ["db-1"])
