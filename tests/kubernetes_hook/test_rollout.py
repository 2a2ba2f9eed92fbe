"""Rackspread reboots simulated servers whose Nodes are in a real Kubernetes control plane."""

import pytest
from docs.pages import blocks, page
from kubernetes_hook.cluster import IN_THE_CLUSTER, Kubelets

from support.manifests import SLICE, WHOLE, machine_set, node
from support.waiting import wait_for

pytestmark = IN_THE_CLUSTER

SERVERS = ("r1-n1", "r2-n1", "r3-n1", "r4-n1")
PODS, MIN_AVAILABLE = 8, 7
"""The set's budget lets two servers go, so it is the pods' budget that sets the pace."""
REBOOT = ["GracefulShutdown", "On"]


@pytest.fixture
def fleet(simulate):
    return simulate(len(SERVERS), nodes_per_rack=1, powered_on=True)


@pytest.fixture
def kubelets(kube, fleet):
    with Kubelets(kube, fleet, PODS) as running:
        kube.add_replicas("web", PODS)
        kube.add_budget("web", MIN_AVAILABLE, healthy=PODS)
        wait_for(lambda: running.fewest_serving == PODS, "the pods to be counted")
        yield running
    assert running.faults == []
    assert running.fewest_serving >= MIN_AVAILABLE


@pytest.fixture
def hook(kubeconfig):
    def manifest(timeout_seconds=1800, **settings):
        timing = {"period_seconds": 0.2, "timeout_seconds": timeout_seconds}
        kubernetes = {"kubeconfig": kubeconfig, **settings}
        return {"kind": "Hook", "name": "k8s", "kubernetes": kubernetes, **timing}

    return manifest


def workers(**fields):
    adopted = {f"workers-{number}": name for number, name in enumerate(SERVERS)}
    return machine_set("workers", 4, adopt=adopted, disruption={"max_unavailable": 2}, **fields)


def begin_a_rollout_that_the_pods_budget_holds_up(api, fleet, kubelets, hook):
    api.run(*fleet.manifests(), WHOLE, hook, workers(hooks=["k8s"]))
    kubelets.starts_pods = False
    rollout = api.post("machine-sets/workers/rollout", {"action": "reboot"})

    def is_held_up():
        waits = [each["waiting_for"] or "" for each in api.open_operations()]
        return any("pod default/web-" in why and "disruption budget web" in why for why in waits)

    wait_for(is_held_up, "a wait that names the pod and its budget")
    return rollout


def test_the_runbook_works_as_written(embedded, fleet, kube, kubelets, shell, tmp_path):
    runbook = page("runbooks/patch-kubernetes")
    embedded.api.run(*fleet.manifests(), WHOLE, workers())
    (tmp_path / "workers.yaml").write_text(*blocks(runbook, "yaml"))

    said = [shell(block, tmp_path, embedded.environment()) for block in blocks(runbook, "sh")]

    assert "missing=0" in said[2]
    assert kube.labels("r2-n1")["rackspread/rack"] == "r2"
    assert [fleet.log.resets(name) for name in SERVERS] == [REBOOT] * 4
    assert kubelets.fewest_serving == MIN_AVAILABLE
    assert kube.is_untouched()


def test_a_worker_killed_mid_drain_breaks_no_budget(own_site, fleet, kube, kubelets, hook):
    site = own_site(distributed=True, workers=1, lease_seconds=3)
    rollout = begin_a_rollout_that_the_pods_budget_holds_up(site.api, fleet, kubelets, hook())
    site.workers[0].kill()
    assert kube.cordoned()

    kubelets.starts_pods = True
    site.start_worker()

    assert site.api.ended(rollout, 150)["state"] == "succeeded"
    assert [fleet.log.resets(name) for name in SERVERS] == [REBOOT] * 4
    assert kube.is_untouched()


@pytest.mark.parametrize("end", ["cancelled", "failed"])
def test_a_cancel_or_a_time_out_leaves_nothing_cordoned(end, embedded, fleet, kube, kubelets, hook):
    api = embedded.api
    rollout = begin_a_rollout_that_the_pods_budget_holds_up(api, fleet, kubelets, hook())
    assert kube.cordoned()
    if end == "cancelled":
        api.post(f"operations/{rollout['id']}/cancel")
    else:
        api.apply(hook(timeout_seconds=1))

    assert api.ended(rollout)["state"] == end
    wait_for(kube.is_untouched, "every cordon to be lifted")
    assert fleet.log.writes() == []


def test_the_audit_follows_edits_with_no_stop(embedded, kube, hook):
    api = embedded.api
    kube.add_node("n1.example.com")
    kube.add_node("idle")
    n1 = {**node("n1", rack="r1", feed=["a", "b"], pool="k"), "host": "n1.example.com"}
    used = machine_set(replicas=2, selector={"pool": "k"}, hooks=["k8s"])
    others = node("n2", pool="k"), node("idle", rack="r9"), WHOLE
    api.run(n1, *others, hook(topology_labels=["rack", "feed"]), used)
    absent = next(name for name, at in api.nodes_of("db").items() if at == "n2")

    api.apply({**n1, "labels": {"rack": "r2", "pool": "k"}})
    wait_for(lambda: api.audit("labels")["changed"] == 0, "the labels to be up to date")
    assert (kube.labels("n1.example.com"), kube.labels("idle")) == ({"rackspread/rack": "r2"}, {})

    wait_for(
        lambda: (
            kube.heartbeat("n1.example.com") or api.status("machine-sets", "db")["available"] == 2
        ),
        "both to be up",
    )
    api.apply(hook())
    audit = api.succeed("audits/labels")
    assert audit["result"] == {"changed": 1, "missing": 1}
    assert audit["warnings"] == [f"hook k8s finds no Node for {absent}"]
    assert kube.labels("n1.example.com") == {}


def test_the_audit_says_why_it_cannot_reach_the_cluster(embedded, control_plane, hook):
    refused = hook(kubeconfig=control_plane.kubeconfig({"token": "revoked"}))
    embedded.api.run(node("n1"), WHOLE, refused, machine_set(hooks=["k8s"]))
    error = embedded.api.act("audits/labels")["error"]
    assert error["code"] == "labels_not_synced"
    assert error["message"].startswith("hook k8s: the API server answered 401")


def test_a_shared_server_is_drained_for_the_last_of_its_machines(embedded, kube, hook):
    def shared(replicas):
        return machine_set(replicas=replicas, flavor="slice", hooks=["k8s"])

    def is_up():
        kube.heartbeat("n1")
        return api.status("machine-sets", "db")["available"] == 3

    api = embedded.api
    kube.add_node("n1")
    kube.add_pod("web-a", "n1")
    api.run(node("n1"), SLICE, hook(), shared(3))
    wait_for(is_up, "the machines to be up")

    api.run(shared(2))
    assert (kube.is_untouched(), kube.evicted()) == (True, set())

    api.apply(shared(0))
    wait_for(kube.evicted, "the pod to be evicted")
    kube.end_pod("web-a")
    api.settled("db")
    assert kube.cordoned() == {"n1"}

    api.apply(shared(3))
    wait_for(is_up, "new machines to be up")
    assert kube.is_untouched()
