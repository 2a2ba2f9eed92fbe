"""The peak memory of `serve` for the largest requests that its limits allow.

    python benchmarks/request_memory.py [CASE ...]

Each case has a new embedded server, whose worker is in the same process. The peak is the kernel's
high-water mark of its resident memory, once the work that the request started has ended.
"""

import argparse
import itertools
import json
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from deployment import CREDENTIAL, machine_set, node
from metering import expect, peak_mib
from rackspread.models import limits
from rackspread.models.requests import MAX_ITEMS
from support.site import Site

TARGET_MIB = 1024
ABANDON_MIB = 3072
ABANDON_SECONDS = 600
FLEET = 100_000
FLAVOR = {"kind": "Flavor", "name": "small", "exclusive": False, "resources": {"cpu": 1}}
CASES = {}


def case(function):
    CASES[function.__name__] = function
    return function


def send(api, path, body, status=200, **query):
    """`body` is a list of items, or bytes."""
    if isinstance(body, list):
        body = json.dumps({"items": body}, separators=(",", ":"), ensure_ascii=False).encode()
    reply = api.http.post(path, content=body, params=query, timeout=ABANDON_SECONDS)
    expect(reply.status_code == status, f"{path} gave {reply.status_code}: {reply.text[:300]}")


def rest(api):
    api.come_to_rest(ABANDON_SECONDS)


def bare(index, **fields):
    return {"kind": "Node", "name": f"n{index}", **fields}


def fleet(**fields):
    return [CREDENTIAL, *({**node(i, bmc=i % 2 == 1), **fields} for i in range(FLEET))]


def roomy_nodes():
    return [bare(index, resources={"cpu": 1000}) for index in range(1000)]


def fitting(items):
    """As many of these as the limit of memory allows, with room for a few small ones."""
    items = list(items)
    totals = itertools.accumulate(limits.parsed_bytes(items))
    return items[: sum(total < 0.995 * limits.MAX_PARSED_BYTES for total in totals)]


def fullest_nodes():
    """Very many items, with as many values each as the most items may have."""
    values = limits.MAX_MANIFEST_VALUES // MAX_ITEMS - 4
    for index in range(MAX_ITEMS - 1):
        yield bare(index, labels={f"label-{n}": f"{index:014}" for n in range(values)})


