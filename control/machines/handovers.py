"""Ends the handover of a moving machine: gives up its old copy, or rolls it back.

A handover that must wait for others does not poll. Whatever may end its wait asks `wake_unblocked`.
The cluster must be locked throughout, and the snapshot up to date.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from ...models.errors import Conflict
from ...models.operation_data import HandoverArgs, HandoverStep
from ...models.operation_types import HANDOVER
from ...models.records import ClaimRecord
from ...models.requests import Preview, Step
from ...scheduler.constraints.move_order import completable, culprits_among, linked_to
from ...scheduler.snapshot import Snapshot
from ...store import claims, handovers, machine_availability, operations
from ...store.db.transaction import Tx
from ...store.operations import Op
from .. import disruption, lookup
from ..disruption import Stop, StopReason
from ..operations.handlers import Abort, on_abort, previews
from . import transitions

_MOVED = HandoverStep(moved=True).model_dump()

SEEN_ON = ("up", "not_ready", "maintenance")
"""A new copy in maintenance cannot be stopped, so only going on with its move leaves one copy."""


def complete(tx: Tx, snapshot: Snapshot, machine: str) -> bool:
    """Give up the old copy of a move whose new copy is serving, unless it needs other moves.

    Those that it needs, and that need it, are completed with it if they are ready too.
    """
    names = completable(snapshot, [machine])
    if not names:
        waiting = handovers.waiting_for_others(tx)
        names = completable(snapshot, {*snapshot.origins.keys() & waiting, machine})
        if machine in names and (unready := names - _still_ready(tx, names) - {machine}):
            # Each finds out for itself what has become of it.
            operations.wake(tx, [waiting[name] for name in unready])
            names = completable(snapshot, names - unready)
    if machine not in names:
        return False
    for old, new, handover in _handovers(tx, names):
        transitions.moved(tx, snapshot.cluster, old, new, force=handover.args.force)
        operations.change(tx, handover.record, step=_MOVED, waiting_for=None)
        if handover.target != machine:
            operations.wake(tx, [handover.id])
    _wake_after(tx, snapshot, names)
    return True


def wake_unblocked(tx: Tx, snapshot: Snapshot) -> None:
    """Wake the handovers that wait for other moves, and could now be completed."""
    waiting = handovers.waiting_for_others(tx)
    if ready := snapshot.origins.keys() & waiting:
        operations.wake(tx, [waiting[name] for name in completable(snapshot, ready)])


def wake_doomed(tx: Tx, snapshot: Snapshot) -> None:
    """Wake the handovers that run two copies, and that a change may have made impossible."""
    begun = handovers.with_two_copies(tx)
    moving = snapshot.origins.keys() & begun

    def is_in_trouble(name: str) -> bool:
        ends = (snapshot.node(claim.node) for claim in snapshot.machine(name).claims)
        return any(node is None or node.fault or node.manifest.maintenance for node in ends)

    doomed = culprits_among(snapshot, moving).union(filter(is_in_trouble, moving))
    operations.wake(tx, [begun[name] for name in doomed])


def stalled_by(tx: Tx, snapshot: Snapshot, machine: str) -> set[str]:
    """Return the moves that a waiting one may need, if none of them is getting anywhere."""
    linked = linked_to(snapshot, machine)
    return linked if linked.isdisjoint(handovers.making_progress(tx)) else set()


def _wake_after(tx: Tx, snapshot: Snapshot, completed: Collection[str]) -> None:
    """A move with no server to stop, or a forced one, is final at once. Others may follow it."""
    if not handovers.any_waiting_for_others(tx):
        return
    in_doubt = {claim.machine for claim in claims.of_machines(tx, completed) if claim.returnable}
    with snapshot.trial():
        for machine in map(snapshot.machine, completed):
            doubt = machine.name in in_doubt
            held = (
                replace(c, stopping=c.leaving) for c in machine.claims if doubt or not c.leaving
            )
            snapshot.put_machines([replace(machine, claims=tuple(held))])
        if len(in_doubt) < len(completed):
            wake_unblocked(tx, snapshot)


def _still_ready(tx: Tx, names: set[str]) -> set[str]:
    """Return those that could still be completed: much may have changed while they waited."""
    rows = machine_availability.of_machines(tx, names)
    ready: set[str] = set()
    for old, new, handover in _handovers(tx, names):
        with suppress(Conflict):
            disruption.admit(tx, Stop(StopReason.MOVED, [old], handover.args.force))
            if rows[new.machine].cause in SEEN_ON and not handover.record.cancelling:
                ready.add(new.machine)
    return ready


def _handovers(
    tx: Tx, names: set[str]
) -> list[tuple[ClaimRecord, ClaimRecord, Op[HandoverArgs, HandoverStep]]]:
    held = {(claim.machine, claim.node): claim for claim in claims.of_machines(tx, names)}
    found = operations.get_many(tx, (c.move for c in held.values() if c.move and not c.leaving))
    return [
        (held[each.target, each.args.source], held[each.target, each.args.to], each)
        for each in operations.of_kind(HANDOVER, found)
    ]


@on_abort(HANDOVER)
def handover_aborted(tx: Tx, op: Op[HandoverArgs, HandoverStep], abort: Abort) -> None:
    """Roll the move back, unless the machine has left its old node."""
    if (machine := lookup.locked_if_any(tx, lookup.machine, op.target)) is None:
        return
    held = claims.of_machines(tx, [op.target])
    old = [c for c in held if c.node == op.args.source and c.state == "running"]
    if old and (new := [c for c in held if c.move == op.id and not c.leaving]):
        transitions.move_undone(tx, machine.cluster, old[0], new[0])


@previews(HANDOVER)
def preview_handover(tx: Tx, op: Op[HandoverArgs, HandoverStep], shown: Preview) -> None:
    if op.step and op.step.moved:
        return  # Its stop shows what is left.
    args = op.args
    note = f"from {args.source}"
    shown.steps.append(Step(action="move", machine=args.machine, node=args.to, note=note))
    for claim in claims.on_node(tx, args.source):
        node = lookup.node(tx, claim.node)
        if transitions.needs_shutdown(claim, node) and node.observed != "off":
            shown.stops.append(node.name)
