"""The example package, really installed, and plugins that misbehave."""

import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from rackspread.models.errors import Invalid
from rackspread.models.manifests import Policy
from rackspread.scheduler.checker import check
from rackspread.scheduler.planner import decide
from rackspread.scheduler.plugins import deadline
from rackspread.scheduler.reports.explanation import explain
from rackspread.scheduler.validation.catalog import NOTHING_STORED
from rackspread.scheduler.validation.manifests import validate
from support.scheduling import Cluster, machine_set, node, racks
from support.waiting import wait_for

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/plugin"

BROKEN = """
import threading
from rackspread.scheduler.plugins import FilterPlugin, RemovalPlugin, ScorePlugin, Status

class Raises(FilterPlugin, ScorePlugin, RemovalPlugin):
    def check(self, request, node): raise KeyError("oops")
    def score(self, request, rows): raise KeyError("oops")
    def removal_score(self, request, rows): raise KeyError("oops")

class Exits(ScorePlugin):
    def score(self, request, rows): raise SystemExit("oops")

class CannotTell(FilterPlugin):
    def check(self, request, node): return Status.error("oops")

class NoStatus(FilterPlugin):
    def check(self, request, node): return None

class WrongLength(ScorePlugin):
    def score(self, request, rows): return [1.0] * (len(rows) + 1)

class NotANumber(ScorePlugin):
    def score(self, request, rows): return [float("nan")] * len(rows)

class Blocks(FilterPlugin):
    def check(self, request, node):
        if request.machine_set.name == "db":
            WAKE.wait()
        return Status.success()

class Spins(ScorePlugin):
    def score(self, request, rows):
        while request.machine_set.name == "db" and not WAKE.is_set():
            pass
        return rows

WAKE = threading.Event()
NotAPlugin = 3
"""
BROKEN_NAMES = [*re.findall(r"class (\w+)", BROKEN), "NotAPlugin", "Absent"]


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    shutil.copytree(EXAMPLE, source, dirs_exist_ok=True)  # A build leaves files behind.
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check"]
    install = [sys.executable, "-m", "pip", "install", "--quiet", *offline]
    subprocess.run([*install, "--target", site, source], check=True)

    (site / "broken_plugins.py").write_text(BROKEN)
    info = site / "broken_plugins-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: broken-plugins\nVersion: 1\n")
    entries = "".join(f"{name} = broken_plugins:{name}\n" for name in BROKEN_NAMES)
    (info / "entry_points.txt").write_text(f"[rackspread.plugins]\n{entries}")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        yield


FIRMWARE = Policy(
    name="firmware",
    filters=[{"name": "MinimumFirmware", "args": {"version": 7}}],
    scores=[{"name": "NewestFirmware"}],
    removal=[{"name": "NewestFirmware"}],
)


def fleet():
    versions = {"n1": "6", "n2": "8", "n3": "9", "n4": "7"}
    return Cluster([node(name, firmware=version) for name, version in versions.items()], FIRMWARE)


def test_an_installed_plugin_filters_scores_and_picks_who_goes():
    assert validate([FIRMWARE], NOTHING_STORED, unscoped="match") == []
    cluster = fleet()
    assert cluster.settle(machine_set(1, policy="firmware")).placements == {"n3": 1}
    plan = cluster.scale(4)
    assert plan.placements == {"n2": 1, "n3": 1, "n4": 1}
    assert plan.reason.rejected["plugin:MinimumFirmware"] == 1
    assert plan.reason.nodes["n1"] == "has old firmware: 6 < 7"
    assert cluster.scale(2).placements == {"n2": 1, "n3": 1}


def test_the_checker_asks_the_plugin_again():
    cluster = fleet()
    cluster.put(machine_set(1, policy="firmware"))
    decision = decide(cluster, "db")
    cluster.edit_node("n3", labels={"firmware": "1"})
    assert [violation.rule for violation in check(cluster, decision)] == ["plugin:MinimumFirmware"]


def test_the_docs_show_the_example_as_it_is():
    code = (EXAMPLE / "rackspread_firmware.py").read_text()
    assert code in (ROOT / "docs/reference/plugins.md").read_text()


@pytest.mark.parametrize(
    ("use", "message"),
    [
        ({"name": "MinimumFirmware"}, "args.version: is required"),
        ({"name": "MinimumFirmware", "args": {"version": 1, "verison": 1}}, "mean 'version'"),
        ({"name": "MinimumFirmwear"}, "did you mean 'MinimumFirmware'"),
        ({"name": "NotAPlugin"}, "is not a plugin class"),
        ({"name": "Absent"}, "cannot be loaded"),
    ],
)
def test_a_policy_that_misuses_an_installed_plugin_is_refused(use, message):
    with pytest.raises(Invalid, match=message):
        validate([Policy(name="p", filters=[use])], NOTHING_STORED, unscoped="match")


@pytest.mark.parametrize(
    ("section", "name"),
    [
        *(("filters", name) for name in ("Raises", "CannotTell", "NoStatus", "Uninstalled")),
        *(("scores", name) for name in ("Raises", "Exits", "WrongLength", "NotANumber", "Absent")),
    ],
)
def test_a_broken_plugin_fails_only_its_own_plan_and_is_named(section, name):
    cluster = Cluster(racks(a=3), Policy(name="p", **{section: [{"name": name}]}))
    plan = cluster.settle(machine_set(2, policy="p"))
    assert (plan.verdict, plan.pending, plan.error.code) == ("infeasible", 2, "plugin_error")
    assert plan.reason.message == plan.error.message
    assert plan.error.message.startswith(f"plugin {name} failed: ")
    assert explain(cluster, "db", solver_seconds=1).message == plan.error.message
    assert cluster.settle(machine_set(1, name="web")).verdict == "placed"


@pytest.mark.parametrize(("section", "name"), [("filters", "Blocks"), ("scores", "Spins")])
def test_a_plugin_that_hangs_fails_its_own_set_and_is_tried_again_later(section, name, monkeypatch):
    from broken_plugins import WAKE

    def hanging():
        return [each for each in threading.enumerate() if each.name.endswith(f" plugin {name}")]

    monkeypatch.setattr(deadline, "CALL_SECONDS", 1)
    monkeypatch.setattr(deadline, "REST_SECONDS", 0 if name == "Blocks" else 60)
    monkeypatch.setattr(deadline, "_hangs", [])
    cluster = Cluster(racks(a=3), Policy(name="p", **{section: [{"name": name}]}))
    WAKE.clear()
    try:
        for _ in range(2):
            error = cluster.settle(machine_set(1, policy="p")).error
            assert error.message == f"plugin {name} failed: it gave no answer within 1 s"
        assert cluster.settle(machine_set(1, "web", policy="p")).verdict == "placed"
        # A loop is ended. A call that blocks keeps one thread, however often its set is planned.
        wait_for(lambda: len(hanging()) == (name == "Blocks"), "the other calls to end")
    finally:
        WAKE.set()
    wait_for(lambda: not hanging(), "the call to return")
    assert cluster.scale(1).verdict == ("placed" if name == "Blocks" else "infeasible")


def test_a_broken_removal_plugin_removes_nothing_but_does_not_prevent_deletion():
    cluster = Cluster(racks(a=3), Policy(name="p", removal=[{"name": "Raises"}]))
    cluster.settle(machine_set(3, policy="p"))
    assert cluster.scale(1).error.code == "plugin_error"
    assert len(cluster.machines) == 3
    assert cluster.scale(0).verdict == "placed"
    assert not cluster.machines
