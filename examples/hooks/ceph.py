"""A hook that stops a Ceph host only when its data stays available. It needs an admin keyring.

CRUSH's hosts must have the names of Rackspread's nodes. The hook takes charge of a host's `noout`
flag, which keeps Ceph from copying the host's data elsewhere while it is away.
"""

import json

from endpoint import NotYet, run, serve


def ceph(*words):
    return json.loads(run("ceph", "--format=json", *words))


def key(host):
    """Name the place where Ceph keeps the epoch in which the host was allowed to stop."""
    return f"rackspread/stopped/{host}"


def before_stop(call):
    host = call["node"]
    osds = [str(osd) for osd in ceph("osd", "ls-tree", host)]
    if not osds:
        return
    if call["action"] in ("release", "move"):  # It will not come back.
        run("ceph", "osd", "safe-to-destroy", *osds)
        return
    # `ok-to-stop` does not know of a host that has been allowed to stop, and is still up.
    state = ceph("osd", "dump")
    for other, flags in state["crush_node_flags"].items():
        if other != host and "noout" in flags:
            raise NotYet(f"{other} has noout, so it may be stopping too")
    run("ceph", "osd", "ok-to-stop", *osds)
    run("ceph", "config-key", "set", key(host), str(state["epoch"]))
    run("ceph", "osd", "set-group", "noout", host)


def after_start(call):
    host, state = call["node"], ceph("osd", "dump")
    tree = ceph("osd", "tree")["nodes"]
    ours = next((each["children"] for each in tree if each["name"] == host), ())
    # Ceph takes some seconds to miss an OSD. Only these two actions may come with no boot.
    has_booted = call["action"] not in ("on", "start")
    stopped_in = ceph("config-key", "dump", key(host)).get(key(host), 0) if has_booted else 0
    for osd in state["osds"]:
        if osd["osd"] in ours and osd["in"]:
            if not osd["up"]:
                raise NotYet(f"osd.{osd['osd']} is not up")
            if osd["up_from"] <= int(stopped_in):
                raise NotYet(f"osd.{osd['osd']} has not started again")
    aborted(call)


def aborted(call):
    if "noout" in ceph("osd", "dump")["crush_node_flags"].get(call["node"], ()):
        run("ceph", "osd", "unset-group", "noout", call["node"])
    run("ceph", "config-key", "rm", key(call["node"]))


if __name__ == "__main__":
    serve(before_stop, after_start, aborted)
