"""Objects in a real cluster, and a stand-in for the kubelets of simulated servers."""

import math
import threading
import time
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime

import httpx
import pytest

from support.waiting import wait_for

CONTROLLERS = ("disruption", "replicaset", "serviceaccount-token")
IN_THE_CLUSTER = [pytest.mark.integration, pytest.mark.xdist_group("kubernetes")]

NODES = "/api/v1/nodes"
PODS = "/api/v1/namespaces/default/pods"
BUDGETS = "/apis/policy/v1/namespaces/default/poddisruptionbudgets"
REPLICA_SETS = "/apis/apps/v1/namespaces/default/replicasets"
LEASES = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases"

_CONTAINERS = [{"name": "main", "image": "never-pulled"}]


def _ready(status):
    return [{"type": "Ready", "status": status}]


class Objects:
    def __init__(self, api):
        self.api = api

    def get(self, path):
        return self.api.get(path).raise_for_status().json()

    def create(self, path, name, metadata=(), **parts):
        body = {"metadata": {"name": name, **dict(metadata)}, **parts}
        return self.api.post(path, json=body).raise_for_status().json()

    def patch(self, path, **parts):
        headers = {"Content-Type": "application/merge-patch+json"}
        self.api.patch(path, json=parts, headers=headers).raise_for_status()

    def clear(self):
        def is_empty():  # A ReplicaSet may make one more pod as it goes.
            self.api.delete(PODS, params={"gracePeriodSeconds": 0}).raise_for_status()
            return not self.get(PODS)["items"]

        for path in (REPLICA_SETS, BUDGETS, NODES, LEASES):
            self.api.delete(path, params={"propagationPolicy": "Background"}).raise_for_status()
        wait_for(is_empty, "the pods to go")

    def add_node(self, name):
        room = {"cpu": "64", "memory": "64Gi", "pods": "500"}
        status = {
            "allocatable": room,
            "conditions": _ready("True"),
            "nodeInfo": {"bootID": "first"},
        }
        self.create(NODES, name, {"labels": {"kubernetes.io/hostname": name}}, status=status)
        self.create(LEASES, name, spec={})

    def node(self, name):
        return self.get(f"{NODES}/{name}")

    def labels(self, name):
        labels = self.node(name)["metadata"]["labels"]
        assert labels.pop("kubernetes.io/hostname") == name
        return labels

    def report(self, name, ready="True", boot_id=None, **status):
        info = {"bootID": boot_id} if boot_id else {}
        status |= {"conditions": _ready(ready), "nodeInfo": info}
        self.patch(f"{NODES}/{name}/status", status=status)

    def heartbeat(self, name):
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        self.patch(f"{LEASES}/{name}", spec={"renewTime": now})

    def set_cordon(self, name, is_cordoned):
        self.patch(f"{NODES}/{name}", spec={"unschedulable": is_cordoned or None})

    def cordoned(self):
        nodes = self.get(NODES)["items"]
        return {each["metadata"]["name"] for each in nodes if each["spec"].get("unschedulable")}

    def is_untouched(self):
        """No Node has a cordon, or a record of a drain."""
        return not self.cordoned() and "rackspread/drain" not in self.api.get(NODES).text

    def add_pod(self, name, node, app="other", owner="StatefulSet", annotations=None, **spec):
        metadata = {"labels": {"app": app}, "annotations": annotations}
        if owner:
            reference = {"apiVersion": "apps/v1", "kind": owner, "name": app, "uid": app}
            metadata["ownerReferences"] = [{**reference, "controller": True}]
        spec |= {"nodeName": node, "containers": _CONTAINERS}
        self.create(PODS, name, metadata, spec=spec)
        self.run_pod(name)

    def run_pod(self, name, phase="Running"):
        self.patch(f"{PODS}/{name}/status", status={"phase": phase, "conditions": _ready("True")})

    def end_pod(self, name):
        self.api.delete(f"{PODS}/{name}", params={"gracePeriodSeconds": 0})

    def evicted(self):
        pods = (each["metadata"] for each in self.get(PODS)["items"])
        return {each["name"] for each in pods if "deletionTimestamp" in each}

    def add_replicas(self, app, replicas):
        """They are spread evenly over the Nodes that are not cordoned."""
        selector = {"matchLabels": {"app": app}}
        spread = {"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "labelSelector": selector}
        spread["whenUnsatisfiable"] = "ScheduleAnyway"
        pod = {"containers": _CONTAINERS, "topologySpreadConstraints": [spread]}
        template = {"metadata": {"labels": {"app": app}}, "spec": pod}
        spec = {"replicas": replicas, "selector": selector, "template": template}
        self.create(REPLICA_SETS, app, spec=spec)

    def add_budget(self, app, min_available, healthy, name=None):
        spec = {"minAvailable": min_available, "selector": {"matchLabels": {"app": app}}}
        self.create(BUDGETS, name or app, spec=spec)
        self.await_budget(name or app, healthy)

    def await_budget(self, name, healthy):
        def is_counted():
            status = self.get(f"{BUDGETS}/{name}")["status"]
            return status.get("observedGeneration") and status["currentHealthy"] == healthy

        wait_for(is_counted, f"budget {name} to count {healthy} pods")


class Kubelets(AbstractContextManager):
    """Registers a Node for each simulated server, starts and ends its pods, and keeps the evidence.

    A Node stays Ready while its server reboots, as a real one does through a quick reboot.
    """

    BOOT_SECONDS = 1
    POD_START_SECONDS = 0.3

    def __init__(self, kube, fleet, replicas):
        self.starts_pods = True
        self.fewest_serving = math.inf
        """The least number of pods that served at once, since the first `replicas` did."""
        self.faults = []
        self._kube, self._bmcs = kube, fleet.bmcs
        self._boots = {name: len(bmc.boots) for name, bmc in fleet.bmcs.items()}
        self._replicas = replicas
        self._first_seen = {}
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run)

    def __enter__(self):
        for name in self._bmcs:
            self._kube.add_node(name)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        self._thread.join()

    def _run(self):
        try:
            while not self._stopping.wait(0.15):
                self._look()
        except Exception as error:
            self.faults.append(repr(error))

    def _look(self):
        away = {name for name in self._bmcs if not self._is_up(name)}
        if uncordoned := away and away - self._kube.cordoned():
            self.faults.append(f"{uncordoned} could be given pods while it was away")
        serving = 0
        for pod in self._kube.get(PODS)["items"]:
            name, node = pod["metadata"]["name"], pod["spec"].get("nodeName")
            if node in away:
                self.faults.append(f"{node} was stopped under pod {name}")
            elif "deletionTimestamp" in pod["metadata"]:
                self._kube.end_pod(name)
            elif pod["status"]["phase"] == "Running":
                serving += 1
            elif node and self.starts_pods and self._has_waited(name, self.POD_START_SECONDS):
                with suppress(httpx.HTTPStatusError):  # It may have been evicted since.
                    self._kube.run_pod(name)
        # Pods begin to serve only here, after a count, so no lasting dip is missed.
        if serving == self._replicas or self.fewest_serving < math.inf:
            self.fewest_serving = min(self.fewest_serving, serving)

    def _is_up(self, name):
        bmc = self._bmcs[name]
        if bmc.power != "On":
            return False
        if (boots := len(bmc.boots)) != self._boots[name]:
            if not self._has_waited((name, boots), self.BOOT_SECONDS):
                return False
            self._boots[name] = boots
            self._kube.report(name, boot_id=f"boot-{boots}")
        self._kube.heartbeat(name)
        return True

    def _has_waited(self, key, seconds):
        now = time.monotonic()
        return now - self._first_seen.setdefault(key, now) >= seconds
