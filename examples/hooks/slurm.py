"""A hook that lets Slurm's jobs finish before their node stops. Run it as a Slurm operator.

Slurm's nodes must have the names of Rackspread's. A node that somebody else drained stays so.
"""

from endpoint import NotYet, run, serve

OUR_REASON = "rackspread: "


def look(node):
    """Return the node's state, and the reason why it is drained or down."""
    found = run("sinfo", "--noheader", "--all", "--Node", f"--nodes={node}", "--format=%T|%E")
    if not found:
        raise NotYet(f"Slurm has no node {node}")
    return found.splitlines()[0].split("|", 1)


def before_stop(call):
    node = call["node"]
    state, _ = look(node)
    if not state.startswith(("drain", "fail")):
        reason = f"reason={OUR_REASON}{call['action']}"
        run("scontrol", "update", f"nodename={node}", "state=drain", reason)
    if jobs := run("squeue", "--noheader", "--all", f"--nodelist={node}", "--format=%i").split():
        raise NotYet(f"{node} still has jobs: {', '.join(jobs[:10])}")


def after_start(call):
    node = call["node"]
    state, reason = look(node)
    if state.endswith("*"):
        raise NotYet(f"slurmd on {node} is not responding")
    if reason.startswith(OUR_REASON):
        # This also ends the `down` that follows a reboot which Slurm did not order.
        run("scontrol", "update", f"nodename={node}", "state=resume")


def aborted(call):
    if look(call["node"])[1].startswith(OUR_REASON):
        run("scontrol", "update", f"nodename={call['node']}", "state=undrain")


if __name__ == "__main__":
    serve(before_stop, after_start, aborted)
