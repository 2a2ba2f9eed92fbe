"""One request that is hard, or whose plugin is broken, costs no other request anything."""

import textwrap

import pytest

from support.manifests import WHOLE, apart, machine_set, node, racks
from support.site import Site
from support.waiting import wait_for

# Installed in the worker by Python's own start-up hook. It stands in for a problem that takes
# HiGHS long: the quick limit is never enough, and the long solve waits for the test's word.
HOOKS = """
    import pathlib, time
    from rackspread.control.placement import order
    from rackspread.scheduler.plugins import FilterPlugin
    from rackspread.tasks.placement import propose

    class Broken(FilterPlugin):
        def check(self, request, node):
            raise KeyError("firmware")

    def slowly(snapshot, name, *, solver_seconds, decide=order.decide, **others):
        while name == "hard" and solver_seconds > 1 and not pathlib.Path("solve").exists():
            time.sleep(0.01)
        seconds = 0 if name == "hard" and solver_seconds < 1 else solver_seconds
        return decide(snapshot, name, solver_seconds=seconds, **others)

    order.decide = slowly

    def hurried(snapshot, decisions, seconds, reconsider=propose.reconsider):
        return reconsider(snapshot, decisions, 0 if "slow-pair" in snapshot.sets else seconds)

    propose.reconsider = hurried
"""


@pytest.fixture(scope="module")
def hooked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hooked")
    (folder / "sitecustomize.py").write_text(textwrap.dedent(HOOKS))
    (info := folder / "broken-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[rackspread.plugins]\nBroken = sitecustomize:Broken\n")
    site = Site(folder)
    site.command = ["env", f"PYTHONPATH={folder}", *site.command]
    with site:
        yield site


def test_a_long_solve_starves_no_other_request(hooked):
    api = hooked.api
    crossing = [
        node("n1", rack="r1", row="w1"),
        node("n2", rack="r1", row="w2"),
        node("n3", rack="r2", row="w1"),
    ]
    hard = machine_set("hard", 2, affinity_groups=["racks", "rows"])
    [placement] = api.apply(*crossing, WHOLE, apart("racks"), apart("rows", "row"), hard)[
        "operations"
    ]
    wait_for(lambda: api.list("operations", type="solve", state="running"), "the long solve")

    api.run(node("other"), machine_set("easy", selector={"node": "other"}))
    assert api.nodes_of("hard") == {}

    (hooked.directory / "solve").touch()
    assert api.ended(placement)["result"]["placements"] == {"n2": 1, "n3": 1}
    api.clear()


@pytest.mark.parametrize("pair", ["pair", "slow-pair"])
def test_the_sets_of_one_file_are_placed_together_however_long_that_takes(hooked, pair):
    api, solves = hooked.api, len(hooked.api.list("operations", type="solve"))
    nodes = [node(name, rack=name[0]) for name in ("a1", "a2", "b1", "c1")]
    group = apart("close") | {"policy": "affinity"}
    sets = machine_set("plain", 2), machine_set(pair, 2, affinity_groups=["close"])

    ended = map(api.ended, api.apply(*nodes, WHOLE, group, *sets)["operations"])

    placements = [each["result"]["placements"] for each in ended]
    assert placements == [{"b1": 1, "c1": 1}, {"a1": 1, "a2": 1}]
    assert len(api.list("operations", type="solve")) - solves == (pair == "slow-pair")
    api.clear()


def test_a_plugin_that_raises_fails_its_plan_by_name_and_no_other(hooked):
    api = hooked.api
    policy = {"kind": "Policy", "name": "buggy", "filters": [{"name": "Broken"}]}

    applied = api.apply(*racks(2), WHOLE, policy, machine_set(policy="buggy"), machine_set("fine"))

    broken, fine = map(api.ended, applied["operations"])
    assert (broken["error"]["code"], "Broken" in broken["error"]["message"]) == (
        "plugin_error",
        True,
    )
    assert fine["state"] == "succeeded"
    api.clear()
