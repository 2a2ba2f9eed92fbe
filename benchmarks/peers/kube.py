"""How fast kube-scheduler binds pods that must be spread over zones.

The pods are created while the scheduler is paused, and only its work on that backlog is timed.
The nodes are API objects with no kubelet, so no pod starts.
"""

import collections
import contextlib
import json
import signal
import time

from metering import await_quiet, expect, median, timing
from support import kubernetes
from workload import ZONES, labels

WARM_UP_PODS = 20

_ZONE = "topology.kubernetes.io/zone"
_PODS = "/api/v1/namespaces/default/pods"
_ONLY_METADATA = {"Accept": "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"}


def install(cache):
    kubernetes.install(cache)


def measure(workload, cache, folder):
    with kubernetes.running(cache / "kube/bin", folder / "kube") as kube:
        for index in range(workload.nodes):
            kube.api.post("/api/v1/nodes", json=_node(index)).raise_for_status()
        _spread(kube, "warm-up", WARM_UP_PODS)
        rounds = [_spread(kube, f"app{n}", workload.nodes) for n in range(workload.rounds)]
    figure = median(rounds)
    figure.notes |= {"version": kubernetes.VERSION, "etcd_version": kubernetes.ETCD_VERSION}
    yield "spread", figure


def _spread(kube, app, count):
    await_quiet(kube.roles)
    kube.scheduler.send_signal(signal.SIGSTOP)
    with timing(count, **kube.roles) as creation:
        for index in range(count):
            created = kube.api.post(_PODS, json=_pod(app, index)).raise_for_status()
    bindings = _bindings(kube, app, since=created.json()["metadata"]["resourceVersion"])
    with contextlib.closing(bindings), timing(count, settle=True, **kube.roles) as figure:
        kube.scheduler.send_signal(signal.SIGCONT)
        bound = set()
        while len(bound) < count:
            bound.add(next(bindings))
    _check_zones(kube, app, count)
    figure.notes = {
        "creation_seconds": creation.seconds,
        "creation_cpu_seconds": creation.cpu_seconds,
    }
    return figure


def _bindings(kube, app, since):
    """The name of each pod as it is bound. The server ends a watch that lags, so it is resumed."""
    deadline = time.monotonic() + kubernetes.TIMEOUT_SECONDS
    wanted = {"watch": True, "labelSelector": f"app={app}", "fieldSelector": "spec.nodeName!="}
    while time.monotonic() < deadline:
        query = {**wanted, "resourceVersion": since}
        with kube.api.stream("GET", _PODS, params=query, headers=_ONLY_METADATA) as watch:
            for event in map(json.loads, watch.raise_for_status().iter_lines()):
                expect(event["type"] != "ERROR", f"the watch failed: {event}")
                since = event["object"]["metadata"]["resourceVersion"]
                yield event["object"]["metadata"]["name"]
    raise TimeoutError(f"the pods of {app} were not bound in {kubernetes.TIMEOUT_SECONDS} s")


def _check_zones(kube, app, count):
    pods = kube.api.get(_PODS, params={"labelSelector": f"app={app}"}).raise_for_status().json()
    indexes = (int(pod["spec"]["nodeName"].removeprefix("n")) for pod in pods["items"])
    zones = collections.Counter(labels(index)["zone"] for index in indexes)
    skew = max(zones.values()) - min(zones.values())
    expect(zones.total() == count and len(zones) == ZONES and skew <= 1, f"uneven zones: {zones}")


def _node(index):
    name, place = f"n{index}", labels(index)
    resources = {"cpu": "128", "memory": "512Gi", "pods": "110"}
    return {
        "metadata": {
            "name": name,
            "labels": {"kubernetes.io/hostname": name, _ZONE: place["zone"], "rack": place["rack"]},
        },
        "status": {
            "capacity": resources,
            "allocatable": resources,
            "conditions": [{"type": "Ready", "status": "True"}],
        },
    }


def _pod(app, index):
    resources = {"requests": {"cpu": "4", "memory": "8Gi"}}
    spread = {
        "maxSkew": 1,
        "topologyKey": _ZONE,
        "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": {"matchLabels": {"app": app}},
    }
    return {
        "metadata": {"name": f"{app}-{index}", "labels": {"app": app}},
        "spec": {
            "containers": [{"name": "main", "image": "never-pulled", "resources": resources}],
            "topologySpreadConstraints": [spread],
        },
    }
