"""Previews starts and stops, and deals with those that end early and the claims that they leave."""

from collections.abc import Mapping, Sequence

from ...models.operation_data import NodeArgs, PowerStep
from ...models.operation_types import START, STOP
from ...models.records import ClaimRecord, NodeRecord
from ...models.requests import Preview, Step
from ...store import claims, machines, nodes, operations
from ...store.db.transaction import Tx
from ...store.operations import Op
from .. import disruption, lookup
from ..node_groups import membership
from ..nodes import conditions
from ..nodes import transitions as node_transitions
from ..operations.handlers import Abort, on_abort, previews
from . import boots, transitions

MOST_FAILED_STARTS = 3
"""Then the cause is likely the set's own, such as its boot image, and no other node will help."""


@on_abort(START)
def start_aborted(tx: Tx, op: Op[NodeArgs, PowerStep], abort: Abort) -> None:
    if (node := lookup.locked_if_any(tx, lookup.node, op.args.node)) is None:
        return
    held, begun = claims.on_node(tx, node.name), op.record.has_begun
    starting = [claim for claim in held if claim.state == "starting" and claim.start == op.id]
    transitions.mark_failed(tx, node.cluster, starting, abort.cause)
    if begun and any(claim.boot for claim in starting) and abort.cause.code != "maintenance":
        # A start that maintenance interrupts is resumed afterwards, with its boot.
        boots.operation_aborted(tx, node.name, op.id, abort.cause, may_go_on=False)
    if not abort.cancelled and (begun or not conditions.is_of_the_bmc(abort.cause.code)):
        # A BMC that could not even be read is the node's fault; this may be the machine's.
        machines.count_failed_start(tx, (claim.machine for claim in starting))
    needed = not begun or len(starting) < len(held)
    node_transitions.start_aborted(tx, node, abort.cause, still_needed=needed)
    membership.start_aborted(tx, node, abort)


@previews(START)
def preview_start(tx: Tx, op: Op[NodeArgs, PowerStep], shown: Preview) -> None:
    node = lookup.node(tx, op.args.node)
    starting = transitions.started_by(tx, node.name, op.id)
    machine = starting[0].machine if starting else None
    shown.steps.append(Step(action="start", machine=machine, node=node.name, note=op.target))
    reboots = (claim.boot and (claim.take_running or node.ours) for claim in starting)
    if node.observed == "on" and any(reboots):
        shown.stops.append(node.name)


@previews(STOP)
def preview_stop(tx: Tx, op: Op[NodeArgs, PowerStep], shown: Preview) -> None:
    node = lookup.node(tx, op.args.node)
    for claim in claims.on_node(tx, node.name):
        shown.steps.append(Step(action="release", machine=claim.machine, node=node.name))
    if node.observed != "off":
        shown.stops.append(node.name)


@on_abort(STOP)
def stop_aborted(tx: Tx, op: Op[NodeArgs, PowerStep], abort: Abort) -> None:
    if (node := lookup.locked_if_any(tx, lookup.node, op.args.node)) is None:
        return
    stopping = [claim for claim in claims.on_node(tx, node.name) if claim.state == "stopping"]
    node_transitions.stop_abandoned(tx, node)
    if not node.maintenance:
        node_transitions.record_fault(tx, node, abort.cause, "off")
    transitions.stop_failed(tx, stopping, abort.cause)
    stopping = [claim for claim in stopping if not _settle_move(tx, claim, node)]
    # Either way an operator has taken the server over.
    if node.maintenance or abort.cause.code == "superseded":
        transitions.free(tx, node.cluster, stopping)
    elif stopping:
        node_transitions.release_failed(tx, node)


def _settle_move(tx: Tx, old: ClaimRecord, node: NodeRecord) -> bool:
    """Roll a move back if its old copy will not stop. False if the claim is left to the caller.

    While a stop that was sent may still take effect, either copy could be the last, so both stay.
    """
    if not old.returnable or disruption.is_seen_off(node):
        return False
    held = claims.of_machines(tx, [old.machine])
    new = next((c for c in held if c.state == "running" and not (c.leaving or c.move)), None)
    if new is None:
        return False
    if node.in_flight is None:
        transitions.move_undone(tx, node.cluster, old, new)
        return True
    # Maintenance stays the way to free a server whose BMC will never tell.
    return not (node.maintenance and node.silent)


