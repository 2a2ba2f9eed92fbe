"""Remediates a machine whose server is on, but whose host has stopped answering.

The server is rebooted once. If its host does not answer after that, it is switched off and fenced,
and `remediation` replaces the machine. A host that has never answered is left alone: its image or
its check is more likely at fault than its server.
"""

from collections import Counter
from collections.abc import Sequence

from ...config.settings import Settings
from ...models.errors import Conflict
from ...models.operation_data import PowerArgs
from ...models.operation_types import POWER
from ...models.records import ClaimRecord, NodeRecord
from ...store import (
    claims,
    machine_availability,
    machine_sets,
    nodes,
    operations,
    ready_checks,
    routing,
)
from ...store.db.transaction import Tx
from ...store.operations import Request
from ...store.ready_checks import Checked
from .. import disruption, hooks
from ..disruption import Stop, StopReason
from . import transitions

_SMALLEST_TELLING_SHARE = 5
"""If one worker probes so many hosts and none answers, its own network is suspect."""


def checked_if_any_fails(tx: Tx, cluster: str) -> list[Checked]:
    return ready_checks.in_cluster(tx, cluster) if ready_checks.any_failing(tx, cluster) else []


def opted_in(tx: Tx, checked: Sequence[Checked]) -> list[Checked]:
    failing = [each for each in checked if each.state == "failing"]
    owners = machine_sets.manifests(tx, {each.machine_set for each in failing})
    return [each for each in failing if owners[each.machine_set].remediate]


def mass_failure(
    tx: Tx, settings: Settings, checked: Sequence[Checked]
) -> tuple[int, int, str] | None:
    """Return how many hosts fail, of how many, and why that is too many to be their own fault."""
    failing = [each for each in checked if each.state == "failing"]
    count, most = len(failing), settings.remediate_max_failed_percent
    if count > 1 and 100 * count > most * len(checked):
        return count, len(checked), f"{count} of {len(checked)} hosts are not ready, over {most:g}%"
    if count < _SMALLEST_TELLING_SHARE or most == 100:
        return None
    prober_of = routing.probers(tx)
    shares = Counter(prober_of(each.node) for each in checked)
    for worker, lost in Counter(prober_of(each.node) for each in failing).items():
        if lost == shares[worker] >= _SMALLEST_TELLING_SHARE:
            return count, len(checked), f"none of the {lost} hosts that {worker} probes is ready"
    return None


def suspects(tx: Tx, settings: Settings, failing: Sequence[Checked]) -> list[Checked]:
    """Return those that are due for their next step, if a fresh probe confirms it."""
    held = {(c.machine, c.node): c for c in claims.of_machines(tx, (f.machine for f in failing))}
    hosts = nodes.get_many(tx, (each.node for each in failing))
    owners = machine_sets.get_many(tx, {each.machine_set for each in failing})
    busy = operations.busy_nodes(tx, hosts)
    drained = hooks.being_drained(tx, (each.machine for each in failing))

    def is_due(claim: ClaimRecord, node: NodeRecord) -> bool:
        has_answered = (claim.answered_at or -1) >= owners[claim.machine_set].ready_since
        is_going = claim.move or claim.leaving or claim.machine in drained
        is_ours_to_restart = claim.exclusive and not is_going
        is_on = node.observed == "on" and not (node.fault_code or node.name in busy)
        since = max(each or 0 for each in (claim.unready_at, claim.remedied_at, node.resumed_at))
        long_down = tx.now - since >= settings.remediate_after_seconds
        return has_answered and is_ours_to_restart and is_on and long_down

    return [each for each in failing if is_due(held[each.machine, each.node], hosts[each.node])]


def remediate(tx: Tx, confirmed: Sequence[Checked]) -> None:
    """Request the next step for each of these that its set's budget allows."""
    taken: set[str] = set()
    for checked in confirmed:
        (claim,) = claims.on_node(tx, checked.node)
        budgeted = machine_sets.manifests(tx, [claim.machine_set])[claim.machine_set].disruption
        # A step is charged to the budget only when it begins, so a set gets one at each look.
        if (budgeted and claim.machine_set in taken) or disruption.admit(
            tx, Stop(StopReason.REMEDY, [claim])
        ):
            continue
        taken.add(claim.machine_set)
        if claim.remedied_at and claim.remedied_at < checked.judged_from:
            args = PowerArgs(node=claim.node, action="off", purpose="fence")
        else:
            args = PowerArgs(node=claim.node, action="soft-reboot", fallback=True, purpose="remedy")
            transitions.reboot_prescribed(tx, claim)
        operations.add(tx, Request(POWER, claim.node, args))


def require_still_hung(tx: Tx, held: Sequence[ClaimRecord]) -> None:
    """Raise unless the step that is about to stop this server is still called for."""
    rows = machine_availability.of_machines(tx, (claim.machine for claim in held)).values()
    owners = machine_sets.manifests(tx, {claim.machine_set for claim in held}).values()
    checked = ready_checks.of_machines(tx, (r.machine for r in rows if r.cause == "boot_failed"))
    stalled = {name for name, each in checked.items() if each.state == "failing"}
    is_hung = [row.cause == "unready" or row.machine in stalled for row in rows] == [True]
    drained = hooks.being_drained(tx, (claim.machine for claim in held))
    if drained or not (is_hung and all(each.remediate for each in owners)):
        raise Conflict("the host no longer calls for remediation", code="superseded")
