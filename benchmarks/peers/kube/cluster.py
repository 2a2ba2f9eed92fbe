"""A Kubernetes control plane on loopback: etcd, kube-apiserver and kube-scheduler."""

import contextlib
import json
import secrets
import ssl
from dataclasses import dataclass
from subprocess import Popen

import httpx
import trustme

from support.waiting import LOOPBACK, free_port

from ..programs import Programs, is_listening

TIMEOUT_SECONDS = 180
SCHEDULER_QPS = 5000
"""The default of 50 requests a second would be all that we measured."""


@dataclass
class Cluster:
    api: httpx.Client
    etcd: Popen
    api_server: Popen
    scheduler: Popen

    @property
    def roles(self):
        return {"product": [self.api_server.pid, self.scheduler.pid], "database": [self.etcd.pid]}


@contextlib.contextmanager
def running(bin_folder, folder):
    port, token, authority = free_port(), secrets.token_hex(16), trustme.CA()
    url = f"https://{LOOPBACK}:{port}"
    with (
        Programs(folder) as programs,
        httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {token}"},
            verify=ssl.create_default_context(cadata=authority.cert_pem.bytes().decode()),
            timeout=TIMEOUT_SECONDS,
            trust_env=False,
        ) as api,
    ):
        _write_credentials(programs.folder, authority, token)
        etcd, etcd_url = _start_etcd(programs, bin_folder)
        command = [bin_folder / "kube-apiserver", *_api_server_options(port, etcd_url)]
        api_server = programs.start("api-server", command, lambda: _is_ready(api))
        yield Cluster(api, etcd, api_server, _start_scheduler(programs, bin_folder, url, token))


def _write_credentials(folder, authority, token):
    certificate = authority.issue_cert(LOOPBACK)
    authority.cert_pem.write_to_path(folder / "ca.crt")
    certificate.cert_chain_pems[0].write_to_path(folder / "tls.crt")
    certificate.private_key_pem.write_to_path(folder / "tls.key")
    (folder / "tokens.csv").write_text(f"{token},bench,bench,system:masters\n")


def _start_etcd(programs, bin_folder):
    port = free_port()
    clients, peers = f"http://{LOOPBACK}:{port}", f"http://{LOOPBACK}:{free_port()}"
    command = [
        bin_folder / "etcd",
        "--data-dir=etcd",
        f"--listen-client-urls={clients}",
        f"--advertise-client-urls={clients}",
        f"--listen-peer-urls={peers}",
        f"--initial-advertise-peer-urls={peers}",
        f"--initial-cluster=default={peers}",
    ]
    return programs.start("etcd", command, lambda: is_listening(port)), clients


def _api_server_options(port, etcd_url):
    return [
        f"--etcd-servers={etcd_url}",
        f"--bind-address={LOOPBACK}",
        f"--advertise-address={LOOPBACK}",
        f"--external-hostname={LOOPBACK}",
        f"--secure-port={port}",
        "--endpoint-reconciler-type=none",
        "--service-cluster-ip-range=192.0.2.0/24",
        "--tls-cert-file=tls.crt",
        "--tls-private-key-file=tls.key",
        "--token-auth-file=tokens.csv",
        "--authorization-mode=RBAC",
        f"--service-account-issuer=https://{LOOPBACK}:{port}",
        "--service-account-key-file=tls.crt",
        "--service-account-signing-key-file=tls.key",
        # These wait for controllers, and none runs here.
        "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
    ]


def _is_ready(api):
    try:
        return api.get("/readyz").is_success and api.get("/api/v1/namespaces/default").is_success
    except httpx.TransportError:
        return False


def _start_scheduler(programs, bin_folder, url, token):
    access = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "c", "cluster": {"server": url, "certificate-authority": "ca.crt"}}],
        "users": [{"name": "u", "user": {"token": token}}],
        "contexts": [{"name": "bench", "context": {"cluster": "c", "user": "u"}}],
        "current-context": "bench",
    }
    limits = {"qps": SCHEDULER_QPS, "burst": SCHEDULER_QPS}
    settings = {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "leaderElection": {"leaderElect": False},
        "clientConnection": {"kubeconfig": "kubeconfig.json", **limits},
    }
    (programs.folder / "kubeconfig.json").write_text(json.dumps(access))
    (programs.folder / "scheduler.json").write_text(json.dumps(settings))
    command = [bin_folder / "kube-scheduler", "--config=scheduler.json", "--secure-port=0"]
    return programs.start("scheduler", command)
