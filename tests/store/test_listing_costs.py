"""Ten times as much of everything takes no more statements, and twelve times the rows at most."""

from rackspread.api.routes.metrics import get_metrics
from rackspread.control import dry_run, views
from rackspread.control.manifests.apply import apply
from rackspread.control.nodes import power
from rackspread.models.access import ADMIN
from rackspread.models.fields import matches
from rackspread.models.manifests import COLLECTIONS
from rackspread.models.parsing import parse_manifests
from rackspread.models.requests import PowerMany
from rackspread.store import clusters, fleet_map, machines
from support.counting import counting
from support.manifests import SLICE, WHOLE, apart, machine_set, node, racks


def store(context, *items):
    with context.database.write() as tx:
        apply(context, tx, parse_manifests(items))


def each_of_everything(numbers):
    for number in numbers:
        name, rack = f"x{number}", {"rack": f"r{number}"}
        yield from racks(1, 2, first=number)
        yield {"kind": "Aggregate", "name": name, "selector": rack, "nodes": ["r0-n1"]}
        yield {"kind": "NodeGroup", "name": name, "selector": rack, "max_size": 1}
        yield {**SLICE, "name": name}
        yield apart(name)
        adopt = {f"{name}-{place}": f"r{number}-n{place}" for place in (1, 2)}
        yield machine_set(name, 2, name, affinity_groups=[name], adopt=adopt)


def costs(context):
    def machine_page(tx):
        found = machines.page(tx, "", 1000, selector={}, machine_set=None, mac=None, serial=None)
        return list(views.of_machines(tx, found))

    readings = {
        collection: lambda tx, kind=kind: list(views.page(tx, kind, "", 1000, {}))
        for collection, kind in COLLECTIONS.items()
    }
    readings |= {"machines": machine_page, "map": lambda tx: fleet_map.read(tx, {})}
    readings["metrics"] = lambda _: get_metrics(context)
    found = {}
    for name, read in readings.items():
        with context.database.read() as tx, counting() as found[name]:
            read(tx)
    return found


def test_no_listing_reads_the_fleet_again_for_each_item(new_context):
    context = new_context()
    store(context, *each_of_everything(range(4)))
    few = costs(context)
    store(context, *each_of_everything(range(4, 40)))
    many = costs(context)

    for name, cost in many.items():
        assert 0 < cost.statements == few[name].statements, name
        assert cost.rows_read <= 12 * few[name].rows_read, name
    assert many["affinity-groups"].rows_read >= 80 <= many["aggregates"].rows_read


def test_a_dry_run_of_a_rolling_reboot_reads_its_set_once(new_context):
    context = new_context()
    store(context, WHOLE, {"kind": "Credential", "name": "c", "username": "u", "password": "p"})

    def cost(name, size):
        adopt = {f"{name}-{number}": f"{name}-n{number}" for number in range(size)}
        bmcs = {each: {"address": f"https://{each}.invalid"} for each in adopt.values()}
        nodes = [{**node(each), "bmc": {**bmc, "credential": "c"}} for each, bmc in bmcs.items()]
        budget = {"max_unavailable": size}
        store(context, *nodes, machine_set(name, size, adopt=adopt, disruption=budget))
        request = PowerMany(action="reboot", nodes=list(bmcs))
        with counting() as count:
            shown = dry_run.preview(context, ADMIN, lambda tx: power.power_many(tx, request))
        assert len(shown.stops) == size
        return count

    few, many = cost("few", 6), cost("many", 60)

    assert many.statements <= 12 * few.statements
    assert 60 <= many.rows_read <= 12 * few.rows_read


def page_and_each(context, kind, field):
    """The members by name, which must be the same in a page as when asked for alone."""
    with context.database.read() as tx:
        page = list(views.page(tx, kind, "", 1000, {}))
        assert page == [views.one(tx, kind, each.name) for each in page]
    return {each.name: getattr(each.status, field) for each in page}


def test_a_page_of_aggregates_has_the_nodes_that_each_selector_matches(context):
    nodes = [
        node("n1", rack="r1", feed=["a", "b"]),
        node("n2", rack="r1", feed="a"),
        node("n3", rack="r2", feed="b"),
        node("n4"),
    ]
    selectors = [
        {"rack": "r1"},
        {"feed": "b"},
        {"rack": ["r1", "r2"], "feed": ["b", "c"]},
        {"node": ["n2", "n4"], "rack": "r1"},
        {"room": "r1"},
    ]
    aggregates = [{"name": f"a{n}", "selector": each} for n, each in enumerate(selectors)]
    aggregates += [{"name": "both", "selector": {"rack": "r2"}, "nodes": ["n4", "gone"]}]
    store(context, *nodes, *({"kind": "Aggregate", **a} for a in [*aggregates, {"name": "none"}]))

    expected = {
        f"a{number}": [n["name"] for n in nodes if matches(selector, n["name"], n["labels"])]
        for number, selector in enumerate(selectors)
    }
    expected |= {"both": ["n3", "n4"], "none": []}
    assert page_and_each(context, "Aggregate", "nodes") == expected


def test_a_page_of_groups_has_placed_machines_and_those_that_joined(context):
    store(context, *each_of_everything(range(3)))
    with context.database.write() as tx:
        clusters.lock(tx, "default")
        machines.add(tx, "default", {"x0-pending": "x0"})
        machines.change_many(tx, ["x1-1", "x2-2"], joined=["x0", "x1"])
        machines.change_many(tx, ["x2-2"], stopping=True)

    assert page_and_each(context, "AffinityGroup", "members") == {
        "x0": ["x0-1", "x0-2", "x1-1"],
        "x1": ["x1-1", "x1-2"],
        "x2": ["x2-1"],
    }
