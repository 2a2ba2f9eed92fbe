"""A production trace: Alibaba's cluster-trace-gpu-v2023 (Weng et al., USENIX ATC 2023)."""

import csv
from collections import Counter, defaultdict
from pathlib import Path

import pytest

TRACE = Path(__file__).resolve().parents[3] / "shared" / "data" / "openb"


def rows(name):
    with (TRACE / name).open(newline="") as file:
        return list(csv.DictReader(file))


def resources(row, gpu_milli):
    amounts = {
        "cpu_milli": row["cpu_milli"],
        "memory_mb": row["memory_mib"],
        "gpu_milli": gpu_milli,
    }
    return {name: int(amount) for name, amount in amounts.items()}


@pytest.mark.skipif(not TRACE.is_dir(), reason="the openb trace is not beside the checkout")
def test_each_task_is_placed_or_pending_with_a_reason_and_no_node_is_over_committed(own_site):
    api = own_site(distributed=True).api
    has = {
        r["sn"]: resources(r, int(r["gpu"]) * 1000) for r in rows("openb_node_list_all_node.csv")
    }
    tasks = rows("openb_pod_list_default.csv")
    needs = {r["name"]: resources(r, int(r["num_gpu"]) * int(r["gpu_milli"])) for r in tasks}
    shapes = {name: "-".join(map(str, amounts.values())) for name, amounts in needs.items()}
    flavors = {shapes[name]: amounts for name, amounts in needs.items()}
    assert (len(has), len(needs)) == (1523, 8152)

    applied = api.apply(
        *({"kind": "Node", "name": name, "resources": r} for name, r in has.items()),
        *(
            {"kind": "Flavor", "name": n, "exclusive": False, "resources": r}
            for n, r in flavors.items()
        ),
        *({"kind": "MachineSet", "name": name, "flavor": shape} for name, shape in shapes.items()),
    )
    api.ended(applied["operations"][-1], seconds=170)
    api.come_to_rest()

    sets = {each["name"]: each["status"] for each in api.list("machine-sets")}
    machines = api.list("machines")
    used = defaultdict(Counter)
    for machine in machines:
        if machine["node"]:
            used[machine["node"]].update(needs[machine["machine_set"]])
    assert len(machines) == len(needs)
    assert all(used[node][name] <= has[node][name] for node in used for name in has[node])
    pending = [machine["machine_set"] for machine in machines if machine["node"] is None]
    print(f"{len(machines) - len(pending)} placed, {len(pending)} pending")
    for task in pending:
        assert sets[task]["reason"]["message"]
        fits = (all(used[n][r] + need <= has[n][r] for r, need in needs[task].items()) for n in has)
        assert not any(fits), f"{task} is pending, though a node has room"
