"""Claims that no operation is moving on: failed starts, failed stops, orphans."""

from collections.abc import Mapping, Sequence

from ..control import node_state, releases, tenancy
from ..models.records import ClaimRecord, NodeRecord
from ..store import claims, machines, nodes, operations
from ..store.transaction import Tx

MOST_FAILED_STARTS = 3
"""Then the cause is likely the set's own, such as its boot image, and no other node will help."""


def tie(tx: Tx, cluster: str, retry: Mapping[str, str] | None = None) -> int:
    """Gives how many it found. `retry` has the release just asked for, by name of set."""
    unsettled = claims.unsettled(tx, cluster)
    busy = operations.busy_nodes(tx, {claim.node for claim in unsettled})
    loose = [claim for claim in unsettled if claim.node not in busy]
    orphans = [claim for claim in loose if claim.state == "starting"]
    tenancy.request_starts(tx, orphans, None)
    failed = _may_go_elsewhere(tx, [claim for claim in loose if _never_started(claim)])
    # Listed first: giving up the failed ones makes them stopping too, and may free them.
    stopping = [claim for claim in loose if claim.state == "stopping"]
    releases.make_pending(tx, cluster, failed)
    return len(orphans) + len(failed) + _stop_again(tx, cluster, stopping, retry or {})


def _never_started(claim: ClaimRecord) -> bool:
    """So there is no data to lose. One that an operator cancelled is left as they left it."""
    cancelled = claim.error is not None and claim.error["code"] == "cancelled"
    is_new = claim.running_since is None and not (claim.leaving or claim.move)
    return claim.state == "failed" and is_new and not cancelled


def _may_go_elsewhere(tx: Tx, failed: Sequence[ClaimRecord]) -> list[ClaimRecord]:
    """Not off a server that may be booting it and that we may not stop, and not for ever."""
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
    free = [c for c in stopping if not tenancy.needs_shutdown(c, records[c.node])]
    tenancy.free(tx, cluster, free)
    again = [
        claim
        for claim in stopping
        if tenancy.needs_shutdown(claim, node := records[claim.node])
        and (claim.machine_set in retry or _worth_trying(claim, node))
    ]
    claims.change(tx, again, error=None)
    operations.add(tx, *(tenancy.stop_request(c.node, retry.get(c.machine_set)) for c in again))
    return len(free) + len(again)


def _worth_trying(claim: ClaimRecord, node: NodeRecord) -> bool:
    """Not while the fault that failed the last try lasts, nor if the BMC cannot do it at all."""
    hopeless = claim.error is not None and claim.error["code"] == "bmc_unsupported"
    return node.fault_code in (None, node_state.START_FAULT) and not hopeless
