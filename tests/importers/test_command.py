"""The command, and its output against a real server.

The server has no worker, so nothing can contact the samples' BMC addresses.
"""

import json
from typing import get_args

import pytest

from rackspread.cli.commands.importing import Source
from rackspread.cli.documents import read_items
from rackspread.importers.formats import FORMATS
from support.importing import SAMPLES, imported, sample, saved
from support.site import Site

OVIRT = "ovirt-machineset.yaml"


class WorkerlessSite(Site):
    def start_server(self, *arguments, **settings):
        return super().start_server("--no-worker", *arguments, **settings)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with WorkerlessSite(tmp_path_factory.mktemp("site"), power_audit_seconds=0) as site:
        yield site


@pytest.fixture
def site(server):
    yield server
    for collection in ("nodes", "credentials"):
        for item in server.api.list(collection):
            server.api.delete(f"{collection}/{item['name']}")


@pytest.mark.parametrize("name", sorted(p.name for p in SAMPLES.iterdir() if p.name != OVIRT))
def test_every_sample_applies_and_applies_again_unchanged(site, name):
    result = imported(name)
    assert {each["result"] for each in site.api.apply(*result.items)["items"]} == {"created"}
    assert {each["result"] for each in site.api.apply(*result.items)["items"]} == {"unchanged"}
    for stored in site.api.list("nodes"):
        node = result.nodes[stored["name"]]
        assert stored["maintenance"] == node.get("maintenance", False)
        assert stored["labels"] == node.get("labels", {})


def test_an_ovirt_set_applies_with_the_group_that_the_summary_shows(site, tmp_path):
    result = imported(OVIRT)
    problem = site.api.refused("POST", "apply", {"items": result.items})
    assert problem["code"] == "affinity_group_not_found"
    example = next(line for line in result.summary.splitlines() if "such as" in line)
    group = read_items([str(saved(tmp_path, example.partition("such as ")[2], "g.yaml"))])
    site.api.apply(*group.documents, *result.items)
    assert site.api.get("machine-sets/shop-worker")["replicas"] == 3


def test_following_the_summary_replaces_the_stand_in_credential(site, monkeypatch):
    monkeypatch.setenv("BMC_PASSWORD", "example-password")
    nodes = SAMPLES / "ironic-node-list-long.json"
    first = site.run("import", nodes)
    assert "******" not in first.stdout
    assert site.run("apply", "-f", "-", stdin=first.stdout).returncode == 0
    assert site.api.get("nodes/node02")["bmc"]["credential"] == "login-needed"

    credential = first.stderr.splitlines()[-1]
    second = site.run("import", nodes, "--credential", "bmc")
    assert site.run("apply", "-f", "-", stdin=f"{credential}\n---\n{second.stdout}").returncode == 0
    assert {n["bmc"]["credential"] for n in site.api.list("nodes") if n["bmc"]} == {"bmc"}


def test_yaml_and_json_hold_the_same_manifests_and_the_summary_stays_apart(site):
    options = ("--cluster", "lab", "--rename-label", "zone=city", "--from", "csv")
    as_json = site.run("import", "-", "-o", "json", *options, stdin=sample("servers.csv"))
    as_yaml = site.run("import", SAMPLES / "servers.csv", *options)
    assert "node05: its source gives only IPMI" in as_json.stderr
    site.api.apply(*json.loads(as_json.stdout)["items"])
    applied = json.loads(site.run("apply", "-f", "-", "-o", "json", stdin=as_yaml.stdout).stdout)
    assert [each["result"] for each in applied["items"]] == ["unchanged"] * 7
    node = site.api.get("nodes/node01")
    assert (node["cluster"], node["labels"]["city"], node["labels"]["rack"]) == (
        "lab",
        "Zürich",
        "01",
    )


def test_a_ca_file_is_stored_with_the_bmc(site):
    printed = site.run(
        "import", SAMPLES / "instackenv.json", "--ca-file", "/etc/ca.pem", "-o", "json"
    )
    site.api.apply(*json.loads(printed.stdout)["items"])
    assert site.api.get("nodes/compute-0")["bmc"]["ca_file"] == "/etc/ca.pem"


def test_bad_input_prints_no_manifest_and_exits_with_2(site):
    failed = site.run("import", SAMPLES / "servers.csv", "gone.csv")
    assert (failed.returncode, failed.stdout) == (2, "")
    assert "gone.csv: cannot be read" in failed.stderr


def test_the_command_offers_every_format():
    assert get_args(Source) == FORMATS
