"""Giving up claims. An exclusive one is freed only once its server has been seen off."""

from collections.abc import Sequence

from ..models.errors import Cause
from ..models.records import ClaimRecord
from ..store import claims, machine_sets, machines, nodes, operations
from ..store.operations import node_lane
from ..store.transaction import Tx
from . import endings, tenancy, wakeups

_RELEASED = Cause(code="superseded", message="the node's machine was released")


def remove_machines(tx: Tx, cluster: str, names: Sequence[str], parent: str | None) -> None:
    if not names:
        return
    machines.change_many(tx, names, stopping=True, joined=None)
    tx.touch(cluster, "Machine", names)
    held = [claim for claim in claims.of_machines(tx, names) if claim.state != "stopping"]
    give_up(tx, cluster, held, parent)
    operations.wake(tx, [claim.move for claim in held if claim.move])
    tenancy.bury(tx, cluster, names)


def make_pending(tx: Tx, cluster: str, held: Sequence[ClaimRecord]) -> None:
    """The machines keep their names. A node that may be on stays claimed until it is seen off."""
    if not held:
        return
    sets = machine_sets.get_many(tx, {claim.machine_set for claim in held})
    records = machines.get_many(tx, (claim.machine for claim in held))
    for claim in held:
        by_hand = records[claim.machine].joined or []
        of_set = [group for group in sets[claim.machine_set].groups if group not in by_hand]
        tenancy.announce_leaving(tx, claim.machine, of_set)
    give_up(tx, cluster, held, None)
    tenancy.refresh_ready(tx, sets)
    wakeups.wake_planner(tx, cluster)


def give_up(tx: Tx, cluster: str, held: Sequence[ClaimRecord], parent: str | None) -> None:
    if not held:
        return
    starts = {claim.start for claim in held if claim.state == "starting" and claim.start}
    claims.change(tx, held, state="stopping", leaving=True, error=None)
    tx.touch(cluster, "Machine", (claim.machine for claim in held))
    whole_nodes = [claim.node for claim in held if claim.exclusive]
    for operation in operations.get_many(tx, starts):
        if not tenancy.started_by(tx, operation):
            endings.cancel(tx, operation, _RELEASED)
    for operation in operations.open_in(tx, map(node_lane, whole_nodes)):
        if operation.type == "reprovision" or endings.is_waiting_power(operation):
            endings.cancel(tx, operation, _RELEASED)
    records = nodes.get_many(tx, whole_nodes)
    running = {c.node for c in held if c.exclusive and tenancy.needs_shutdown(c, records[c.node])}
    operations.add(tx, *(tenancy.stop_request(node, parent) for node in sorted(running)))
    tenancy.free(tx, cluster, [claim for claim in held if claim.node not in running])
    # Rules ignore a claim that is leaving, so others may fit already.
    wakeups.offer_capacity(tx, cluster)
