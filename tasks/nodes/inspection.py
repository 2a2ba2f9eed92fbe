"""Learning what servers are: `inspect` and `discover`. Neither writes to a BMC."""

import re
from concurrent import futures
from typing import Any
from urllib.parse import urlsplit

from ...control import lookup
from ...control.nodes import transitions as node_transitions
from ...control.nodes.inspection import bmcs_of
from ...drivers.base import BmcError, DiscoveryIncomplete, Host, Target
from ...models.bmc import Bmc, SystemKey, system_key
from ...models.errors import Cause
from ...models.manifests import Node
from ...models.operation_data import (
    NodeArgs,
    NoStep,
)
from ...models.operation_types import (
    DISCOVER,
    INSPECT,
)
from ...models.requests import Discover
from ...store import nodes
from ..engine.attempt import Attempt, Run
from ..engine.driver_pool import Stopping, driver_fault
from ..engine.handlers import handles
from ..engine.outcomes import Done, Outcome, ended


@handles(INSPECT)
def inspect(run: Run[NodeArgs, NoStep]) -> Outcome:
    drivers = run.runtime.drivers
    with run.runtime.database.read() as tx:
        node = lookup.node(tx, run.op.args.node)
        run.cluster = node.cluster
        target = drivers.target(tx, node.name, node.bmc)
    hardware = drivers.call(target, lambda driver: driver.inspect(target))
    with run.write() as tx:
        node_transitions.inspected(tx, lookup.node(tx, node.name), hardware)
        return run.commit(tx, Done(hardware.model_dump()))


@handles(DISCOVER)
def discover(run: Run[Discover, NoStep]) -> Outcome:
    """Return a manifest for each host, and the cause for each address that gave none."""
    runtime = run.runtime
    wanted = bmcs_of(run.op.args)
    with runtime.database.read() as tx:
        targets = [runtime.drivers.target(tx, bmc.address, bmc) for bmc in wanted]
        enrolled = nodes.addresses_at(tx, {bmc.system.origin for bmc in wanted})
    calls = {_ask(run, target): target for target in targets}
    while futures.wait(calls, timeout=0.1).not_done:
        if runtime.stopping.is_set():
            raise Stopping

    known = {system_key(address): name for name, address in enrolled.items()}
    items: dict[SystemKey, dict[str, Any]] = {}
    failures: list[dict[str, str]] = []
    for call, target in calls.items():
        manifests, error = _answer(call, target, known)
        items |= manifests
        if error:
            failures.append({"address": target.bmc.address, **error.cause.model_dump()})
    result = {"items": list(items.values()), "failures": failures}
    return ended(result, Cause.model_validate(failures[0]) if failures else None)


def _ask(attempt: Attempt, target: Target) -> futures.Future[list[Host]]:
    return attempt.runtime.drivers.start(target, lambda driver: driver.discover(target))


def _answer(
    call: futures.Future[list[Host]], target: Target, known: dict[SystemKey, str]
) -> tuple[dict[SystemKey, dict[str, Any]], BmcError | None]:
    """Return the manifest of each host that one address gave, and why any is missing."""
    try:
        hosts, error = call.result(), None
    except DiscoveryIncomplete as incomplete:
        hosts, error = incomplete.hosts, incomplete
    except BmcError as failure:
        return {}, failure
    try:
        alone = len(hosts) == 1 and error is None
        found = {system_key(h.address): _manifest(h, target.bmc, known, alone) for h in hosts}
    except Exception as fault:
        return {}, driver_fault(target, fault)
    return found, error


def _manifest(host: Host, bmc: Bmc, known: dict[SystemKey, str], alone: bool) -> dict[str, Any]:
    system = system_key(host.address)
    name = next((name for key, name in known.items() if key.overlaps(system)), _name(host, alone))
    node = Node(
        name=name,
        labels={"rack": host.rack} if host.rack else {},
        resources=host.hardware.resources(),
        macs=host.hardware.macs,
        bmc=bmc.model_copy(update={"address": host.address}),
    )
    return {"kind": node.kind, **node.model_dump(mode="json", exclude_defaults=True)}


def _name(host: Host, alone: bool) -> str:
    """Name a host after its BMC's address, since hosts of one BMC can share a serial number."""
    url = urlsplit(host.address)
    parts = [url.hostname, url.port, None if alone else url.path.rstrip("/").rpartition("/")[2]]
    joined = "-".join(str(part) for part in parts if part)
    return re.sub(r"[^A-Za-z0-9._-]+", "-", joined).strip("-._")[:200] or "node"
