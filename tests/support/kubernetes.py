"""A Kubernetes control plane on loopback. It has no kubelet, so no pod runs."""

import base64
import contextlib
import json
import secrets
import ssl

import httpx
import trustme

from support import environments
from support.daemons import Programs, is_listening
from support.waiting import LOOPBACK, free_port

VERSION = "1.34.3"
ETCD_VERSION = "3.4.16"
INSTALLED = "kube/installed.txt"
TIMEOUT_SECONDS = 180
QPS = 5000
"""The default of 50 requests a second would be all that a benchmark measured."""


def install(cache):
    """Returns the folder of the programs."""
    packages = [f"kubernetes-{part}={VERSION}" for part in ("server", "client")]
    environments.from_conda_forge(cache / "kube", [*packages, f"etcd={ETCD_VERSION}"])
    return cache / "kube/bin"


@contextlib.contextmanager
def running(bin_folder, folder, controllers=()):
    """Runs etcd, kube-apiserver, kube-scheduler and the named controllers."""
    with Programs(folder) as programs:
        cluster = Cluster(programs, bin_folder)
        with cluster.api:
            cluster.start(controllers)
            yield cluster


class Cluster:
    def __init__(self, programs, bin_folder):
        self.bin_folder = bin_folder
        self.port = free_port()
        self.url = f"https://{LOOPBACK}:{self.port}"
        self.authority = trustme.CA()
        """It signs the server's certificate, and those of clients."""
        self.admin_kubeconfig = programs.folder / "kubeconfig.json"
        self._programs = programs
        self._token = secrets.token_hex(16)
        self.api = httpx.Client(
            base_url=self.url,
            headers={"Authorization": f"Bearer {self._token}"},
            verify=ssl.create_default_context(cadata=self.authority.cert_pem.bytes().decode()),
            timeout=TIMEOUT_SECONDS,
            trust_env=False,
        )

    @property
    def roles(self):
        return {"product": [self.api_server.pid, self.scheduler.pid], "database": [self.etcd.pid]}

    def kubeconfig(self, user, **cluster):
        trust = {"certificate-authority-data": inline(self.authority.cert_pem)}
        return kubeconfig({"server": self.url, **trust, **cluster}, user)

    def start(self, controllers):
        self._write_credentials()
        self._start_api_server(self._start_etcd())
        self._start_scheduler()
        if controllers:
            self._start_controllers(controllers)

    def _write_credentials(self):
        folder, certificate = self._programs.folder, self.authority.issue_cert(LOOPBACK)
        self.authority.cert_pem.write_to_path(folder / "ca.crt")
        certificate.cert_chain_pems[0].write_to_path(folder / "tls.crt")
        certificate.private_key_pem.write_to_path(folder / "tls.key")
        (folder / "tokens.csv").write_text(f"{self._token},admin,admin,system:masters\n")
        self.admin_kubeconfig.write_text(self.kubeconfig({"token": self._token}))

    def _start_etcd(self):
        port = free_port()
        clients, peers = f"http://{LOOPBACK}:{port}", f"http://{LOOPBACK}:{free_port()}"
        command = [
            self.bin_folder / "etcd",
            "--data-dir=etcd",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
        ]
        self.etcd = self._programs.start("etcd", command, lambda: is_listening(port))
        return clients

    def _start_api_server(self, etcd_url):
        command = [
            self.bin_folder / "kube-apiserver",
            f"--etcd-servers={etcd_url}",
            f"--bind-address={LOOPBACK}",
            f"--advertise-address={LOOPBACK}",
            f"--external-hostname={LOOPBACK}",
            f"--secure-port={self.port}",
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=192.0.2.0/24",
            "--tls-cert-file=tls.crt",
            "--tls-private-key-file=tls.key",
            "--client-ca-file=ca.crt",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            f"--service-account-issuer={self.url}",
            "--service-account-key-file=tls.crt",
            "--service-account-signing-key-file=tls.key",
            # These wait for controllers that do not run here.
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
        ]
        self.api_server = self._programs.start("api-server", command, self._is_ready)

    def _is_ready(self):
        paths = ("/readyz", "/api/v1/namespaces/default")
        try:
            return all(self.api.get(path).is_success for path in paths)
        except httpx.TransportError:
            return False

    def _start_scheduler(self):
        settings = {
            "apiVersion": "kubescheduler.config.k8s.io/v1",
            "kind": "KubeSchedulerConfiguration",
            "leaderElection": {"leaderElect": False},
            "clientConnection": {"kubeconfig": "kubeconfig.json", "qps": QPS, "burst": QPS},
        }
        (self._programs.folder / "scheduler.json").write_text(json.dumps(settings))
        command = [self.bin_folder / "kube-scheduler", "--config=scheduler.json", "--secure-port=0"]
        self.scheduler = self._programs.start("scheduler", command)

    def _start_controllers(self, controllers):
        command = [
            self.bin_folder / "kube-controller-manager",
            f"--controllers={','.join(controllers)}",
            "--kubeconfig=kubeconfig.json",
            f"--kube-api-qps={QPS}",
            f"--kube-api-burst={QPS}",
            "--leader-elect=false",
            "--secure-port=0",
            "--service-account-private-key-file=tls.key",
            "--root-ca-file=ca.crt",
        ]
        self._programs.start("controllers", command)


def inline(pem):
    return base64.b64encode(pem.bytes()).decode()


def kubeconfig(cluster, user):
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "c", "cluster": cluster}],
        "users": [{"name": "u", "user": user}],
        "contexts": [{"name": "test", "context": {"cluster": "c", "user": "u"}}],
        "current-context": "test",
    }
    return json.dumps(config)
