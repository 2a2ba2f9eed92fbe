"""The manual's examples work, and its links lead somewhere."""

import ast
import json
import re
import shlex

import pytest
import typer
import yaml
from docs.pages import PAGES, ROOT, blocks, page

from rackspread.cli.documents import Items
from rackspread.cli.main import app
from rackspread.config.settings import load_settings
from rackspread.models import events
from rackspread.models.fleet_map import FleetMap
from rackspread.models.manifests import Flavor
from rackspread.models.parsing import parse_manifests
from rackspread.models.status import Readiness
from support import manifests, scheduling
from support.importing import imported
from support.receiver import SECRET
from support.site import TOKEN

MANUAL = "".join(path.read_text() for path in PAGES)


def test_every_manifest_is_valid(monkeypatch, tmp_path):
    examples = [block for block in blocks(MANUAL, "yaml") if "kind:" in block]
    for example in examples:
        for name in re.findall(r"(?:secret|password)_env: (\w+)", example):
            monkeypatch.setenv(name, SECRET)
        (items := Items()).add("example.yaml", example, tmp_path)
        assert parse_manifests(items.documents), example
    assert len(examples) > 3


def test_every_command_line_parses():
    commands = typer.main.get_command(app).commands
    lines = re.findall(
        r"(?:^|\| )rackspread ([^>&\n]*)", "".join(blocks(MANUAL, "sh")), re.MULTILINE
    )
    for line in lines:
        name, *arguments = shlex.split(line, comments=True)
        assert not commands[name].make_context(name, arguments).args, line
    assert len(lines) > 20


def test_python_examples_import_what_exists():
    statements = [each for block in blocks(MANUAL, "python") for each in ast.parse(block).body]
    imports = [line for line in map(ast.unparse, statements) if line.startswith("from rackspread.")]
    exec("\n".join(imports), {})
    assert len(imports) > 3


def test_json_examples_are_what_the_api_sends():
    [event], [fleet], [health] = (
        blocks(page(name), "json") for name in ("tasks-and-events", "dashboard", "monitoring")
    )
    for model, text in ((events.Event, event), (FleetMap, fleet), (Readiness, health)):
        read = model.model_validate_json(text)
        assert read.model_dump(mode="json", exclude_unset=True) == json.loads(text)


def test_the_settings_example_is_read(tmp_path, monkeypatch):
    (tmp_path / "rackspread.toml").write_text(*blocks(page("settings"), "toml"))
    monkeypatch.chdir(tmp_path)
    assert load_settings().power_timeout_seconds == 300


def test_the_reason_shown_is_the_schedulers():
    def server(name, memory_mb):
        resources = {"resources": {"memory_mb": memory_mb}}
        return scheduling.node(name, manifest=resources, rack=name[:2])

    cluster = scheduling.Cluster(
        [*(server(name, 262144) for name in ("r1-n1", "r1-n2", "r2-n1")), server("r3-n1", 65536)],
        Flavor(name="db", resources={"memory_mb": 131072}),
        scheduling.apart(name="db-apart"),
    )
    plan = cluster.settle(scheduling.machine_set(3, flavor="db", groups=["db-apart"]))
    assert plan.reason.model_dump() == yaml.safe_load(blocks(page("scheduling"), "yaml")[-1])


def test_the_client_example_scales_a_set(embedded, capsys):
    nodes = [manifests.node(f"n{number}") for number in range(5)]
    embedded.api.run(*nodes, manifests.WHOLE, manifests.machine_set("db"))
    [example] = blocks(page("client"), "python")
    assert example.count("http://127.0.0.1:8480") == 1

    exec(example.replace("http://127.0.0.1:8480", embedded.url), {"token": TOKEN})

    printed = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert printed == [f"db-{number}" for number in range(5)]


def test_the_simulator_example_gives_a_fleet():
    names = {}
    exec(blocks(page("simulator"), "python")[0], names)
    assert len(parse_manifests(names["manifests"])) == 49


def test_the_example_table_imports(tmp_path):
    (tmp_path / "servers.csv").write_text(*blocks(page("importing"), "csv"))
    result = imported(tmp_path / "servers.csv", credential="bmc")
    assert result.label("feed") == [["a1", "b1"], "a2"]
    assert None not in result.addresses


def test_the_first_page_lists_every_other():
    docs = ROOT / "docs"
    linked = re.findall(r"\]\(([\w/-]+\.md)", (docs / "README.md").read_text())
    assert {docs / name for name in ("README.md", *linked)} == set(docs.glob("**/*.md"))


@pytest.mark.parametrize("source", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(source):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", source.read_text()):
        name, _, anchor = link.partition("#")
        target = source.parent / name if name else source
        assert target.exists(), link
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in {
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            }, link
