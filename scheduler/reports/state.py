"""A cluster's capacity, and how each set lies in it."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from ...models.errors import Invalid, did_you_mean
from ...models.explanation import ClusterState, SetState
from ...models.fields import NODE_KEY, natural_key
from ...models.manifests import MachineSet
from ..columns import Mask
from ..constraints.filters import fit_filters, passing, room_filters, state_filters
from ..constraints.problem import suitable_nodes
from ..nodes import CHASSIS_KEY, ZONE_KEY, NodeTable, domain_name
from ..request import Request
from ..snapshot import Snapshot


def state(snapshot: Snapshot, keys: Sequence[str] = ()) -> ClusterState:
    """With each set's spread by node and by the labels in `keys`."""
    require_labels([snapshot], keys)
    nodes = snapshot.nodes
    schedulable = passing(nodes, state_filters(nodes))
    sets = [
        _set_state(snapshot, snapshot.sets[name], [NODE_KEY, *keys], schedulable)
        for name in sorted(snapshot.sets, key=natural_key)
    ]
    in_use, open_nodes = np.flatnonzero(nodes.claimed), schedulable & ~nodes.taken
    resources = nodes.resource_names()
    return ClusterState(
        cluster=snapshot.cluster,
        nodes=len(nodes),
        schedulable_nodes=[nodes.names[row] for row in np.flatnonzero(schedulable).tolist()],
        last_ordinal=int(in_use[-1]) if len(in_use) else None,
        # Summed as Python's integers, which cannot overflow.
        capacity={name: sum(nodes.total(name)[schedulable].tolist()) for name in resources},
        free={name: sum(nodes.free(name)[open_nodes].clip(0).tolist()) for name in resources},
        expected=sum(each.expected for each in sets),
        reserved=sum(each.reserved for each in sets),
        pending=sum(each.pending for each in sets),
        machine_sets=sets,
    )


def require_labels(snapshots: Iterable[Snapshot], keys: Iterable[str]) -> None:
    known = {NODE_KEY, *(key for snapshot in snapshots for key in snapshot.nodes.label_keys())}
    for key in keys:
        if key not in known:
            hint = did_you_mean(key, known) or f"; the labels are {', '.join(sorted(known))}"
            raise Invalid(f"no node has the label {key}{hint}")


def _set_state(
    snapshot: Snapshot, machine_set: MachineSet, keys: list[str], schedulable: Mask
) -> SetState:
    nodes, placed = snapshot.nodes, Request(snapshot, machine_set).placed
    feasible = passing(nodes, room_filters(snapshot, machine_set))
    feasible[placed] = True
    fitting = passing(nodes, fit_filters(snapshot, machine_set))
    feasible &= schedulable & suitable_nodes(snapshot, machine_set, fitting)
    own_chassis = schedulable & ~nodes.labelled(CHASSIS_KEY)
    return SetState(
        name=machine_set.name,
        expected=machine_set.replicas,
        reserved=len(placed),
        pending=max(0, machine_set.replicas - len(placed)),
        spread={key: _spread(nodes, key, placed) for key in keys},
        feasible_nodes=int(np.count_nonzero(feasible)),
        covers_zones=_covers(nodes, ZONE_KEY, feasible, schedulable),
        covers_chassis=_covers(nodes, CHASSIS_KEY, feasible, schedulable)
        and bool(feasible[own_chassis].all()),
    )


def _spread(nodes: NodeTable, key: str, placed: list[int]) -> dict[str, int]:
    column = nodes.domains(key)
    counts = Counter(domain_name(column.values[column.codes.item(row)]) for row in placed)
    return {domain: counts[domain] for domain in sorted(counts, key=natural_key) if domain}


def _covers(nodes: NodeTable, key: str, feasible: Mask, schedulable: Mask) -> bool:
    column = nodes.domains(key)
    return bool(np.array_equal(column.count(feasible) > 0, column.count(schedulable) > 0))
