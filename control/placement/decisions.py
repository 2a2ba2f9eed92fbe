"""Stores the planner's decisions. The cluster must be locked, and the decisions checked."""

from collections.abc import Iterable, Mapping, Sequence

from ...models.events import MachineSetUnschedulable
from ...models.operation_data import SolveArgs
from ...models.operation_types import SOLVE
from ...models.placement import Decision, Reason, SetPlan
from ...models.records import SetRecord
from ...scheduler.snapshot import Snapshot
from ...store import claims, machine_sets, machines, operations
from ...store.db.transaction import Tx
from ...store.operations import Request
from .. import hooks
from ..machines import transitions as claim_transitions


def carry_out(
    tx: Tx, snapshot: Snapshot, decisions: Sequence[Decision], asked_by: Mapping[str, str]
) -> None:
    """Remove machines first, since their nodes may be taken, then add all sets' rows together."""
    cluster = snapshot.cluster
    for decision in decisions:
        tx.operation = asked_by.get(decision.plan.name)
        for name in decision.remove:
            machine = snapshot.machines[name]
            groups = snapshot.groups_of(name) if machine.node else sorted(machine.joined)
            claim_transitions.announce_leaving(tx, name, groups)
        claim_transitions.remove_machines(tx, cluster, decision.remove, tx.operation)

    created = {name: each.plan.name for each in decisions for name in each.create}
    machines.add(tx, cluster, created)
    tx.touch(cluster, "Machine", created)
    placing = [(each.plan.name, each.assign) for each in decisions if each.assign]
    built = {
        name: claim_transitions.build_claims(snapshot, name, assigned) for name, assigned in placing
    }
    claim_transitions.bind(tx, snapshot, [claim for new in built.values() for claim in new])
    for name, new in built.items():
        tx.operation = asked_by.get(name)
        claim_transitions.announce_placed(tx, snapshot, new, joining=True)
        claim_transitions.request_starts(tx, new, tx.operation)
        if snapshot.sets[name].hooks:
            hooks.expect_start(tx, new, "start")


def keep_hold(tx: Tx, record: SetRecord, decision: Decision) -> None:
    """Mark the claims of a scale-down that was accepted under `release: hold`."""
    if record.hold_removed:
        claim_transitions.keep_hold(tx, claims.of_machines(tx, decision.remove))


def record_reason(tx: Tx, record: SetRecord, plan: SetPlan, *, announce: bool) -> None:
    """Store why the set has pending machines, and drop the inputs that its plan has used up."""
    reason = plan.reason if plan.pending or plan.error else None
    stored = reason and reason.model_dump()
    columns = {
        "reason": stored,
        "hold_removed": False,
        **dict.fromkeys(("remove", "removal_hooks", "keep", "solution")),
    }
    if any(getattr(record, name) != value for name, value in columns.items()):
        machine_sets.change(tx, record.name, **columns)
    if reason and announce:
        news = MachineSetUnschedulable(machine_set=record.name, pending=plan.pending, reason=reason)
        tx.emit(record.name, news)


def being_solved(tx: Tx) -> dict[str, list[str]]:
    """Return the sets of the long solves under way, each with all the sets of its solve."""
    solves = operations.open_of_kind(tx, SOLVE)
    return {name: op.args.sets for op in solves for name in op.args.sets}


def request_solves(tx: Tx, sets: Iterable[tuple[SetRecord, Sequence[str]]]) -> None:
    """Have each set solved outside the cluster's lease, with others, unless that is under way."""
    under_way, requested = being_solved(tx), set[str]()
    searching = Reason(message="searching for an arrangement that meets every rule").model_dump()
    for record, together in sets:
        if record.name not in under_way:
            machine_sets.change(tx, record.name, solution=None, reason=record.reason or searching)
            if record.name not in requested:
                args = SolveArgs(machine_set=record.name, together=list(together))
                operations.add(tx, Request(SOLVE, record.name, args, routine=True))
                requested.update(args.sets)
