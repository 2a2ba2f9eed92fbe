"""Replaces the machines of failed nodes, for sets that opt in.

A node has failed when it has been seen off for long, though wanted on, and switching it on has not
helped. It is fenced only on a reading taken just then: a silent BMC proves nothing. Fencing keeps
anything from switching it on, and its machine is replaced only on a further reading.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from ...config.settings import Settings
from ...models.events import RemediationHalted
from ...models.operation_types import REPLACE
from ...models.records import ClaimRecord, NodeRecord
from ...models.requests import Replace
from ...store import claims, clusters, machine_sets, nodes, operations, pauses, ready_checks
from ...store.db.transaction import Tx
from ...store.ready_checks import Checked
from ..nodes import conditions, drift
from ..nodes import transitions as node_transitions
from ..nodes.drift import Reading
from . import hung_hosts, repairs


def clusters_to_check(tx: Tx) -> list[str]:
    return [
        cluster
        for cluster in clusters.names(tx)
        if nodes.down_or_fenced(tx, cluster)
        or clusters.remediation_halt(tx, cluster)
        or ready_checks.any_failing(tx, cluster)
    ]


def suspects(tx: Tx, settings: Settings, cluster: str) -> list[NodeRecord]:
    """Return the nodes whose machines are due to be replaced, if a fresh reading confirms it."""
    failed = {node.name: node for node in nodes.down_or_fenced(tx, cluster)}
    opted_in = [failed[name] for name in _opted_in(tx, failed)]
    recorded = drift.only_recorded(tx, settings, opted_in)

    def is_due(node: NodeRecord) -> bool:
        long_down = tx.now - (node.down_since or tx.now) >= settings.remediate_after_seconds
        return long_down and (node.name in recorded or conditions.would_not_start(node))

    return [node for node in opted_in if node.fenced or is_due(node)]


def remediate(tx: Tx, settings: Settings, cluster: str, readings: Sequence[Reading]) -> None:
    """Store fresh readings of the suspects, then fence and replace those that are still off."""
    stored = drift.record(tx, settings, readings)
    down = [node.name for node in nodes.down_or_fenced(tx, cluster)]
    victims = _opted_in(tx, down)
    checked = hung_hosts.checked_if_any_fails(tx, cluster)
    if _is_halted(tx, settings, cluster, bool(victims), checked) or pauses.get(tx):
        return
    seen_off = {node.name for node, answer in stored if answer == "off" and not node.in_flight}
    under_way = {each.target for each in operations.open_of_kind(tx, REPLACE)}
    for node in suspects(tx, settings, cluster):
        if node.name not in seen_off:
            continue
        held = victims[node.name]
        if not node.fenced:
            machines = [claim.machine for claim in held]
            node_transitions.fenced(tx, node, machines, exclusive=held[0].exclusive)
        forced = Replace(force=True)
        waiting = (claim for claim in held if claim.machine not in under_way)
        operations.add(tx, *(repairs.replace_request(c, forced, remediation=True) for c in waiting))


def hung(tx: Tx, settings: Settings, cluster: str) -> list[Checked]:
    """Return the machines whose hosts are due for a remedy, if a fresh probe confirms it."""
    checked = hung_hosts.checked_if_any_fails(tx, cluster)
    return hung_hosts.suspects(tx, settings, hung_hosts.opted_in(tx, checked))


def remediate_hung(tx: Tx, settings: Settings, cluster: str, failed: Collection[Checked]) -> None:
    """Reboot or fence those that have just `failed` a probe. Call `remediate` first."""
    if not (clusters.remediation_halt(tx, cluster) or pauses.get(tx)):
        hung_hosts.remediate(tx, [each for each in hung(tx, settings, cluster) if each in failed])


def is_taken_over(node: NodeRecord) -> bool:
    """Whether a fenced node has come back, or an operator has put it in maintenance."""
    return not node.fenced or any(
        hold.source in ("request", "manifest") for hold in node.current_holds
    )


def _opted_in(tx: Tx, names: Iterable[str]) -> dict[str, list[ClaimRecord]]:
    held = [claim for claim in claims.on_nodes(tx, names) if not claim.leaving]
    owners = machine_sets.manifests(tx, {claim.machine_set for claim in held})
    by_node: defaultdict[str, list[ClaimRecord]] = defaultdict(list)
    for claim in held:
        if owners[claim.machine_set].remediate and claim.state == "running" and not claim.move:
            by_node[claim.node].append(claim)
    return by_node


def _is_halted(
    tx: Tx, settings: Settings, cluster: str, needed: bool, checked: Sequence[Checked]
) -> bool:
    """Whether so many nodes look failed that the fault is likely ours or the site's."""
    failed, total = nodes.count_failed(tx, cluster)
    most = settings.remediate_max_failed_percent
    message = None
    if needed and failed > 1 and 100 * failed > most * total:
        message = f"remediation is halted: {failed} of {total} nodes look failed, over {most:g}%"
    elif hung_hosts.opted_in(tx, checked) and (
        mass := hung_hosts.mass_failure(tx, settings, checked)
    ):
        failed, total, message = mass[0], mass[1], f"remediation is halted: {mass[2]}"
    before = clusters.remediation_halt(tx, cluster)
    if message != before:
        clusters.save_remediation_halt(tx, cluster, message)
    if message and not before:
        tx.emit(
            cluster, RemediationHalted(cluster=cluster, failed=failed, nodes=total, message=message)
        )
    return message is not None
