"""The manual's reference tables say what the code has, and nothing else."""

import inspect
import re
from typing import get_args

import httpx
import pytest
import typer
from docs.pages import PAGES, ROOT, column, page, quoted, table_rows
from prometheus_client.parser import text_string_to_metric_families

from rackspread.cli import kinds
from rackspread.cli.main import app
from rackspread.client import Client
from rackspread.client.client import Collection
from rackspread.config.settings import Settings
from rackspread.importers.formats import FORMATS
from rackspread.models import events, requests
from rackspread.models.bmc import Bmc, Boot
from rackspread.models.manifests import COLLECTIONS, KINDS, Disruption, NodeRule, Spread
from rackspread.models.operations import QUEUES, TASK_PREFIX
from rackspread.scheduler.node_groups.expanders import DEFAULT_EXPANDERS
from rackspread.scheduler.plugins import FilterPlugin, RemovalPlugin, ScorePlugin
from rackspread.scheduler.plugins.registry import BUILT_IN_PLUGINS
from rackspread.simulator.service import Simulator
from rackspread.tasks.intake import PUBLIC
from support.site import TOKEN

COMMANDS = typer.main.get_command(app).commands
SHARED_OPTIONS = {"--output", "--dry-run", "--no-wait", "--yes"}


def defaults_of(model):
    """Those that are a plain value, as a table spells them."""
    values = {name: field.default for name, field in model.model_fields.items() if name != "kind"}
    plain = {name: value for name, value in values.items() if isinstance(value, int | float | str)}
    return {name: str(v).lower() if isinstance(v, bool) else str(v) for name, v in plain.items()}


def defaults_in(text):
    found = {}
    for names, values, *_ in table_rows(text):
        spelt = values.replace("`", "").split(", ")
        found |= zip(re.findall("`(.+?)`", names.lower()), spelt, strict=False)
    return found


def test_settings():
    assert column(page("settings")) == {name.upper() for name in Settings.model_fields}
    assert defaults_of(Settings).items() <= defaults_in(page("settings")).items()


def test_settings_that_other_pages_mention():
    text = "".join(path.read_text() for path in PAGES)
    named = set(re.findall(r"RACKSPREAD_([A-Z_]+)", text)) - {"CONFIG"}
    named |= set(re.findall(r"`([A-Z_]+_SECONDS)`", text))
    assert {name.lower() for name in named} <= set(Settings.model_fields)
    repeated = re.findall(r"`([A-Z_]+)` \((\d+)\)", text)
    assert {(name.lower(), value) for name, value in repeated} <= defaults_of(Settings).items()


@pytest.mark.parametrize("kind", KINDS)
def test_manifest_fields(kind):
    section, model = page("manifests", kind), KINDS[kind]
    parts = {"MachineSet": [Spread, Boot, Disruption], "AffinityGroup": [NodeRule]}.get(kind, [])
    fields = {name for each in (model, *parts) for name in each.model_fields}

    assert fields - quoted(section) == {"kind", "name"} - quoted(section)
    assert defaults_of(model).items() <= defaults_in(section).items()
    assert {name for row in table_rows(section) if row[2:] for name in quoted(row[0])} <= fields


def test_bmc_fields():
    table = page("bmcs").partition("\n## ")[0]
    assert column(table) == set(Bmc.model_fields)


def test_commands():
    rows = table_rows(page("commands", "The commands"))
    row_of = {usage.split()[0]: " ".join(row) for row in rows for usage in quoted(row[0])}
    row_of["import"] = " ".join(column(page("importing").partition("\n## ")[0]))
    assert row_of.keys() == set(COMMANDS)

    for name, row in row_of.items():
        listed = set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", row))
        spellings = [{*each.opts, *each.secondary_opts} for each in COMMANDS[name].params]
        options = [each for each in spellings if min(each).startswith("-")]
        assert [each for each in options if not each & (listed | SHARED_OPTIONS)] == [], name
        assert listed <= set().union(*options), name
    assert set(kinds.PLURALS) <= quoted(page("commands").partition("\nKIND is")[2])


def test_import_formats():
    assert column(page("importing").partition("| Option")[0]) == set(FORMATS)


def test_tasks():
    rows = table_rows(page("tasks-and-events", "Tasks"))
    listed = {task.strip("`"): (queue.strip("`"), quoted(kwargs)) for task, queue, kwargs in rows}

    def words_of(kind):
        audits = get_args(requests.AuditName) if kind == "audit" else ()
        return {*getattr(requests, f"{kind.title()}Task").model_fields, *audits}

    public = [kind.name for kind in PUBLIC]
    assert listed == {TASK_PREFIX + kind: (QUEUES[kind], words_of(kind)) for kind in public}


