"""Joining and leaving affinity groups by hand."""

from collections.abc import Sequence
from typing import Literal

from ..models.errors import Conflict, Invalid, NotFound
from ..models.events import GroupJoined, GroupLeft
from ..models.manifests import AffinityGroup
from ..models.placement import MachineFacts
from ..models.records import SetRecord
from ..scheduler.checker import check_join
from ..scheduler.snapshot import Snapshot
from ..store import claims, definitions, machines, operations
from ..store.operations import Request, cluster_lane, new_id
from ..store.transaction import Tx
from . import lookup

Change = Literal["join", "leave"]


def request(
    tx: Tx, change: Change, group: str, machine: str, operation_id: str | None = None
) -> str:
    cluster = lookup.machine(tx, machine).cluster
    manifest = definitions.get(tx, AffinityGroup, group)
    if manifest is None or manifest.cluster != cluster:
        error = NotFound if manifest is None else Invalid
        raise error(_not_on(cluster, group), code="affinity_group_not_found")
    args = {"group": group, "machine": machine}
    new = Request(change, group, args, cluster_lane(cluster), id=operation_id or new_id())
    operations.add(tx, new)
    return new.id


def joined_after(snapshot: Snapshot, change: str, group: str, machine: str) -> frozenset[str]:
    """The groups that the machine is in by hand after `change`. Raises if that is refused."""
    facts = _live(snapshot, machine)
    if group not in snapshot.groups:
        raise NotFound(_not_on(snapshot.cluster, group), code="affinity_group_not_found")
    if change == "leave":
        if group in snapshot.sets[facts.machine_set].affinity_groups:
            raise Conflict(
                f"{machine} is in {group} through its set: "
                f"remove it from the affinity_groups of {facts.machine_set}"
            )
        return facts.joined - {group}
    is_new = group not in snapshot.groups_of(machine)
    if is_new and (broken := check_join(snapshot, group, machine)):
        raise Conflict("; ".join(each.message for each in broken), code="rule_violation")
    return facts.joined | {group}


def announce_edit(tx: Tx, old: SetRecord, groups: Sequence[str]) -> None:
    """A set's placed machines are in whatever groups it names now."""
    placed = {claim.machine for claim in claims.of_set(tx, old.name) if not claim.leaving}
    for machine in machines.get_many(tx, placed).values():
        before = {*old.groups, *(machine.joined or ())}
        after = {*groups, *(machine.joined or ())}
        for group in sorted(before ^ after):
            change = GroupJoined if group in after else GroupLeft
            tx.emit(group, change(group=group, machine=machine.name))


def _live(snapshot: Snapshot, machine: str) -> MachineFacts:
    facts = snapshot.machines.get(machine)
    if facts is None or facts.stopping:
        raise lookup.missing("Machine", machine)
    return facts


def _not_on(cluster: str, group: str) -> str:
    return f"affinity group {group} was not found on cluster {cluster}"
