"""The servers as a tree of their labels: Slurm's switches, and Ceph's CRUSH buckets.

A branch's name holds the labels of the branches above it. So a rack r1 in each of two zones makes
two branches, and a server's place depends on no other server.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from ipaddress import ip_address
from itertools import pairwise

from ...models.errors import Conflict, Invalid, did_you_mean
from ...models.fields import natural_key
from ...models.inventories import HostNames, Server
from ...models.label_encoding import CEPH, SLURM, encode_path

CRUSH_TYPES = ("chassis", "rack", "row", "pdu", "pod", "room", "datacenter", "zone", "region")
"""Those between `host` and `root` in a new CRUSH map, the narrowest first."""

_SLURM_ROOT = "root"
_CRUSH_ROOT = "default"


def slurm_topology(
    servers: Sequence[Server], levels: Sequence[str] | None, names: HostNames | None
) -> str:
    """Return a `topology.conf` for the tree plugin."""
    _check_levels(servers, levels or [])
    has_leaves = any("leaf" in server.labels for server in servers)
    lowest, *upper = levels or (["leaf", "spine"] if has_leaves else ["rack", "zone"])
    nodes: defaultdict[str, set[str]] = defaultdict(set)
    switches: defaultdict[str, set[str]] = defaultdict(set)
    for name, server in _by_name(servers, names).items():
        # A switch has either nodes or switches, so a server that lacks the label still gets a leaf.
        path = [(lowest, server.labels.get(lowest, []))]
        path += ((key, server.labels[key]) for key in upper if key in server.labels)
        branches = [encode_path(SLURM, path[start:]) for start in range(len(path))]
        nodes[branches[0]].add(name)
        for child, parent in pairwise([*branches, _SLURM_ROOT]):
            switches[parent].add(child)
    return "".join(
        f"SwitchName={switch} {word}={','.join(sorted(below[switch], key=natural_key))}\n"
        for word, below in (("Nodes", nodes), ("Switches", switches))
        for switch in sorted(below, key=lambda name: (name == _SLURM_ROOT, natural_key(name)))
    )


def crush_locations(
    servers: Sequence[Server], levels: Sequence[str] | None, names: HostNames | None
) -> str:
    """Return a line for each server, as a location hook prints it."""
    # A server's PDUs cross the other levels, which one tree cannot hold.
    keys = _crush_keys(servers, levels) if levels else {t: t for t in CRUSH_TYPES if t != "pdu"}
    hosts = _by_name(servers, names)
    taken = {_CRUSH_ROOT}
    lines: list[str] = []
    for name, server in hosts.items():
        path = [(kind, server.labels[key]) for kind, key in keys.items() if key in server.labels]
        buckets = {path[start][0]: encode_path(CEPH, path[start:]) for start in range(len(path))}
        taken.update(buckets.values())
        pairs = [("root", _CRUSH_ROOT), *reversed(buckets.items()), ("host", name)]
        lines.append(" ".join(map("=".join, pairs)) + "\n")
    if clashes := taken & hosts.keys():
        raise Conflict(f"{min(clashes)} would name both a host and another CRUSH bucket")
    return "".join(lines)


def _crush_keys(servers: Sequence[Server], levels: Sequence[str]) -> dict[str, str]:
    """Read `rack` or `datacenter=site`, and return each type's label, the narrowest first."""
    pairs = [(kind, key or kind) for kind, _, key in (each.partition("=") for each in levels)]
    for kind, key in pairs:
        if kind not in CRUSH_TYPES:
            raise Invalid(
                f"level: {kind!r} is not a CRUSH type: write TYPE={key}, "
                f"with one of {', '.join(CRUSH_TYPES)}"
            )
    _check_distinct([kind for kind, _ in pairs])
    _check_levels(servers, [key for _, key in pairs])
    return dict(sorted(pairs, key=lambda pair: CRUSH_TYPES.index(pair[0])))


def _check_levels(servers: Sequence[Server], keys: Sequence[str]) -> None:
    _check_distinct(keys)
    known = {key for server in servers for key in server.labels}
    for key in keys:
        if servers and key not in known:
            raise Invalid(f"level: no node has the label {key!r}{did_you_mean(key, known)}")


def _check_distinct(words: Collection[str]) -> None:
    if len(set(words)) < len(words):
        raise Invalid(f"level: give each only once, not {', '.join(words)}")


def _by_name(servers: Sequence[Server], names: HostNames | None) -> dict[str, Server]:
    found: dict[str, Server] = {}
    for server in servers:
        name = _short_host_name(server) if names == "host" else server.node
        if (other := found.setdefault(name, server)) is not server:
            raise Conflict(f"{other.node} and {server.node} both have the host name {name}")
    return found


def _short_host_name(server: Server) -> str:
    """Return what `hostname -s` would. Without a host name, that is taken to be the node's."""
    if server.host is None:
        return server.node
    with suppress(ValueError):
        ip_address(server.host)
        return server.node
    return server.host.partition(".")[0]
