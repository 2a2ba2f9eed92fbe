"""Answers a hook's call by cordoning, draining and uncordoning the machine's Kubernetes Node.

A call is one short pass, and is repeated, by any worker, until it agrees. So each pass starts from
what the Node says, and keeps nothing.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import aiohttp

from ...models.fields import Labels
from ...models.hooks import LEAVING, Answer, HookCall, Kubernetes
from . import cordon
from .client import ApiError, Client, excerpt
from .cordon import Record, Start, Stop
from .eviction import evict_pods
from .members import Member
from .objects import Node
from .topology import label_patch, node_names

PASS_SECONDS = 13
TRIES = 3
"""How often a pass begins again because somebody else wrote to the Node first."""


async def ask(
    session: aiohttp.ClientSession,
    settings: Kubernetes,
    call: HookCall,
    labels: Labels,
    guard: Callable[[], None],
    *,
    hook: str,
    others_stay: bool = False,
) -> Answer:
    """Make one pass. Raises only what `guard` raises, which is called before each write.

    `others_stay` says that the machine is leaving a server on which others of this hook stay.
    """
    if others_stay and settings.node_name != "machine":
        call = call.model_copy(update={"point": "aborted"})  # They share its kubelet.
    client = Client(session, settings, guard)
    member = Member(call.machine, call.node, call.host, labels)
    obstacle = None
    try:
        async with asyncio.timeout(PASS_SECONDS):
            for _ in range(TRIES):
                try:
                    obstacle = await _one_pass(client, hook, settings, call, member)
                    break
                except ApiError as error:
                    obstacle = str(error)
                    if error.status.reason != "Conflict":
                        break
    except TimeoutError:
        obstacle = f"the API server is slow: the work goes on, {PASS_SECONDS} s at a time"
    return Answer(obstacle is None, obstacle)


async def _one_pass(
    client: Client, hook: str, settings: Kubernetes, call: HookCall, member: Member
) -> str | None:
    """Return what is in the way, if anything."""
    names = node_names(settings, member)
    for name in names:
        if node := await client.node(name):
            break
    else:
        return _without_a_node(call, names)

    if patch := label_patch(hook, settings, member, node.metadata):
        # A label that is refused must hold up no drain. The audit of labels reports it.
        with suppress(ApiError):
            node = await client.patch_node(node.metadata, patch)
    match call.point:
        case "before_stop":
            return await _before_stop(client, settings, call, node)
        case "after_start":
            return await _after_start(client, settings, call, node)
        case "aborted":
            return await _aborted(client, call, node)


def _without_a_node(call: HookCall, names: list[str]) -> str | None:
    # What joins a new machine to the cluster may itself be waiting for that machine to be up.
    if call.point == "aborted" or (call.point == "after_start" and call.action == "start"):
        return None
    if not names:
        return f"node {call.node} has no host, which node_name asks for"
    return f"the cluster has no Node named {' or '.join(names)}"


async def _before_stop(
    client: Client, settings: Kubernetes, call: HookCall, node: Node
) -> str | None:
    record = Record.of(node)
    if not node.spec.unschedulable:
        record.stops.clear()  # Somebody lifted the cordon that they asked for.
    record.starts.pop(call.machine, None)
    earlier = record.stops.get(call.machine)
    since = datetime.now(UTC)
    if earlier and earlier.since and earlier.operation == call.operation:
        since = earlier.since
    record.stops[call.machine] = Stop(
        action=call.action, boot_id=node.boot_id, operation=call.operation, since=since
    )
    await cordon.save(client, node, record, cordon=True)
    obstacle = await evict_pods(client, settings, node, since)
    if obstacle is None and not node.spec.unschedulable:
        # The scheduler may have been binding a pod as we cordoned.
        return f"Node {node.name} is cordoned, and must still be empty at the next call"
    return obstacle


async def _after_start(
    client: Client, settings: Kubernetes, call: HookCall, node: Node
) -> str | None:
    """Ready alone proves nothing: a Node keeps it for most of a minute after its host has gone."""
    record = Record.of(node)
    stop = record.stops.get(call.machine)
    if stop and _must_have_booted(settings, stop, call):
        if node.boot_id == stop.boot_id:
            return f"Node {node.name} has not reported a new boot id"
    elif not await _has_a_new_heartbeat(client, call, node, record):
        return f"the kubelet of Node {node.name} has not been heard since the start"
    if node.ready.status != "True":
        why = excerpt(node.ready.message)
        return f"Node {node.name} is not Ready" + (f": {why}" if why else "")

    # This also ends the stops of machines that have left, for which no call will come.
    record.stops = {
        machine: stop
        for machine, stop in record.stops.items()
        if stop.action not in LEAVING and stop.boot_id == node.boot_id
    }
    record.forget(call.machine)
    await cordon.save(client, node, record)
    return None


def _must_have_booted(settings: Kubernetes, stop: Stop, call: HookCall) -> bool:
    """A server may be on already when it is switched on, or when a machine comes to it."""
    if call.action == "move":
        return settings.node_name == "machine"  # The Node itself has changed servers.
    return call.action not in ("on", "start") and stop.action not in LEAVING


async def _has_a_new_heartbeat(client: Client, call: HookCall, node: Node, record: Record) -> bool:
    """Compare the kubelet's Lease with the one that the first call saw. With no Lease, say yes."""
    if (heartbeat := await client.heartbeat(node.name)) is None:
        return True
    start = record.starts.get(call.machine)
    if start and start.operation == call.operation:
        return heartbeat != start.heartbeat
    record.starts[call.machine] = Start(operation=call.operation, heartbeat=heartbeat)
    await cordon.save(client, node, record)
    return False


async def _aborted(client: Client, call: HookCall, node: Node) -> None:
    record = Record.of(node)
    # A machine stays on this Node, so one that has left it needs no cordon.
    record.stops = {name: stop for name, stop in record.stops.items() if stop.action not in LEAVING}
    record.forget(call.machine)
    await cordon.save(client, node, record)
