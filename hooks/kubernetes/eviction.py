"""Empties a cordoned Node through the Eviction API, which keeps the PodDisruptionBudgets."""

import asyncio
import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta

from ...models.hooks import Kubernetes
from .client import ApiError, Client, excerpt
from .objects import Node, Pod

AT_ONCE = 10
CORDON_TAKES = timedelta(seconds=10)
"""A pod that is created this long after a cordon tolerates it, or is pinned to the Node."""

_MIRROR = "kubernetes.io/config.mirror"


async def evict_pods(
    client: Client, settings: Kubernetes, node: Node, cordoned_at: datetime
) -> str | None:
    """Evict each pod that can be spared now. Return what is still in the way, if anything."""
    pods = [pod for pod in await client.pods_on(node.name) if not _has_ended(pod)]
    leaving = [pod for pod in pods if not _belongs_to_the_node(pod)]
    running = [pod for pod in leaving if not pod.metadata.deletion_timestamp]
    # A drain that cannot end should disturb no pod.
    if objections := [why for pod in running if (why := _objection(pod, settings))]:
        return _first_of(objections)
    # One that has passed the cordon will only come again, so it goes last and is not awaited.
    late = {pod.name for pod in leaving if _has_passed_the_cordon(pod, cordoned_at)}
    if refusals := await _evict_all(client, [pod for pod in running if pod.name not in late]):
        return _first_of(refusals)
    leaving = [pod for pod in leaving if pod.name not in late]

    # A silent kubelet confirms nothing, and its server may need this very reboot.
    is_silent = node.ready.status == "Unknown"
    if awaited := [pod for pod in leaving if not (is_silent and _is_past_its_grace(pod))]:
        return _first_of([f"pod {pod.name} is terminating" for pod in awaited])
    # Our rights do not show whose a volume is, and one of a DaemonSet's pod never detaches.
    some_stay = any(pod.has_volume("persistentVolumeClaim", "ephemeral") for pod in pods)
    if (attached := node.status.volumes_attached) and not (is_silent or some_stay):
        return _first_of([f"volume {excerpt(each.name)} is still attached" for each in attached])
    refusals = await _evict_all(client, [pod for pod in running if pod.name in late])
    return _first_of(refusals) if refusals else None


def _has_ended(pod: Pod) -> bool:
    return pod.status.phase in ("Succeeded", "Failed")


def _belongs_to_the_node(pod: Pod) -> bool:
    return pod.controller_kind == "DaemonSet" or _MIRROR in pod.metadata.annotations


def _has_passed_the_cordon(pod: Pod, cordoned_at: datetime) -> bool:
    return (pod.metadata.creation_timestamp or cordoned_at) > cordoned_at + CORDON_TAKES


def _is_past_its_grace(pod: Pod) -> bool:
    deadline = pod.metadata.deletion_timestamp
    return deadline is not None and deadline <= datetime.now(UTC)


def _objection(pod: Pod, settings: Kubernetes) -> str | None:
    if pod.controller_kind is None and not settings.evict_unmanaged:
        return f"pod {pod.name} has no controller to replace it, and evict_unmanaged is off"
    if pod.has_volume("emptyDir") and not settings.evict_empty_dir:
        return f"pod {pod.name} would lose its emptyDir data, and evict_empty_dir is off"
    return None


async def _evict_all(client: Client, pods: list[Pod]) -> list[str]:
    """Return why each pod that stays was refused."""
    # Evictions that meet at one budget make the server back off, and a budget has one namespace.
    by_namespace: defaultdict[str, list[Pod]] = defaultdict(list)
    # In a fixed order, refused pods could use up every pass before the others had a turn.
    for pod in random.sample(pods, len(pods)):
        by_namespace[pod.metadata.namespace].append(pod)
    turns = asyncio.Semaphore(AT_ONCE)

    async def evict_in_turn(queue: list[Pod]) -> list[str]:
        async with turns:
            return [refusal for pod in queue if (refusal := await _evict(client, pod))]

    refusals: list[str] = []
    lanes = map(evict_in_turn, by_namespace.values())
    for result in await asyncio.gather(*lanes, return_exceptions=True):
        if isinstance(result, BaseException):
            raise result
        refusals += result
    return refusals


async def _evict(client: Client, pod: Pod) -> str | None:
    try:
        await client.evict(pod)
    except ApiError as error:
        causes = error.status.details.causes
        if budget := next((each for each in causes if each.reason == "DisruptionBudget"), None):
            return f"pod {pod.name} cannot be evicted yet: {excerpt(budget.message)}"
        if error.status.reason != "NotFound":
            return f"pod {pod.name} was not evicted: {error}"
    return None


def _first_of(notes: list[str]) -> str:
    return min(notes) + (f" (and {len(notes) - 1} more)" if len(notes) > 1 else "")
