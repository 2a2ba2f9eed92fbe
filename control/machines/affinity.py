"""Joining and leaving affinity groups by hand."""

from collections.abc import Sequence

from ...models.errors import Conflict, Invalid, NotFound
from ...models.events import GroupJoined, GroupLeft
from ...models.manifests import AffinityGroup
from ...models.operation_data import MemberArgs, NoStep
from ...models.operation_types import JOIN, LEAVE, OperationType
from ...models.placement import MachineFacts
from ...models.records import SetRecord
from ...models.requests import Preview, Step
from ...scheduler.checker import check_join
from ...scheduler.snapshot import Snapshot
from ...store import claims, definitions, machines, operations
from ...store.db.transaction import Tx
from ...store.operations import Op, Request, new_id
from .. import lookup
from ..operations import triggers
from ..operations.handlers import PlannedPreview, previews
from ..teams import ownership

Change = OperationType[MemberArgs, NoStep]
"""JOIN or LEAVE."""


def request(
    tx: Tx, change: Change, group: str, machine: str, operation_id: str | None = None
) -> str:
    cluster = lookup.machine(tx, machine).cluster
    manifest = definitions.get(tx, AffinityGroup, group)
    if manifest is None or manifest.cluster != cluster:
        error = NotFound if manifest is None else Invalid
        raise error(_not_on(cluster, group), code="affinity_group_not_found")
    if change is JOIN:
        ownership.require_joinable(tx, ownership.team_of(tx), group)
    args = MemberArgs(group=group, machine=machine)
    new = Request(change, group, args, cluster, id=operation_id or new_id())
    operations.add(tx, new)
    return new.id


def joined_after(snapshot: Snapshot, change: Change, group: str, machine: str) -> frozenset[str]:
    """Return the groups that the machine is in by hand after `change`, or refuse that."""
    facts = _live(snapshot, machine)
    if group not in snapshot.groups:
        raise NotFound(_not_on(snapshot.cluster, group), code="affinity_group_not_found")
    if change is LEAVE:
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


def change_membership(tx: Tx, snapshot: Snapshot, op: Op[MemberArgs, NoStep]) -> None:
    """Carry out a join or a leave. If it is refused, nothing has been written."""
    group, machine = op.args.group, op.args.machine
    joined = joined_after(snapshot, op.kind, group, machine)
    was_member = group in snapshot.groups_of(machine)
    if op.kind is JOIN:
        ownership.require_joinable(tx, op.record.team, group)
    if joined != snapshot.machines[machine].joined:
        machines.change_many(tx, [machine], joined=sorted(joined) or None)
        tx.touch(snapshot.cluster, "Machine", [machine])
    if op.kind is JOIN and not was_member:
        tx.emit(group, GroupJoined(group=group, machine=machine))
    elif op.kind is LEAVE and was_member:
        tx.emit(group, GroupLeft(group=group, machine=machine))
        triggers.wake_planner(tx, snapshot.cluster)


@previews(JOIN, LEAVE)
def preview_membership(tx: Tx, op: Op[MemberArgs, NoStep], shown: Preview) -> PlannedPreview:
    def plan(snapshot: Snapshot, _: float) -> None:
        joined_after(snapshot, op.kind, op.args.group, op.args.machine)
        shown.steps.append(Step(action=op.kind.name, machine=op.args.machine, note=op.args.group))

    return plan


def announce_edit(tx: Tx, old: SetRecord, groups: Sequence[str]) -> None:
    """Emit the joins and leaves of a set's placed machines, after its groups were edited."""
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
