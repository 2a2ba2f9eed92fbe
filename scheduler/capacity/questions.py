"""Answers `headroom` and `capacity` for a cluster, as it would be with some manifests applied."""

from collections.abc import Sequence

from ...models.capacity import Capacity, CapacityQuestion, Headroom
from ...models.manifests import DEFAULT_CLUSTER, MachineSet, Manifest
from ..snapshot import Snapshot
from .allowance import Allowance
from .capacity import capacity
from .headroom import headroom
from .what_if import applied


def ask_headroom(
    snapshot: Snapshot, key: str, items: Sequence[Manifest], allowance: Allowance
) -> Headroom:
    """With no manifests, nothing is planned first: a machine that is pending cannot be lost."""
    if not items:
        return headroom(snapshot, key, allowance)
    with applied(snapshot, items, allowance) as warnings:
        return headroom(snapshot, key, allowance).model_copy(update={"warnings": warnings})


def ask_capacity(
    snapshot: Snapshot,
    question: CapacityQuestion,
    items: Sequence[Manifest],
    allowance: Allowance,
    team: str | None = None,
) -> Capacity:
    """Machines that are pending get their nodes first, if they can."""
    with applied(snapshot, items, allowance) as warnings:
        found = capacity(snapshot, question, allowance, team)
        return found.model_copy(update={"warnings": warnings})


def cluster_asked(
    question: CapacityQuestion, items: Sequence[Manifest], stored: str | None = None
) -> str:
    """`stored` is the cluster of the question's set, if that exists already."""
    given = (
        s.cluster for s in items if isinstance(s, MachineSet) and s.name == question.machine_set
    )
    return question.cluster or next(given, stored) or DEFAULT_CLUSTER