def test_events():
    rows = table_rows(page("tasks-and-events", "Events"))
    listed = {kind: quoted(data) for types, data in rows for kind in quoted(types)}

    models = [m for m in vars(events).values() if isinstance(getattr(m, "event_type", 0), str)]
    assert listed == {model.event_type: set(model.model_fields) for model in models}


def test_audits_and_expanders():
    audits = page("reliability", "Audits").partition("| The power audit")[0]
    assert column(audits) == set(get_args(requests.AuditName))
    expanders = table_rows(page("node-groups", "Which group grows"))
    assert [name.strip("`") for name, _ in expanders] == list(DEFAULT_EXPANDERS)


def test_plugins():
    bases = {"filters": FilterPlugin, "scores": ScorePlugin, "removal": RemovalPlugin}
    rows = [row for row in table_rows(page("plugins", "Built-in plugins")) if len(row) == 4]
    listed = {name.strip("`"): (used.split(", "), quoted(args)) for name, used, args, _ in rows}

    assert listed == {
        name: ([key for key in bases if issubclass(plugin, bases[key])], set(plugin.model_fields))
        for name, plugin in BUILT_IN_PLUGINS.items()
    }


def test_error_codes():
    packages = ("api", "control", "drivers", "models", "scheduler", "store", "tasks", "workers")
    source = "".join(path.read_text() for name in packages for path in ROOT.glob(f"{name}/**/*.py"))
    raised = set(re.findall(r'(?:\bcode ?= ?|_FAULT = |refusal\(\d+, )"(\w+)"', source))
    raised -= {"not_provisioning"}  # Only its message is shown, within a set's reason.
    rows = table_rows(page("api", "Errors"))
    listed = {code for first, second in rows for code in quoted(first) or quoted(second)}
    listed |= column(page("bmcs", "Limits and errors"))
    listed |= column(page("bmcs", "Conditions")) - {"bmc_…"}

    assert listed == raised


def test_routes_with_their_fields_and_parameters(embedded):
    document = httpx.get(f"{embedded.url}/openapi.json", trust_env=False).json()
    words_of = {}
    for routes, *cells in table_rows(page("api", "Reading") + page("api", "Changing")):
        words = {word.partition("=")[0] for word in quoted(" ".join(cells))}
        verb = None
        for given, path in re.findall(r"`(?:([A-Z]+) )?(/v1[^`]*)`", routes):
            verb = given.lower() or verb
            words_of |= {(verb, path.replace("KIND", kind)): words for kind in COLLECTIONS}

    served = {
        (verb, re.sub(r"\{(\w+)\}", lambda found: found[1].upper(), path)): route
        for path, verbs in document["paths"].items()
        for verb, route in verbs.items()
        if path.startswith("/v1")
    }
    assert served.keys() == words_of.keys()
    assert set(COLLECTIONS) <= quoted(page("api", "Reading"))
    for key, route in served.items():
        taken = {each["name"] for each in route.get("parameters", ()) if each["in"] == "query"}
        taken -= {"limit", "after", "dry_run", "force"}
        for body in re.findall(r"schemas/(\w+)", str(route.get("requestBody"))):
            taken |= set(document["components"]["schemas"][body]["properties"])
        assert taken <= words_of[key], key


def test_metrics(embedded):
    headers = {"Authorization": f"Bearer {TOKEN}"}
    text = httpx.get(f"{embedded.url}/metrics", headers=headers, trust_env=False).text
    rows = table_rows(page("monitoring", "Metrics"))
    listed = {name: quoted(labels) for names, labels, _ in rows for name in quoted(names)}

    served = re.findall(r"^# TYPE rackspread_(\w+)", text, re.MULTILINE)
    assert set(served) == listed.keys()
    for name, family in zip(served, text_string_to_metric_families(text), strict=True):
        assert all(each.labels.keys() - {"le"} == listed[name] for each in family.samples), name


def test_client_methods():
    words = set(re.findall(r"\w+", " ".join(quoted(page("client")))))
    with Client("http://127.0.0.1:1") as client:
        collections = {name for name, each in vars(client).items() if isinstance(each, Collection)}
    assert collections | {name for name in dir(Client) if not name.startswith("_")} <= words


def test_simulator_options():
    table = page("simulator").partition("\n## ")[0]
    assert column(table) == set(inspect.signature(Simulator).parameters) - {"nodes"}