def nested_nodes(collections=limits.MAX_COLLECTIONS - 100):
    """A mapping of one new key is the value that takes the most memory."""
    count = 10_000
    for index in range(collections // (count + 2)):
        tree = {}
        for chain in range(count // 10):
            leaf = {}
            for depth in range(9):
                leaf = {f"{index}.{chain}.{depth}": leaf}
            tree[str(chain)] = leaf
        yield bare(index, capabilities=tree)


def everything():
    """Sets, machines, long wide text, and small nested nodes whose wide text never repeats."""
    words = (f"\N{ROCKET}{number:x}" for number in itertools.count())
    yield from wide_text()[:128]
    yield machine_set("s" * 200, FLAVOR, replicas=limits.MAX_NEW_MACHINES_IF_LARGE - 128)
    for index in range(128, MAX_ITEMS // 2):
        pairs = {next(words): next(words) for _ in range(6)}
        tree = {next(words): {next(words): pairs}}
        yield bare(index, resources={"cpu": 1}, capabilities=tree)


def machines_and_more():
    """The most machines, beside the most that their request may bring."""
    nested = list(nested_nodes(limits.LARGE_BYTES // 18))
    count = limits.LARGE_ITEMS - len(nested) - 2
    nodes = (bare(f"x{index}", resources={"cpu": 10}) for index in range(count))
    return [*nested, *nodes, *most_machines()]


def wide_text():
    """One emoji makes Python keep 4 bytes for each character of a string."""
    text = {f"k{n}": "\N{ROCKET}" + "x" * 65_500 for n in range(4)}
    each = limits.MAX_FIELD_BYTES["metadata"]
    sets, items = limits.MAX_OTHER_BYTES // each - 1, limits.MAX_BODY_BYTES // each - 1
    return [
        FLAVOR,
        *(machine_set(f"s{n}", FLAVOR, metadata=text) for n in range(sets)),
        *(bare(n, capabilities=text) for n in range(items - sets)),
    ]


def most_machines():
    return [FLAVOR, machine_set("s" * 200, FLAVOR, replicas=limits.MAX_NEW_MACHINES)]


def most_sets():
    count = limits.MAX_OTHER_ITEMS - 1
    replicas = limits.MAX_NEW_MACHINES // count
    return [FLAVOR, *(machine_set(f"s{n}", FLAVOR, replicas=replicas) for n in range(count))]


@case
def refused(api):
    sets = [machine_set(f"s{n}", FLAVOR, replicas=200_000) for n in range(100)]
    send(api, "plan", [FLAVOR, *sets], 422)
    send(api, "plan", b'{"items":[[' + b"[]," * 20_000_000 + b"[]]]}", 413)


@case
def flaws(api):
    many = range(limits.MAX_VALUES - 10)
    send(api, "plan", [bare(0, labels={f"={n}": None for n in many})], 422)
    send(api, "plan", [bare(0, macs=[f"={n}" for n in many])], 422)
    send(api, "plan", [bare(0, **{f"{n:0250}": 0 for n in many})], 422)
    send(api, "plan", [bare(0, **{"k" * 60_000_000: 0})], 422)
    send(api, "power", json.dumps({"nodes": [f"={n}" for n in many]}).encode(), 422)


@case
def apply_fleet(api):
    send(api, "apply", fleet())
    rest(api)


@case
def edit_fleet(api):
    send(api, "apply", fleet())
    send(api, "apply", fleet(watts=400))
    rest(api)
    api.get("map")


@case
def dry_run_fleet(api):
    send(api, "apply", [*fleet(), FLAVOR, machine_set("s", FLAVOR)], dry_run=True)


@case
def apply_fleet_and_set(api):
    send(api, "apply", [*fleet(), FLAVOR, machine_set("s", FLAVOR)])
    rest(api)


@case
def maintain_fleet(api):
    send(api, "apply", fleet())
    zones = [f"z{n}" for n in range(5)]
    send(api, "maintenance", json.dumps({"enabled": True, "selector": {"zone": zones}}).encode())


@case
def apply_fullest(api):
    send(api, "apply", fitting(fullest_nodes()))


@case
def plan_fullest(api):
    send(api, "plan", [*fitting(fullest_nodes()), FLAVOR, machine_set("s", FLAVOR)])


@case
def dry_run_fullest(api):
    send(api, "apply", [*fitting(fullest_nodes()), FLAVOR, machine_set("s", FLAVOR)], dry_run=True)


@case
def apply_nested(api):
    send(api, "apply", list(nested_nodes()))
    expect(len(api.list("nodes")) > 1, "the nodes were not listed")


@case
def dry_run_nested(api):
    send(api, "apply", [*list(nested_nodes()), FLAVOR, machine_set("s", FLAVOR)], dry_run=True)


@case
def dry_run_text(api):
    send(api, "apply", wide_text(), dry_run=True)


@case
def apply_text(api):
    send(api, "apply", wide_text())
    rest(api)
    for collection in ("nodes", "machine-sets", "machines", "operations", "events"):
        api.list(collection)


@case
def plan_text(api):
    send(api, "plan", wide_text())


@case
def list_metadata(api):
    send(api, "apply", [FLAVOR, {**wide_text()[1], "replicas": 1000}])
    rest(api)
    expect(len(api.list("machines")) == 1000, "machines are missing")


@case
def plan_machines(api):
    send(api, "plan", [*roomy_nodes(), *most_machines()])
    send(api, "apply", [*roomy_nodes(), *most_machines()], dry_run=True)


@case
def apply_machines(api):
    send(api, "apply", [*roomy_nodes(), *most_machines()])
    rest(api)
    expect(api.status("machine-sets", "s" * 200)["pending"] == 0, "machines are pending")


@case
def plan_sets(api):
    send(api, "apply", [*roomy_nodes(), *most_sets()], dry_run=True)


@case
def dry_run_everything(api):
    send(api, "apply", fitting(everything()), dry_run=True)


@case
def apply_everything(api):
    send(api, "apply", fitting(everything()))
    rest(api)


@case
def dry_run_machines_and_more(api):
    send(api, "apply", machines_and_more(), dry_run=True)


@case
def apply_machines_and_more(api):
    send(api, "apply", machines_and_more())
    rest(api)


def measure(run):
    """Returns the peak in MiB, and whether the case was abandoned before its end."""
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site:
        pid, ended, abandoned_at = site.server.popen.pid, threading.Event(), []
        deadline = time.monotonic() + ABANDON_SECONDS

        def watch():
            while not ended.wait(0.1):
                if peak_mib(pid) > ABANDON_MIB or time.monotonic() > deadline:
                    abandoned_at.append(peak_mib(pid))
                    site.server.kill()
                    return

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            run(site.api)
        except Exception:
            if not abandoned_at:
                raise
        finally:
            ended.set()
            watcher.join()
        return (abandoned_at[0], True) if abandoned_at else (peak_mib(pid), False)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    names = parser.parse_args().cases or list(CASES)
    if unknown := set(names) - set(CASES):
        parser.error(f"no case is called {', '.join(sorted(unknown))}")
    for name in names:
        start = time.monotonic()
        peak, abandoned = measure(CASES[name])
        verdict = "abandoned" if abandoned else "met" if peak <= TARGET_MIB else "missed"
        print(f"{name:26}{peak:6.0f} MiB {time.monotonic() - start:5.0f} s  {verdict}", flush=True)


if __name__ == "__main__":
    main()
