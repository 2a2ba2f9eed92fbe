"""Gives new nodes and sets the state in their `initial`. It is never stored with the manifest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...models.errors import Flaw, refuse
from ...models.events import GroupJoined
from ...models.fields import values_of
from ...models.initial_state import InitialHold, InitialMachines, InitialNode
from ...models.manifests import AffinityGroup, MachineSet, Manifest, Node, require_machine_names
from ...models.parsing import flaw_in
from ...models.states import Hold
from ...store import definitions, machines, node_groups, nodes
from ...store.db.transaction import Tx, batches
from .. import lookup
from ..node_groups import membership
from ..nodes import transitions as node_transitions
from .catalog import of_kind
from .edits import Edits


def stripped(items: Sequence[Manifest]) -> list[Manifest]:
    return [
        item.model_copy(update={"initial": None})
        if isinstance(item, Node | MachineSet) and item.initial
        else item
        for item in items
    ]


def seed_nodes(tx: Tx, items: Sequence[Manifest], edits: Edits) -> None:
    """Call it once the nodes and the node groups are stored, and before any is adopted."""
    given = [(index, item, item.initial) for index, item in of_kind(items, Node) if item.initial]
    new = [each for each in given if edits.results[each[0]] == "created"]
    held = {item.name for i, item, state in given if state.holds and edits.results[i] != "created"}
    if unheld := held - nodes.in_maintenance(tx, held):
        edits.warnings.append(
            f"initial.holds is only for a new node, so these get no hold: {lookup.listed(unheld)}"
        )
    for batch in batches(new):
        stored = nodes.get_many(tx, (item.name for _, item, _ in batch))
        with tx.batch():
            for _, item, state in batch:
                holds = [_as_stored(tx, hold) for hold in state.holds]
                node_transitions.seeded(tx, stored[item.name], state, holds)
    _join_node_groups(tx, new)


def _as_stored(tx: Tx, hold: InitialHold) -> Hold:
    """Only an admin may say that somebody else placed it."""
    by = tx.actor.name if tx.actor and tx.actor.role != "admin" else hold.by
    selector = {key: sorted(set(values_of(values))) for key, values in hold.selector.items()}
    since = min(max(hold.since.timestamp(), 0), tx.now) if hold.since else tx.now
    return Hold(
        reason=hold.reason, by=by, since=since, source=hold.source, selector=selector or None
    )


def _join_node_groups(tx: Tx, new: Sequence[tuple[int, Node, InitialNode]]) -> None:
    joining = [(index, item, state.node_group) for index, item, state in new if state.node_group]
    groups = node_groups.get_many(tx, {name for _, _, name in joining})
    members: defaultdict[str, list[str]] = defaultdict(list)
    flaws: list[Flaw] = []
    for index, item, name in joining:
        if name not in groups or groups[name].cluster != item.cluster:
            message = f"node group {name} was not found on cluster {item.cluster}"
            flaws.append(flaw_in(index, item, "initial.node_group", message))
        elif not item.spare:
            flaws.append(flaw_in(index, item, "initial.node_group", "needs spare: true"))
        members[name].append(item.name)
    refuse(flaws)
    for name, names in members.items():
        membership.take(tx, groups[name], names)


def seed_sets(tx: Tx, items: Sequence[Manifest], edits: Edits) -> None:
    """Call it once the sets are stored, and have adopted their servers."""
    new = [
        (index, item, item.initial)
        for index, item in of_kind(items, MachineSet)
        if item.initial and edits.results[index] == "created"
    ]
    refuse([flaw for each in new for flaw in _flaws(tx, *each)])
    for _, item, state in new:
        machines.add(tx, item.cluster, dict.fromkeys(state.pending, item.name))
        for machine, groups in state.joined.items():
            machines.change_many(tx, [machine], joined=sorted(set(groups)) or None)
            for group in sorted(set(groups).difference(item.affinity_groups)):
                tx.emit(group, GroupJoined(group=group, machine=machine))
        tx.touch(item.cluster, "Machine", [*state.pending, *state.joined])


def _flaws(tx: Tx, index: int, item: MachineSet, state: InitialMachines) -> Iterator[Flaw]:
    try:
        require_machine_names(item.name, state.pending)
    except ValueError as error:
        yield flaw_in(index, item, "initial.pending", str(error))
    known = {*item.adopt, *state.pending}
    if len(known) < len(item.adopt) + len(state.pending):
        yield flaw_in(index, item, "initial.pending", "repeats a machine, or has one of adopt")
    elif state.pending and len(known) > item.replicas:
        message = f"is {item.replicas}, but adopt and initial.pending name {len(known)} machines"
        yield flaw_in(index, item, "replicas", message)
    if strangers := state.joined.keys() - known:
        message = f"{lookup.listed(strangers)} is in neither adopt nor initial.pending"
        yield flaw_in(index, item, "initial.joined", message)
    named = {group for groups in state.joined.values() for group in groups}
    found = definitions.get_many(tx, AffinityGroup, named).values()
    for name in sorted(named - {group.name for group in found if group.cluster == item.cluster}):
        message = f"affinity group {name} was not found on cluster {item.cluster}"
        yield flaw_in(index, item, "initial.joined", message, "affinity_group_not_found")
