"""What is declared once cannot be forgotten elsewhere."""

import re
import subprocess
import sys

import pytest
from docs.pages import ROOT, blocks, page
from fastapi import APIRouter

from rackspread.api.auth import GuardedRoute
from rackspread.models.operation_types import OPERATION_TYPES
from rackspread.models.states import CLAIM_EDGES

DECLARE = """
from rackspread.models import operation_data as data
from rackspread.models.operation_types import NodeLane, OperationType
"""


def run_python(code):
    return subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("lane", "traits", "missing"),
    [
        ("own", "cleans_up=False, preview='none'", "handler"),
        ("cluster", "cleans_up=False, preview='none'", "planning step"),
        ("own", "cleans_up=True, preview='none'", "abort handler"),
        ("own", "cleans_up=False, preview='handler'", "preview"),
    ],
)
def test_a_type_that_lacks_a_handler_fails_at_import(lane, traits, missing):
    declared = f"OperationType('x', 'power', '{lane}', data.SetArgs, data.NoStep, cancel='alone', "
    done = run_python(
        f"{DECLARE}{declared}while_paused='runs', {traits})\nimport rackspread.tasks.runner"
    )
    assert f"ImportError: operation type x has no {missing}" in done.stderr


def test_the_example_of_a_new_type_runs(tmp_path):
    [example] = blocks((ROOT / "CONTRIBUTING.md").read_text(), "python")
    assert len(example.splitlines()) <= 10
    done = run_python(f"""{DECLARE}
from rackspread.models.operation_data import NodeArgs, NoStep
from rackspread.tasks.engine.attempt import Run
from rackspread.tasks.engine.handlers import handles
from rackspread.tasks.engine.outcomes import Done, Outcome
{example}
from rackspread.config.settings import Settings
from rackspread.control.context import AppContext
from rackspread.store import operations
from rackspread.tasks import runner
from rackspread.tasks.engine.runtime import Runtime
(context := AppContext(Settings(data_dir={str(tmp_path)!r}))).migrate()
with context.database.write() as tx:
    operations.add(tx, new := operations.Request(PING, "n1", NodeArgs(node="n1")))
    stored = operations.get(tx, new.id)
print(runner.run(Runtime(context), stored).result)
""")
    assert "{'node': 'n1'}" in done.stdout, done.stderr


def test_a_route_with_no_role_is_refused():
    with pytest.raises(TypeError, match="declares no role"):
        APIRouter(route_class=GuardedRoute).get("/open")(lambda: None)


def test_no_code_goes_by_the_spelling_of_a_type_or_reads_stored_json_raw():
    names = "|".join(OPERATION_TYPES)
    by_spelling = rf'\.(type|kind\.name) (==|!=|in|not in) \W*"({names})"'
    raw = r"\.(args|spec|step)(\[|\.get\()"
    files = [p for name in ("api", "control", "tasks") for p in ROOT.glob(f"{name}/**/*.py")]
    assert len(files) > 50
    assert [p.name for p in files if re.search(f"{by_spelling}|{raw}", p.read_text())] == []


def test_the_diagram_of_a_claim_is_its_table():
    drawn = re.findall(r"(\S+) --> ([^:]+):", blocks(page("architecture"), "mermaid")[0])
    edges = {(old or "[*]", new or "[*]") for old, nexts in CLAIM_EDGES.items() for new in nexts}
    assert set(drawn) == edges
