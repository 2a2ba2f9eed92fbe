"""Slurm's controller with its tree plugin, on loopback, asked where each job would run.

There is no slurmd, so no job starts: `sbatch --test-only` gives the nodes, and draining holds them.
"""

import getpass
import re
import shutil
import socket
import subprocess

from support import environments
from support.daemons import is_listening, is_on_loopback
from support.waiting import LOOPBACK, free_port

PACKAGES = ("slurmctld", "slurm-client", "slurm-wlm-basic-plugins", "munge", "libmunge2")
INSTALLED = "slurm/installed.txt"


def install(cache):
    """Returns the root of the unpacked packages."""
    environments.from_debian(cache / "slurm", PACKAGES)
    return cache / "slurm"


def tree(spines):
    """Returns the nodes and the topology.conf, given the nodes of each leaf of each spine."""
    lines = [f"SwitchName=core Switches={','.join(spines)}"]
    for spine, leaves in spines.items():
        lines.append(f"SwitchName={spine} Switches={','.join(leaves)}")
        lines += (f"SwitchName={leaf} Nodes={','.join(own)}" for leaf, own in leaves.items())
    nodes = [node for leaves in spines.values() for leaf in leaves.values() for node in leaf]
    return nodes, "\n".join(lines) + "\n"


class Controller:
    """Runs for as long as `programs` does. `topology` is the text of its topology.conf."""

    def __init__(self, programs, root, nodes, topology):
        folder, port = programs.folder, free_port()
        plugins = next(root.glob("usr/lib/*/slurm-wlm"))
        self._root = root
        self.environment = {
            "LD_LIBRARY_PATH": f"{plugins}:{plugins.parent}",
            "SLURM_CONF": str(folder / "slurm.conf"),
        }
        (folder / "topology.conf").write_text(topology)
        settings = {
            "ClusterName": "bench",
            "SlurmctldHost": f"{socket.gethostname().partition('.')[0]}({LOOPBACK})",
            "SlurmctldPort": port,
            "SlurmdPort": free_port(),
            "CommunicationParameters": "NoCtldInAddrAny,NoInAddrAny",
            "SlurmUser": getpass.getuser(),
            "AuthInfo": f"socket={folder / 'munge.socket'}",
            "PluginDir": plugins,
            "StateSaveLocation": folder,
            "SlurmctldPidFile": folder / "slurmctld.pid",
            "MailProg": shutil.which("true"),
            "SelectType": "select/cons_tres",
            "TopologyPlugin": "topology/tree",
            # Nodes in the cloud count as usable, and are not contacted until a job starts.
            "ResumeProgram": shutil.which("true"),
            "SuspendProgram": shutil.which("true"),
            "SuspendTime": 3600,
            "PrivateData": "cloud",  # Despite its name, this shows such nodes to `squeue`.
            "NodeName": f"{','.join(nodes)} CPUs=1 State=CLOUD",
            "PartitionName": "all Nodes=ALL Default=YES",
        }
        (folder / "slurm.conf").write_text("".join(f"{k}={v}\n" for k, v in settings.items()))
        self._start_munge(programs)
        program = next(root.glob("usr/sbin/slurmctld*"))
        process = programs.start(
            "slurmctld", [program, "-D", "-i"], lambda: is_listening(port), **self.environment
        )
        assert is_on_loopback(process), "slurmctld is not on loopback"
        self.version = self.run("scontrol", "--version").split()[-1]

    def place(self, job, size):
        """Returns the nodes that the job gets, or none if it cannot start now."""
        answer = self.run("sbatch", "--test-only", f"--nodes={size}", "--wrap=true", check=False)
        if not (found := re.search(r" on nodes (\S+)", answer)):
            assert "node configuration is not available" in answer or "Required" in answer, answer
            return []
        nodes = self.run("scontrol", "show", "hostnames", found[1]).split()
        self.run("scontrol", "update", f"nodename={found[1]}", "state=drain", f"reason={job}")
        return nodes

    def release(self, job, nodes):
        self.run("scontrol", "update", f"nodename={','.join(nodes)}", "state=undrain")

    def _start_munge(self, programs):
        files = {kind: programs.folder / f"munge.{kind}" for kind in ("key", "pid", "seed")}
        create = [self._root / "usr/sbin/mungekey", "--keyfile", files["key"]]
        programs.run("mungekey", create, **self.environment)
        path = programs.folder / "munge.socket"
        options = [f"--socket={path}", *(f"--{kind}-file={file}" for kind, file in files.items())]
        command = [self._root / "usr/sbin/munged", "--foreground", "--force", *options]
        programs.start("munged", command, path.exists, **self.environment)

    def run(self, program, *arguments, check=True):
        command = [self._root / "usr/bin" / program, *arguments]
        ended = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert not (check and ended.returncode), f"{program} failed: {ended.stderr}"
        return ended.stdout + ended.stderr