def recover_stalled_claims(tx: Tx, cluster: str, retry: Mapping[str, str] | None = None) -> int:
    """Move on the claims that no operation is working on, and return how many there were.

    `retry` has the release just asked for, by name of set.
    """
    unsettled = claims.unsettled(tx, cluster)
    busy = operations.busy_nodes(tx, {claim.node for claim in unsettled})
    stalled = [claim for claim in unsettled if claim.node not in busy]

    orphans = [claim for claim in stalled if claim.state == "starting"]
    transitions.request_starts(tx, orphans, None)

    never_started = [claim for claim in stalled if _never_started(claim)]
    interrupted = [claim for claim in never_started if _was_interrupted(claim)]
    failed = _may_go_elsewhere(tx, [c for c in never_started if not _was_interrupted(c)])
    resumed = _resume_starts(tx, cluster, interrupted)
    _report_unseen(tx, failed)
    # Listed first: releasing the failed ones makes them stopping too, and may free them.
    stopping = [claim for claim in stalled if claim.state == "stopping"]
    transitions.make_pending(tx, cluster, failed)

    return len(orphans) + resumed + len(failed) + _stop_again(tx, cluster, stopping, retry or {})


def _never_started(claim: ClaimRecord) -> bool:
    """Whether it failed with no data to lose. One that an operator cancelled is left alone."""
    cancelled = claim.cause is not None and claim.cause.code == "cancelled"
    is_new = claim.running_since is None and not (claim.leaving or claim.move)
    return claim.state == "failed" and is_new and not cancelled


def _was_interrupted(claim: ClaimRecord) -> bool:
    """Whether maintenance began after its server may have been told to start."""
    return claim.owns_power and claim.cause is not None and claim.cause.code == "maintenance"


def _resume_starts(tx: Tx, cluster: str, interrupted: Sequence[ClaimRecord]) -> int:
    """Finish these starts where they are, since going elsewhere would shut their servers down."""
    records = nodes.get_many(tx, (claim.node for claim in interrupted))
    resumed = 0
    for claim in interrupted:
        node = records[claim.node]
        if not (node.maintenance or node.silent or node.in_flight):
            resumed += 1
            if node.observed == "on":
                transitions.came_on_after_all(tx, cluster, claim)
            else:
                transitions.start_again(tx, cluster, claim, claim.boot_source)
    return resumed


def _report_unseen(tx: Tx, failed: Sequence[ClaimRecord]) -> None:
    """Give a condition to each silent server that may have started the machine that leaves it."""
    started = {claim.node: claim.machine for claim in failed if claim.owns_power}
    for node in nodes.get_many(tx, started).values():
        if node.silent and not disruption.is_seen_off(node):
            node_transitions.left_running(tx, node, started[node.name])


def _may_go_elsewhere(tx: Tx, failed: Sequence[ClaimRecord]) -> list[ClaimRecord]:
    """Leave out those that have failed too often, or whose server may be on and in maintenance."""
    untouchable = nodes.in_maintenance(tx, (claim.node for claim in failed if claim.owns_power))
    records = machines.get_many(tx, (claim.machine for claim in failed))
    return [
        claim
        for claim in failed
        if claim.node not in untouchable
        and records[claim.machine].failed_starts < MOST_FAILED_STARTS
    ]


def _stop_again(
    tx: Tx, cluster: str, stopping: Sequence[ClaimRecord], retry: Mapping[str, str]
) -> int:
    records = nodes.get_many(tx, (claim.node for claim in stopping))
    stopping = [c for c in stopping if not _settle_move(tx, c, records[c.node])]
    free = [c for c in stopping if not transitions.needs_shutdown(c, records[c.node])]
    transitions.free(tx, cluster, free)
    again = [
        claim
        for claim in stopping
        if transitions.needs_shutdown(claim, node := records[claim.node])
        and (claim.machine_set in retry or _worth_trying(claim, node))
    ]
    transitions.stop_again(tx, again, retry)
    return len(free) + len(again)


def _worth_trying(claim: ClaimRecord, node: NodeRecord) -> bool:
    """Whether the fault that failed the last try has cleared, and the BMC can shut down at all."""
    hopeless = claim.cause is not None and claim.cause.code == "bmc_unsupported"
    return not (conditions.blocks_shutdown(node) or hopeless)
