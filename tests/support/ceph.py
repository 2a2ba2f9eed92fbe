"""A Ceph cluster on loopback, with one OSD on each host. The OSDs keep their data in memory."""

import json
import os
import subprocess
import uuid

from support import environments
from support.daemons import is_listening, is_on_loopback
from support.waiting import LOOPBACK, free_port, wait_for

PACKAGES = ("ceph-common", "ceph-base", "ceph-mon", "ceph-mgr", "ceph-osd")
INSTALLED = "ceph/installed.txt"


def install(cache):
    """Returns the root of the unpacked packages."""
    environments.from_debian(cache / "ceph", PACKAGES)
    return cache / "ceph"


def libraries(root):
    """Returns the environment in which the unpacked programs find their libraries."""
    own = next(root.glob("usr/lib/*/ceph"))
    return {"LD_LIBRARY_PATH": ":".join(map(str, [own, own.parent, *root.glob("lib/*-gnu")]))}


class Cluster:
    """Runs for as long as `programs` does. Its one pool has a copy on each of three hosts."""

    HOSTS = ("n0", "n1", "n2")

    def __init__(self, programs, root):
        self._programs, self._bin = programs, root / "usr/bin"
        folder, port, fsid = programs.folder, free_port(), uuid.uuid4()
        own = next(root.glob("usr/lib/*/ceph"))
        self.environment = {
            "PATH": f"{self._bin}:{os.defpath}",
            **libraries(root),
            "PYTHONPATH": str(root / "usr/lib/python3/dist-packages"),
            "CEPH_CONF": str(folder / "ceph.conf"),
        }
        monitor = f"[v2:{LOOPBACK}:{port}]"
        settings = {
            "fsid": fsid,
            "mon_host": monitor,
            "ms_bind_msgr1": "false",
            **{f"auth_{side}_required": "none" for side in ("cluster", "service", "client")},
            **{f"{daemon}_data": folder / "$name" for daemon in ("mon", "mgr", "osd")},
            **dict.fromkeys(("run_dir", "crash_dir", "mgr_module_path"), folder / "empty"),
            **dict.fromkeys(("log_file", "mon_cluster_log_file"), folder / "$name.out"),
            "admin_socket": '""',
            "plugin_dir": own,
            "erasure_code_dir": own / "erasure-code",
            "osd_class_dir": own.parent / "rados-classes",
            "osd_objectstore": "memstore",
            "osd_pool_default_pg_autoscale_mode": "off",
            "mon_data_avail_crit": 0,
            "paxos_propose_interval": 0.05,
            "mgr_stats_period": 1,
            "mgr_tick_period": 1,
        }
        lines = ["[global]", *(f"{key} = {value}" for key, value in settings.items())]
        for kind in ("mgr", "osd"):
            lines += [f"[{kind}]", f"public_addr = {LOOPBACK}", f"cluster_addr = {LOOPBACK}"]
        (folder / "ceph.conf").write_text("\n".join(lines) + "\n")
        for name in ("empty", "mgr.a", *(f"osd.{number}" for number in range(len(self.HOSTS)))):
            (folder / name).mkdir()

        self._run("monmaptool", "--create", f"--fsid={fsid}", "--addv", "a", monitor, "monmap")
        self._run("ceph-mon", "--id=a", "--mkfs", "--monmap=monmap")
        daemons = [
            self._start("mon", "a", ready=lambda: is_listening(port)),
            self._start("mgr", "a"),
        ]
        self.osds = {}
        for number, host in enumerate(self.HOSTS):
            self.ask("osd", "new", str(osd_id := uuid.uuid4()))
            self._run("ceph-osd", f"--id={number}", "--mkfs", f"--osd-uuid={osd_id}")
            self.start_osd(host)
        self.ask("osd", "pool", "create", "data", "1")
        wait_for(self.is_clean, "Ceph's pool to be clean", 120)
        assert all(map(is_on_loopback, [*daemons, *self.osds.values()])), "Ceph is not on loopback"

    def start_osd(self, host):
        location = f"--crush-location=root=default host={host}"
        self.osds[host] = self._start("osd", self.HOSTS.index(host), location)

    def ask(self, *words):
        command = [self._bin / "ceph", "--format=json", "--connect-timeout=60", *words]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout.strip() or "null")

    def is_clean(self):
        states = self.ask("status")["pgmap"]["pgs_by_state"]
        return {each["state_name"] for each in states} == {"active+clean"}

    def _run(self, program, *arguments):
        self._programs.run(program, [self._bin / program, *arguments], **self.environment)

    def _start(self, kind, name, *options, ready=lambda: True):
        command = [self._bin / f"ceph-{kind}", "--foreground", f"--id={name}", *options]
        return self._programs.start(f"{kind}.{name}", command, ready, **self.environment)
