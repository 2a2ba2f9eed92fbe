"""Learning what servers are: `inspect` and `discover`. Neither writes to a BMC."""

import re
from collections import Counter
from concurrent import futures
from typing import Any
from urllib.parse import urlsplit

from ..control import lookup, node_state
from ..control.hardware import bmcs_of
from ..drivers.base import BmcError, Host, Target
from ..models.bmc import Bmc, system_key
from ..models.errors import Cause
from ..models.manifests import Node
from ..models.requests import Discover
from ..store import nodes, operations
from .attempt import Attempt
from .bmcs import Stopping


def inspect(attempt: Attempt) -> None:
    bmcs = attempt.runtime.bmcs
    with attempt.runtime.database.read() as tx:
        node = lookup.node(tx, attempt.operation.target)
        attempt.cluster = node.cluster
        target = bmcs.target(tx, node.name, Bmc.model_validate(node.spec["bmc"]))
    hardware = bmcs.call(target, lambda driver: driver.inspect(target)).model_dump()
    with attempt.write() as tx:
        node = lookup.node(tx, node.name)
        seen = node_state.after_reading(node, None, tx.now)
        macs = nodes.macs_of(node.spec, hardware)
        node_state.update(tx, node, hardware=hardware, macs=macs, **seen)
        attempt.succeed(tx, hardware)


def discover(attempt: Attempt) -> None:
    """The result has a manifest for each host, and the cause for each address that gave none."""
    runtime = attempt.runtime
    wanted = bmcs_of(Discover.model_validate(attempt.operation.args))
    with runtime.database.read() as tx:
        targets = [runtime.bmcs.target(tx, bmc.address, bmc) for bmc in wanted]
        enrolled = nodes.addresses_at(tx, {bmc.system.origin for bmc in wanted})
    calls = {_ask(attempt, target): target for target in targets}
    while futures.wait(calls, timeout=0.1).not_done:
        if runtime.stopping.is_set():
            raise Stopping

    found: dict[tuple[str, str], tuple[Host, Bmc]] = {}
    failures: list[dict[str, str]] = []
    for call, target in calls.items():
        try:
            found |= {system_key(host.address): (host, target.bmc) for host in call.result()}
        except BmcError as error:
            failures.append({"address": target.bmc.address, **error.cause.model_dump()})
    result = {"items": _manifests(list(found.values()), enrolled), "failures": failures}
    with attempt.write() as tx:
        if failures:
            cause = Cause(code=failures[0]["code"], message=failures[0]["message"])
            operations.end(tx, attempt.operation, "failed", result=result, error=cause)
        else:
            attempt.succeed(tx, result)


def _ask(attempt: Attempt, target: Target) -> futures.Future[list[Host]]:
    return attempt.runtime.bmcs.start(target, lambda driver: driver.discover(target))


def _manifests(hosts: list[tuple[Host, Bmc]], enrolled: dict[str, str]) -> list[dict[str, Any]]:
    per_bmc = Counter(bmc.system.origin for _, bmc in hosts)
    known = [(name, system_key(address)) for name, address in enrolled.items()]
    manifests: list[dict[str, Any]] = []
    for host, bmc in hosts:
        system = system_key(host.address)
        alone = per_bmc[bmc.system.origin] == 1
        name = next((name for name, key in known if key.overlaps(system)), _name(host, alone))
        node = Node(
            name=name,
            labels={"rack": host.rack} if host.rack else {},
            resources=host.hardware.resources(),
            macs=host.hardware.macs,
            bmc=bmc.model_copy(update={"address": host.address}),
        )
        manifests.append({"kind": node.kind, **node.model_dump(mode="json", exclude_defaults=True)})
    return manifests


def _name(host: Host, alone: bool) -> str:
    """After the BMC's address, since hosts of one BMC can share a serial number."""
    url = urlsplit(host.address)
    parts = [url.hostname, url.port, None if alone else url.path.rstrip("/").rpartition("/")[2]]
    joined = "-".join(str(part) for part in parts if part)
    return re.sub(r"[^A-Za-z0-9._-]+", "-", joined).strip("-._")[:200] or "node"
