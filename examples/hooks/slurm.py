"""A hook that lets Slurm's jobs finish before their node stops. Run it as a Slurm operator.

Slurm's nodes must have the names of Rackspread's. A node that somebody else drained or set down
stays so.
"""

import re

from endpoint import NotYet, run, serve

OUR_REASON = "rackspread: "


def look(node):
    """Return the node's state, and the reason why it is drained or down."""
    found = run("sinfo", "--noheader", "--all", "--Node", f"--nodes={node}", "--format=%T|%E")
    if not found:
        raise NotYet(f"Slurm has no node {node}")
    return found.splitlines()[0].split("|", 1)


def slurmd_start(node):
    return re.search(r"SlurmdStartTime=\S+", run("scontrol", "show", "node", node))[0]


def before_stop(call):
    node = call["node"]
    state, reason = look(node)
    if reason == "Not responding" or not state.startswith(("drain", "fail", "down", "inval")):
        reason = f"reason={OUR_REASON}{call['action']} {slurmd_start(node)}"
        run("scontrol", "update", f"nodename={node}", "state=drain", reason)
    if jobs := run("squeue", "--noheader", "--all", f"--nodelist={node}", "--format=%i").split():
        raise NotYet(f"{node} still has jobs: {', '.join(jobs[:10])}")


def after_start(call):
    node = call["node"]
    state, reason = look(node)
    if state.endswith("*"):
        raise NotYet(f"slurmd on {node} is not responding")
    if reason.startswith(OUR_REASON):
        # Slurm takes minutes to miss a node. Only these actions may come with no boot.
        if call["action"] not in ("on", "start", "move") and reason.endswith(slurmd_start(node)):
            raise NotYet(f"slurmd on {node} has not started again")
        # This also ends the `down` that follows a reboot which Slurm did not order.
        run("scontrol", "update", f"nodename={node}", "state=resume")


def aborted(call):
    if look(call["node"])[1].startswith(OUR_REASON):
        run("scontrol", "update", f"nodename={call['node']}", "state=undrain")


if __name__ == "__main__":
    serve(before_stop, after_start, aborted)
