"""No runbook, and no command in one, goes untested."""

import re

import pytest
import typer
from docs.pages import ROOT, quoted

from rackspread.cli.main import app
from support.runbooks import follows

RUNBOOKS = {path.stem: path.read_text() for path in (ROOT / "docs/runbooks").glob("*.md")}

WITH_OUTSIDE_PROGRAMS = {
    "patch-kubernetes": "kubernetes_hook/test_rollout.py",
    "sync-netbox": "support/netbox.py",
}
"""Each of these runs all of its runbook's blocks in a shell of its own."""


def test_every_runbook_is_run_by_a_test():
    tests = ROOT / "tests"
    sources = "".join(path.read_text() for path in tests.glob("*/test_*runbooks.py"))
    followed = set(re.findall(r'^@follows\("([\w-]+)"\)', sources, re.MULTILINE))
    for name, path in WITH_OUTSIDE_PROGRAMS.items():
        assert f'page("runbooks/{name}")' in (tests / path).read_text()
    assert RUNBOOKS.keys() == followed | WITH_OUTSIDE_PROGRAMS.keys()


def test_a_test_that_leaves_out_a_step_fails(tmp_path):
    with pytest.raises(AssertionError, match="leaves out these steps"):
        follows("upgrade")(lambda runbook: None)(tmp_path=tmp_path)


def test_no_command_is_in_a_block_that_the_tests_pass_over():
    for name, text in RUNBOOKS.items():
        openings = re.findall("^ *```.*", text, re.MULTILINE)[::2]
        assert set(openings) <= {"```sh", "```yaml", "```csv"}, name


def test_the_commands_in_sentences_exist():
    commands = typer.main.get_command(app).commands
    lines = [each.split() for text in RUNBOOKS.values() for each in quoted(text)]
    for _, name, *words in (line for line in lines if line[0] == "rackspread" and line[1:]):
        options = {flag for p in commands[name].params for flag in (*p.opts, *p.secondary_opts)}
        assert {word for word in words if word.startswith("-")} <= options, name
