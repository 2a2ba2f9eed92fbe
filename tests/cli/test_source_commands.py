"""diff, apply --prune, export and rename, as people see them."""

from support.manifests import WHOLE, apart, machine_set, node, racks

PRUNE = ("--source", "git", "--prune")


def test_diff_shows_fields_and_rules_and_exits_by_whether_anything_changes(cli):
    rest = [WHOLE, apart(), machine_set(replicas=2, affinity_groups=["apart"])]
    cli.apply(*racks(2), *rest)

    same = cli("diff", "-f", cli.file(*racks(2), *rest))
    moved = cli(
        "diff", "-f", cli.file(node("r2-n1", rack="r1"), {"kind": "Flavor", "name": "f"}), status=1
    )
    bad = cli("diff", "-f", cli.file({**node("n"), "lables": {}}), status=2)

    assert same.stdout == "No changes, 5 unchanged.\n"
    assert moved.stdout.startswith('~ Node r2-n1\n    labels.rack: "r2" -> "r1"\n+ Flavor f\n')
    assert "would break a rule: " in moved.stdout
    assert "items.json, item 1: Node n: lables" in bad.stderr


def test_diff_does_not_take_a_server_that_is_down_for_a_change(serverless):
    assert "no reply" in serverless("diff", "-f", serverless.file(WHOLE), status=2).stderr


def test_prune_asks_before_it_stops_one_server_and_then_deletes_what_the_set_used(
    cli, api, simulate
):
    fleet = simulate(3)
    cli("apply", "-f", cli.file(*fleet.manifests(), WHOLE, machine_set()), *PRUNE)
    [taken] = api.nodes_of("db").values()
    file = cli.file(*fleet.manifests())

    assert "--source" in cli("apply", "-f", file, "--prune", status=2).stderr
    asked = cli("apply", "-f", file, *PRUNE, status=2).stderr
    assert (f"1 running server: {taken}" in asked, fleet.bmcs[taken].power) == (True, "On")
    done = cli("apply", "-f", file, *PRUNE, "--yes").stdout

    assert done.endswith("MachineSet db deleted\nFlavor whole deleted\n")
    assert (fleet.bmcs[taken].power, api.list("flavors")) == ("Off", [])
    cli("diff", "-f", file, *PRUNE)


def test_rename_says_when_a_source_would_undo_it(cli):
    cli("apply", "-f", cli.file(node("a")), "--source", "git")

    assert "Node a would be renamed to b" in cli("rename", "node", "a", "b", "--dry-run").stdout
    done = cli("rename", "node", "a", "b")

    assert (done.stdout, "source git" in done.stderr) == ("Node a renamed to b\n", True)
    assert "only nodes" in cli("rename", "flavor", "a", "b", status=2).stderr


def test_an_export_without_placeholders_applies_where_the_secrets_are(cli, fleet):
    cli.apply(machine_set())
    text = cli("export", "--no-placeholders").stdout

    assert "password" not in text
    results = cli.json("apply", "-f", "-", stdin=text)["items"]
    assert {each["result"] for each in results} == {"unchanged"}
