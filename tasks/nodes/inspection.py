"""Learning what servers are: `inspect` and `discover`. Neither writes to a BMC."""

import re
from concurrent import futures
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from ...control import availability, lookup
from ...control.nodes import health
from ...control.nodes import transitions as node_transitions
from ...control.nodes.inspection import bmcs_of
from ...drivers.base import BmcBusy, BmcError, DiscoveryIncomplete, Driver, Host, Target
from ...models.bmc import Bmc, Hardware, SystemKey, system_key
from ...models.errors import Cause
from ...models.manifests import Node
from ...models.operation_data import Discovered, DiscoverStep, NodeArgs, NoStep
from ...models.operation_types import DISCOVER, INSPECT
from ...models.records import Document
from ...models.requests import Discover
from ...store import node_health, nodes
from ..engine.attempt import Attempt, Run
from ..engine.busy_wait import still_busy, wait_for_bmc
from ..engine.driver_pool import Stopping, driver_fault
from ..engine.handlers import handles
from ..engine.outcomes import Done, Outcome, ended
from .health import Probe

_Answer: TypeAlias = tuple[list[Document], BmcError | None]
"""The manifest of each host that one address gave, and why any is missing."""


@handles(INSPECT)
def inspect(run: Run[NodeArgs, NoStep]) -> Outcome:
    drivers = run.runtime.drivers
    with run.runtime.database.read() as tx:
        node = lookup.node(tx, run.op.args.node)
        run.cluster = node.cluster
        target = drivers.target(tx, node.name, node.bmc)
        probe = Probe(target, node, node_health.get_many(tx, [node.name]).get(node.name))
    known = Hardware.model_validate(node.hardware) if node.hardware else None
    try:
        hardware = drivers.call(target, lambda driver: _read_hardware(driver, target, known))
    except BmcBusy as busy:
        with run.write() as tx:
            if (wait := wait_for_bmc(run, tx, busy)) is None:
                raise still_busy(run, busy) from None
            node_transitions.record_fault(tx, lookup.node(tx, node.name), busy.cause)
            availability.announce_on_nodes(tx, [node.name])
            return run.commit(tx, wait)
    with suppress(BmcError):  # The health audit looks for the sensors too.
        drivers.call(target, partial(probe.read, search=True))
    with run.write() as tx:
        health.record(tx, run.runtime.settings, [probe.reading])
        node = lookup.node(tx, node.name)
        was_silent = node.silent
        node_transitions.inspected(tx, node, hardware)
        availability.announce_on_nodes(tx, [node.name] if was_silent else [])
        return run.commit(tx, Done(hardware.model_dump()))


async def _read_hardware(driver: Driver, target: Target, known: Hardware | None) -> Hardware:
    """Inspect a server. One that is not on may hide parts, such as GPUs, so those are kept."""
    found = await driver.inspect(target)
    completed = found.completed_from(known) if known else found
    if completed != found and await driver.read_power(target) != "on":
        return completed
    return found


@handles(DISCOVER)
def discover(run: Run[Discover, DiscoverStep]) -> Outcome:
    """Return a manifest for each host, and the cause for each address that gave none."""
    bmcs = bmcs_of(run.op.args)
    answers = (run.op.step or DiscoverStep()).answered
    busy: dict[str, tuple[list[Document], BmcError]] = {}
    unanswered = [bmc for bmc in bmcs if bmc.address not in answers]
    for address, (found, error) in _ask(run, unanswered).items():
        if error and error.code == BmcBusy.code:
            busy[address] = found, error
        else:
            answers[address] = Discovered(items=found, failure=error and error.cause)
    if busy:
        with run.write() as tx:
            if wait := wait_for_bmc(run, tx, *(error for _, error in busy.values())):
                return run.commit(tx, replace(wait, step=DiscoverStep(answered=answers)))
    for address, (found, error) in busy.items():
        answers[address] = Discovered(items=found, failure=still_busy(run, error).cause)

    items: dict[SystemKey, dict[str, Any]] = {}
    failures: list[dict[str, str]] = []
    for bmc in bmcs:
        answer = answers[bmc.address]
        items |= {system_key(item["bmc"]["address"]): item for item in answer.items}
        if answer.failure:
            failures.append({"address": bmc.address, **answer.failure.model_dump()})
    result = {"items": list(items.values()), "failures": failures}
    return ended(result, Cause.model_validate(failures[0]) if failures else None)


def _ask(attempt: Attempt, bmcs: list[Bmc]) -> dict[str, _Answer]:
    """Ask the BMCs all at once, and return each address's answer."""
    runtime = attempt.runtime
    with runtime.database.read() as tx:
        targets = [runtime.drivers.target(tx, bmc.address, bmc) for bmc in bmcs]
        enrolled = nodes.addresses_at(tx, {bmc.system.origin for bmc in bmcs})
    calls = {_start(attempt, target): target for target in targets}
    while futures.wait(calls, timeout=0.1).not_done:
        if runtime.stopping.is_set():
            raise Stopping
    known = {system_key(address): name for name, address in enrolled.items()}
    return {target.bmc.address: _answer(call, target, known) for call, target in calls.items()}


def _start(attempt: Attempt, target: Target) -> futures.Future[list[Host]]:
    return attempt.runtime.drivers.start(target, lambda driver: driver.discover(target))


def _answer(
    call: futures.Future[list[Host]], target: Target, known: dict[SystemKey, str]
) -> _Answer:
    try:
        hosts, error = call.result(), None
    except DiscoveryIncomplete as incomplete:
        hosts, error = incomplete.hosts, incomplete
    except BmcError as failure:
        return [], failure
    try:
        alone = len(hosts) == 1 and error is None
        return [_manifest(host, target.bmc, known, alone) for host in hosts], error
    except Exception as fault:
        return [], driver_fault(target, fault)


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
