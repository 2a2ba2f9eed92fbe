"""Deals with starts and stops that ended early, and with the claims that they leave behind."""

from collections.abc import Mapping, Sequence

from ...models.operation_data import NodeArgs, PowerStep
from ...models.operation_types import START, STOP
from ...models.records import ClaimRecord, NodeRecord
from ...store import claims, machines, nodes, operations
from ...store.db.transaction import Tx
from ...store.operations import Op
from .. import lookup
from ..node_groups import membership
from ..nodes import conditions
from ..nodes import transitions as node_transitions
from ..operations.handlers import Abort, on_abort
from . import transitions

MOST_FAILED_STARTS = 3
"""Then the cause is likely the set's own, such as its boot image, and no other node will help."""


@on_abort(START)
def start_aborted(tx: Tx, op: Op[NodeArgs, PowerStep], abort: Abort) -> None:
    if (node := lookup.locked_if_any(tx, lookup.node, op.args.node)) is None:
        return
    held, begun = claims.on_node(tx, node.name), op.record.has_begun
    starting = [claim for claim in held if claim.state == "starting" and claim.start == op.id]
    transitions.mark_failed(tx, node.cluster, starting, abort.cause)
    if not abort.cancelled and (begun or not conditions.is_of_the_bmc(abort.cause.code)):
        # A BMC that could not even be read is the node's fault; this may be the machine's.
        machines.count_failed_start(tx, (claim.machine for claim in starting))
    needed = not begun or len(starting) < len(held)
    node_transitions.start_aborted(tx, node, abort.cause, still_needed=needed)
    membership.start_aborted(tx, node, abort)


@on_abort(STOP)
def stop_aborted(tx: Tx, op: Op[NodeArgs, PowerStep], abort: Abort) -> None:
    if (node := lookup.locked_if_any(tx, lookup.node, op.args.node)) is None:
        return
    stopping = [claim for claim in claims.on_node(tx, node.name) if claim.state == "stopping"]
    if node.maintenance:
        transitions.free(tx, node.cluster, stopping)
    else:
        transitions.stop_failed(tx, stopping, abort.cause)
        node_transitions.record_fault(tx, node, abort.cause)


def recover_stalled_claims(tx: Tx, cluster: str, retry: Mapping[str, str] | None = None) -> int:
    """Move on the claims that no operation is working on, and return how many there were.

    `retry` has the release just asked for, by name of set.
    """
    unsettled = claims.unsettled(tx, cluster)
    busy = operations.busy_nodes(tx, {claim.node for claim in unsettled})
    stalled = [claim for claim in unsettled if claim.node not in busy]

    orphans = [claim for claim in stalled if claim.state == "starting"]
    transitions.request_starts(tx, orphans, None)

    failed = _may_go_elsewhere(tx, [claim for claim in stalled if _never_started(claim)])
    # Listed first: releasing the failed ones makes them stopping too, and may free them.
    stopping = [claim for claim in stalled if claim.state == "stopping"]
    transitions.make_pending(tx, cluster, failed)

    return len(orphans) + len(failed) + _stop_again(tx, cluster, stopping, retry or {})


def _never_started(claim: ClaimRecord) -> bool:
    """Whether it failed with no data to lose. One that an operator cancelled is left alone."""
    cancelled = claim.cause is not None and claim.cause.code == "cancelled"
    is_new = claim.running_since is None and not (claim.leaving or claim.move)
    return claim.state == "failed" and is_new and not cancelled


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
