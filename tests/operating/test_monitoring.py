"""Metrics, Flower, logs and the list of workers."""

import json
import re
from pathlib import Path

import httpx
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from support.manifests import WHOLE, apart, machine_set, node
from support.site import TOKEN
from support.waiting import free_port, wait_for

ALERTS = Path(__file__).resolve().parents[2] / "compose" / "alerts.yaml"


def scrape(site):
    text = site.api.http.get(f"{site.url}/metrics").raise_for_status().text
    samples = (s for family in text_string_to_metric_families(text) for s in family.samples)
    return {
        (s.name.removeprefix("rackspread_"), *(v for _, v in sorted(s.labels.items()))): s.value
        for s in samples
    }


def test_metrics_count_what_happened_in_any_worker(site, simulate):
    api, fleet = site.api, simulate(1)
    before = scrape(site)
    api.run(node("a", rack="r1"), node("b", rack="r1"), WHOLE, apart(), machine_set(replicas=2))
    api.place(machine_set(replicas=3, affinity_groups=["apart"]))
    fleet.bmcs["r1-n1"].unreachable = True
    credential, server = fleet.manifests()
    api.apply(credential, {**server, "cluster": "edge"})
    api.ended(api.power("r1-n1", "on"))

    now = scrape(site)

    def grown(*key):
        return now[key] - before.get(key, 0)

    assert grown("operations_total", "succeeded", "place") == 1
    assert grown("operation_failures_total", "unschedulable", "place") == 1
    assert (
        grown("operation_seconds_count", "place")
        == grown("operation_seconds_bucket", "+Inf", "place")
        == 2
    )
    assert grown("bmc_errors_total", "bmc_unreachable") == 5
    assert (now["pending_machines", "default"], now["violations", "default"]) == (1, 1)
    assert now["faulty_nodes", "bmc_unreachable"] == 1
    assert now["workers", "power"] == len(api.list("workers")) == max(len(site.workers), 1)
    rules = yaml.safe_load(ALERTS.read_text())["groups"][0]["rules"]
    alerted = {name for rule in rules for name in re.findall(r"rackspread_(\w+)", rule["expr"])}
    # These have no series without a setting, a webhook or a reading. test_alerts.py gives them one.
    optional = ("headroom_", "webhook_", "node_health", "node_excess", "measured_", "power_limit_")
    assert {name for name in alerted if not name.startswith(optional)} <= {k[0] for k in now}
    assert httpx.get(f"{site.url}/metrics", trust_env=False).status_code == 401


@pytest.mark.integration
def test_work_that_no_worker_takes_shows_as_queue_age_and_logs_carry_its_id(own_site):
    site = own_site(distributed=True, workers=0, log_format="json")
    [operation] = site.api.apply(WHOLE, machine_set(replicas=0))["operations"]

    wait_for(lambda: scrape(site)["queue_age_seconds", "placement"] > 0.2, "the queue to age")
    assert site.run("worker", "--check").returncode == 1

    worker = site.start_worker()
    site.api.come_to_rest()
    assert scrape(site)["queue_age_seconds", "placement"] == 0
    worker.wait_for_output("operation succeeded")
    lines = [json.loads(line) for line in worker.output.splitlines() if line.startswith("{")]
    assert [line["event"] for line in lines if line.get("operation") == operation] == [
        "operation succeeded"
    ]
    worker.terminate()
    assert site.api.list("workers") == []


def test_flower_shows_each_task_with_its_arguments_and_true_outcome(distributed, simulate):
    api, fleet, port = distributed.api, simulate(1), free_port()
    process = distributed.spawn("flower", "--port", port)
    process.wait_for_output("Flower is serving")
    flower = httpx.Client(
        base_url=f"http://127.0.0.1:{port}/api", auth=("admin", TOKEN), trust_env=False
    )

    def task(operation):
        return flower.get("tasks").json().get(operation["id"], {})

    # Flower sees only what happens once it is listening.
    wait_for(lambda: task(api.act("audits/housekeeping")), "Flower to hear of a task")
    api.apply(*fleet.manifests(), WHOLE)
    with fleet.hold(reset="On") as power_on:
        done = api.power("r1-n1", "on")
        power_on.wait()
        cancelled = api.power("r1-n1", "off")
        api.post(f"operations/{cancelled['id']}/cancel")
    failed = api.place(machine_set(replicas=2))

    outcomes = {"SUCCESS": done, "FAILURE": failed, "REVOKED": cancelled}
    for state, operation in outcomes.items():
        wait_for(lambda s=state, o=operation: task(o).get("state") == s, f"Flower to show {state}")
    assert task(done)["name"] == "rackspread.power"
    assert "'node': 'r1-n1'" in task(done)["kwargs"]
    assert "unschedulable" in task(failed)["exception"]
    assert flower.get("tasks", auth=("admin", "wrong")).status_code == 401
    assert flower.post(f"task/revoke/{done['id']}").status_code == 403
    assert process.terminate() == 0
