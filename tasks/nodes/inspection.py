"""Learning what servers are: `inspect` and `discover`. Neither writes to a BMC."""

import re
from collections import Counter
from concurrent import futures
from typing import Any
from urllib.parse import urlsplit

from ...control import lookup
from ...control.nodes import transitions as node_transitions
from ...control.nodes.inspection import bmcs_of
from ...drivers.base import BmcError, Host, Target
from ...models.bmc import Bmc, system_key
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
from ..engine.driver_pool import Stopping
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
    """The result has a manifest for each host, and the cause for each address that gave none."""
    runtime = run.runtime
    wanted = bmcs_of(run.op.args)
    with runtime.database.read() as tx:
        targets = [runtime.drivers.target(tx, bmc.address, bmc) for bmc in wanted]
        enrolled = nodes.addresses_at(tx, {bmc.system.origin for bmc in wanted})
    calls = {_ask(run, target): target for target in targets}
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
    return ended(result, Cause.model_validate(failures[0]) if failures else None)


def _ask(attempt: Attempt, target: Target) -> futures.Future[list[Host]]:
    return attempt.runtime.drivers.start(target, lambda driver: driver.discover(target))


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
    """Name a host after its BMC's address, since hosts of one BMC can share a serial number."""
    url = urlsplit(host.address)
    parts = [url.hostname, url.port, None if alone else url.path.rstrip("/").rpartition("/")[2]]
    joined = "-".join(str(part) for part in parts if part)
    return re.sub(r"[^A-Za-z0-9._-]+", "-", joined).strip("-._")[:200] or "node"
